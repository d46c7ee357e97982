// The bar above a notebook: its buttons, one line of state, and notices.
import { SITE, element } from "./work.js";

const bar = element("header", { id: "course" });
bar.innerHTML = `
  <nav aria-label="Course">
    <a href="${SITE.href}">← Lessons</a>
    <span id="course-state">Loading…</span>
    <button name="restart" disabled>Restart Python</button>
    <details>
      <summary>My work</summary>
      <div>
        <button name="download" disabled>Download this notebook</button>
        <button name="downloadAll" disabled>Download all my work</button>
        <button name="upload" disabled>Upload a file</button>
        <button name="fresh" disabled>Get a fresh copy</button>
        <a href="${SITE.href}jupyter/tree/index.html" target="_blank">See all my files</a>
        <p>Your work is saved as you type, in this browser on this device and nowhere else. A
          private window forgets it, as does clearing the browser's data. Download it to be safe.</p>
      </div>
    </details>
  </nav>
  <div id="course-notices" role="status"></div>`;
document.body.prepend(bar);
new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(bar);

const menu = bar.querySelector("details");
addEventListener("click", ({ target }) => target.closest?.("summary") || (menu.open = false), true);
menu.onkeydown = ({ key }) => key === "Escape" && (menu.open = false);

// `more` is left out on a phone.
export function showState(words, more = "") {
  bar.querySelector("#course-state").replaceChildren(words, element("span", { className: "wide" }, more));
}

export function connect(actions) {
  for (const [name, action] of Object.entries(actions)) {
    Object.assign(bar.querySelector(`[name=${name}]`), { disabled: false, onclick: reporting(action) });
  }
}

// Show a notice in place of the last on its topic. `buttons` maps a label to what it does.
export function notify(topic, words, buttons = {}) {
  dismiss(topic);
  const button = ([label, action]) => element("button", { onclick: reporting(action) }, label);
  const row = Object.entries({ ...buttons, Close: () => dismiss(topic) }).map(button);
  bar.lastElementChild.append(element("div", { id: `course-${topic}` }, element("span", {}, words), ...row));
}

export const dismiss = (topic) => bar.querySelector(`#course-${topic}`)?.remove();

export const reporting = (action) => async (...given) => {
  try {
    await action(...given);
  } catch (error) {
    notify("failure", `That did not work: ${error.message ?? error}`);
  }
};
