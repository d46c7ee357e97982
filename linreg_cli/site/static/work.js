// The learner's work, read straight from the browser's storage so that Jupyter need not be running.
const STORAGE = "linreg-course"; // as in jupyter.py

export const SITE = new URL("..", import.meta.url);

export const notebookAddress = (path) =>
  new URL(`jupyter/notebooks/index.html?path=${encodeURIComponent(path)}`, SITE).href;

// Return every file that the learner has changed or added, as Jupyter's contents models.
export function savedFiles() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(STORAGE);
    opening.onupgradeneeded = () => opening.transaction.abort(); // making it is Jupyter's job
    opening.onerror = () => (opening.error.name === "AbortError" ? resolve([]) : reject(opening.error));
    opening.onsuccess = () => {
      const database = opening.result;
      if (database.objectStoreNames.contains("files")) {
        const reading = database.transaction("files").objectStore("files").getAll();
        reading.onsuccess = () => resolve(reading.result.filter((file) => file.type !== "directory"));
        reading.onerror = () => reject(reading.error);
      } else resolve([]);
      database.close();
    };
  });
}

// Download the work as one zip, and return a sentence that says what happened.
export async function downloadAll() {
  const files = await savedFiles();
  if (!files.length) return "There is no work in this browser yet.";
  const { zipSync } = await import("./fflate.js");
  const name = `my-work-${new Date().toLocaleDateString("sv")}.zip`; // Sweden writes year-month-day
  download(name, zipSync(Object.fromEntries(files.map((file) => [file.path, bytesOf(file)]))));
  return `Downloaded ${name}, with ${files.length} ${files.length === 1 ? "file" : "files"} in it.`;
}

function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (c) => c.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
