/** Buttons for a touch screen. Each finger holds the button that it is over, and may slide to another. */

import { byId, make } from "./elements.js";

/** @import {Key, Pad, Send} from "./messages.js" */

const ARROWS = ["left", "right", "up", "down"];
const REST = 700; // milliseconds

export class Pads {
  #sides = [byId("left-pad"), byId("right-pad")];
  /** @type {WeakMap<Element, Key>} */
  #keys = new WeakMap();
  /** @type {Map<number, Element | null>} What each finger is on. */
  #fingers = new Map();
  #shown = "";
  #wakesAt = 0;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    for (const side of this.#sides) {
      side.addEventListener("pointerdown", (event) => {
        event.preventDefault(); // the focus stays, and with it a phone's keyboard
        if (performance.now() < this.#wakesAt) return;
        side.setPointerCapture(event.pointerId); // the button may be replaced while it is held
        this.#follow(event);
      });
      side.addEventListener("pointermove", (event) => this.#fingers.has(event.pointerId) && this.#follow(event));
      side.addEventListener("contextmenu", (event) => event.preventDefault());
    }
    addEventListener("pointerup", (event) => this.#lift(event.pointerId));
    addEventListener("pointercancel", (event) => this.#lift(event.pointerId));
  }

  /**
   * One person has the arrows on the left and the rest on the right. Two have a side each.
   * @param {Pad[]} pads
   * @param {boolean} isSudden Whether fingers may still be hammering the old buttons, and should not press the new.
   */
  show(pads, isSudden) {
    if (this.#shown === JSON.stringify(pads)) return;
    this.#shown = JSON.stringify(pads);
    this.#wakesAt = isSudden ? performance.now() + REST : 0;
    this.letGo();
    const shares = pads.length > 1 ? pads : pads.flatMap(forTwoThumbs);
    this.#sides.forEach((side, place) => {
      const share = shares[place] ?? { buttons: [] };
      const name = pads.length > 1 ? make("small", share.name) : "";
      side.replaceChildren(name, this.#group(share, true), this.#group(share, false));
      side.classList.toggle("shared", pads.length > 1);
      side.classList.toggle("alone", share.buttons.length > 0 && !shares[1 - place]?.buttons.length);
    });
  }

  letGo() {
    for (const finger of this.#fingers.keys()) this.#lift(finger);
  }

  /**
   * @param {Pad} pad
   * @param {boolean} arrows
   */
  #group({ player, buttons }, arrows) {
    const group = make("div", "", arrows ? "arrows" : "actions");
    for (const { key, label } of buttons.filter((each) => ARROWS.includes(each.key) === arrows)) {
      const element = make("button", arrows && label === key ? "" : label, arrows ? key : "");
      Object.assign(element, { type: "button", tabIndex: -1, ariaLabel: label });
      this.#keys.set(element, { kind: "press", key, player });
      group.append(element);
    }
    return group;
  }

  /** @param {PointerEvent} event */
  #follow({ pointerId, clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    const element = under && this.#keys.has(under) ? under : null;
    if (this.#fingers.get(pointerId) === element) return;
    this.#lift(pointerId);
    const isNew = ![...this.#fingers.values()].includes(element);
    this.#fingers.set(pointerId, element);
    if (isNew) this.#set(element, "press");
  }

  /** @param {number} finger */
  #lift(finger) {
    const element = this.#fingers.get(finger) ?? null;
    this.#fingers.delete(finger);
    if (![...this.#fingers.values()].includes(element)) this.#set(element, "release");
  }

  /**
   * @param {Element | null} element
   * @param {"press" | "release"} kind
   */
  #set(element, kind) {
    const key = element && this.#keys.get(element);
    element?.classList.toggle("held", kind === "press");
    if (key) this.#send({ ...key, kind });
  }
}

/**
 * With a few arrows and nothing else, as to run and jump, the last arrow is for the right thumb.
 * @param {Pad} pad
 * @returns {Pad[]}
 */
function forTwoThumbs({ player, buttons }) {
  const left = ARROWS.flatMap((arrow) => buttons.filter((each) => each.key === arrow));
  if (left.length === buttons.length && left.length < ARROWS.length) left.pop();
  return [left, buttons.filter((each) => !left.includes(each))].map((share) => ({ player, buttons: share }));
}
