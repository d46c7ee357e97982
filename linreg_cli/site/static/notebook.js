// What the course adds to a notebook's page: saving at once, copies, uploads and restarting.
import { sharing } from "./early.js";
import { connect, dismiss, notify, reporting, showState } from "./bar.js";
import { SITE, download, downloadAll, element, notebookAddress, savedFiles } from "./work.js";

const SAVE_AFTER = 500; // milliseconds from a change
const STUCK_AFTER = 10_000; // for one cell
const SLOW_AFTER = 90_000; // for Python to start

const slow = setTimeout(() => {
  const words = "Python has not started yet. It has 20 MB to download: if that should be done by now, check your connection, or try a newer browser.";
  notify("slow", words, { "Load the page again": () => location.reload() });
}, SLOW_AFTER);

while (!window.jupyterapp?.shell.currentWidget?.context?.isReady) {
  await new Promise((resolve) => setTimeout(resolve, 50));
}
const { commands, serviceManager, shell } = window.jupyterapp;
const { contents } = serviceManager;
const { context } = shell.currentWidget;
const session = context.sessionContext;

// Saving. Jupyter alone would also save a notebook that was only opened, and so hide a newer one.
let unsaved = false;
let started = false;
let failed = false;
let saving = Promise.resolve();
let timer;

function show() {
  if (failed) showState("Not saved");
  else if (unsaved) showState("Saving…");
  else if (!started) showState("Starting", " Python…");
  else showState("Saved", " in this browser");
}

function changed() {
  unsaved = true;
  timer ??= setTimeout(save, SAVE_AFTER);
  show();
}

function save() {
  timer = clearTimeout(timer);
  saving = saving.then(async () => {
    if (!unsaved) return;
    unsaved = false;
    failed = await context.save().then(() => false, () => true);
    unsaved ||= failed;
    if (!failed) dismiss("unsaved");
    else notify("unsaved", "Your last changes are not saved.", { "Download this notebook": downloadThis });
    show();
  });
  return saving;
}

// Take in what another tab has saved, so that the two never overwrite each other.
let reverting = false;
async function catchUp() {
  await saving;
  const stored = (await savedFiles()).find((file) => file.path === context.path);
  if (unsaved || reverting || !(stored?.last_modified > context.contentsModel.last_modified)) return;
  reverting = true;
  await context.revert().finally(() => (reverting = false));
}

context.model.sharedModel.changed.connect((_, change) => change.cellsChange && !reverting && changed());
context.model.cells.changed.connect(watchCells);
function watchCells() {
  for (const cell of context.model.cells) cell.contentChanged.connect(cellChanged);
}
function cellChanged() {
  if (!reverting) changed();
}
watchCells();
document.addEventListener("visibilitychange", () => (document.hidden ? save() : catchUp()));
addEventListener("focus", catchUp);
addEventListener("blur", save);
addEventListener("beforeunload", (event) => unsaved && (save(), event.preventDefault()));
context.fileChanged.connect(function keep() {
  context.fileChanged.disconnect(keep);
  navigator.storage?.persist?.(); // asks the browser not to clear the work to make room
});

// Copies and uploads. Neither ever replaces a file.
function downloadThis() {
  download(context.path.split("/").pop(), JSON.stringify(context.model.toJSON(), null, 1));
}

async function freeName(path) {
  const taken = new Set([context.path, ...(await savedFiles()).map((file) => file.path)]);
  let name = path;
  for (let n = 2; taken.has(name); n++) name = path.replace(/(\.[^./]*)?$/, ` (${n})$1`);
  return name;
}

const original = () => context.path.replace(/ \(\d+\)(?=\.ipynb$)/, "");

async function published() {
  const response = await fetch(new URL(`jupyter/files/${original()}`, SITE), { cache: "no-cache" });
  return response.ok ? response.json() : null;
}

