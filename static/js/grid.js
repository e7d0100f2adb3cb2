// The ARIA grid pattern: each table of cells is one tab stop, with arrow keys inside it.

import { listen } from "./listeners.js";
import { GRID_CELL, board, cellAt, findAll } from "./page.js";
import { say } from "./speech.js";

/** @type {Record<string, string>} */
const EDGES = { ArrowLeft: "Left", ArrowRight: "Right", ArrowUp: "Top", ArrowDown: "Bottom" };

export function startGrid() {
  listen(board(), "focusin", ({ target }) => {
    const cell = cellAt(target);
    if (cell) makeTabStop(cell);
    leadFocusIntoBoard();
  });
}

/** A link or an action may give the focus to the form, but the arrows work only on a cell. */
export function leadFocusIntoBoard() {
  if (document.activeElement !== board()) return;
  const controls = findAll(".stage button:not([tabindex='-1']), .stage [name=mark]");
  controls.find((control) => control.getClientRects().length)?.focus({ preventScroll: true });
}

export function gridTables() {
  return findAll("table").filter((table) => table.querySelector(GRID_CELL));
}

export function markGrids() {
  for (const table of gridTables()) {
    /** @param {string} state */
    const firstCell = (state) => findAll(GRID_CELL + state, table)[0];
    table.setAttribute("role", "grid");
    makeTabStop(firstCell(":focus") ?? firstCell("[tabindex='0']") ?? firstCell(""));
  }
}

/** @param {HTMLElement} cell */
function makeTabStop(cell) {
  for (const other of findAll(GRID_CELL, cell.closest("table") ?? board())) {
    other.tabIndex = other === cell ? 0 : -1;
  }
}

/**
 * @param {HTMLElement} cell
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key is one that moves the focus.
 */
export function moveInGrid(cell, { key, ctrlKey }) {
  /** @type {HTMLElement[][]} */
  const rows = findAll("tr", cell.closest("table") ?? board())
    .map((row) => findAll(GRID_CELL, row))
    .filter((row) => row.length);
  const y = rows.findIndex((row) => row.includes(cell));
  const x = rows[y].indexOf(cell);
  const column = rows.map((row) => row[x]).filter(Boolean);
  const line = ctrlKey ? rows.flat() : rows[y];
  const wraps = cell.closest("[data-wraps]");
  /** @type {(cells: HTMLElement[], index: number) => HTMLElement | undefined} */
  const nth = (cells, index) => cells[wraps ? (index + cells.length) % cells.length : index];
  /** @type {Record<string, HTMLElement | undefined>} */
  const destinations = {
    ArrowLeft: nth(rows[y], x - 1),
    ArrowRight: nth(rows[y], x + 1),
    ArrowUp: nth(column, y - 1),
    ArrowDown: nth(column, y + 1),
    Home: line[0],
    End: line[line.length - 1],
    PageUp: column[0],
    PageDown: column[column.length - 1],
  };
  if (!(key in destinations)) return false;
  const destination = destinations[key] ?? cellBeyond(cell, key);
  if (destination) destination.focus();
  else say(`${EDGES[key]} edge.`);
  return true;
}

/**
 * The next cell on the screen, since tables that touch look like one.
 * @param {HTMLElement} cell
 * @param {string} key An arrow.
 */
function cellBeyond(cell, key) {
  const { x, y, width, height } = cell.getBoundingClientRect();
  const across = { ArrowLeft: -0.5, ArrowRight: 1.5 }[key] ?? 0.5;
  const down = { ArrowUp: -0.5, ArrowDown: 1.5 }[key] ?? 0.5;
  return cellAt(document.elementFromPoint(x + across * width, y + down * height));
}
