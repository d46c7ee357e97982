// Python writes the question and judges the answer. This holds the buttons, and moves the focus.
const FORM = `<form class="lr-practice tex2jax_ignore mathjax_ignore" autocomplete="off">
  <fieldset></fieldset>
  <button name="check">Check</button>
  <button name="working" type="button" hidden>Show the working</button>
  <button name="another" type="button">Another problem</button>
  <div role="status"></div></form>`;
const WAITING = "Waiting for Python. If no cell is running, run this one again.";

function render({ model, el }) {
  el.innerHTML = FORM;
  const [form, fields, verdict] = el.querySelectorAll("form, fieldset, [role=status]");
  const { working, another } = form.elements;
  const life = new AbortController();
  let overdue;

  function send(action) {
    clearTimeout(overdue);
    overdue = setTimeout(() => (verdict.textContent = WAITING), 2500);
    model.send({ action, answer: form.elements.answer.value });
  }
  function receive({ html, status }) {
    clearTimeout(overdue);
    verdict.innerHTML = html;
    if (status === "wrong") working.hidden = false;
    if (status === "right" && form.matches(":focus-within")) another.focus();
  }
  function pose() {
    fields.innerHTML = model.get("question");
    if (form.matches(":focus-within")) fields.querySelector("input").focus();
    working.hidden = true;
  }
  form.onsubmit = (event) => (event.preventDefault(), send("check"));
  working.onclick = () => (send("working"), another.focus());
  another.onclick = () => send("another");
  // JupyterLab would take Enter, digits and arrows for itself. It keeps Shift+Enter and Ctrl+S.
  function claim({ key, shiftKey, ctrlKey, metaKey }) {
    const ours = !(ctrlKey || metaKey || key === "Escape" || (shiftKey && key === "Enter"));
    form.toggleAttribute("data-lm-suppress-shortcuts", ours);
  }
  window.addEventListener("keydown", claim, { capture: true, signal: life.signal });
  model.on("msg:custom", receive);
  model.on("change:question", pose);
  pose();
  return () => life.abort();
}

export default { render };
