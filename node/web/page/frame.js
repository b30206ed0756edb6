// A place at the table: the header, the scene, the dock under it, and the talk beside it.

import { lessonDock, moveDock, offers } from "./dock.js";
import { h } from "./dom.js";
import { lobbyScene } from "./lobby.js";
import { resultScene } from "./result.js";
import { positionDock, reviewScene } from "./review.js";
import { coveredFor, state, wide } from "./state.js";
import { boardOf } from "./table.js";
import { talk } from "./talk.js";
import { button, icon, iconButton, invitation, lineButton, prose } from "./widgets.js";
import { say } from "./words.js";

/** @import { Sketch } from "./dom.js" */
/** @import { Lesson, TableMessage } from "./messages.js" */
/** @typedef {{ stage: Sketch[], dock?: Sketch, side?: Sketch }} Scene */

/** @param {TableMessage} table */
export function frame(table) {
  const name = coveredFor();
  if (name) return [cover(name)];
  const { stage, dock, side } = state.review ? reviewing() : playing(table);
  const isScreen = table.role === "board";
  const invites = isScreen && table.invite && !table.view.lobby;
  return [
    header(table),
    h("div.banners", { key: "banners" }, banners(table)),
    h("main.stage", { key: "stage" }, stage),
    !isScreen && dock,
    wide.matches && h("aside", side ?? [talk(table), invites && invitation(table.invite)]),
  ].filter((part) => !!part);
}

/**
 * @param {TableMessage} table
 * @returns {Scene}
 */
function playing(table) {
  const { lobby, tableau, result, lesson } = table.view;
  if (lobby) return lobbyScene(table, lobby);
  const board =
    tableau &&
    boardOf(table.game, table.my_turn ? tableau : { ...tableau, picks: {} }, {
      myTurn: table.my_turn,
      typed: table.typed,
      away: table.seats.map((seat) => seat.away),
      flag: (name) => state.flags.has(name),
    });
  if (!board) return { stage: [waiting(table.view.status.busy || say("browser.opening"))] };
  if (result) return resultScene(table, result, board.element);
  return {
    stage: [board.element],
    dock: lesson ? lessonDock(table, lesson) : moveDock(table, board.prompt),
  };
}

/** @returns {Scene} */
function reviewing() {
  const { position, table } = state;
  const findings = reviewScene();
  const shown = position ?? (wide.matches ? { game: table?.game, ...table?.view } : null);
  const flag = (/** @type {string} */ name) => state.flags.has(name);
  const board =
    shown?.tableau && boardOf(shown.game ?? "", { ...shown.tableau, picks: {} }, { flag });
  return {
    stage: [board?.element ?? findings],
    dock: positionDock(),
    side: board ? findings : undefined,
  };
}

/** @param {TableMessage} table */
function header({ view, role, lesson }) {
  const { status, checks } = view;
  const unread = state.unread > 0 && state.unread;
  return h(
    "header.top",
    h("img.logo", { src: "/page/icon.svg", alt: "" }),
    h("h1", view.title),
    h(
      "p.status",
      { class: status.your_turn && "yours" },
      h("span", status.text || status.busy),
      status.busy && h("i.spinner", { role: "img", "aria-label": status.busy }),
    ),
    status.clock &&
      h("span.clock", { role: "timer", class: status.is_urgent && "urgent" }, status.clock),
    checks.length > 0 && h("span.checks", { key: "checks" }, icon("shield"), checks[0]),
    lesson && iconButton("close", say("browser.to-table"), { "data-learn": "" }),
    !(wide.matches || view.lesson) &&
      iconButton("talk", say("browser.talk"), { "data-open": "talk", "data-count": unread }),
    wide.matches &&
      role !== "board" &&
      iconButton("book", say("browser.rules"), { "data-submit": "rules" }),
    iconButton("menu", say("browser.menu"), { "data-open": "menu" }),
  );
}

/** @param {TableMessage} table */
function banners(table) {
  const { alert, lesson } = table.view;
  const trouble = state.isOnline ? !table.question && alert : say("browser.offline");
  return [
    trouble &&
      h(
        "div.banner.trouble",
        { key: "trouble", role: "alert" },
        icon("warning"),
        h("p", prose(trouble)),
        state.isOnline && offers(table).map(lineButton),
      ),
    lesson && teaching(lesson),
  ];
}

/** @param {Lesson} lesson */
function teaching({ number, total, text }) {
  const progress = { key: "lesson", role: "status", "--done": number / total };
  return h("div.banner.lesson", progress, h("p", prose(text)));
}

/** @param {string} text */
function waiting(text) {
  return h("div.waiting", { key: "waiting", role: "status" }, h("i.spinner"), text);
}

/** @param {string} name */
function cover(name) {
  const take = button(say("browser.uncover", { name }), { "data-uncover": name }, true);
  const notice = h("div", { role: "alert" }, h("h1", say("browser.pass", { name })));
  return h("main.porch", { key: "cover" }, h("div.panel", notice, take));
}
