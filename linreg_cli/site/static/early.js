// Start Python while Jupyter's page is still loading, and hand it over when Jupyter asks for it.
const JUPYTER = new URL("../jupyter/", import.meta.url);

// Python reads the learner's files through Jupyter's service worker, which must therefore be in
// charge of the page first. Return whether it is.
async function filesAreShared() {
  const workers = navigator.serviceWorker;
  if (!workers) return false;
  const script = new URL("service-worker.js?enableCache=false", JUPYTER).href;
  // Without this note, Jupyter takes the service worker for an old one and replaces it.
  localStorage.setItem(`${script}-version`, document.body.dataset.version);
  if (workers.controller) return true;
  const claimed = new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  const registration = await workers.register(script);
  if (registration.active?.state === "activated" && !workers.controller) {
    // A forced reload bypasses the service worker, and a plain one does not. Try that once.
    if (Date.now() - sessionStorage.getItem("linreg-reloaded") < 60_000) return false;
    sessionStorage.setItem("linreg-reloaded", Date.now());
    location.reload();
  }
  return claimed.then(() => true);
}

export const sharing = filesAreShared().catch(() => false);

let asked = false;
let early;
sharing.then(() => {
  if (!asked && !crossOriginIsolated) early = new Worker(new URL("worker.js", JUPYTER), { type: "module" });
});

window.Worker = new Proxy(Worker, {
  construct(Worker, [script, options]) {
    const first = !asked && String(script).includes("comlink.worker");
    asked ||= first;
    return (first && early) || new Worker(script, options);
  },
});
