// What a careless player does. A step takes three numbers from 0 up to 1, which choose among what
// the page offers just then. It says what it did, or nothing if it could not be done.

import { setTimeout as sleep } from "node:timers/promises";

const CELL = "table button[name=cell]";
/** These show further buttons. */
const TRAYS = "#notes summary, [for=more-tools]";
const BUTTONS =
  "^(Undo|Redo|Hint|Explain|Apply hint|Check|Restart|Suppose|Keep|Take back|Rule it out|Remove( note| clue)?( \\d+)?)$";
const KEY_ACTIONS = { u: "undo", y: "redo", h: "hint", i: "suppose" };
const REPEATED = /^(undo|redo)$/;

const pick = (list, nth) => list[Math.floor(nth * list.length)];

/** The second tap lands on the next page if the link is quick. */
async function tapAgain(player, point) {
  if (!player.link.lagMs && !player.link.outage) await player.settle();
  await player.tap(point, { isEcho: true });
}

async function tapCell(player, [nth, twice]) {
  const cell = await player.find(CELL, nth);
  if (!cell) return;
  await player.tap(cell);
  await player.mean([["cell", cell.value]]);
  if (twice > 0.2 || player.isSolved) return `tap ${cell.value}`;
  // Two taps on a cell are two presses.
  await player.tap(cell, { isEcho: true });
  await player.mean([["cell", cell.value]]);
  return `double tap ${cell.value}`;
}

async function tapButton(player, [nth, twice, inMenu]) {
  // A list's buttons go by number, so an editor takes none while it is saving.
  if (player.scene.isEditor) await player.settle();
  const opener =
    inMenu < 0.55 && (await player.find(inMenu < 0.15 ? "#menu > summary" : TRAYS, nth));
  if (opener) await player.tap(opener);
  const selector = opener && inMenu < 0.15 ? "#menu button" : "button:not(#menu *)";
  const found = await player.find(selector, nth, { names: BUTTONS, seeks: true });
  if (!found) return player.page.keyboard.press("Escape");
  await player.tap(found);
  await player.mean([[found.name, found.value]]);
  if (twice > 0.5 || REPEATED.test(found.value) || player.isSolved) return `tap ${found.text}`;
  await tapAgain(player, found);
  return `double tap ${found.text}`;
}

async function chooseTool(player, [nth]) {
  const tool = await player.find("[name=tool], [name=brush]", nth, { seeks: true });
  if (!tool) return;
  await player.tap(tool);
  return `choose ${tool.value}`;
}

async function drag(player, [nth, byMouse]) {
  const cells = await player.findAll(CELL);
  const first = pick(cells, nth);
  const row = cells.filter(({ x, y }) => Math.abs(y - first.y) < 2 && x >= first.x).slice(0, 4);
  const { sweeps, sweep } = await player.page.evaluate(() => ({
    ...document.querySelector("#board")?.dataset,
    ...document.body.dataset,
  }));
  if (row.length < 4 || !(sweeps || player.scene.isEditor)) return;
  const names = row.map(({ value }) => value);
  if (byMouse < 0.3 || sweep === "none") {
    await player.page.mouse.move(first.x, first.y);
    await player.page.mouse.down();
    await player.page.mouse.move(row[3].x, first.y, { steps: 3 });
    await player.page.mouse.up();
  } else {
    await player.stroke(first, row[3], 6);
  }
  const clears = (sweeps?.split(" ")[1][first.mark] ?? first.mark) !== first.mark;
  const marks = [["action", clears ? "uncross" : "cross"], ...names.map((name) => ["mark", name])];
  await player.mean(player.scene.isEditor ? [["drag", names.join(" ")]] : marks);
  return `drag over ${names.join(" ")}`;
}

async function flick(player, [nth, isUp, wait]) {
  const cell = await player.find(CELL, nth);
  const sweep = await player.page.evaluate(() => document.body.dataset.sweep);
  if (!cell || sweep === "any") return;
  await player.stroke(cell, { x: cell.x, y: cell.y + (isUp < 0.6 ? -90 : 90) }, 4);
  await sleep(30 + 100 * wait);
  await player.touch("touchStart", Date.now(), cell);
  // A finger that came too late to stop anything would be a tap, so it is taken away.
  const hasStopped = await player.page.evaluate(() => probe.landedOnGlide && !probe.isStill());
  await player.touch(hasStopped ? "touchEnd" : "touchCancel", Date.now());
  await sleep(400);
  return `flick from ${cell.value}${hasStopped ? ", and touch the glide" : ""}`;
}

/** Thinks ahead of the page: the move is one that the twin is offered. */
async function tapMap(player, [nth, manner, far]) {
  if (!player.scene.isMap) return;
  const offers = await player.twin.evaluate(() =>
    [...probe.copy.querySelectorAll("#moves button")].map(({ value }) => value),
  );
  const places = await player.findAll(".map .clearing");
  const move = pick(offers, nth);
  if (!move) return;
  const [start, end] = move.split("-");
  const isAlone = offers.filter((offer) => offer.endsWith(`-${end}`)).length === 1;
  if (manner < 0.6 && isAlone) {
    await player.tap(places[end - 1]);
    await player.mean([["cell", move]]);
    if (manner > 0.1 || player.isSolved) return `tap place ${end}, for ${move}`;
    await tapAgain(player, places[end - 1]);
    return `double tap place ${end}, for ${move}`;
  }
  // A player aims at an animal only once it has come to rest.
  await player.check();
  await player.page.evaluate(() =>
    probe.until(() => !document.querySelector(".movers").getAnimations({ subtree: true }).length),
  );
  const animal = await player.find(`.mover:has(label[for="${move}"]) .animal .hit-area`, 0);
  const to = far < 0.3 ? Number(end) : 1 + Math.floor(((far - 0.3) / 0.7) * places.length);
  if (to === Number(start.slice(1))) return;
  await player.tap(animal);
  await player.tap(places[to - 1]);
  await player.mean([["cell", `${animal.number}-${to}`]]);
  return `tap the animal ${start}, then place ${to}`;
}

