// The line to the serving node, which mends itself: phones sleep, and Wi-Fi comes and goes.

/** @import { Message } from "./messages.js" */

const PING_MS = 5000;
const PATIENCE_MS = 10000;
const WAKING_PATIENCE_MS = 2000;
const MOST_DELAY_MS = 3000;

export class Line {
  /** @type {WebSocket | undefined} */
  #socket;
  #delay = 0;
  #timer = 0; // for the next ping, or to give up on an answer, or to dial again
  #watching = new AbortController();

  /**
   * @param {() => string} query for the address
   * @param {(message: Message) => void} hear
   * @param {(isUp: boolean) => void} changed
   */
  constructor(query, hear, changed) {
    this.query = query;
    this.hear = hear;
    this.changed = changed;
  }

  open() {
    this.#dial();
    addEventListener("online", () => this.#wake(), this.#watching);
    document.addEventListener("visibilitychange", () => this.#wake(), this.#watching);
  }

  close() {
    this.#watching.abort();
    this.#hangUp();
  }

  /**
   * Nothing is kept for later: by then it might answer another position.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  #dial() {
    this.#hangUp();
    const address = `${location.origin.replace("http", "ws")}${location.pathname}${this.query()}`;
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#after(PATIENCE_MS, () => this.#lose());
    socket.onopen = () => this.changed(true);
    socket.onclose = () => this.#lose();
    socket.onmessage = ({ data }) => {
      this.#after(PING_MS, () => this.#ping(PATIENCE_MS));
      const message = JSON.parse(data);
      if (message.type === "pong") this.#delay = 0;
      else this.hear(message);
    };
  }

  /** After a sleep a socket may seem open, and be dead. */
  #wake() {
    if (document.hidden) return;
    this.#delay = 0;
    this.#ping(WAKING_PATIENCE_MS);
  }

  /** @param {number} patience */
  #ping(patience) {
    if (this.send({ type: "ping" })) this.#after(patience, () => this.#lose());
    else this.#lose();
  }

  #lose() {
    this.#hangUp();
    this.changed(false);
    this.#after(this.#delay, () => this.#dial());
    this.#delay = Math.min(2 * this.#delay + 250, MOST_DELAY_MS);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    const deaf = { onopen: null, onmessage: null, onclose: null };
    if (this.#socket) Object.assign(this.#socket, deaf).close();
  }

  /**
   * @param {number} ms
   * @param {() => void} act
   */
  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
