// After the game: the score sheet, laid over the final board.

import { advice, dock, recent } from "./dock.js";
import { h } from "./dom.js";
import { state } from "./state.js";
import { avatar, button, icon, lineButton, prose, trust } from "./widgets.js";
import { say } from "./words.js";

/** @import { Sketch } from "./dom.js" */
/** @import { Result, TableMessage } from "./messages.js" */

/**
 * @param {TableMessage} table
 * @param {Result} result
 * @param {Sketch} board
 */
export function resultScene(table, result, board) {
  const showsBoard = state.flags.has("final-board");
  const flip = showsBoard ? say("browser.result") : say("browser.final-board");
  const main = result.buttons.filter((offer) => offer.main);
  return {
    stage: showsBoard ? [board] : [board.add({ inert: true }), scoreSheet(table, result)],
    dock: dock(
      [recent(), advice(table, "")],
      [button(flip, { "data-flag": "final-board" }), main.map(lineButton)],
    ),
  };
}

/**
 * @param {TableMessage} table
 * @param {Result} result
 */
function scoreSheet(table, result) {
  const others = result.buttons.filter((offer) => !offer.main);
  return h(
    "div.result",
    { key: "result" },
    h(
      "section.panel",
      h("h2", result.verdict),
      scores(result),
      [result.evening, result.suggestion].map((line) => line && h("p", prose(line))),
      trust(result.checked),
      table.role !== "board" &&
        h(
          "div.buttons",
          table.can_review && button(say("browser.review"), { "data-review": "yes" }),
          others.map(lineButton),
        ),
    ),
  );
}

/** @param {Result} result */
function scores({ names, parts, scores, winners }) {
  const crown = () =>
    h("span", { role: "img", "aria-label": say("browser.winner") }, icon("crown"));
  const heads = names.map((name, seat) =>
    h(
      "th",
      { scope: "col" },
      winners.includes(seat) && crown(),
      avatar(name, seat),
      h("bdi", name),
    ),
  );
  /** @param {[string, number[]]} part */
  const row = ([label, values]) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      values.map((value) => h("td", value)),
    );
  return h(
    "table.scores",
    h("thead", h("tr", h("td"), heads)),
    h("tbody", parts.length > 1 && parts.map(row)),
    h("tfoot", row([say("browser.total"), scores])),
  );
}
