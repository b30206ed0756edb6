// The data of `node/view/lands/board.py`, as types. No browser loads this file.

/** @typedef {{ name: string, likeness: string, kins: string[], marks: [string, number][] }} Portrait */
/** @typedef {{ name: string, land: Holding | null, creature: Fighter | null }} Square */
/** @typedef {{ name: string, rules: string[], numbers: string, portrait: Portrait }} CardText */

/**
 * @typedef {object} HandCard
 * @property {string} target
 * @property {string} name
 * @property {string} type
 * @property {number} cost
 * @property {number} need
 * @property {string} kin
 * @property {number} attack
 * @property {number} life
 * @property {string[]} abilities
 * @property {Portrait} portrait
 */

/**
 * @typedef {object} Fighter
 * @property {string} name
 * @property {number} seat
 * @property {number} attack
 * @property {number} life
 * @property {number} full_life
 * @property {boolean} tapped
 * @property {boolean} stunned
 * @property {string[]} abilities
 * @property {number} slot
 * @property {Portrait} portrait
 */

/**
 * @typedef {object} Holding
 * @property {string} name
 * @property {number} life
 * @property {number} full_life
 * @property {boolean} tapped
 * @property {boolean} threatened
 * @property {string} output
 * @property {[number, string][]} produces
 * @property {Portrait} portrait
 */

/**
 * @typedef {object} Camp
 * @property {number} hand_size
 * @property {number} deck_size
 * @property {number} turns_to_famine
 * @property {HandCard[]} cards
 * @property {[number, number] | null} resource
 * @property {HandCard[]} spells
 */

/**
 * @typedef {object} Battlefield
 * @property {Square[][]} rows
 * @property {Camp[]} camps
 * @property {number} round_number
 * @property {Record<string, string>} buttons
 * @property {string[]} lit
 * @property {string[]} ready
 * @property {CardText | null} subject
 * @property {{ name: string, rules: string[] }[]} notes
 * @property {Record<string, string>} deeds
 * @property {Square[][] | null} outlook
 * @property {string} prompt
 */

/** @typedef {import("../../table.js").Table<Battlefield>} Table */

export {};
