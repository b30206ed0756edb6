// What decided the game: the graph of everyone's chances, and the moments worth a second look.

import { dock } from "./dock.js";
import { h, s } from "./dom.js";
import { state, wide } from "./state.js";
import { button, chooser, colourOf, field, iconButton, prose } from "./widgets.js";
import { say } from "./words.js";

/** @import { Findings, Section } from "./messages.js" */

const [WIDTH, HEIGHT] = [300, 130];
const DASHES = ["none", "7 3", "1 4", "9 3 1 3"];

export function reviewScene() {
  const review = state.review;
  if (review && "players" in review) return findings(review);
  const { failure, text, progress } = review ?? {};
  const label = text ?? say("browser.review");
  return h(
    "div.waiting",
    { key: "reviewing" },
    failure
      ? h("p.refusal", { role: "alert" }, prose(failure))
      : [h("progress", { value: progress, "aria-label": label }), label],
  );
}

export function positionDock() {
  const { position, review } = state;
  const close = button(say("browser.result"), { "data-review": "" });
  const prompt = review && "players" in review && h("p.faint", say("browser.review-prompt"));
  if (!position) return dock(prompt, close);
  const { index, last, place, lines } = position;
  const told = lines.map((line) => h("p", prose(line)));
  return dock(h("div.advice", { role: "status" }, h("div", h("p.ask", place), told)), [
    h(
      "div.steps",
      iconButton("earlier", say("browser.earlier"), {
        "data-position": index - 1,
        disabled: !index,
      }),
      iconButton("later", say("browser.later"), {
        "data-position": index + 1,
        disabled: index === last,
      }),
    ),
    wide.matches ? close : button(say("browser.review"), { "data-position": "" }),
  ]);
}

/** @param {Findings} review */
function findings(review) {
  const shown = state.reviewee ?? review.you;
  const player = review.players[shown];
  const players = review.players.map(({ label }, n) => ({
    label,
    line: String(n),
    is_chosen: n === shown,
  }));
  return h(
    "section.review",
    { key: "review" },
    h("h2", review.heading),
    graph(review, player.sections),
    review.notes.map((note) => h("p.faint", prose(note))),
    field(say("browser.player"), chooser(say("browser.player"), "reviewee", players)),
    player.sections.map(section),
  );
}

/**
 * @param {Findings} review
 * @param {Section[]} sections whose moments are marked
 */
function graph({ chances, names, heading }, sections) {
  const last = chances.length - 1;
  const now = state.position?.index ?? last;
  const x = (/** @type {number} */ position) => (WIDTH * position) / Math.max(1, last);
  const curves = names.map((_, seat) => {
    const points = chances.map((all, n) => `${x(n)},${HEIGHT * (1 - all[seat])}`);
    return s("polyline", pen(seat), { points: points.join(" ") });
  });
  const marks = sections.flatMap(({ moments }) => moments.map(({ position }) => x(position)));
  return h(
    "figure.graph",
    h(
      "div.plot",
      s(
        "svg",
        { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
        [0, 50, 100].map((share) => {
          const y = HEIGHT * (1 - share / 100);
          return [s("path.rule", { d: `M0 ${y}H${WIDTH}` }), s("text", { x: -4, y }, `${share}%`)];
        }),
        marks.map((at) => s("path.mark", { d: `M${at} ${HEIGHT}l-4 7h8z` })),
        curves,
        s("path.now", { d: `M${x(now)} 0V${HEIGHT}` }),
      ),
      // The slider lies unseen over the plot, and gives it a finger's and a keyboard's control.
      h("input", {
        type: "range",
        max: last,
        "aria-label": heading,
        "data-choose": "position",
        "data-value": now,
      }),
    ),
    h(
      "figcaption",
      names.map((name, seat) =>
        h(
          "span",
          s("svg", { viewBox: "0 0 24 6" }, s("polyline", pen(seat), { points: "1,3 23,3" })),
          h("bdi", name),
          h("b", `${Math.round(100 * chances[now][seat])}%`),
        ),
      ),
    ),
  );
}

/** @param {number} seat */
function pen(seat) {
  return { ...colourOf(seat), "stroke-dasharray": DASHES[seat % 4] };
}

/** @param {Section} section */
function section({ heading, remark, moments }) {
  return [
    h("h3", heading),
    remark && h("p.faint", remark),
    moments.map(({ position, lines }) =>
      h(
        "button.choice",
        { "data-position": position, "aria-current": position === state.position?.index && "true" },
        lines.map((line) => h("span", prose(line))),
      ),
    ),
  ];
}
