// The line to the serving node, which mends itself: phones sleep, and Wi-Fi comes and goes.

/** @import { Message } from "./messages.js" */

const PING_MS = 5000;
const PATIENCE_MS = 4000;
const MOST_DELAY_MS = 3000;

export class Line {
  /** @type {WebSocket | undefined} */
  #socket;
  #delay = 0;
  #timer = 0; // to dial again, unless something is heard first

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
    setInterval(() => this.#check(), PING_MS);
    addEventListener("online", () => this.#check());
    document.addEventListener("visibilitychange", () => this.#check());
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
    const address = `${location.origin.replace("http", "ws")}${location.pathname}${this.query()}`;
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#after(PATIENCE_MS, () => this.#lose());
    socket.onopen = () => this.changed(true);
    socket.onclose = () => this.#lose();
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#timer);
      this.#timer = this.#delay = 0;
      this.hear(JSON.parse(data));
    };
  }

  /** After a sleep a socket may seem open, and be dead. */
  #check() {
    if (document.hidden || this.#timer) return;
    this.send({ type: "ping" });
    this.#after(PATIENCE_MS, () => this.#lose());
  }

  #lose() {
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.changed(false);
    this.#after(this.#delay, () => this.#dial());
    this.#delay = Math.min(2 * this.#delay + 250, MOST_DELAY_MS);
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
