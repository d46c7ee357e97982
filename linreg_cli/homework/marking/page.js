// The marking page. A key press shows at once, and is sent to be saved in the order it was made.

const $ = (id) => document.getElementById(id);
const COMMENT_KEYS = [..."qwertyuiop"];
const AHEAD = 3; // how many answers are fetched before they are wanted

let questions = [], question, place = 0, finishing = false;
let shown = null; // the address of the answer on the screen
let bank = []; // the comments that can be reused
let presses = 0, stuck = false, refusal = "";
const unsaved = [], fetched = new Map();

const state = () => question.states[place];
const isMarked = (one) => one.mark !== null && !one.held;
const address = (one) => `answer/${encodeURIComponent(question.name)}/${one.key}#${one.version}`;
const paragraphs = (text) => text.split(/\n\s*\n/).map((part) => part.trim()).filter(Boolean);
const say = (text) => ($("alert").textContent = text || refusal);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function ask(path, body) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const reply = await fetch(path, options).catch(() => {
    throw new Error("linreg mark has stopped. Run it again, and carry on in the page it opens.");
  });
  if (reply.ok) return reply.json();
  throw Object.assign(new Error(await reply.text()), { final: reply.status !== 503 });
}

// Saving

function change(request, expected) {
  if (stuck) return draw();
  const { key, version } = state(), last = unsaved.length > 1 && unsaved.at(-1);
  presses++;
  refusal = "";
  Object.assign(state(), expected);
  if (last && last.key === key && last.question === question.name && "was" in last && "was" in request) {
    last.comment = request.comment;
  } else if (unsaved.push({ question: question.name, key, version, ...request }) === 1) {
    save();
  }
  draw();
}

