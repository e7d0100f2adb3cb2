// Sends the page's own forms by fetch and patches the page in place. It knows no game's rules.

/** @typedef {[string, string][]} Fields */
/**
 * @typedef {object} Job
 * @property {Fields} fields
 * @property {() => void} [preview] Shows its effect ahead of the answer.
 * @property {boolean} [stay] The focus stays put, as after a key in the grid.
 */

const LONG_PRESS_MS = 450;
const CELL = "table button[name=cell]";
/** @type {Record<string, string>} */
const ACTION_KEYS = { u: "undo", y: "redo", h: "hint", e: "explain", a: "apply", k: "check" };

/** @param {string} id */
const byId = (id) => document.getElementById(id);
const board = /** @type {HTMLFormElement} */ (byId("board"));
/** @param {string} selector @param {ParentNode} root */
const all = (selector, root = board) => /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll(selector)]);
/** @param {EventTarget | null} target */
const cellAt = (target) => /** @type {HTMLButtonElement | null} */ (target instanceof Element ? target.closest(CELL) : null);

// Speech. A repeated message is silent, so every other one ends in a no-break space.
const live = Object.assign(document.createElement("div"), { id: "live", className: "unseen", ariaLive: "polite" });
const trouble = Object.assign(document.createElement("p"), { id: "trouble", className: "warning", hidden: true });
document.body.append(live, trouble);
/** @param {string} text */
function say(text) {
  live.textContent = live.textContent.endsWith("\u00a0") ? text : `${text}\u00a0`;
}
/** @param {string} text */
function warn(text) {
  if (text && text !== trouble.textContent) say(text);
  Object.assign(trouble, { textContent: text, hidden: !text });
}

// Patching. Replacing the focused button would kill a screen reader's keys, so nodes are reused.
/** The attributes that are the player's or this script's to set, with the elements that have them. @type {Record<string, string>} */
const OURS = { open: "*", checked: "*", role: "table", tabindex: CELL, "aria-describedby": "#command" };

/** @param {Node} old @param {Node} fresh */
function patch(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name) || (name in OURS && old.matches(OURS[name]))) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  /** @param {Node} node */
  const key = (node) => node.nodeName + (node instanceof Element ? node.id : "");
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((other) => key(other) === key(child));
    return [at < 0 ? child : spare.splice(at, 1)[0], child];
  });
  for (const node of spare) node.remove();
  // Moving a node drops its focus, so the one that holds the focus stays and the rest go round it.
  const still = pairs.findIndex(([node]) => node.contains(document.activeElement));
  pairs.forEach(([node, child], at) => {
    if (at !== still && old.childNodes[at] !== node) old.insertBefore(node, old.childNodes[at] ?? null);
    if (at === still) while (old.childNodes[at] !== node) old.append(old.childNodes[at]);
    if (node !== child) patch(node, child);
  });
}

// Requests go one at a time, each with the revision that the one before it left.
/** @type {Job[]} */
const queue = [];
/** @param {Job} job */
function send(job) {
  job.preview?.();
  if (queue.push(job) === 1) drain();
}

/** @param {Fields} fields @param {boolean} keepalive */
function post(fields, keepalive = false) {
  const body = new URLSearchParams(fields);
  for (const input of all("input[type=hidden]")) body.set(input.name, input.value);
  const signal = AbortSignal.timeout(15000);
  // `board.action` would be the buttons of that name.
  return fetch(board.getAttribute("action") ?? "", { method: "POST", body, keepalive, signal, headers: { "Pawzles-Script": "1" } });
}

async function drain() {
  for (let wait = 500; queue.length; ) {
    const response = await post(queue[0].fields).catch(() => null);
    // A fault of the server's own gets a few tries, so that it cannot hold up every later move.
    const mayPass = response && (response.status > 500 || response.status === 429 || (response.status === 500 && wait < 4000));
    const html = response && !mayPass && (await response.text().catch(() => null));
    if (response && html) {
      wait = 500;
      show(queue[0], response, new DOMParser().parseFromString(html, "text/html"));
      queue.shift();
    } else {
      // Sending it again is safe: if it did arrive, its revision is now an older page's.
      warn("The site cannot be reached. Your moves are kept here, and will be sent when it is back.");
      await new Promise((resume) => setTimeout(resume, (wait = Math.min(2 * wait, 5000))));
    }
  }
}

