// The ARIA grid pattern: each table of cells is one tab stop, with arrow keys inside it.

import { listen } from "./listeners.js";
import { GRID_CELL, board, cellAt, findAll } from "./page.js";

export function startGrid() {
  listen(board(), "focusin", ({ target }) => {
    const cell = cellAt(target);
    if (cell) makeTabStop(cell);
  });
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
 * The cell that a key leads to: the same one at an edge, and none for a key that does not move.
 * @param {HTMLElement} cell
 * @param {KeyboardEvent} event
 */
export function cellAfterKey(cell, { key, ctrlKey }) {
  /** @type {HTMLElement[][]} */
  const rows = findAll("tr", cell.closest("table") ?? board())
    .map((row) => findAll(GRID_CELL, row))
    .filter((row) => row.length);
  const y = rows.findIndex((row) => row.includes(cell));
  const x = rows[y].indexOf(cell);
  const column = rows.map((row) => row[x]).filter(Boolean);
  const line = ctrlKey ? rows.flat() : rows[y];
  /** @type {Record<string, HTMLElement | undefined>} */
  const destinations = {
    ArrowLeft: rows[y][x - 1],
    ArrowRight: rows[y][x + 1],
    ArrowUp: rows[y - 1]?.[x],
    ArrowDown: rows[y + 1]?.[x],
    Home: line[0],
    End: line[line.length - 1],
    PageUp: column[0],
    PageDown: column[column.length - 1],
  };
  return key in destinations ? (destinations[key] ?? cell) : undefined;
}
