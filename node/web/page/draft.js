// A move in the making. The server reads the line, and says what can be picked after it.

/** @import { TableMessage } from "./messages.js" */

export class Draft {
  /** @type {TableMessage | undefined} */
  #table;
  /** @type {string[]} The lines before each pick, for going back. */
  #trail = [];
  /** @type {(() => void)[]} Taps that came faster than the answers. */
  #waiting = [];
  #sent = 0;

  /** @param {(message: object) => boolean} send */
  constructor(send) {
    this.send = send;
  }

  /** Whether the table on screen has yet to answer a tap. */
  get isAhead() {
    return !this.#table || this.#table.n < this.#sent;
  }

  /** For a new connection, which knows nothing of the last one's line. */
  reset() {
    this.#table = undefined;
    this.#waiting = [];
    this.#sent = 0;
  }

  /** @param {TableMessage} table */
  follow(table) {
    this.#table = table;
    if (!(table.typed || this.isAhead)) this.#trail = [];
    while (this.#waiting.length && !this.isAhead) this.#waiting.shift()?.();
  }

  /** @param {string} target */
  pick(target) {
    this.#inTurn((table) => {
      const line = table.view.tableau?.picks[target];
      if (line !== undefined) this.type(line);
    });
  }

  /** @param {string} line */
  type(line) {
    this.#inTurn((table) => {
      this.#trail.push(table.typed);
      this.#ask({ type: "type", line });
    });
  }

  back() {
    this.#inTurn(() => this.#ask({ type: "type", line: this.#trail.pop() ?? "" }));
  }

  /** Only the move whose preview is on the screen, and only once. */
  confirm() {
    if (this.#table && !this.isAhead) this.submit(this.#table.typed);
  }

  /** @param {string} line */
  submit(line) {
    this.#inTurn(({ stamp }) => this.#ask({ type: "submit", line, stamp }));
  }

  /** @param {object} message */
  #ask(message) {
    if (this.send({ ...message, n: this.#sent + 1 })) this.#sent += 1;
  }

  /** @param {(table: TableMessage) => void} act */
  #inTurn(act) {
    if (!this.#table) return;
    if (this.isAhead) this.#waiting.push(() => this.#inTurn(act));
    else act(this.#table);
  }
}