/** @param {Job} job @param {Response} response @param {Document} page */
function show(job, response, page) {
  const [fresh, old] = [page.querySelector(".play"), document.querySelector(".play")];
  const status = page.getElementById("status")?.textContent ?? "";
  if (!fresh || !old) return warn(`${status} Reload the page to see what is saved.`);
  warn("");
  const focused = document.activeElement;
  const steps = job.stay ? all("#answer .chain li", page).map((step) => step.textContent) : [];
  patch(old, fresh);
  document.title = page.title;
  for (const { preview } of queue.slice(1)) preview?.();
  enhance();
  const [path, id] = (response.headers.get("Content-Location") ?? "").split("#");
  if (path) history.replaceState(null, "", path);
  const box = /** @type {HTMLInputElement} */ (byId("command"));
  if (!response.ok) box.value ||= box.defaultValue;
  const target = byId(id);
  const isLost = focused !== document.body && focused !== document.activeElement;
  if (target && (id === "solved" || isLost || !job.stay)) {
    target.focus({ preventScroll: target.matches(".card") });
    if (target.matches(".card")) target.scrollIntoView();
    // Logic's other view is far shorter or longer, and would leave the page below it.
    if (id === "grids") scrollTo(0, 0);
  }
  byId(byId("find")?.getAttribute("href")?.slice(1) ?? "")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  say([status, ...steps].join(" "));
}

/** @param {HTMLButtonElement} cell @param {string} [tool] */
function press(cell, tool) {
  const inHand = all("[name=tool]:checked")[0];
  const next = (tool ? all(`[name=tool][value=${tool}]`)[0] : inHand)?.dataset.next;
  /** @type {Fields} */
  const fields = [["cell", cell.value]];
  if (inHand) fields.push(["tool", inHand.value]);
  if (tool) fields.push(["with", tool]);
  const preview = () => {
    if (next && cell.matches(`#board:not(.won) ${CELL}:not(.fixed)`)) cell.dataset.v = next[Number(cell.dataset.v)];
  };
  send({ fields, preview, stay: cell.matches(CELL) });
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (form !== board && form !== byId("typed")) return;
  event.preventDefault();
  if (button?.name === "cell") return press(button);
  const fields = /** @type {Fields} */ ([...new FormData(form, button)]);
  for (const input of all("[name=mark]", form)) input.checked = false;
  for (const input of all("#command", form)) input.value = "";
  send({ fields, stay: form !== board || button?.value === "tool" });
});
addEventListener("beforeunload", (event) => queue.length && event.preventDefault());

// The grid pattern: one tab stop for each table, and arrows within it.
/** @param {HTMLElement} cell */
function makeTabStop(cell) {
  for (const other of all(CELL, cell.closest("table") ?? board)) other.tabIndex = other === cell ? 0 : -1;
}
board.addEventListener("focusin", ({ target }) => {
  const cell = cellAt(target);
  if (cell) makeTabStop(cell);
});

/** @param {HTMLButtonElement} cell @param {KeyboardEvent} event @returns {HTMLElement | undefined} */
function neighbour(cell, { key, ctrlKey }) {
  const rows = all("tr", cell.closest("table") ?? board).map((row) => all(CELL, row)).filter((row) => row.length);
  const y = rows.findIndex((row) => row.some((other) => other.id === cell.id));
  const x = rows[y].findIndex((other) => other.id === cell.id);
  const column = rows.map((row) => row[x]).filter(Boolean);
  const line = ctrlKey ? rows.flat() : rows[y];
  /** @type {Record<string, HTMLElement | undefined>} */
  const moves = {
    ArrowLeft: rows[y][x - 1], ArrowRight: rows[y][x + 1], ArrowUp: rows[y - 1]?.[x], ArrowDown: rows[y + 1]?.[x],
    Home: line[0], End: line.at(-1), PageUp: column[0], PageDown: column.at(-1),
  };
  return key in moves ? (moves[key] ?? cell) : undefined;
}

board.addEventListener("keydown", (event) => {
  const cell = cellAt(event.target);
  if (event.altKey || event.metaKey || !(event.target instanceof Element && event.target.closest(".stage"))) return;
  const next = cell && neighbour(cell, event);
  const key = event.ctrlKey ? "" : event.key.toLowerCase();
  const question = `|${board.dataset.keys}|sstatus`.split("|").find((entry) => entry[0] === key)?.slice(1);
  const tool = all("[name=tool]")[Number(key) - 1];
  if (next) next.focus();
  else if (key === "x" && cell && board.dataset.second) press(cell, board.dataset.second);
  else if (question) send({ fields: [["command", question.replace("{cell}", cell?.value ?? "")]], stay: true });
  else if (key in ACTION_KEYS) send({ fields: [["action", ACTION_KEYS[key]]], stay: true });
  else if (key === "t") byId("command")?.focus();
  else if (tool) say(`Tool: ${Object.assign(tool, { checked: true }).parentElement?.textContent}`);
  else return;
  event.preventDefault();
});

// Right click, long press and dragging.
/** @type {{cell: HTMLButtonElement, x: number, y: number, timer: number, swept: Set<HTMLButtonElement>} | null} */
let gesture = null;
let swallowClick = false;
let isTouch = false;

board.addEventListener("pointerdown", (event) => {
  const cell = cellAt(event.target);
  endGesture();
  swallowClick = false;
  isTouch = event.pointerType !== "mouse";
  if (!cell || event.button || !event.isPrimary) return;
  const timer = setTimeout(() => {
    if (!isTouch || !board.dataset.second) return;
    gesture = null;
    swallowClick = true;
    press(cell, board.dataset.second);
  }, LONG_PRESS_MS);
  gesture = { cell, x: event.clientX, y: event.clientY, timer, swept: new Set() };
});

