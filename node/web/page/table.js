// What a game's board is given to draw, and how it gets on the page.

import { h } from "./dom.js";
import { morph } from "./morph.js";
import { withMotion } from "./motion.js";

/** @import { Attributes } from "./dom.js" */

/**
 * @template B
 * @typedef {object} Tableau As in `node/view/tableau.py`.
 * @property {string[]} names
 * @property {number | null} seat
 * @property {boolean[]} bots
 * @property {B} board
 * @property {Record<string, string>} picks
 * @property {string[]} chosen
 * @property {any} outline
 */

/**
 * @typedef {object} Surroundings
 * @property {boolean} myTurn
 * @property {string} typed
 * @property {boolean[]} away
 * @property {boolean} isScreen
 * @property {(name: string) => boolean} flag
 */

/**
 * @template B
 * @typedef {Tableau<B> & Surroundings & {
 *   target: (name: string, label: string, lit?: boolean) => Attributes
 * }} Table
 */

/**
 * @typedef {object} Artist A module in `boards/`.
 * @property {(table: Table<any>, before: Tableau<any> | null) => Element} draw
 * @property {(table: Table<any>) => string} [prompt]
 */

/**
 * @template B
 * @param {Tableau<B>} tableau
 * @param {Partial<Surroundings>} surroundings
 * @returns {Table<B>}
 */
export function tableOf(tableau, surroundings) {
  const { picks, chosen } = tableau;
  const usual = { myTurn: false, typed: "", away: [], isScreen: false, flag: () => false };
  return {
    ...tableau,
    ...usual,
    ...surroundings,
    target(name, label, lit = true) {
      const shown = { "aria-label": label, "data-chosen": chosen.includes(name) };
      if (!Object.hasOwn(picks, name)) return { ...shown, role: "img" };
      return {
        ...shown,
        role: "button",
        tabindex: 0,
        "aria-pressed": String(chosen.includes(name)),
        "data-pick": name,
        "data-lit": lit,
      };
    },
  };
}

/**
 * @param {string} name of a module, and of its style sheet
 * @returns {Promise<Artist>}
 */
export async function loadArtist(name) {
  const href = new URL(`${name}.css`, import.meta.url).href;
  const sheet = document.head.appendChild(h("link", { rel: "stylesheet", href }));
  const styled = new Promise((done, failed) => {
    sheet.onload = done;
    sheet.onerror = failed;
  });
  const [artist] = await Promise.all([import(`./${name}.js`), styled]);
  return artist;
}

/**
 * @param {Element} element
 * @param {string} game
 * @param {Tableau<any>} tableau
 * @param {Partial<Surroundings>} surroundings
 */
export async function showBoard(element, game, tableau, surroundings) {
  const artist = await loadArtist(`boards/${game}`);
  withMotion(element, () => morph(element, [artist.draw(tableOf(tableau, surroundings), null)]));
}
