/** Buttons for a touch screen. Each finger holds the button that it is over, and may slide to another. */

import { byId, make } from "./elements.js";

/** @import {Key, Pad, Send} from "./messages.js" */

const ARROWS = ["up", "left", "right", "down"];

export class Pads {
  #sides = [byId("left-pad"), byId("right-pad")];
  /** @type {WeakMap<Element, Key>} */
  #keys = new WeakMap();
  /** @type {Map<number, Element | null>} What each finger is on. */
  #fingers = new Map();
  #shown = "";
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    for (const side of this.#sides) {
      side.addEventListener("pointerdown", (event) => {
        event.preventDefault(); // the focus stays, and with it a phone's keyboard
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
   */
  show(pads) {
    if (this.#shown === JSON.stringify(pads)) return;
    this.#shown = JSON.stringify(pads);
    this.letGo();
    const groups = pads.slice(0, 2).map((pad) => [this.#group(pad, true), this.#group(pad, false)]);
    this.#sides.forEach((side, place) => {
      const name = pads.length > 1 ? [make("small", pads[place]?.name)] : [];
      side.replaceChildren(
        ...name,
        ...(pads.length > 1 ? (groups[place] ?? []) : groups.flatMap((each) => each[place] ?? [])),
      );
      side.classList.toggle("shared", pads.length > 1);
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
