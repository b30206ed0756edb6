// What a game's board is given to draw, and how it gets on the page.

import { h } from "./dom.js";
import { create } from "./morph.js";

/** @import { Attributes, Sketch } from "./dom.js" */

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
 * @property {(table: Table<any>, before: Tableau<any> | null) => Sketch} draw
 * @property {(table: Table<any>) => string} [prompt]
 */

/**
 * @template B
 * @param {Tableau<B>} tableau
 * @param {Partial<Surroundings>} surroundings
 * @returns {Table<B>}
 */
function tableOf(tableau, surroundings) {
  const { picks, chosen } = tableau;
  const usual = { myTurn: false, typed: "", away: [], flag: () => false };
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

/** @type {Map<string, Artist | null>} By module; null while it is on its way. */
const artists = new Map();
const RETRY_MS = 2000;
let redraw = () => {};
/** @type {{ position: string, now: Tableau<any> | null, before: Tableau<any> | null }} */
let drawn = { position: "", now: null, before: null };

/** @param {() => void} act */
export function whenArtistComes(act) {
  redraw = act;
}

/**
 * The board and its prompt, or null until the game's module has loaded.
 * @param {string} game
 * @param {Tableau<any>} tableau
 * @param {Partial<Surroundings>} surroundings
 */
export function boardOf(game, tableau, surroundings) {
  const name = tableau.outline ? "outline" : `boards/${game}`;
  if (!artists.has(name)) load(name);
  const artist = artists.get(name);
  if (!artist) return null;
  const table = tableOf(tableau, surroundings);
  const position = table.typed ? drawn.position : `${name} ${JSON.stringify(tableau.board)}`;
  const before = position === drawn.position ? drawn.before : drawn.now;
  drawn = { position, now: tableau, before: drawn.position.startsWith(name) ? before : null };
  return {
    element: h("div", { id: "board" }, artist.draw(table, drawn.before)),
    prompt: artist.prompt?.(table) ?? "",
  };
}

/** @param {string} name of a module, and of its style sheet */
async function load(name) {
  artists.set(name, null);
  const sheet = document.head.appendChild(
    create(h("link", { rel: "stylesheet", href: `/page/${name}.css` })),
  );
  const styled = new Promise((done, failed) =>
    Object.assign(sheet, { onload: done, onerror: failed }),
  );
  try {
    const [artist] = await Promise.all([import(`./${name}.js`), styled]);
    artists.set(name, artist);
    redraw();
  } catch {
    // A browser remembers that a module failed to come, so only a reload will fetch it again.
    setTimeout(
      () =>
        fetch(location.href).then(
          () => location.reload(),
          () => load(name),
        ),
      RETRY_MS,
    );
  }
}
