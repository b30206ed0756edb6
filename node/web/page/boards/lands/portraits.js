// What cards, creatures and lands have in common: a picture, a kin's colour, and signs.

import { h } from "../../dom.js";
import { gallery, picture } from "../art.js";
import { CREATURES, PARTS } from "./creatures.js";
import { SCENERY, SIGNS, SPELLS } from "./scenery.js";

/** @import { Portrait } from "./data.js" */

const PICTURES = { ...CREATURES, ...SCENERY };
const HUES = new Map(Object.entries({ human: 42, beast: 110, undead: 272 }));

export const artwork = gallery({ ...PICTURES, ...PARTS, ...SIGNS });

/**
 * A kin that a designer has made up gets a colour from its name.
 * @param {string} kin
 */
function hueOf(kin = "") {
  const own = [...kin].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return { "--hue": HUES.get(kin) ?? own };
}

/** @param {Portrait} portrait */
export function painting({ name, likeness, kins }) {
  return h(
    "div.painting",
    { class: likeness in SPELLS && "magic" },
    hueOf(kins[0]),
    picture(Object.hasOwn(PICTURES, name) ? name : likeness),
  );
}

/**
 * @param {string} kin
 * @param {number} amount
 */
export function kinSign(kin, amount) {
  const sign = HUES.has(kin) ? picture(`kin-${kin}`) : h("i", [...kin][0]);
  return h("span.kin", hueOf(kin), amount, sign);
}

/** @param {Portrait} portrait */
export function marks(portrait) {
  return h(
    "span.marks",
    portrait.marks.map(([mark, amount]) => h("span", picture(mark), amount > 1 && amount)),
  );
}

/**
 * @param {"attack" | "life"} kind
 * @param {number} value
 * @param {boolean} [isHurt]
 */
export function stat(kind, value, isHurt) {
  return h(`b.stat.${kind}`, { class: isHurt && "hurt" }, picture(kind), value);
}
