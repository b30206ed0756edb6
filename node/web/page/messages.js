// What the server sends, as types. No browser loads this file.

/** @import { Tableau } from "./table.js" */

/** @typedef {{ label: string, line: string, main?: boolean }} Button */
/** @typedef {{ label: string, line: string, is_chosen: boolean }} Choice */
/** @typedef {{ text: string, tone: string }} LogLine */

/**
 * @typedef {object} Chair
 * @property {string} name
 * @property {string} role
 * @property {Button[]} buttons
 * @property {string} detail
 * @property {Choice[]} levels
 */

/**
 * @typedef {object} Lobby
 * @property {string} blurb
 * @property {Chair[]} chairs
 * @property {Button[]} buttons
 * @property {string[]} invitations
 * @property {{ word: string, title: string, value: string, choices: Choice[], is_ours: boolean }[]}
 *   settings
 * @property {string[]} remarks
 */

/**
 * @typedef {object} Result
 * @property {string} verdict
 * @property {string[]} names
 * @property {[string, number[]][]} parts
 * @property {number[]} scores
 * @property {number[]} winners
 * @property {string} checked
 * @property {Button[]} buttons
 * @property {string} evening
 * @property {string} suggestion
 */

/**
 * @typedef {object} Lesson
 * @property {number} number
 * @property {number} total
 * @property {string} text
 * @property {string} task
 * @property {[string, string][]} buttons
 */

/**
 * @typedef {object} SeatView As in `node/view/seat.py`.
 * @property {string} title
 * @property {string} table
 * @property {string[]} checks
 * @property {{ text: string, your_turn: boolean, busy: string, clock: string, is_urgent: boolean }}
 *   status
 * @property {string} alert
 * @property {{ tone: string, lines: string[] }} guidance
 * @property {Lobby | null} lobby
 * @property {Tableau<any> | null} tableau
 * @property {Result | null} result
 * @property {Lesson | null} lesson
 */

/**
 * @typedef {object} TableMessage
 * @property {"table"} type
 * @property {"own" | "guest" | "board"} role
 * @property {string} stamp
 * @property {"opening" | "lobby" | "playing" | "over"} phase
 * @property {string} game
 * @property {number | null} seat
 * @property {{ name: string, bot: boolean, away: boolean }[]} seats
 * @property {boolean} my_turn
 * @property {boolean} can_skip
 * @property {string} typed
 * @property {number} n
 * @property {SeatView} view
 * @property {{ text: string, buttons: Button[] } | null} question
 * @property {Button[]} actions
 * @property {string} refusal
 * @property {boolean} rings
 * @property {string | null} cover
 * @property {string} invite
 * @property {boolean} can_review
 * @property {{ game: string, title: string }[]} lessons
 * @property {boolean} lesson whether it is one that can be left for the table
 */

/**
 * @typedef {object} Door
 * @property {"door"} type
 * @property {string} title
 * @property {string} host
 * @property {boolean} locked
 * @property {boolean} watch_only
 * @property {{ name: string, role: string }[]} seats
 * @property {string} trust
 * @property {string} refusal
 * @property {{ name: string, link: string } | null} back
 */

/** @typedef {string | [string, ...any[]]} Markup A text, or a tag and its children. */

/**
 * @typedef {object} Sheet
 * @property {"sheet"} type
 * @property {string} kind
 * @property {string} title
 * @property {string[]} lines
 * @property {(Button & { send: boolean, chosen: boolean, chance: number | null, detail: string })[]}
 *   choices
 * @property {Markup[]} document
 */

/** @typedef {{ position: number, lines: string[] }} Moment */
/** @typedef {{ heading: string, remark: string, moments: Moment[] }} Section */

/**
 * @typedef {object} Findings
 * @property {string} heading
 * @property {string[]} names
 * @property {number[][]} chances
 * @property {string[]} notes
 * @property {number} you
 * @property {{ seat: number, label: string, sections: Section[] }[]} players
 */

/** @typedef {{ type: "review", progress?: number, text?: string, failure?: string }} Reviewing */

/**
 * @typedef {object} Position
 * @property {"position"} type
 * @property {number} index
 * @property {number} last
 * @property {string} place
 * @property {string[]} lines
 * @property {string} game
 * @property {Tableau<any>} tableau
 */

/** @typedef {{ type: "closed", text: string, again: boolean }} Closed */

/**
 * @typedef {TableMessage | Door | Sheet | Position | Closed | Reviewing
 *   | Findings & { type: "review" }
 *   | { type: "words", lang: string, languages: Record<string, string>,
 *       words: Record<string, string> }
 *   | { type: "log", reset: boolean, lines: LogLine[] }
 *   | { type: "go", link: string }} Message
 */

export {};
