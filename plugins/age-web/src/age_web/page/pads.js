/** Buttons for a touch screen. Each finger holds the button that it is over, and may slide to another. */

import { byId, make } from "./elements.js";

/** @import {Key, Pad, Send} from "./messages.js" */

export const ARROWS = ["left", "right", "up", "down"];
const REST = 300; // milliseconds, as are these
const REST_AT_THE_END = 700;
const CLICK_AFTER_LIFT = 500;

export class Pads {
  #sides = [byId("left-pad"), byId("right-pad")];
  /** @type {WeakMap<Element, Key>} */
  #keys = new WeakMap();
  /** @type {Map<number, Element[]>} What each finger is on. */
  #fingers = new Map();
  #shown = "";
  #wakesAt = 0;
  #touchedAt = Number.NEGATIVE_INFINITY;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    for (const side of this.#sides) {
      side.addEventListener("pointerdown", (event) => {
        event.preventDefault(); // the focus stays, and with it a phone's keyboard
        this.#touchedAt = performance.now();
        if (performance.now() < this.#wakesAt) return;
        side.setPointerCapture(event.pointerId); // the button may be replaced while it is held
        this.#follow(event);
      });
      side.addEventListener("pointermove", (event) => this.#fingers.has(event.pointerId) && this.#follow(event));
      side.addEventListener("pointerup", () => (this.#touchedAt = performance.now()));
      // A keyboard or a screen reader gives a click with no finger.
      side.addEventListener("click", ({ target, detail }) => {
        const key = target instanceof Element && this.#keys.get(target);
        if (key && !(detail && performance.now() < this.#touchedAt + CLICK_AFTER_LIFT)) {
          send(key);
          send({ ...key, kind: "release" });
        }
      });
      side.addEventListener("contextmenu", (event) => event.preventDefault());
    }
    addEventListener("pointerup", (event) => this.#lift(event.pointerId));
    addEventListener("pointercancel", (event) => this.#lift(event.pointerId));
  }

  /**
   * One person has the arrows on the left and the rest on the right. Two have a side each.
   * @param {Pad[]} pads
   * @param {boolean} isSudden Whether fingers may still be hammering the old buttons, and need longer to stop.
   */
  show(pads, isSudden) {
    if (this.#shown === JSON.stringify(pads)) return;
    this.#shown = JSON.stringify(pads);
    // A second tap that was meant for an old button must not press a new one.
    this.#wakesAt = performance.now() + (isSudden ? REST_AT_THE_END : REST);
    const hadFocus = this.#sides.some((side) => side.contains(document.activeElement));
    this.letGo();
    const shares = pads.length > 1 ? pads : pads.flatMap(forTwoThumbs);
    this.#sides.forEach((side, place) => {
      const share = shares[place] ?? { buttons: [] };
      const name = pads.length > 1 ? make("small", share.name) : "";
      side.replaceChildren(name, this.#group(share, true), this.#group(share, false));
      side.classList.toggle("shared", pads.length > 1);
      side.classList.toggle("alone", share.buttons.length > 0 && !shares[1 - place]?.buttons.length);
    });
    if (hadFocus) byId("screen").focus({ preventScroll: true });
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
      Object.assign(element, { type: "button", ariaLabel: label });
      this.#keys.set(element, { kind: "press", key, player });
      group.append(element);
    }
    return group;
  }

  /** @param {PointerEvent} event */
  #follow({ pointerId, clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    this.#move(pointerId, under && this.#keys.has(under) ? [under] : cornerAt(under, clientX, clientY));
  }

  /** @param {number} finger */
  #lift(finger) {
    this.#move(finger, []);
    this.#fingers.delete(finger);
  }

  /**
   * @param {number} finger
   * @param {Element[]} elements What it is now on.
   */
  #move(finger, elements) {
    const before = new Set([...this.#fingers.values()].flat());
    this.#fingers.set(finger, elements);
    const after = new Set([...this.#fingers.values()].flat());
    for (const element of before) if (!after.has(element)) this.#set(element, "release");
    for (const element of after) if (!before.has(element)) this.#set(element, "press");
  }

  /**
   * @param {Element} element
   * @param {"press" | "release"} kind
   */
  #set(element, kind) {
    const key = this.#keys.get(element);
    element.classList.toggle("held", kind === "press");
    if (key) this.#send({ ...key, kind });
  }
}

/**
 * The two arrows between which a corner of the cross lies, if the point is in one.
 * @param {Element | null} cross
 * @param {number} x
 * @param {number} y
 */
function cornerAt(cross, x, y) {
  if (!cross?.matches(".arrows")) return [];
  const { left, top, width, height } = cross.getBoundingClientRect();
  /** @type {(share: number, ways: string[]) => Element | null} */
  const arrow = (share, ways) =>
    Math.abs(share - 0.5) < 1 / 6 ? null : cross.querySelector(`.${ways[Math.round(share)]}`);
  const [across, down] = [arrow((x - left) / width, ["left", "right"]), arrow((y - top) / height, ["up", "down"])];
  return across && down ? [across, down] : [];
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