async function fresh() {
  const content = await published();
  if (!content) return notify("fresh", "This notebook is not one of the site's, so it has no fresh copy.");
  unsaved = true; // so that the learner's own is listed on the front page
  await save();
  const path = await freeName(original());
  await contents.save(path, { type: "notebook", format: "json", content });
  location.assign(`${notebookAddress(path)}&fresh`);
}

async function upload(files) {
  const folder = context.path.replace(/[^/]*$/, "");
  for (const file of files) {
    const path = await freeName(folder + file.name.replace(/[%#?:\\]/g, "_"));
    const name = path.slice(folder.length);
    if (name.endsWith(".ipynb")) {
      await contents.save(path, { type: "notebook", format: "json", content: JSON.parse(await file.text()) });
      notify("upload", `${name} is now on the front page.`, { "Open it": () => open(notebookAddress(path)) });
    } else {
      await contents.save(path, { type: "file", format: "base64", content: await base64(file) });
      notify("upload", `Uploaded beside this notebook. In your code, call it ${JSON.stringify(name)}.`);
    }
  }
}

const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",").pop());
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

const chooser = element("input", { type: "file", multiple: true, hidden: true });
chooser.onchange = reporting(() => upload([...chooser.files]).finally(() => (chooser.value = "")));
document.body.append(chooser);

// A file dropped on the page is uploaded. A picture is left to Jupyter, which attaches it to a cell.
for (const type of ["dragover", "drop"]) {
  const take = (event) => {
    const items = [...event.dataTransfer.items];
    if (!items.some((item) => item.kind === "file" && !item.type.startsWith("image/"))) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === "drop") return upload([...event.dataTransfer.files]);
  };
  addEventListener(type, reporting(take), true);
}

// Jupyter opens a link to another notebook by way of its list of files, which loads two pages.
const openWindow = window.open;
window.open = (address, ...rest) => {
  const [, path] = String(address).match(/\/tree\/?\?path=([^&#]+\.ipynb)$/) ?? [];
  return openWindow(path ? notebookAddress(decodeURIComponent(path)) : address, ...rest);
};

// A loop that never ends. In a browser nothing can interrupt Python, so it has to be restarted.
async function restart() {
  await save();
  started = false;
  show();
  dismiss("stuck");
  notify("restarted", "Your notebook is as you left it, but Python has forgotten it. Run the cells again from the top.");
  await session.restartKernel();
}

function offerRestart() {
  const words = "A cell is still running. If it will never finish, restart Python. Nothing that you typed is lost.";
  notify("stuck", words, { "Restart Python": restart });
}

let stuck;
function statusChanged() {
  const status = session.session?.kernel?.status;
  clearTimeout(stuck);
  if (status === "idle") {
    started = true;
    clearTimeout(slow);
    ["slow", "stuck"].forEach(dismiss);
  }
  if (status === "busy" && started) stuck = setTimeout(offerRestart, STUCK_AFTER);
  show();
}
session.statusChanged.connect(statusChanged);
statusChanged();
commands.commandExecuted.connect((_, { id }) => {
  if (id.includes("interrupt") && session.session?.kernel?.status === "busy") offerRestart();
  if (id.includes(":run")) dismiss("restarted");
});

connect({
  restart,
  fresh,
  download: downloadThis,
  downloadAll: async () => (await save(), notify("download", await downloadAll())),
  upload: () => chooser.click(),
});

if (new URLSearchParams(location.search).has("fresh")) {
  notify("fresh", `This copy is called ${context.path}. The front page has both it and your earlier work.`);
}
sharing.then((shared) => {
  const words = "Python cannot read uploaded files here. Use an https address, in a window that is not private.";
  if (!shared) notify("files", words);
});
const edition = (await published().catch(() => null))?.metadata.linreg_edition;
if (edition && edition !== (context.model.getMetadata("linreg_edition") ?? edition)) {
  const words = "This notebook has been updated since you started it. A fresh copy leaves yours as it is.";
  notify("fresh", words, { "Get a fresh copy": fresh });
}