/** What a drag from `cell` turns into what: blanks into crosses or, from a cross, the reverse. @param {HTMLElement} cell */
function sweepFrom(cell) {
  const [blank, crossed] = board.dataset.sweeps ?? "";
  return cell.dataset.v === crossed ? { from: crossed, to: blank, action: "uncross" } : { from: blank, to: crossed, action: "cross" };
}
let sweep = sweepFrom(board);

addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!gesture) return;
  const { cell, x, y, swept } = gesture;
  // A quick drag skips cells between two events, so the line between them is walked.
  const steps = Math.ceil(Math.hypot(clientX - x, clientY - y) / 8);
  for (let step = 1; step <= steps; step++) {
    const over = cellAt(document.elementFromPoint(x + ((clientX - x) * step) / steps, y + ((clientY - y) * step) / steps));
    if (!over || over === cell) continue;
    clearTimeout(gesture.timer);
    if (!board.dataset.sweeps || board.matches(".won")) continue;
    if (!swept.size) sweep = sweepFrom(cell);
    for (const each of swept.add(cell).add(over)) if (each.dataset.v === sweep.from) each.dataset.v = sweep.to;
  }
  Object.assign(gesture, { x: clientX, y: clientY });
});

function endGesture() {
  if (!gesture) return;
  const [cells, { from, to, action }] = [[...gesture.swept], sweep];
  clearTimeout(gesture.timer);
  gesture = null;
  if (!cells.length) return;
  swallowClick = true;
  const preview = () => cells.forEach((cell) => cell.dataset.v === from && (cell.dataset.v = to));
  send({ fields: [["action", action], ...cells.map((cell) => /** @type {[string, string]} */ (["mark", cell.value]))], preview, stay: true });
}
// Chromium takes a quick drag for a fling, and would spend the next tap on stopping it. Only a
// drag's first move can be cancelled, and that is before it leaves its cell.
board.addEventListener("touchmove", (event) => {
  if (gesture && event.cancelable && document.body.matches(".sweeping")) event.preventDefault();
}, { passive: false });
addEventListener("pointerup", endGesture);
addEventListener("pointercancel", endGesture);

board.addEventListener("contextmenu", (event) => {
  const cell = cellAt(event.target);
  if (!cell || !board.dataset.second) return;
  event.preventDefault();
  // A phone sends this too during a long press, which has its own timer.
  if (!isTouch) press(cell, board.dataset.second);
});

document.addEventListener("click", (event) => {
  // A click from the keyboard has no detail, and is never the end of a gesture.
  if (swallowClick && event.detail && cellAt(event.target)) event.preventDefault();
  swallowClick = false;
  if (event.target !== byId("copy")) return;
  const share = /** @type {HTMLTextAreaElement} */ (byId("share"));
  /** @param {string} text */
  const report = (text) => say(Object.assign(event.target ?? {}, { textContent: text }).textContent);
  Promise.resolve().then(() => navigator.clipboard.writeText(share.value)).then(
    () => report("Copied"),
    () => (share.select(), report("Selected: now copy it")),
  );
}, true);

// The clock.
let clockSet = 0;
function tick() {
  const clock = byId("clock");
  if (!clock?.dataset.ms || document.hidden) return;
  const seconds = Math.min(Number(clock.dataset.ms) + performance.now() - clockSet, Number(clock.dataset.until)) / 1000;
  const digits = new Date(seconds * 1000).toISOString().slice(11, 19).replace(/^0(0:0?)?/, "");
  if (clock.textContent !== digits) clock.textContent = digits;
}
setInterval(tick, 250);

let hiddenAt = 0;
function noteVisibility() {
  if (document.hidden) hiddenAt = performance.now();
  else if (hiddenAt) clockSet += performance.now() - hiddenAt;
  if ("timed" in board.dataset) post([["action", document.hidden ? "away" : "back"]], true).catch(() => null);
}
document.addEventListener("visibilitychange", noteVisibility);

/** Adds what the server's markup leaves out, at load and after every patch. */
function enhance() {
  const tables = all("table").filter((table) => table.querySelector(CELL));
  for (const table of tables) {
    table.role = "grid";
    makeTabStop(all(`${CELL}:focus`, table)[0] ?? all("[tabindex='0']", table)[0] ?? all(CELL, table)[0]);
  }
  // A finger may drag any way over a board that needs no scrolling; on others it scrolls.
  const fits = tables.length === 1 && tables[0].offsetWidth <= innerWidth && tables[0].offsetHeight < 0.7 * innerHeight;
  document.body.classList.toggle("sweeping", fits && "sweeps" in board.dataset);
  byId("copy")?.removeAttribute("hidden");
  // The live region gives the answer, and it must be heard only once.
  byId("command")?.removeAttribute("aria-describedby");
  clockSet = performance.now();
}
enhance();
if (board.dataset.timed === "away") noteVisibility();