async function save() {
  while (unsaved.length) {
    const [first] = unsaved;
    try {
      const reply = await ask("change", first);
      unsaved.shift();
      if (!unsaved.some(({ key }) => key === first.key)) {
        const { states } = questions.find(({ name }) => name === first.question);
        Object.assign(states.find(({ key }) => key === first.key), reply.state);
      }
      stuck = false;
      say(reply.warning);
    } catch (error) {
      stuck = !error.final;
      if (error.final) {
        unsaved.shift();
        refusal = `Not saved. ${error.message}`;
      } else {
        say(`Your last change is not saved. ${error.message}`);
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
    }
    draw();
  }
  if (refusal) load();
}

function setLines(tick, untick, mark) {
  const ticks = [...state().ticks.filter((n) => !untick.includes(n)), ...tick];
  const earned = question.lines.filter(({ number }) => ticks.includes(number));
  const value = mark === undefined ? (earned.length ? worth(ticks) : null) : mark;
  change({ tick, untick, mark: mark === null ? "" : mark?.toString() }, { ticks, mark: value, held: "" });
}

function worth(ticks) {
  const sum = question.lines.reduce((sum, line) => sum + line.points * ticks.includes(line.number), 0);
  return +Math.min(Math.max(sum, 0), question.points).toFixed(2);
}

const toggle = (number) => (state().ticks.includes(number) ? setLines([], [number]) : setLines([number], []));
const numbers = (test = () => true) => question.lines.filter(test).map(({ number }) => number);
const setMark = (mark) => change({ mark: `${mark ?? ""}` }, { mark, held: "" });
const setComment = (comment) => change({ comment, was: state().comment }, { comment });

function reuse(text) {
  const own = paragraphs(state().comment);
  setComment((own.includes(text) ? own.filter((part) => part !== text) : [...own, text]).join("\n\n"));
}

// Showing

async function load() {
  const before = presses;
  if (unsaved.length) return;
  const reply = await ask("class");
  if (presses !== before) return; // it is out of date already
  say(reply.warning);
  if (JSON.stringify(questions) === JSON.stringify(reply.questions) && shown) return;
  const [name, key] = location.hash.slice(1).split("/").map(decodeURIComponent);
  questions = reply.questions;
  document.title = `Marking ${reply.name}`;
  const waiting = questions.find(({ states }) => !states.every(isMarked));
  await open(questions.find((one) => one.name === name) ?? waiting ?? questions[0], key);
}

function open(chosen, key) {
  if (chosen.name !== question?.name) bank = [];
  question = chosen;
  $("title").textContent = question.title;
  $("points").textContent = question.points;
  $("prompt").innerHTML = question.prompt;
  $("model").innerHTML = question.model;
  $("lines").replaceChildren(...question.lines.map(({ number, points, html }, index) =>
    make("button", { onclick: () => toggle(number) }, make("kbd", {}, index < 9 ? index + 1 : ""),
      make("div", { className: "prose", innerHTML: html }), make("b", {}, points))));
  $("map").replaceChildren(...question.states.map((_, index) => make("i", { onclick: () => go(index) })));
  $("questions").replaceChildren(...questions.map((one) =>
    make("button", { onclick: () => open(one), ariaCurrent: one === question }, one.title, make("small"))));
  const found = question.states.findIndex((one) => one.key === key);
  return go(found < 0 ? Math.max(question.states.findIndex((one) => !isMarked(one)), 0) : found);
}

function fetchAnswer(path) {
  if (!fetched.has(path)) {
    fetched.set(path, ask(path));
    fetched.get(path).catch(() => fetched.delete(path));
  }
  if (fetched.size > 10 * AHEAD) fetched.delete(fetched.keys().next().value);
  return fetched.get(path);
}

async function go(index) {
  place = index;
  const one = state(), path = address(one);
  history.replaceState(null, "", `#${encodeURIComponent(question.name)}/${one.key}`);
  if (path === shown) return drawBank();
  if (shown?.split("#")[0] === path.split("#")[0]) say((refusal ||= "This answer or its rubric has just changed."));
  shown = null;
  $("reading").focus({ preventScroll: true });
  $("answer").replaceChildren();
  drawBank();
  const answer = await fetchAnswer(path);
  if (path !== address(state())) return;
  if (answer.version !== one.version) return load();
  shown = path;
  drawAnswer(answer);
  question.states.slice(place + 1, place + 1 + AHEAD).forEach((next) => fetchAnswer(address(next)));
}

function drawAnswer({ html, elsewhere, reason, files, numbers }) {
  $("answer").innerHTML = html; // the server has left nothing in it but formatting
  if (!html) $("answer").append(make("p", {}, make("em", {}, reason || "No answer was found here.")));
  $("elsewhere").innerHTML = elsewhere;
  Object.assign($("more"), { hidden: !elsewhere, open: !html });
  $("numbers").hidden = !numbers.length;
  $("numbers").tBodies[0].replaceChildren(...numbers.map(([title, value, right]) =>
    make("tr", {}, ...[title, value, right ? "✓ right" : "✗ not right"].map((text) => make("td", {}, text)))));
  $("files").replaceChildren(files.length ? "Handed in:" : "",
    ...files.map((href) => make("a", { href, download: "" }, href.split("/").pop())));
  $("reading").scrollTop = document.querySelector("main").scrollTop = 0;
}

function drawBank() {
  if (document.activeElement === $("comment")) return draw(); // it is half typed
  const used = new Set(question.states.flatMap(({ comment }) => paragraphs(comment)));
  bank = [...new Set([...bank.filter((text) => used.has(text)), ...used])]; // each keeps its key
  $("bank").replaceChildren(...bank.map((text, index) =>
    make("button", { onclick: () => reuse(text) }, make("kbd", {}, COMMENT_KEYS[index]?.toUpperCase() ?? ""), make("div", {}, text))));
  draw();
}

function draw() {
  const { mark, held, ticks, comment } = state(), own = paragraphs(comment);
  $("place").textContent = `Answer ${place + 1} of ${question.states.length}`;
  $("saved").textContent = stuck ? "Not saved" : unsaved.length ? "Saving…" : "Saved";
  $("held").hidden = !held;
  $("held").firstChild.textContent = `Held. ${held}`;
  $("keep").hidden = mark === null;
  $("zero").ariaPressed = mark === 0;
  if (document.activeElement !== $("mark")) {
    $("mark").value = mark ?? "";
    $("mark").setCustomValidity("");
  }
  if ($("comment").value.trim() !== comment.trim()) $("comment").value = comment;
  const differs = ticks.length && mark !== null && mark !== worth(ticks);
  $("hint").textContent = !question.lines.length ? "Type the mark, then press Enter."
    : differs ? "The ticks do not add up to this mark, so the student will not see them." : "";
  question.lines.forEach(({ number }, index) => ($("lines").children[index].ariaPressed = ticks.includes(number)));
  bank.forEach((text, index) => ($("bank").children[index].ariaPressed = own.includes(text)));
  questions.forEach(({ states }, index) => {
    const holds = states.filter((one) => one.held).length;
    $("questions").children[index].lastChild.textContent =
      `${states.filter(isMarked).length}/${states.length}${holds ? `, ${holds} held` : ""}`;
  });
  [...$("map").children].forEach((cell, index) => {
    const one = question.states[index];
    const name = (one.held ? "held" : isMarked(one) ? "marked" : "") + (index === place ? " here" : "");
    if (cell.className !== name) cell.className = name;
  });
}

// Moving on

function nextUnmarked() {
  const later = question.states.findIndex((one, index) => index > place && !isMarked(one));
  if (later >= 0) return go(later);
  const start = questions.indexOf(question);
  const round = [...questions.slice(start), ...questions.slice(0, start)];
  const other = round.find(({ states }) => states.some((one) => one !== state() && !isMarked(one)));
  return other ? open(other) : finish();
}

function next() {
  if (place + 1 < question.states.length) return go(place + 1);
  const following = questions[questions.indexOf(question) + 1];
  return following ? open(following) : finish();
}

async function finish() {
  if (finishing) return;
  finishing = true;
  $("totals").textContent = "Writing the totals and the reports…";
  $("notes").replaceChildren();
  $("summary").showModal();
  try {
    while (unsaved.length && !stuck) await new Promise((resolve) => setTimeout(resolve, 50));
    const { totals, students, folder, notes } = await ask("finish", {});
    await load();
    const left = questions.map(({ title, states }) => [title, states.filter((one) => !isMarked(one)).length]);
    $("totals").textContent = `${totals} of ${students} students have a total`;
    $("notes").replaceChildren(...[
      ...left.filter(([, count]) => count).map(([title, count]) => `${count} still to mark in ${title}`),
      ...notes,
      `The totals and the reports in ${folder} are up to date. To stop, press Ctrl-C in the terminal.`,
    ].map((text) => make("p", {}, text)));
  } catch (error) {
    $("totals").textContent = "The reports could not be written";
    $("notes").replaceChildren(make("p", {}, error.message));
  }
  finishing = false;
}

// Keys

const actions = {
  next, finish,
  waiting: nextUnmarked,
  back: () => go(Math.max(place - 1, 0)),
  zero: () => setLines([], numbers(), 0),
  full: () => setLines(numbers((line) => line.points > 0), numbers(), question.points),
  clear: () => setLines([], numbers(), null),
  keep: () => state().held && state().mark !== null && setMark(state().mark),
  resume: () => $("summary").close(),
};
for (const [id, action] of Object.entries(actions)) $(id).onclick = action;

const keys = {
  enter: next, arrowright: next, arrowleft: actions.back, n: nextUnmarked,
  0: actions.zero, a: actions.full, x: actions.clear, k: actions.keep,
  m: () => $("mark").focus(),
  c: () => {
    $("comment").value = state().comment.trim().replace(/.$/, "$&\n\n"); // a new paragraph
    $("comment").focus();
  },
};

document.onkeydown = (event) => {
  const key = event.key.toLowerCase(), { target } = event;
  if (!question || $("summary").open || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target === $("mark") && /^[a-z]$/.test(key)) { // a letter is still a command
    if (!target.reportValidity()) return event.preventDefault();
    $("reading").focus({ preventScroll: true });
  }
  if (document.activeElement.matches("input, textarea")) {
    if (key !== "escape" && (key !== "enter" || event.shiftKey)) return;
    event.preventDefault();
    if (key === "enter" && !target.reportValidity()) return;
    $("reading").focus({ preventScroll: true });
    if (key === "enter" && target === $("mark")) next();
  } else if (!question.lines.length && /^[\d.,]$/.test(key)) {
    $("mark").focus(); // the digit goes into it
  } else if (!(key === "enter" && target.matches("button, summary, a"))) {
    const button = $("lines").children[key - 1] ?? $("bank").children[COMMENT_KEYS.indexOf(key)];
    const action = button?.onclick ?? keys[key];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || key.startsWith("arrow")) action();
  }
};

