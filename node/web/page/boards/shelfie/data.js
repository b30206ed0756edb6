// The data of `node/view/shelfie/board.py`, as types. No browser loads this file.

/** @typedef {{ title: string, meaning: string, picture: string[], tokens: number[] }} GoalCard */

/**
 * @typedef {object} Bookshelf
 * @property {string[]} rows
 * @property {string[]} wanted
 * @property {string[]} landing
 * @property {(number | null)[]} points
 * @property {number} total
 * @property {number[]} tokens
 */

/**
 * @typedef {object} LivingRoom
 * @property {string[][]} cells
 * @property {string[]} floor
 * @property {GoalCard[]} goals
 * @property {Bookshelf[]} shelves
 * @property {Record<string, string>} tiles
 * @property {string[]} parts
 * @property {number} bag
 * @property {number} first
 * @property {number | null} mover
 * @property {boolean} last_round
 */

/** @typedef {import("../../table.js").Table<LivingRoom>} Table */

export {};
