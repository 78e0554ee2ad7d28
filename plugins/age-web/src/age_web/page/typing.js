/** Text that comes with no keys: from a phone's keyboard, a dead key or an input method. */

import { byId } from "./elements.js";

// A phone reports Backspace only if there is something for it to delete. It must not take that for part of a word.
const FILLER = "- ".repeat(4);

export class Typing {
  #field = /** @type {HTMLInputElement} */ (byId("typing"));
  #known = FILLER;
  #send;

  /** @param {import("./messages.js").Send} send */
  constructor(send) {
    this.#send = send;
    this.#field.addEventListener("input", (event) => {
      const isComposing = event instanceof InputEvent && event.isComposing;
      // A phone composes whole words, and each letter should show. Elsewhere a half-made letter should not.
      if (!isComposing || matchMedia("(pointer: coarse)").matches) this.#catchUp();
      if (!isComposing) this.#reset();
    });
    this.#field.addEventListener("compositionend", () => {
      this.#catchUp();
      this.#reset();
    });
  }

  /** On a phone this brings up the keyboard, and so must follow a touch. */
  open() {
    this.#field.focus({ preventScroll: true });
    this.#reset();
  }

  close() {
    this.#field.blur();
  }

  #reset() {
    this.#field.value = this.#known = FILLER;
    this.#field.setSelectionRange(FILLER.length, FILLER.length);
  }

  #catchUp() {
    const [before, now] = [[...this.#known], [...this.#field.value]];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    for (let count = same; count < before.length; count++) this.#tap("backspace", "");
    for (const character of now.slice(same)) this.#tap(character === " " ? "space" : character, character);
    this.#known = this.#field.value;
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  #tap(key, text) {
    this.#send({ kind: "press", key, text });
    this.#send({ kind: "release", key, text });
  }
}
