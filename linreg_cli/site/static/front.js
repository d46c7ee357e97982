// The front page's buttons, and its marks on what the learner has started.
import { SITE, download, downloadAll, element, notebookAddress, savedFiles } from "./work.js";

const find = (selector) => document.querySelector(selector);

find("#download").onclick = async () => {
  find("#outcome").textContent = await downloadAll().catch((error) => `That failed: ${error.message}`);
};

// A site that was built without --url learns its address here.
for (const link of document.querySelectorAll("[data-unknown] a[download]")) {
  link.onclick = async (event) => {
    event.preventDefault();
    const notebook = await (await fetch(link.href)).text();
    const name = decodeURIComponent(link.pathname.split("/").pop());
    download(name, notebook.replaceAll(find("[data-unknown]").dataset.unknown, SITE.href));
  };
}
if (location.hash === "#colab") find("details").open = true;

async function showWork() {
  const notebooks = (await savedFiles()).filter((file) => file.type === "notebook");
  const cards = new Map([...document.querySelectorAll("[data-path]")].map((c) => [c.dataset.path, c]));
  for (const card of notebooks.map((file) => cards.get(file.path))) {
    if (!card || card.querySelector(".started")) continue;
    card.querySelector(".aside").append(element("b", { className: "started" }, "Started"));
  }
  const others = notebooks.filter((file) => !cards.has(file.path));
  const link = ({ path }) => element("li", {}, element("a", { href: notebookAddress(path) }, path));
  find("#copies ul").replaceChildren(...others.map(link));
  find("#copies").hidden = !others.length;
  const latest = notebooks.sort((a, b) => a.last_modified.localeCompare(b.last_modified)).pop();
  if (latest) {
    const title = cards.get(latest.path)?.querySelector("a").lastChild.textContent ?? latest.name;
    find("#start").href = notebookAddress(latest.path);
    find("#start").textContent = `Carry on: ${title.trim()}`;
  }
}
showWork();
addEventListener("pageshow", (event) => event.persisted && showWork());
