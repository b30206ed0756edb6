// Outside the table: the door where a guest gives a name, and a link that leads nowhere.

import { h } from "./dom.js";
import { recall } from "./memory.js";
import { state } from "./state.js";
import { avatar, button, preferences, prose, trust } from "./widgets.js";
import { say } from "./words.js";

/** @import { Child, Sketch } from "./dom.js" */
/** @import { Closed, Door } from "./messages.js" */

/** @param {Door} door */
export function doorScene(door) {
  const { back, seats } = door;
  const refusal = state.isOnline ? door.refusal : say("browser.offline");
  return porch(
    h("h1", door.title || "nodealer"),
    door.host && h("p.faint", say("browser.invites", { name: door.host })),
    h(
      "ul.company",
      seats.map(({ name, role }, seat) => h("li", avatar(name, seat), h("bdi", name || role))),
    ),
    back && h("a.button.main", { href: back.link }, say("browser.return", { name: back.name })),
    h(
      "form",
      { id: "enter" },
      !door.watch_only && entry(say("browser.name"), "name", "text", "nickname", recall("name")),
      door.locked && entry(say("browser.password"), "password", "password", "off", ""),
      h("p.refusal", { role: "alert" }, prose(refusal)),
      h(
        "div.buttons",
        !door.watch_only && button(say("browser.sit"), { value: "sit" }, !back),
        button(say("browser.watch"), { value: "watch" }, door.watch_only),
      ),
    ),
    trust(door.trust),
    preferences(),
  );
}

/** @param {Closed} closed */
export function closedScene({ text, again }) {
  return porch(
    h("p.farewell", { role: "alert" }, prose(text)),
    again && button(say("browser.again"), { "data-again": "" }, true),
    h("a.button", { href: "/", class: !again && "main" }, say("browser.to-door")),
  );
}

/** @param {...Child} content */
function porch(...content) {
  const logo = h("img.logo", { src: "/page/icon.svg", alt: "" });
  return h("main.porch", { key: "porch" }, h("div.panel", logo, ...content));
}

/** @type {(label: string, name: string, type: string, fill: string, value: string) => Sketch} */
function entry(label, name, type, autocomplete, value) {
  const input = h("input", { name, type, autocomplete, value, required: true, maxlength: 200 });
  return h("label.entry", { key: name }, label, input);
}
