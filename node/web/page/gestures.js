// Taps, keys and forms, as intents. An element says what it does with `data-INTENT="argument"`.

const LONG_PRESS_MS = 500;
const DOUBLE_TAP = { ms: 400, pixels: 30 };
const SENDING = ["confirm", "submit"];

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {(intent: string, argument: string, form?: FormData) => void} Act */

/**
 * @param {string[]} intents in order of precedence, for an element that has several
 * @param {Act} act
 */
export function listen(intents, act) {
  const selector = intents.map((intent) => `[data-${intent}]`).join();
  /** @type {MouseEvent | null} */
  let sent = null;
  const wasHeld = watchLongPresses(act);

  // What has come up under the finger since a long press, or a first tap, was never meant.
  /** @param {MouseEvent} event */
  function dropStray(event) {
    if (!(wasHeld() || (sent && isSecondTap(sent, event)))) return;
    event.stopPropagation();
    event.preventDefault();
  }
  addEventListener("click", dropStray, { capture: true });

  addEventListener("click", (event) => {
    const element = closest(event, selector);
    const intent = intents.find((each) => element?.hasAttribute(`data-${each}`)) ?? "";
    sent = SENDING.includes(intent) ? event : null;
    if (intent) act(intent, element?.getAttribute(`data-${intent}`) ?? "");
  });

  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLSelectElement || target instanceof HTMLInputElement)) return;
    if (target.dataset.choose) act(target.dataset.choose, target.value);
  });

  addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    act(form.id, event.submitter?.getAttribute("value") ?? "", new FormData(form));
    if (form.hasAttribute("data-clears")) form.reset();
  });

  addEventListener("keydown", (event) => {
    if (closest(event, "input, select, dialog") || event.altKey || event.metaKey) return;
    const pressed = closest(event, `:is(${selector}):not(button)`);
    if (event.key === "Enter" && event.ctrlKey) press(document.querySelector("[data-confirm]"));
    else if (pressed && ["Enter", " "].includes(event.key)) press(pressed);
    else if (event.key === "Escape") press(document.querySelector("[data-back]"));
    else if (!(event.key in ARROWS && moveFocus(...ARROWS[event.key]))) return;
    event.preventDefault();
  });
}

/**
 * A long press or a right click looks at a thing. Returns a test of whether one has just ended.
 * @param {Act} act
 */
function watchLongPresses(act) {
  let timer = 0;
  let isHeld = false;
  /** @param {Event} event */
  function look(event) {
    const thing = closest(event, "[data-look]")?.getAttribute("data-look");
    if (!thing) return;
    event.preventDefault();
    if (!isHeld) act("look", thing);
    isHeld = true;
  }
  addEventListener("pointerdown", (event) => {
    isHeld = false;
    timer = setTimeout(look, LONG_PRESS_MS, event);
  });
  addEventListener("keydown", () => {
    isHeld = false;
  });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => clearTimeout(timer));
  }
  addEventListener("contextmenu", look);
  return () => {
    const wasHeld = isHeld;
    isHeld = false;
    return wasHeld;
  };
}

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isSecondTap(first, second) {
  const apart = Math.hypot(first.x - second.x, first.y - second.y);
  return (
    first.detail > 0 &&
    second.timeStamp - first.timeStamp < DOUBLE_TAP.ms &&
    apart < DOUBLE_TAP.pixels
  );
}

/**
 * To the nearest target that way. Returns whether the board has any.
 * @param {number} dx
 * @param {number} dy
 */
function moveFocus(dx, dy) {
  const targets = [...document.querySelectorAll("[data-pick], [data-confirm]:enabled")];
  const from = targets.find((target) => target === document.activeElement);
  const [x, y] = from ? centre(from) : [0, 0];
  const ranked = targets.map((target) => {
    const [right, down] = [centre(target)[0] - x, centre(target)[1] - y];
    const [ahead, aside] = [right * dx + down * dy, Math.abs(right * dy + down * dx)];
    return { target, cost: from ? (ahead > 4 ? ahead + 3 * aside : Infinity) : 0 };
  });
  const [best] = ranked.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost);
  /** @type {HTMLElement | undefined} */ (best?.target)?.focus();
  return targets.length > 0;
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** @param {Element | null} element */
function press(element) {
  if (element?.matches(":not(:disabled)")) {
    element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
}

/**
 * @param {Event} event
 * @param {string} selector
 */
function closest({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}
