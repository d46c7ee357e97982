// The kernel's worker imports this in place of pyodide.mjs. Python starts as soon as it does.
import * as core from "./pyodide.mjs";

const LIB = "/lib/python3.14";
const EMPTY_ZIP = "data:;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";
const PATIENCE = 15_000; // milliseconds for Pyodide's distribution to answer
const MOST_OUTPUTS = 10_000; // from one run of a cell
const MOST_CHARACTERS = 20_000_000;

const started = start();
export const loadPyodide = () => started;

async function start() {
  limitOutput();
  const bundle = download("packages.bin").then((response) =>
    new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
  );
  const pyodide = await core.loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    stdLibURL: EMPTY_ZIP, // the standard library is in the bundle
    env: { PYTHONPATH: LIB },
    fsInit: async (files) => unpack(new Uint8Array(await bundle), files),
  });
  fetchOnImport(pyodide);
  pyodide.pyimport("linreg_kernel");
  return pyodide;
}

// Ask the server whether the browser's copy is current, so that a republished site shows at once.
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

// See bundle() in runtime.py. Each file is a view of the download, so nothing is copied.
function unpack(bytes, files) {
  let at = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${LIB}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

// The kernel calls loadPackagesFromImports before each cell. This one gives up on a silent network.
function fetchOnImport(pyodide) {
  const packages = Object.values(pyodide.lockfile.packages);
  for (const { name } of packages.filter((p) => p.bundled)) pyodide.loadedPackages[name] = "site";
  const findImports = pyodide.pyimport("pyodide.code").find_imports;
  const absent = (p) => !pyodide.loadedPackages[p.name];
  pyodide.loadPackagesFromImports = async (code) => {
    const modules = [...findImports(code)];
    const wanted = packages.filter((p) => absent(p) && p.imports.some((m) => modules.includes(m)));
    if (!wanted.length) return;
    try {
      await fetch(wanted[0].file_name, { method: "HEAD", signal: AbortSignal.timeout(PATIENCE) });
      await pyodide.loadPackage(wanted.map((p) => p.name), { messageCallback() {} });
    } catch (error) {
      console.warn(error);
    }
    const { unreachable } = pyodide.pyimport("linreg_kernel");
    for (const module of wanted.filter(absent).flatMap((p) => p.imports)) unreachable.add(module);
  };
}

// An endless loop that prints would freeze the page, which could then neither save nor restart.
function limitOutput() {
  const post = self.postMessage.bind(self);
  let run = {};
  self.postMessage = (message, ...rest) => {
    const { type, bundle, parentHeader } = message._kernelMessage ?? {};
    if (!/^(stream|clear_output|(update_)?display_data)$/.test(type)) return post(message, ...rest);
    if (run.id !== parentHeader.msg_id) run = { id: parentHeader.msg_id, outputs: 0, characters: 0 };
    if (run.cut) return;
    run.cut = run.outputs++ >= MOST_OUTPUTS || run.characters >= MOST_CHARACTERS;
    run.characters += JSON.stringify(bundle).length;
    if (!run.cut) return post(message, ...rest);
    const text = "\nThis cell printed too much to show, so the rest is left out.\n";
    post({ _kernelMessage: { type: "stream", bundle: { name: "stderr", text }, parentHeader } });
  };
}
