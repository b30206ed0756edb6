// The data of `node/view/crazy/board.py`, as types. No browser loads this file.

/** @typedef {{ label: string, value: string, low: boolean }} Gauge */
/** @typedef {{ label: string, suit: number | null, rank: string, is_wild?: boolean }} CardFace */
/** @typedef {{ target: string, word: string, face: CardFace, is_spent: boolean }} HeldCard */
/** @typedef {{ target: string, label: string, text: string, suit: number | null }} PadKey */
/** @typedef {{ seat: number, goods: Stock[], faces: CardFace[], buildings: Built[] }} TradeSide */

/**
 * @typedef {object} Stock
 * @property {string} target
 * @property {string} name
 * @property {number} units
 * @property {number | null} goal
 * @property {number} change
 */

/**
 * @typedef {object} Built
 * @property {string} target
 * @property {string} name
 * @property {string} odds
 * @property {string} produced
 * @property {string} word
 * @property {number} kind
 * @property {CardFace[]} faces
 */

/**
 * @typedef {object} Fortune
 * @property {string} target
 * @property {"" | "active" | "asked"} role
 * @property {Stock[]} stocks
 * @property {string} hand_size
 * @property {number} hand_count
 * @property {HeldCard[]} cards
 * @property {Built[]} buildings
 */

/**
 * @typedef {object} Throw
 * @property {string} caption
 * @property {number[]} dice
 * @property {string} harvest
 * @property {Built[]} producers
 * @property {number[]} goods
 */

/**
 * @typedef {object} Project
 * @property {string} target
 * @property {"" | "now" | "with cards"} payable
 * @property {Built} building
 * @property {number[]} cost
 */

/**
 * @typedef {object} Development
 * @property {Gauge[]} gauges
 * @property {Fortune[]} fortunes
 * @property {Throw | null} throw
 * @property {Project[]} projects
 * @property {Record<string, string>} verbs
 * @property {Record<string, string>} buttons
 * @property {number} deck
 * @property {TradeSide[]} trade
 * @property {{ caption: string, keys: PadKey[] } | null} pad
 * @property {string} prompt
 * @property {string[]} lit
 * @property {string[]} ready
 */

/** @typedef {import("../../table.js").Table<Development>} Table */

export {};
