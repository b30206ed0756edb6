// Joins the parts: messages change the state, intents send messages, and both redraw.

import { Draft } from "./draft.js";
import { listen } from "./gestures.js";
import { recall, remember } from "./memory.js";
import { announce, redraw } from "./screen.js";
import { Line } from "./socket.js";
import { absorb, state, toggle } from "./state.js";

/** @import { Message } from "./messages.js" */

const line = new Line(query, hear, connected);
const draft = new Draft((message) => line.send(message));

function query() {
  return recall("language") && `?lang=${encodeURIComponent(recall("language"))}`;
}

/** @param {boolean} isUp */
function connected(isUp) {
  state.isOnline = isUp;
  draft.reset();
  if (isUp && location.pathname === "/" && recall("seat")) {
    line.send({ type: "recall", link: recall("seat") });
  }
  redraw(draft);
}

/** @param {Message} message */
function hear(message) {
  if (message.type === "go") {
    if (!state.door?.watch_only) remember("seat", message.link);
    return location.replace(message.link);
  }
  if (message.type === "closed" && !message.again) line.close();
  announce(message);
  absorb(message);
  if (message.type === "table") draft.follow(message);
  if (message.type === "words" && state.review) line.send({ type: "review" });
  if (message.type !== "log") redraw(draft); // a table follows each log
}

/** @param {string} index */
function showPosition(index) {
  const review = state.review;
  if (!(review && "players" in review)) return;
  const { seat } = review.players[state.reviewee ?? review.you];
  line.send({ type: "position", index: Number(index), seat });
}

/** @type {Record<string, (argument: string, form?: FormData) => unknown>} */
const intents = {
  pick: (target) => draft.pick(target),
  look(thing) {
    if (state.position) line.send({ type: "look", thing });
    else draft.submit(`look ${thing}`);
  },
  back: () => draft.back(),
  confirm: () => draft.confirm(),
  flag: toggle,
  type(typed) {
    state.sheet = null;
    draft.type(typed);
  },
  submit(typed) {
    state.sheet = null;
    draft.submit(typed);
  },
  chat(_, form) {
    const text = String(form?.get("text")).trim();
    if (text) draft.submit(`say ${text}`);
  },
  open(sheet) {
    state.sheet = /** @type {"menu" | "talk" | "invite" | null} */ (sheet || null);
  },
  enter(how, form) {
    const [name, password] = ["name", "password"].map((field) => String(form?.get(field) ?? ""));
    if (name) remember("name", name);
    line.send({ type: "enter", name, password, watch: how === "watch" });
  },
  uncover(name) {
    state.uncovered = name;
  },
  learn(game) {
    state.sheet = null;
    line.send({ type: "learn", game });
  },
  review(wanted) {
    state.review = wanted && line.send({ type: "review" }) ? { type: "review" } : null;
    state.position = null;
  },
  reviewee(index) {
    state.reviewee = Number(index);
  },
  position(index) {
    if (index) showPosition(index);
    else state.position = null;
  },
  again: () => line.send({ type: "again" }),
  language(lang) {
    remember("language", lang);
    line.send({ type: "language", lang });
  },
  colours: (theme) => remember("theme", theme),
};

listen(Object.keys(intents), (intent, argument, form) => {
  intents[intent](argument, form);
  redraw(draft);
});
line.open();
redraw(draft);
