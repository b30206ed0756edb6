// Pictures, each drawn once on a grid of 32 by 32 and then used by name.
//
// A picture is a line for each layer, from the back:
//   #c84 M4 4h8v8z     a shape of that colour, outlined unless the colour is translucent
//   #c84/2 M4 4h8      a line of that width; a line of no length is a dot
//   =#c84 M16 4H8v8h8  the same with its mirror image
//   @name #c84         all of another picture, whose `currentColor` may be given

import { s } from "../dom.js";

/** @import { Attributes } from "../dom.js" */

const MIRROR = "matrix(-1 0 0 1 31.7 0)"; // the halves overlap a little, so that no seam shows
const OUTLINE = { stroke: "#20140c88", "stroke-width": 0.55 };

/**
 * The unseen element that holds the pictures, which a board must contain.
 * @param {Record<string, string>} pictures
 */
export function gallery(pictures) {
  const symbols = Object.entries(pictures).map(([name, layers]) =>
    s("g", { id: reference(name).slice(1) }, layers.trim().split(/\n\s*/).map(layer)),
  );
  return s("svg.gallery", { "aria-hidden": "true" }, s("defs", symbols));
}

/**
 * @param {string} name
 * @param {Attributes} [attributes]
 */
export function picture(name, attributes = {}) {
  const frame = { viewBox: "0 0 32 32", "aria-hidden": "true" };
  return s("svg.art", frame, attributes, s("use", { href: reference(name) }));
}

/** @param {string} name */
function reference(name) {
  return `#art-${name.replaceAll(" ", "-")}`;
}

/** @param {string} line */
function layer(line) {
  const [, part, color] = line.match(/^@(\S+) ?(.+)?/) ?? [];
  if (part) return s("use", { href: reference(part), color });
  const [, mirrored, colour, width, d] = line.match(/^(=?)([^/ ]+)\/?(\S*) (.+)/) ?? [];
  const paint = width
    ? { fill: "none", stroke: colour, "stroke-width": width }
    : { fill: colour, ...(/^#(...|......)$/.test(colour) && OUTLINE) };
  const transforms = mirrored ? [null, MIRROR] : [null];
  return transforms.map((transform) => s("path", { d, transform }, paint));
}
