// Draws the frames that widget.py sends, and reports what the reader does. It knows no mathematics.

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const OVERDUE_MS = 2500; // a request this old may be lost, and no longer holds up the next
const OWN_KEYS = /^(Arrow|Page|Home|End|Enter| $)/; // unless Ctrl or the like is held
const SVG = "http://www.w3.org/2000/svg";
const [WIDEST, ROOMY, NARROWEST, DESK] = [480, 250, 125, 250]; // widths of a panel, and of the desk

function add(parent, tag, attributes = {}, text = "") {
  const drawing = tag === "svg" || parent instanceof SVGElement;
  const node = drawing ? document.createElementNS(SVG, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

const plain = (event) => !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);

// Claim an arrow key, and return its direction as [right, down].
function nudge(event) {
  if (!NUDGES[event.key] || !plain(event)) return null;
  event.preventDefault();
  event.stopPropagation();
  return NUDGES[event.key];
}

function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function makePanel(stage, index, send) {
  const box = add(stage, "div", { class: "lr-panel" });
  const svg = add(box, "svg", { class: "lr-figure", role: "img" });
  const axes = add(svg, "g");
  const marks = add(svg, "svg", { class: "lr-marks" }); // an inner svg cuts off what overflows it
  const buttons = [];
  let shown, held, tallest = 0;

  const drag = (handle, to) => send({ kind: "drag", target: [index, handle], to });
  const place = (event) => {
    const { left, top, width: scaled } = svg.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top].map((pixels) => (pixels * shown.size[0]) / scaled);
  };
  box.onpointerdown = (event) => {
    const [x, y] = place(event);
    const [left, top, across, down] = shown.area;
    const inside = x > left && x < left + across && y > top && y < top + down;
    // A finger anywhere but on a handle scrolls the page.
    const allowed = buttons.includes(event.target) || (inside && event.pointerType !== "touch");
    if (event.button || !buttons.length || !allowed) return;
    const distances = shown.handles.map(({ at }) => Math.hypot(at[0] - x, at[1] - y));
    const handle = distances.indexOf(Math.min(...distances));
    const { at } = shown.handles[handle];
    const jump = buttons.length === 1 && event.target !== buttons[0];
    held = { handle, offset: jump ? [0, 0] : [at[0] - x, at[1] - y] };
    box.setPointerCapture(event.pointerId);
    event.preventDefault();
    buttons[handle].focus({ preventScroll: true, focusVisible: false });
    if (jump) drag(handle, [x, y]);
  };
  box.onpointermove = (event) => {
    if (held) drag(held.handle, place(event).map((pixels, i) => pixels + held.offset[i]));
  };
  box.onlostpointercapture = () => (held = null);

  function makeHandle({ name }, handle) {
    const title = `${name}: drag, or use the arrow keys`;
    const button = add(box, "button", { "aria-label": title });
    button.onkeydown = (event) => {
      const by = nudge(event);
      if (by) drag(handle, shown.handles[handle].at.map((pixels, i) => pixels + 4 * by[i]));
    };
    return button;
  }

  function show(panel) {
    const [width, height] = panel.size;
    // It never gets shorter, or the controls would jump as a legend changes.
    tallest = Math.max(width === shown?.size[0] ? tallest : 0, height);
    const whole = `0 0 ${width} ${tallest}`;
    if (svg.getAttribute("viewBox") !== whole) {
      svg.setAttribute("viewBox", whole);
      box.style.setProperty("--ring", `${(100 * panel.ring) / width}%`);
      marks.setAttribute("viewBox", panel.area.join(" "));
      ["x", "y", "width", "height"].forEach((name, i) => marks.setAttribute(name, panel.area[i]));
    }
    if (panel.name !== shown?.name) svg.setAttribute("aria-label", panel.name);
    while (marks.children.length >= panel.layers.length) marks.lastChild.remove();
    while (marks.children.length < panel.layers.length - 1) add(marks, "g");
    [axes, ...marks.children].forEach((layer, i) => {
      if (panel.layers[i] !== null) layer.innerHTML = panel.layers[i];
    });
    panel.handles.forEach((handle, i) => {
      const button = (buttons[i] ??= makeHandle(handle, i));
      button.style.left = `${(100 * handle.at[0]) / width}%`;
      button.style.top = `${(100 * handle.at[1]) / tallest}%`;
      button.className = `lr-handle ${handle.style}`;
    });
    shown = panel;
  }
  return { box, show };
}