// After a click, Enter still means "next", and does not press that button again.
document.onclick = ({ target, detail }) => {
  if (detail && target.closest("button, summary, a")) $("reading").focus({ preventScroll: true });
};

let markBefore; // so that a 35 that is refused does not leave a 3
$("mark").onfocus = () => {
  markBefore = isMarked(state()) ? state().mark : null;
  $("mark").select();
};
$("mark").oninput = () => {
  const text = $("mark").value.trim(), value = text ? Number(text.replace(",", ".")) : null;
  const fits = /^\d*[.,]?\d*$/.test(text) && value <= question.points;
  $("mark").setCustomValidity(fits ? "" : `Type a number from 0 to ${question.points}.`);
  if (fits || !state().held) setMark(fits ? value : markBefore);
};
$("mark").onblur = () => draw();
$("comment").oninput = () => setComment($("comment").value);
$("comment").onblur = () => setTimeout(drawBank, 200); // after any click on a comment has landed
$("summary").onclose = () => $("reading").focus({ preventScroll: true });

// Another tab or a spreadsheet may have changed the marks.
window.onfocus = () => load();
setInterval(() => document.hidden || finishing || load(), 3000);
window.onbeforeunload = (event) => void (unsaved.length && event.preventDefault());
window.onunhandledrejection = ({ reason }) => say(reason.message);
load();
