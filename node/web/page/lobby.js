// Before the game: who sits where, what the table will play, and how friends get in.

import { advice, dock, recent } from "./dock.js";
import { h } from "./dom.js";
import {
  avatar,
  button,
  chooser,
  field,
  iconButton,
  invitation,
  lineButton,
  prose,
} from "./widgets.js";
import { say } from "./words.js";

/** @import { Chair, Lobby, TableMessage } from "./messages.js" */

/**
 * @param {TableMessage} table
 * @param {Lobby} lobby
 */
export function lobbyScene(table, lobby) {
  const isScreen = table.role === "board";
  const lessons = table.lessons.find(({ game }) => game === table.game);
  const scene = h(
    "div.lobby",
    { key: "lobby" },
    h("div.blurb", h("h2", table.view.title), h("p", lobby.blurb)),
    h(
      "section.panel.seating",
      h("ol.chairs", lobby.chairs.map(chair)),
      h("div.fields", lobby.settings.map(setting)),
      lobby.remarks.map((remark) => h("p.faint", prose(remark))),
      !isScreen &&
        h(
          "div.buttons",
          button(say("browser.rules"), { "data-submit": "rules" }),
          lessons && button(say("browser.learn"), { "data-learn": lessons.game }),
        ),
    ),
    h(
      "section.panel.inviting",
      table.invite && invitation(table.invite),
      lobby.invitations.length > 0 &&
        h("p.faint", say("browser.terminal"), " ", h("code", lobby.invitations[0])),
    ),
  );
  const main = lobby.buttons.filter((offer) => offer.main);
  return { stage: [scene], dock: dock([recent(), advice(table, "")], main.map(lineButton), true) };
}

/**
 * @param {Chair} sitter
 * @param {number} seat
 */
function chair({ name, role, detail, buttons, levels }, seat) {
  // The level is chosen from a list here, so the button that steps through them is left out.
  const offered = buttons.filter(({ line }) => !levels.some((level) => level.line === line));
  return h(
    "li",
    avatar(name, seat),
    h("div.who", name && h("bdi", name), h("small", role, detail && ` · ${detail}`)),
    levels.length > 0 && chooser(say("browser.level", { name }), "submit", levels, role),
    offered.map((offer) =>
      levels.length
        ? iconButton("close", offer.label, { "data-submit": offer.line })
        : lineButton(offer),
    ),
  );
}

/** @param {Lobby["settings"][number]} setting */
function setting({ title, value, choices, is_ours }) {
  return field(title, is_ours ? chooser(title, "submit", choices, value) : h("b", value));
}
