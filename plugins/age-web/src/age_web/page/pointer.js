/** Clicks on the screen. A long touch is a right click. */

const LONG_TOUCH = 400; // milliseconds

export class Pointer {
  isWanted = false;

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {import("./messages.js").Send} send
   */
  constructor(screen, send) {
    /** @type {(key: string, event: PointerEvent) => void} */
    const click = (key, event) => send({ kind: "typed", key, at: screen.cellAt(event) });
    /** @type {Map<number, number>} The timer of each touch that is not yet long. */
    const touches = new Map();
    /** @param {PointerEvent} event */
    const forget = ({ pointerId }) => {
      clearTimeout(touches.get(pointerId));
      return touches.delete(pointerId);
    };
    screen.text.addEventListener("pointerdown", (event) => {
      if (!this.isWanted) return;
      if (event.pointerType === "touch") {
        touches.set(
          event.pointerId,
          setTimeout(() => forget(event) && click("rightclick", event), LONG_TOUCH),
        );
      } else if (event.button !== 1) click(event.button ? "rightclick" : "click", event);
    });
    screen.text.addEventListener("pointerup", (event) => forget(event) && click("click", event));
    screen.text.addEventListener("pointercancel", forget);
    screen.text.addEventListener("contextmenu", (event) => this.isWanted && event.preventDefault());
  }
}
