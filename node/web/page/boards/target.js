// For a board that says which of its picks to light: the others only show a card, or start anew.

/**
 * @param {import("../table.js").Table<{ lit: string[] }>} table
 * @param {string} name
 * @param {string} label
 */
export function target(table, name, label) {
  return table.target(name, label, table.board.lit.includes(name));
}
