// node compile.mjs PYODIDE FOLDER: run compile_used.py in Pyodide, on the packages in FOLDER.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [core, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(core, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/stage", folder);
try {
  pyodide.runPython(readFileSync(new URL("compile_used.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