function makeControl(parent, { key, label, kind, landmarks }, send, signal) {
  const slide = (stop) => send({ kind: "slide", target: key, stop });
  if (kind === "switch") {
    const row = add(parent, "label", { class: "lr-switch" });
    const input = add(row, "input", { type: "checkbox" });
    row.append(label);
    input.oninput = () => slide(Number(input.checked));
    return { show: ({ stop }) => (input.checked = stop === 1) };
  }
  const row = add(parent, "div", { class: "lr-slider" });
  add(row, "span", { "aria-hidden": true }, label);
  const track = add(row, "div", { class: "lr-track" });
  const input = add(track, "input", { type: "range", "aria-label": label });
  const value = add(row, "span", { class: "lr-value", "aria-hidden": true });
  let wanted = null; // the stop that arrow keys have asked for, until the picture has caught up
  const go = (stop) => ((wanted = null), slide((input.value = stop)));
  input.oninput = () => go(input.valueAsNumber);
  // An arrow key moves the thumb with the picture. Moving it first would cost a screen frame.
  input.onkeydown = (event) => {
    const [right, down] = nudge(event) ?? [];
    if (right === undefined) return;
    wanted = Math.min(Math.max((wanted ?? input.valueAsNumber) + right - down, 0), input.max);
    slide(wanted);
  };
  for (const [name, stop] of landmarks) {
    const attributes = { class: "lr-landmark", style: `--stop: ${stop}` };
    add(track, "button", attributes, name).onclick = () => go(stop);
  }
  return {
    show({ stop, last, text }, settled) {
      if (input.max !== String(last)) track.style.setProperty("--last", (input.max = last));
      // A thumb that is being dragged is already ahead of this frame, unless it is the last.
      if (settled || wanted !== null) input.value = stop;
      if (settled) wanted = null;
      input.setAttribute("aria-valuetext", text);
      write(value, text);
    },
    addButtons: kind === "player" && ((bar) => makePlayer(bar, input, go, signal)),
  };
}

function makePlayer(bar, input, go, signal) {
  const play = add(bar, "button", {}, "Play");
  let timer = null;
  const ended = () => input.value === input.max;
  const advance = (by) => go(ended() ? 0 : Math.min(input.valueAsNumber + by, input.max));
  const pause = () => {
    timer = clearTimeout(timer);
    write(play, "Play");
  };
  const tick = () => {
    advance(Math.ceil(input.max / 300));
    if (ended()) return pause();
    // The first steps are the long ones, so they are given longer.
    timer = setTimeout(tick, 25 + 1200 / (input.valueAsNumber + 3));
  };
  play.onclick = () => (timer ? pause() : (write(play, "Pause"), tick()));
  add(bar, "button", {}, "Step").onclick = () => (pause(), advance(1));
  for (const type of ["input", "keydown"]) input.addEventListener(type, pause);
  bar.addEventListener("lr-reset", pause);
  signal.addEventListener("abort", pause);
}

// Where the browser will not give up the screen, as on an iPhone, this fills the window instead.
async function fillScreen(root) {
  if (root.matches(":fullscreen")) return document.exitFullscreen();
  if (root.matches(":popover-open")) return root.hidePopover();
  try {
    await root.requestFullscreen();
  } catch {
    root.popover = "auto";
    root.ontoggle = ({ newState }) => newState === "closed" && (root.popover = null);
    root.showPopover();
  }
}

function build(root, { about, controls, frames }, send, signal) {
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", about);
  const stage = add(root, "div", { class: "lr-stage" });
  const panels = Object.values(frames)[0].panels.map((_, i) => makePanel(stage, i, send));
  const desk = add(stage, "div", { class: "lr-desk" });
  const inputs = add(desk, "div", { class: "lr-controls" });
  const made = controls.map((control) => makeControl(inputs, control, send, signal));
  const bar = add(inputs, "div", { class: "lr-buttons" });
  for (const { addButtons } of made) if (addButtons) addButtons(bar);
  add(bar, "button", {}, "Reset").onclick = () => {
    bar.dispatchEvent(new Event("lr-reset"));
    send({ kind: "reset" });
  };
  const fill = add(bar, "button");
  fill.onclick = () => fillScreen(root);
  const readout = add(desk, "div", { class: "lr-readout" });
  const message = add(desk, "p", { class: "lr-message", role: "status" });

  function show(frame, settled) {
    frame.panels?.forEach((panel, i) => panels[i].show(panel));
    frame.controls?.forEach((control, i) => made[i].show(control, settled));
    frame.readout?.forEach(([name, text], i) => {
      const row = readout.children[i] ?? add(readout, "div");
      write(row.children[0] ?? add(row, "span"), name);
      write(row.children[1] ?? add(row, "b"), text);
    });
    write(message, frame.message);
    message.classList.toggle("lr-problem", frame.problem);
  }

  // Shrink the panels until they are all in view with the desk, or at least with its controls.
  // Return the size at which each is to be laid out.
  function arrange(height, full) {
    const zoom = full ? Math.max(1, Math.min(root.clientWidth / 850, height / 480)) : 1;
    root.style.fontSize = `${13 * zoom}px`;
    write(fill, full ? "Leave full screen" : "Full screen");
    const room = Math.floor(stage.clientWidth / zoom) - 1;
    let sizes;
    const abreast = room / Math.min(panels.length, 3); // one row reads best, if it is not too small
    for (let width = Math.min(WIDEST, abreast < 190 ? room : abreast); !sizes || width >= NARROWEST; width -= 5) {
      const columns = Math.min(Math.floor(room / width + 1e-9), panels.length);
      if (columns < 2 && width < 180 && room > 2 * NARROWEST + 10) continue; // better two abreast
      const first = panels.length % columns || columns; // the first row takes what is left over
      const lone = first === 1 && columns > 1;
      const beside = (lone || first === panels.length) && room - first * width >= DESK;
      const lead = lone ? Math.min(WIDEST, beside ? 1.3 * width : 2 * width, room - beside * DESK) : width;
      desk.style.order = beside ? 1 : 3;
      desk.style.flexBasis = beside ? `${(room - first * lead) * zoom}px` : "100%";
      sizes = panels.map(({ box }, i) => {
        const wide = i < first ? lead : width;
        const size = Object.keys(frames).findLast((size, j) => !j || size <= 1.04 * wide);
        const aspectRatio = frames[size].panels[i].size.join("/");
        Object.assign(box.style, { width: `${wide * zoom}px`, aspectRatio, order: i < first ? 0 : 2 });
        return Number(size);
      });
      stage.classList.add("lr-measuring");
      const needed = stage.offsetHeight - (full || width >= ROOMY || beside ? 0 : overhang());
      stage.classList.remove("lr-measuring");
      if (needed <= height - 24 * zoom) break;
    }
    return sizes;
  }
  const overhang = () => desk.getBoundingClientRect().bottom - bar.getBoundingClientRect().bottom;
  return { show, arrange };
}

