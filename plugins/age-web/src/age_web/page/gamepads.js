/**
 * Gamepads, by the standard mapping. Each presses what the buttons for touch would: the cross and the left stick are the
 * arrows, and the other actions go in order to the face buttons and the shoulders. With two players, each has a gamepad.
 *
 * A game that takes clicks or text has a mark or a letter, which the right stick moves and the triggers press. If the game
 * has no arrows, the cross moves it too. While a panel has choices, a gamepad goes through those.
 */

import { byId } from "./elements.js";
import { ARROWS } from "./pads.js";

/** @import {ControlsMessage, Key, Pad, Send} from "./messages.js" */
/** @import {Pointer} from "./pointer.js" */

const BUTTONS = "A B X Y LB RB LT RT Select Start L3 R3 up down left right".split(" ");
const FOR_ACTIONS = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "L3", "R3"];
const WAYS = new Map(Object.entries({ left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] }));
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz0123456789 .,?!'-"];
const VISIBLY = /** @type {FocusOptions} */ ({ focusVisible: true });
const PUSHED = 0.5;
const BETWEEN_LOOKS = 8; // milliseconds, as are these
const BEFORE_REPEAT = 350;
const BETWEEN_REPEATS = 70;

/**
 * Which button of a gamepad presses each of a pad's keys.
 * @param {Pad | undefined} pad
 * @param {boolean} keepsTriggers
 */
export function mapping(pad, keepsTriggers = false) {
  const free = FOR_ACTIONS.filter((name) => !(keepsTriggers && name.endsWith("T")));
  /** @param {string} key */
  const rank = (key) => (key === "enter" ? 0 : 1);
  const keys = (pad?.buttons ?? []).map(({ key }) => key);
  // Enter says yes wherever it is the only way to, and so it is A unless a game has several actions before it.
  if (keys.filter((key) => !ARROWS.includes(key)).length <= 2) keys.sort((one, other) => rank(one) - rank(other));
  return new Map(keys.map((key) => [key, ARROWS.includes(key) ? key : (free.shift() ?? "")]));
}

export class Gamepads {
  /** @type {Pick<ControlsMessage, "pads" | "text" | "mouse">} */
  controls = { pads: [], text: false, mouse: false };
  /** @type {Map<string, {key?: Key, repeatsAt: number}>} What is down, by gamepad and button. */
  #down = new Map();
  #letter = 0;
  #timer = 0;
  #page;

  /** @param {{send: Send, pointer: Pointer, press: (tool: string) => void, onUse: () => void, onLoss: () => void}} page */
  constructor(page) {
    this.#page = page;
    addEventListener("gamepadconnected", () => this.#watch());
    addEventListener("gamepaddisconnected", () => {
      this.#watch();
      page.onLoss();
    });
    this.#watch();
  }

  /** A button that is still held does nothing more until it is pressed again. */
  letGo() {
    for (const held of this.#down.values()) {
      if (held.key) this.#page.send({ ...held.key, kind: "release" });
      Object.assign(held, { key: undefined, repeatsAt: Number.POSITIVE_INFINITY });
    }
  }

  /** @returns {[string, string][]} Pairs of a button and what it does. */
  get hints() {
    const { pads, text, mouse } = this.controls;
    const names = mapping(pads[0], text || mouse);
    const actions = (pads[0]?.buttons ?? []).filter(({ key }) => !ARROWS.includes(key));
    /** @type {[string, string][]} */
    const hints = actions.map(({ key, label }) => [names.get(key) ?? "", label]);
    if (text) hints.unshift(["right stick", "choose a letter"], ["RT", `type “${LETTERS[this.#letter]}”`]);
    else if (mouse) hints.push(["right stick", "aim"], ["RT", "click"], ["LT", "right-click"]);
    return [...hints, ["Start", "pause"], ["Select", "help"]];
  }

  #watch() {
    clearInterval(this.#timer);
    if (connected().length) this.#timer = setInterval(() => this.#look(), BETWEEN_LOOKS);
    this.#look();
  }

  #look() {
    const [now, seen] = [performance.now(), new Set()];
    for (const [number, gamepad] of connected().entries()) {
      for (const name of pressed(gamepad)) {
        const id = `${gamepad.index} ${name}`;
        const held = this.#down.get(id);
        seen.add(id);
        if (held && (held.key || now < held.repeatsAt)) continue;
        const isWay = WAYS.has(name.replace("aim ", ""));
        const repeatsAt = isWay ? now + (held ? BETWEEN_REPEATS : BEFORE_REPEAT) : Number.POSITIVE_INFINITY;
        const key = this.#use(name, number);
        this.#down.set(id, { key, repeatsAt });
        if (key) this.#page.send(key);
        this.#page.onUse();
      }
    }
    for (const [id, { key }] of this.#down) {
      if (seen.has(id)) continue;
      this.#down.delete(id);
      if (key) this.#page.send({ ...key, kind: "release" });
    }
  }

