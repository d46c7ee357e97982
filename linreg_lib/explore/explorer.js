// Draws the frames that widget.py sends, and reports what the reader does. It knows no mathematics.

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const OVERDUE_MS = 2500; // a request this old may be lost, and no longer holds up the next
const SVG = "http://www.w3.org/2000/svg";

function add(parent, tag, attributes = {}, text = "") {
  const drawing = tag === "svg" || parent instanceof SVGElement;
  const node = drawing ? document.createElementNS(SVG, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

// JupyterLab would otherwise take the arrow keys and the space bar for its own shortcuts.
const focusable = (parent, tag, attributes, text) =>
  add(parent, tag, { "data-lm-suppress-shortcuts": "true", ...attributes }, text);

// Claim an arrow key, and return its direction as [right, down].
function nudge(event) {
  if (!NUDGES[event.key]) return null;
  event.preventDefault();
  event.stopPropagation();
  return NUDGES[event.key];
}

function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function makePanel(row, width, index, send) {
  const box = add(row, "div", { class: "lr-panel", style: `--width: ${width}` });
  const svg = add(box, "svg", { role: "img" });
  const axes = add(svg, "g");
  const marks = add(svg, "svg", { class: "lr-marks" }); // an inner svg cuts off what overflows it
  const buttons = [];
  let shown, held, tallest = 0;

  const drag = (handle, to) => send({ kind: "drag", target: [index, handle], to });
  const place = (event) => {
    const { left, top, width: scaled } = svg.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top].map((pixels) => (pixels * width) / scaled);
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

  function makeHandle({ name, colour }, handle) {
    const title = `${name}: drag, or use the arrow keys`;
    const button = focusable(box, "button", { class: `lr-handle lr-${colour}`, "aria-label": title });
    button.onkeydown = (event) => {
      const by = nudge(event);
      if (by) drag(handle, shown.handles[handle].at.map((pixels, i) => pixels + 4 * by[i]));
    };
    return button;
  }

  return (panel) => {
    tallest = Math.max(tallest, panel.size[1]); // or the controls would jump as a legend changes
    const whole = `0 0 ${width} ${tallest}`;
    if (svg.getAttribute("viewBox") !== whole) {
      svg.setAttribute("viewBox", whole);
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
      button.classList.toggle("lr-outside", handle.outside);
    });
    shown = panel;
  };
}

function makeControl(parent, { key, label, kind, last, landmarks }, send, signal) {
  const slide = (stop) => send({ kind: "slide", target: key, stop });
  if (kind === "switch") {
    const row = add(parent, "label", { class: "lr-switch" });
    const input = focusable(row, "input", { type: "checkbox" });
    row.append(label);
    input.oninput = () => slide(Number(input.checked));
    return { show: ({ stop }) => (input.checked = stop === 1) };
  }
  const row = add(parent, "div", { class: "lr-slider" });
  add(row, "span", { "aria-hidden": true }, label);
  const track = add(row, "div", { class: "lr-track" });
  const input = focusable(track, "input", { type: "range", max: last, "aria-label": label });
  const value = add(row, "span", { class: "lr-value", "aria-hidden": true });
  let wanted = null; // the stop that arrow keys have asked for, until the picture has caught up
  const go = (stop) => ((wanted = null), slide((input.value = stop)));
  input.oninput = () => go(input.valueAsNumber);
  // An arrow key moves the thumb with the picture. Moving it first would cost a screen frame.
  input.onkeydown = (event) => {
    const [right, down] = nudge(event) ?? [];
    if (right === undefined) return;
    wanted = Math.min(Math.max((wanted ?? input.valueAsNumber) + right - down, 0), last);
    slide(wanted);
  };
  for (const [name, stop] of landmarks) {
    const attributes = { class: "lr-landmark", style: `--share: ${stop / last}` };
    focusable(track, "button", attributes, name).onclick = () => go(stop);
  }
  return {
    show({ stop, text }, settled) {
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
  const last = Number(input.max);
  const play = focusable(bar, "button", {}, "Play");
  let timer = null;
  const advance = (by) => go(input.valueAsNumber < last ? Math.min(input.valueAsNumber + by, last) : 0);
  const pause = () => {
    timer = clearTimeout(timer);
    write(play, "Play");
  };
  const tick = () => {
    advance(Math.ceil(last / 300));
    if (input.valueAsNumber === last) return pause();
    // The first steps are the long ones, so they are given longer.
    timer = setTimeout(tick, 25 + 1200 / (input.valueAsNumber + 3));
  };
  play.onclick = () => (timer ? pause() : (write(play, "Pause"), tick()));
  focusable(bar, "button", {}, "Step").onclick = () => (pause(), advance(1));
  for (const type of ["input", "keydown"]) input.addEventListener(type, pause);
  bar.addEventListener("lr-reset", pause);
  signal.addEventListener("abort", pause);
}

function build(root, { about, rows, controls }, send, signal) {
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", about);
  const panels = [];
  for (const widths of rows) {
    const row = add(root, "div", { class: "lr-row" });
    for (const width of widths) panels.push(makePanel(row, width, panels.length, send));
  }
  const desk = add(rows[0].length > 1 ? root : root.firstChild, "div", { class: "lr-desk" });
  const inputs = add(desk, "div", { class: "lr-controls" });
  const made = controls.map((control) => makeControl(inputs, control, send, signal));
  const bar = add(inputs, "div", { class: "lr-buttons" });
  for (const { addButtons } of made) if (addButtons) addButtons(bar);
  focusable(bar, "button", {}, "Reset").onclick = () => {
    bar.dispatchEvent(new Event("lr-reset"));
    send({ kind: "reset" });
  };
  const outputs = add(desk, "div");
  const readout = add(outputs, "div", { class: "lr-readout" });
  const message = add(outputs, "p", { class: "lr-message", role: "status" });

  return (frame, settled) => {
    frame.panels?.forEach((panel, i) => panels[i](panel));
    frame.controls?.forEach((control, i) => made[i].show(control, settled));
    frame.readout?.forEach(([name, text], i) => {
      const row = readout.children[i] ?? add(readout, "div");
      write(row.children[0] ?? add(row, "span"), name);
      write(row.children[1] ?? add(row, "b"), text);
    });
    write(message, frame.message);
    message.classList.toggle("lr-problem", frame.problem);
  };
}

// The still is in the output just before this one, however the notebook nests its outputs.
function findStill(node) {
  for (let depth = 0; node && depth < 6; depth++, node = node.parentElement) {
    const still = node.previousElementSibling?.querySelector(".lr-still");
    if (still) return still;
  }
}

function render({ model, el }) {
  const root = add(el, "div", { class: "lr-explorer" });
  const life = new AbortController();
  const { parts, frame } = model.get("opening");
  const show = build(root, parts, send, life.signal);
  const waiting = "Waiting for Python. If no cell is running, run this one again.";
  const notice = add(root, "p", { class: "lr-waiting", hidden: "" }, waiting);
  let still, overdue, queue = [];
  // Frames hold only what has changed, and Python may have moved on since the opening one, as when
  // the page is reloaded. So this view starts with a reset, and waits for a whole frame.
  let inStep = false;

  // Only one request is on its way at a time. Meanwhile each move replaces the one before it.
  function flush() {
    root.ariaBusy = queue.length > 0;
    notice.hidden = true;
    clearTimeout(overdue);
    if (queue.length) overdue = setTimeout(() => (notice.hidden = false), OVERDUE_MS);
    if (queue.length) model.send([...(inStep ? [] : [{ kind: "reset" }]), ...queue.splice(0)]);
  }
  function send(event) {
    queue = [...queue.filter(({ target }) => String(target) !== String(event.target)), event];
    if (root.ariaBusy !== "true" || !notice.hidden) flush();
  }
  function receive(frame) {
    const settled = queue.length === 0;
    inStep ||= frame.whole;
    flush();
    if (inStep || !frame.panels) show(frame, settled);
  }
  function hideStill() {
    if (!still && (still = findStill(el))) still.hidden = true;
  }

  // The output joins the page only after this returns, or even when it is scrolled into sight.
  const joined = new ResizeObserver(hideStill);
  joined.observe(root);
  model.on("msg:custom", receive);
  show(frame, true);
  return () => {
    life.abort();
    clearTimeout(overdue);
    joined.disconnect();
    model.off("msg:custom", receive);
    if (still) still.hidden = false;
  };
}

export default { render };