// The still is in the output just before this one, however the notebook nests its outputs.
function findStill(node) {
  for (let depth = 0; node && depth < 6; depth++, node = node.parentNode ?? node.host) {
    const still = node.previousElementSibling?.querySelector(".lr-still");
    if (still) return still;
  }
}

function render({ model, el }) {
  const root = add(el, "div", { class: "lr-explorer" });
  const life = new AbortController();
  const { frames } = model.get("opening");
  const { show, arrange } = build(root, model.get("opening"), send, life.signal);
  const waiting = "Waiting for Python. If no cell is running, run the cells above and then this one.";
  const notice = add(root, "p", { class: "lr-waiting", hidden: "" }, waiting);
  let still, overdue, sizes, fitted, touched, queue = [];
  // Frames hold only what has changed, and Python may have moved on since the opening one, as when
  // the page is reloaded. So this view starts with a reset, and waits for a whole frame.
  let inStep = false;

  // Only one request is on its way at a time. Meanwhile each move replaces the one before it.
  function flush() {
    root.ariaBusy = queue.length > 0;
    notice.hidden = true;
    clearTimeout(overdue);
    if (queue.length) overdue = setTimeout(() => (notice.hidden = false), OVERDUE_MS);
    const start = inStep ? [] : [{ kind: "resize", sizes }, { kind: "reset" }];
    if (queue.length) model.send([...start, ...queue.splice(0)]);
  }
  function send(event) {
    touched = true;
    queue = [...queue.filter((old) => old.kind + old.target !== event.kind + event.target), event];
    if (root.ariaBusy !== "true" || !notice.hidden) flush();
  }
  function receive(frame) {
    const settled = queue.length === 0;
    inStep ||= frame.whole;
    flush();
    if (inStep || !frame.panels) show(frame, settled);
  }
  function fit() {
    if (!still && (still = findStill(el))) still.hidden = true;
    // Outside JupyterLab the page may be a frame that grows with its contents.
    const notebook = el.closest(".jp-WindowedPanel-outer");
    const full = root.matches(":fullscreen, :popover-open");
    const height = (full ? root : notebook)?.clientHeight ?? 0.7 * screen.availHeight;
    const room = String([root.clientWidth, height, full]);
    if (!root.clientWidth || room === fitted) return;
    if (notebook && !fitted) resized.observe(notebook);
    const before = String(sizes);
    [fitted, sizes] = [room, arrange(height, full)];
    if (before === String(sizes)) return;
    if (touched) send({ kind: "resize", sizes });
    else show({ ...frames[sizes[0]], panels: sizes.map((size, i) => frames[size].panels[i]) }, true);
  }
  // Jupyter keeps its shortcuts, all but the few keys that work a slider or a button.
  function shareKeys(event) {
    const own = plain(event) && OWN_KEYS.test(event.key);
    if (root.contains(event.target)) event.target.toggleAttribute("data-lm-suppress-shortcuts", own);
  }

  // The output joins the page only after this returns, or even when it is scrolled into sight.
  const resized = new ResizeObserver(() => requestAnimationFrame(fit));
  resized.observe(root);
  addEventListener("keydown", shareKeys, { capture: true, signal: life.signal });
  model.get("layout").on("msg:custom", receive); // widget.py says why
  show(Object.values(frames).at(-1), true);
  return () => {
    life.abort();
    clearTimeout(overdue);
    resized.disconnect();
    model.get("layout").off("msg:custom", receive);
    if (still) still.hidden = false;
  };
}

export default { render };