  /**
   * Do what a button does in the page, or return the key that it holds down in the game.
   * @param {string} name
   * @param {number} number
   * @returns {Key | undefined}
   */
  #use(name, number) {
    const [{ pads, text, mouse }, { send, pointer, press }] = [this.controls, this.#page];
    const pad = pads[Math.min(number, pads.length - 1)];
    const names = mapping(pad, text || mouse);
    const key = [...names.keys()].find((each) => names.get(each) === name);
    const [dx = 0, dy = 0] = WAYS.get(name.replace("aim ", "")) ?? [];
    const letter = LETTERS[this.#letter] ?? "";
    if (byId("panel").matches(":not([hidden], .sheet)")) work(byId("panel"), name);
    else if (name === "Start" || name === "Select") press(name === "Start" ? "Pause" : "Help");
    else if (key) return { kind: "press", key, player: pad?.player };
    else if (text && name === "RT") send({ kind: "typed", key: letter === " " ? "space" : letter, text: letter });
    else if (text && name === "LT") send({ kind: "typed", key: "backspace" });
    else if (text) this.#letter = (this.#letter + dx + 5 * dy + LETTERS.length) % LETTERS.length;
    else if (mouse && (dx || dy)) pointer.nudge(dx, dy);
    else if (mouse && ["RT", "A", "LT", "B"].includes(name))
      pointer.clickMark(name === "RT" || name === "A" ? "click" : "rightclick");
    return undefined;
  }
}

/** A frame may be denied them, and a page that is not secure may lack them. */
function connected() {
  try {
    return navigator.getGamepads().filter((each) => each !== null);
  } catch {
    return [];
  }
}

/** @param {Gamepad} gamepad */
function pressed({ buttons, axes: [x = 0, y = 0, aimX = 0, aimY = 0] }) {
  const names = new Set(BUTTONS.filter((_, place) => buttons[place]?.pressed));
  for (const [way, [dx = 0, dy = 0]] of WAYS) {
    if (x * dx + y * dy > PUSHED) names.add(way);
    if (aimX * dx + aimY * dy > PUSHED) names.add(`aim ${way}`);
  }
  return names;
}

/** Let gamepads work a page that has only links, such as the index. */
export function browse() {
  /** @type {string[] | undefined} A button that brought the player here may still be down. */
  let before;
  let timer = 0;
  const look = () => {
    const names = connected().flatMap((gamepad) => [...pressed(gamepad)]);
    for (const name of names) if (before && !before.includes(name)) work(document.body, name);
    before = names;
  };
  const watch = () => {
    clearInterval(timer);
    if (connected().length) timer = setInterval(look, BETWEEN_LOOKS);
  };
  for (const change of ["gamepadconnected", "gamepaddisconnected"]) addEventListener(change, watch);
  watch();
}

/**
 * The cross goes from one choice to the next, or sideways changes a field. A and Start press it.
 * @param {HTMLElement} panel
 * @param {string} name
 */
function work(panel, name) {
  const [dx = 0, dy = 0] = WAYS.get(name.replace("aim ", "")) ?? [];
  const all = /** @type {NodeListOf<HTMLElement>} */ (panel.querySelectorAll("button, a, summary, input, select"));
  const choices = [...all].filter((each) => each.checkVisibility?.() ?? each.offsetParent);
  const here = choices.find((each) => each === document.activeElement);
  if (dx && here instanceof HTMLSelectElement)
    here.selectedIndex = (here.selectedIndex + dx + here.length) % here.length;
  else if (dx && here instanceof HTMLInputElement && here.type === "number" && here.step !== "any") here.stepUp(dx);
  else if (dx || dy) choices.at(here ? (choices.indexOf(here) + dx + dy) % choices.length : 0)?.focus(VISIBLY);
  else if (name === "A" || name === "Start") (here ?? choices[0])?.click();
}
