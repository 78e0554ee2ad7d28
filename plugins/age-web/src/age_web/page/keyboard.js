/** A real keyboard: presses and releases on any layout, by AGE's names for keys. */

/** @import {ControlsMessage, Key, Send} from "./messages.js" */

const NAMED =
  /^(?:Arrow(Left|Right|Up|Down)|(Enter|Tab|Escape|Backspace|Insert|Delete|Home|End|PageUp|PageDown|F\d\d?))$/;
// These are the browser's, unless the game has a use for them.
const LEFT_ALONE = /^(ctrl\+|(shift\+)?(tab|f\d\d?)$)/;
const IS_APPLES = /^(Mac|iP)/.test(navigator.platform);
const US_SIGNS = new Map(
  "Backquote`~ Minus-_ Equal=+ BracketLeft[{ BracketRight]} Backslash\\| Semicolon;: Quote'\" Comma,< Period.> Slash/?"
    .split(" ")
    .map((entry) => [entry.slice(0, -2), entry.slice(-2)]),
);

export class Keyboard {
  /** @type {Map<string, Key>} By place, since a key's character may change while it is down. */
  #down = new Map();
  #send;
  /** @type {Pick<ControlsMessage, "keys" | "text">} */
  controls = { keys: [], text: false };

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => {
      if (event.key === "Meta")
        this.letGo(); // a Mac reports no other release while that one is down
      else this.#release(event.code || event.key);
    });
    addEventListener("paste", (event) => {
      if (!this.controls.text || isForThePage(event)) return;
      event.preventDefault();
      send({ kind: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
    });
  }

  letGo() {
    for (const code of this.#down.keys()) this.#release(code);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    // Safari says that composing is over before the Enter that ended it, and marks that key only by this code.
    const isComposing = event.isComposing || event.keyCode === 229;
    const key = isComposing || isForThePage(event) ? null : keyOf(event, this.controls.text);
    const name = key?.key ?? "";
    if (!key || (LEFT_ALONE.test(name) && !this.controls.keys.includes(name))) return;
    event.preventDefault();
    const code = event.code || event.key;
    // The core repeats actions, but not text.
    if (event.repeat && !(this.controls.text && key.text && this.#down.has(code))) return;
    if (!event.repeat) this.#release(code);
    this.#down.set(code, key);
    this.#send(key);
  }

  /** @param {string} code */
  #release(code) {
    const key = this.#down.get(code);
    this.#down.delete(code);
    if (key) this.#send({ ...key, kind: "release" });
  }
}

/**
 * Whether it is the key that mutes, if a game leaves that free. Where letters are not Latin, it goes by its place.
 * @param {Key} key
 */
export function isMuteKey({ key = "", place }) {
  const base = key.replace(/^shift\+/, "");
  return base === "m" || (place === "m" && base > "\x7f");
}

/**
 * Whether a field has the focus, or a button that the key would press.
 * @param {Event} event
 */
function isForThePage(event) {
  const { target } = event;
  if (target instanceof HTMLInputElement) return target.id !== "typing";
  if (target instanceof HTMLSelectElement) return true;
  // A panel of choices is scrolled and worked by the browser's own keys.
  const isNamed = event instanceof KeyboardEvent && (event.key === " " || NAMED.test(event.key));
  if (isNamed && target instanceof Element && target.closest("#panel:has(.start, .scores)")) return true;
  const presses = event instanceof KeyboardEvent && ["Enter", " ", "Tab"].includes(event.key);
  return presses && (target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement);
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} wantsText
 * @returns {Key | null}
 */
function keyOf(event, wantsText) {
  // Windows reports AltGr as Ctrl and Alt. A Mac's Option key types characters too.
  const isCharacter = [...event.key].length === 1;
  const isThirdLevel = isCharacter && (event.getModifierState("AltGraph") || (event.altKey && IS_APPLES));
  if (event.metaKey || (event.altKey && !isThirdLevel)) return null;
  const control = event.ctrlKey && !isThirdLevel;
  const place = placeOf(event);
  const named = event.key === " " ? "space" : NAMED.exec(event.key)?.slice(1).join("").toLowerCase();
  // A dead key composes text; in a game with none, it is the key at its place.
  const base = named ?? (isCharacter ? lower(event.key) : event.key === "Dead" && !wantsText ? place : "");
  if (!base) return null;
  const hasCase = Boolean(named) || base !== base.toUpperCase();
  const modifier = control ? "ctrl+" : event.shiftKey && hasCase ? "shift+" : "";
  const text = isCharacter && !control ? event.key : "";
  return { kind: "press", key: modifier + base, place: named || place === base ? "" : place, text };
}

/** @param {string} character */
function lower(character) {
  return character.toLowerCase().length === character.length ? character.toLowerCase() : character;
}

/**
 * What the key at the same place gives on a US keyboard.
 * @param {KeyboardEvent} event
 */
function placeOf({ code, shiftKey }) {
  if (/^Key[A-Z]$/.test(code)) return code.slice(3).toLowerCase();
  if (/^Digit\d$/.test(code)) return code.slice(5);
  return US_SIGNS.get(code)?.charAt(shiftKey ? 1 : 0) ?? "";
}
