// Python writes the question and judges the answer. This holds the buttons, and moves the focus.
const FORM = `<form class="lr-practice tex2jax_ignore mathjax_ignore" autocomplete="off">
  <fieldset></fieldset>
  <div role="status"></div>
  <button name="check">Check</button>
  <button name="working" type="button" hidden>Show the working</button>
  <button name="another" type="button">Another problem</button></form>`;
const WAITING = "Waiting for Python. If no cell is running, run this one again.";

function render({ model, el }) {
  el.innerHTML = FORM;
  const [form, fields, verdict] = el.querySelectorAll("form, fieldset, [role=status]");
  const { check, working, another } = form.elements;
  const life = new AbortController();
  let overdue;

  function send(action) {
    clearTimeout(overdue);
    overdue = setTimeout(() => (verdict.textContent = WAITING), 2500);
    model.send({ action, answer: form.elements.answer.value });
  }
  function receive({ question, html = "", status }) {
    const focused = form.matches(":focus-within");
    clearTimeout(overdue);
    verdict.innerHTML = html;
    if (question) fields.innerHTML = question;
    if (question || status === "wrong") working.hidden = Boolean(question);
    if (focused && question) fields.querySelector("input").focus();
    if (focused && status === "right") another.focus();
    // The buttons are under the verdict, so this brings both into view below a tall picture.
    if (focused && html) another.scrollIntoView({ block: "nearest" });
  }
  // JupyterLab would take Enter, digits and arrows for itself. It keeps Shift+Enter and Ctrl+S.
  function shareKeys(event) {
    const { key, target, shiftKey, ctrlKey, metaKey } = event;
    const ours = !(ctrlKey || metaKey || key === "Escape" || (shiftKey && key === "Enter"));
    if (form.contains(target)) target.toggleAttribute("data-lm-suppress-shortcuts", ours);
    // A held Enter would go on to press "Another problem" before the verdict had been read.
    if (event.repeat && key === "Enter" && form.contains(target)) return event.preventDefault();
    if (ours && key === "Enter" && fields.contains(target)) event.preventDefault(), check.click();
  }
  form.onsubmit = (event) => (event.preventDefault(), send("check"));
  working.onclick = () => (send("working"), another.focus());
  another.onclick = () => send("another");
  addEventListener("keydown", shareKeys, { capture: true, signal: life.signal });
  model.get("layout").on("msg:custom", receive);
  receive({ question: model.get("question") });
  return () => (life.abort(), model.get("layout").off("msg:custom", receive));
}

export default { render };
