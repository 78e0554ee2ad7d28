/**
 * Clicks on the screen. A long touch is a right click.
 *
 * Where a finger is too broad for a board's squares, the first tap only marks a cell, and a second tap there clicks it.
 * A gamepad moves the same mark.
 */

import { byId } from "./elements.js";

const LONG_TOUCH = 400; // milliseconds
const LEAST_TARGET = 24; // CSS pixels
const SQUARE = 3; // The page cannot know a game's squares, and takes one to be this many cells wide.

export class Pointer {
  isWanted = false;
  /** Whether there is time to aim, and a wrong click could not be put right at once. */
  isCareful = false;
  /** @type {[number, number] | undefined} */
  #aim;
  #screen;
  #send;

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {import("./messages.js").Send} send
   */
  constructor(screen, send) {
    this.#screen = screen;
    this.#send = send;
    const room = byId("room");
    /** @type {(key: string, event: PointerEvent) => void} */
    const click = (key, event) => {
      const at = screen.cellAt(event);
      this.mark(undefined);
      if (at) send({ kind: "typed", key, at });
    };
    /** @type {Map<number, number>} The timer of each touch that is not yet long. */
    const touches = new Map();
    /** @param {PointerEvent} event */
    const forget = ({ pointerId }) => {
      clearTimeout(touches.get(pointerId));
      return touches.delete(pointerId);
    };
    room.addEventListener("pointerdown", (event) => {
      if (!this.isWanted) return;
      if (event.pointerType === "touch") {
        touches.set(
          event.pointerId,
          setTimeout(() => forget(event) && click("rightclick", event), LONG_TOUCH),
        );
      } else if (event.button !== 1) click(event.button ? "rightclick" : "click", event);
    });
    room.addEventListener("pointerup", (event) => forget(event) && this.#tap(screen.cellAt(event)));
    room.addEventListener("pointercancel", forget);
    room.addEventListener("contextmenu", (event) => this.isWanted && event.preventDefault());
    addEventListener("resize", () => this.mark(undefined));
  }

  /** @param {[number, number] | undefined} at */
  #tap(at) {
    if (!at) return;
    const [aim, { width, height }] = [this.#aim, this.#screen.boxOf(at)];
    const isSecond = aim && aim[1] === at[1] && Math.abs(aim[0] - at[0]) <= SQUARE >> 1;
    const needsAim = this.isCareful && Math.min(SQUARE * width, height) < LEAST_TARGET;
    this.mark(needsAim && !isSecond ? at : undefined);
    if (!this.#aim) this.#send({ kind: "typed", key: "click", at: needsAim ? aim : at });
  }

  /** @param {[number, number] | undefined} at */
  mark(at) {
    this.#aim = at;
    byId("aim").hidden = !at;
    for (const [side, length] of Object.entries(at ? this.#screen.boxOf(at) : {}))
      byId("aim").style.setProperty(side, `${length}px`);
  }

  /**
   * Move the mark, which starts in the middle.
   * @param {number} dx
   * @param {number} dy
   */
  nudge(dx, dy) {
    const [left, top, columns, rows] = this.#screen.shown;
    const [x, y] = this.#aim ?? [left + (columns >> 1) - dx, top + (rows >> 1) - dy];
    this.mark([Math.max(left, Math.min(x + dx, left + columns - 1)), Math.max(top, Math.min(y + dy, top + rows - 1))]);
  }

  /** @param {string} key */
  clickMark(key) {
    if (this.#aim) this.#send({ kind: "typed", key, at: this.#aim });
    else this.nudge(0, 0);
  }
}