async function holdKey(player, [nth, which]) {
  const { page, scene } = player;
  const cell = await player.find(scene.isMap ? "#undo" : CELL, nth);
  if (!cell) return;
  const key = pick(scene.isEditor ? ["Enter", "u", "y"] : ["Enter", "u", "y", "h", "i"], which);
  await page.locator(`button[name=${cell.name}][value="${cell.value}"]`).first().focus();
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down(key);
  await page.keyboard.up(key);
  const field = key === "Enter" ? [cell.name, cell.value] : ["action", KEY_ACTIONS[key]];
  for (let times = REPEATED.test(field[1]) ? 4 : 1; times > 0; times--) await player.mean([field]);
  return `hold ${key} on ${cell.value}`;
}

async function tick(player, [nth]) {
  const box = await player.find("[name=mark]", nth);
  if (!box) return;
  await player.tap(box);
  if (!player.ticked.delete(box.value)) player.ticked.add(box.value);
  return `tick ${box.value}`;
}

/** Replies go on arriving between the letters. */
async function type(player, [which, sends]) {
  const { page, scene, typed } = player;
  const id = scene.isEditor && which < 0.5 ? "title" : "command";
  const before = await page.inputValue(`#${id}`);
  if (before.length > 30) return;
  const letters = before || scene.isEditor ? "ab" : "note ab";
  const opener = !(await page.isVisible(`#${id}`)) && (await player.find("[for=typing]", 0));
  if (opener) await player.tap(opener);
  await player.release();
  await page.focus(`#${id}`);
  if (!(await page.evaluate((box) => document.activeElement.id === box, id))) return;
  await page.keyboard.press("End");
  await page.keyboard.type(letters, { delay: player.link.lagMs / 6 });
  typed[id] = before + letters;
  if (scene.isEditor || scene.refusesCookies || sends < 0.6) {
    await page.locator(`#${id}`).blur();
    return `type “${letters}” in ${id}`;
  }
  await page.keyboard.press("Enter");
  await page.locator(`#${id}`).blur();
  await player.mean([["command", typed[id]]]);
  typed[id] = "";
  return `send “${before + letters}”`;
}

/** While the link is down, a board's moves are still unanswered. */
async function reload(player) {
  if (player.scene.isEditor || !player.link.outage) await player.settle();
  await player.page.reload();
  await player.settle();
  return "reload";
}

/** Moves may still be on their way. */
async function leaveAndComeBack(player) {
  const { page } = player;
  player.link.outage = null;
  const [here, link] = [new URL(page.url()).pathname, page.locator("a[href='/']").first()];
  const refusals = player.link.refusals;
  await link.evaluate((home) => home.click());
  const leave = (timeout) => page.waitForURL(({ pathname }) => pathname !== here, { timeout });
  await leave(8000).catch(async () => {
    // An editor stays to show a refusal, and its author then presses the link again.
    const hasStayed = player.scene.isEditor && player.link.refusals > refusals;
    if (hasStayed) await link.evaluate((home) => home.click());
    await leave(12000);
  });
  await page.goBack();
  return "follow a link, and go Back";
}

async function secondTab(player, [nth]) {
  if (player.scene.refusesCookies) return;
  await player.settle();
  const tab = await player.page.context().newPage();
  await tab.goto(player.page.url());
  const pressed = await tab.evaluate((at) => {
    const cells = document.querySelectorAll("table [name=cell], #moves button");
    const cell = cells[Math.floor(at * cells.length)];
    cell?.click();
    return cell && [["cell", cell.value], ...probe.tools()];
  }, nth);
  await tab.evaluate(() => probe.until(probe.isQuiet));
  await tab.close();
  if (!pressed) return;
  player.isSolved = await player.twin.evaluate((fields) => probe.submit(fields), pressed);
  const [[, pressedValue]] = pressed;
  // The first tab is now behind. A press on another cell must still act, and bring it up to date.
  const cell = !player.scene.isEditor && (await player.find(CELL, (nth + 0.5) % 1));
  const isIntact = async () =>
    cell.mark ===
    (await player.twin.evaluate((id) => probe.copy.getElementById(id).dataset.v, cell.id));
  if (!cell || cell.value === pressedValue || !(await isIntact())) {
    await reload(player);
    return `press ${pressedValue} in a second tab, and reload the first`;
  }
  await player.tap(cell);
  await player.mean([["cell", cell.value]]);
  return `press ${pressedValue} in a second tab, then ${cell.value} in the first`;
}

async function changeLink({ link }, [nth]) {
  if (nth < 0.7) link.lagMs = link.lagMs ? 0 : 600;
  else link.outage = nth < 0.85 ? "requests" : "replies";
  return nth < 0.7 ? `lag ${link.lagMs} ms` : `lose ${link.outage}`;
}

async function pause(player) {
  await player.check();
  return "pause";
}

/** Each step, as often as it is to be drawn. */
export const STEPS = [
  [tapCell, 7],
  [tapButton, 7],
  [tapMap, 10],
  [tick, 3],
  [chooseTool, 2],
  [drag, 2],
  [flick, 2],
  [holdKey, 2],
  [type, 2],
  [changeLink, 3],
  [pause, 3],
  [reload, 1],
  [leaveAndComeBack, 1],
  [secondTab, 1],
].flatMap(([step, weight]) => Array(weight).fill(step));
