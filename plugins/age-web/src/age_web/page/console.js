/** The console round the screen. It knows nothing of games: a source gives it messages, and takes its keys. */

import { button, byId, make } from "./elements.js";
import { Gamepads } from "./gamepads.js";
import { Keyboard } from "./keyboard.js";
import { Pads } from "./pads.js";
import { Pointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { wordSheet } from "./sheets.js";
import { Speaker } from "./speaker.js";
import { Typing } from "./typing.js";

/** @import {ControlsMessage, Message, Send, State} from "./messages.js" */

const TOAST = 6000; // milliseconds
const MOST_SAID = 20;
const LEAST_KEYBOARD = 120; // CSS pixels
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export class Console {
  screen = new Screen();
  speaker = new Speaker();
  #muteButton;
  #onWish;
  #keyboard;
  #pads;
  #pointer;
  #typing;
  #typeButton;
  #toastTimer = 0;
  #gamepads;
  #send;
  /** @type {Map<string, HTMLButtonElement>} By the names that they were made with. */
  #tools = new Map();
  /** @type {ControlsMessage | undefined} */
  #controls;
  /** @type {import("./sheets.js").Device} The one that was used last. */
  #device = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
  #hasPanel = false;

  /**
   * @param {Send} send
   * @param {() => void} onWish It is called when the player has changed what `wants` gives.
   */
  constructor(send, onWish = () => {}) {
    this.#send = send;
    this.#onWish = onWish;
    this.#muteButton = this.tool("Mute", () => this.toggleMute());
    this.#muteButton.classList.add("last");
    this.showMuted(this.speaker.isMuted);
    REDUCED_MOTION.addEventListener("change", onWish);
    this.#keyboard = new Keyboard(send);
    this.#pads = new Pads(send);
    this.#pointer = new Pointer(this.screen, send);
    this.#typing = new Typing(send);
    this.#typeButton = this.tool("Type", () => this.#typing.open());
    this.#typeButton.classList.add("touch-only", "wanted");
    this.#typeButton.hidden = true;
    if (document.fullscreenEnabled) this.tool("Full screen", toggleFullScreen).classList.add("last");
    const leave = () => {
      this.#keyboard.letGo();
      this.#pads.letGo();
      this.#gamepads.letGo();
      send({ kind: "away" });
    };
    this.#gamepads = new Gamepads({
      send,
      pointer: this.#pointer,
      press: (name) => this.#tools.get(name)?.hidden || this.#tools.get(name)?.click(),
      onUse: () => {
        this.speaker.wake(); // A gamepad's press sends no event, though a browser may count it as leave to make a sound.
        this.#hold("gamepad");
      },
      onLoss: () => this.#device === "gamepad" && leave(),
    });
    this.#watchThePhone(leave);
    addEventListener("blur", leave);
    addEventListener("pagehide", leave);
    document.addEventListener("visibilitychange", () => document.hidden && leave());
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && this.#hold("touch"));
    // A phone's own keyboard types into the field.
    addEventListener("keydown", ({ target }) => target === byId("typing") || this.#hold("keyboard"));
    document.body.classList.toggle("touch", this.#device === "touch");
    this.screen.text.addEventListener("click", () => this.#keyboard.controls.text && this.#typing.open());
    // A dead key composes only in a field, which may have lost the focus to a click.
    addEventListener("keydown", ({ key, target }) => {
      const isAdrift = target === document.body || target === this.screen.text;
      if (isAdrift && this.#keyboard.controls.text && (key === "Dead" || key === "Process")) this.#typing.open();
    });
  }

  /** @param {() => void} leave */
  #watchThePhone(leave) {
    let width = innerWidth;
    // A keyboard that comes up can make an upright page wider than it is high, but does not change its width.
    matchMedia("(orientation: portrait)").addEventListener("change", () => {
      if (width !== innerWidth && document.body.classList.contains("touch")) leave();
      width = innerWidth;
    });
    const seen = visualViewport;
    const follow = () => {
      if (!seen) return;
      const isCovered = seen.scale < 1.01 && innerHeight - seen.height > LEAST_KEYBOARD;
      document.body.classList.toggle("typing", isCovered);
      byId("console").style.height = isCovered ? `${seen.height}px` : "";
      byId("console").style.marginTop = isCovered ? `${seen.offsetTop}px` : "";
    };
    seen?.addEventListener("resize", follow);
    seen?.addEventListener("scroll", follow);
  }

  /** @param {import("./sheets.js").Device} device */
  #hold(device) {
    if (device === this.#device && device !== "gamepad") return;
    const isNew = device !== this.#device;
    this.#device = document.body.dataset.device = device;
    if (device === "touch") document.body.classList.add("touch");
    this.#showHints();
    if (isNew) this.#showSheet();
  }

  get state() {
    return /** @type {State} */ (this.screen.text.dataset.state);
  }

  set state(state) {
    this.screen.text.dataset.state = document.body.dataset.state = state;
  }

  get wants() {
    return { sound: !this.speaker.isMuted, effects: !REDUCED_MOTION.matches };
  }

  toggleMute() {
    this.showMuted(!this.speaker.isMuted);
    this.#onWish();
  }

  /**
   * Follow a choice that the source already knows of.
   * @param {boolean} isMuted
   */
  showMuted(isMuted) {
    this.speaker.isMuted = isMuted;
    const label = isMuted ? "Unmute" : "Mute";
    if (this.#muteButton.textContent !== label) this.#muteButton.textContent = label;
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "frame") {
      this.#announce(message.said ?? []);
      return this.screen.show(message);
    }
    if (message.type !== "controls") return this.speaker.receive(message);
    const wantedText = this.#keyboard.controls.text;
    if (message.state !== this.#controls?.state) this.#gamepads.letGo();
    this.#controls = this.#keyboard.controls = this.#gamepads.controls = message;
    this.#pointer.isWanted = message.mouse;
    this.#pointer.isCareful = message.layout?.pace === "turns";
    this.#pointer.mark(undefined);
    this.screen.text.classList.toggle("clickable", message.mouse);
    this.#pads.show(message.pads, message.state === "ended");
    this.#typeButton.hidden = !message.text;
    if (wantedText && !message.text) this.#typing.close();
    else if (!wantedText && message.text && !document.body.classList.contains("touch")) this.#typing.open();
    this.state = message.state;
    this.#showHints();
    this.#showSheet();
    this.screen.lay(message.layout, message.mouse, adviceOnTaps(message));
  }

  #showHints() {
    const pairs = this.#device === "gamepad" ? this.#gamepads.hints : (this.#controls?.hints ?? []);
    const hints = pairs.map(([keys, use]) => {
      const hint = make("span", use);
      hint.prepend(make("kbd", keys));
      return hint;
    });
    byId("hints").replaceChildren(...hints);
  }

  /** The panel has the words of a stopped game, unless it is wanted for something else. */
  #showSheet() {
    if (this.#hasPanel) return;
    const { sheet, pads = [] } = this.#controls ?? {};
    if (!sheet && byId("panel").hidden) return;
    this.#fillPanel(
      sheet ? wordSheet(sheet, pads, this.#device, this.#send) : [],
      `sheet ${sheet?.beside ? "beside" : sheet?.drawn ? "drawn" : ""}`,
    );
    // Help that has to be scrolled must be within a keyboard's reach.
    if (sheet?.uses.length) byId("panel").tabIndex = 0;
  }

  /**
   * @param {(Node | string)[]} parts With none, it is hidden.
   * @param {string} className
   */
  #fillPanel(parts, className) {
    const panel = byId("panel");
    const hadFocus = panel.contains(document.activeElement);
    panel.replaceChildren(...parts);
    panel.removeAttribute("tabindex");
    Object.assign(panel, { className, hidden: parts.length === 0, scrollTop: 0 });
    if (hadFocus) this.takeKeys();
  }

  /** Give the keyboard to the game, and not to a button. */
  takeKeys() {
    if (this.#keyboard.controls.text && !document.body.classList.contains("touch")) this.#typing.open();
    else this.screen.text.focus({ preventScroll: true });
  }

  /** @param {string[]} lines */
  #announce(lines) {
    if (!lines.length) return;
    const log = byId("said");
    log.append(...lines.slice(-MOST_SAID).map((line) => make("p", line)));
    while (log.childElementCount > MOST_SAID) log.firstElementChild?.remove();
  }

  /**
   * Whether the game has no use for a key.
   * @param {string} key
   */
  leavesFree(key) {
    const { keys, text } = this.#keyboard.controls;
    return !keys.includes(key) && !(text && key.length === 1);
  }

  /**
   * Add a button to the top edge.
   * @param {string} label
   * @param {() => void} act
   */
  tool(label, act) {
    const tool = button(label, () => {
      const before = this.state;
      act();
      // The next key after "Go on" is meant for the game. A guest's game goes on only once the host has heard.
      if (label === "Pause" && before === "paused") this.takeKeys();
    });
    this.#tools.set(label, tool);
    return byId("tools").appendChild(tool);
  }

  /**
   * A few words beside the title.
   * @param {string} text
   */
  remark(text) {
    byId("remark").textContent = text;
  }

  /**
   * Show a box over the screen, in place of any other. Its chief choice, or else its first, has the focus.
   * @param {{title?: string, text?: string, progress?: number, choices?: Record<string, () => void>, extra?: Node}} panel
   */
  openPanel({ title, text, progress, choices = {}, extra }) {
    const [panel, row] = [byId("panel"), make("div", "", "choices")];
    row.append(...Object.entries(choices).map(([label, act]) => button(label, act)));
    const bar = progress === undefined ? [] : [Object.assign(make("progress"), { value: progress, ariaLabel: title })];
    const words = [title ? make("h2", title) : "", text ? make("p", text) : ""];
    this.#hasPanel = true;
    this.#fillPanel([...words, ...bar, extra ?? "", row], bar.length ? "low" : "");
    const first = /** @type {HTMLElement | null} */ (panel.querySelector(".chief") ?? row.firstChild);
    if (document.hasFocus()) first?.focus({ preventScroll: true });
  }

  /** @param {number} share */
  setProgress(share) {
    const bar = byId("panel").querySelector("progress");
    if (bar && Math.abs(share - bar.value) >= 0.02) bar.value = share;
  }

  closePanel() {
    this.#hasPanel = false;
    this.#showSheet();
  }

  /**
   * Say something for a few seconds.
   * @param {string} text
   */
  toast(text) {
    const toast = Object.assign(byId("toast"), { textContent: text, hidden: false });
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => (toast.hidden = true), TOAST);
  }
}

/** @param {ControlsMessage} controls */
function adviceOnTaps({ mouse, clicks: { click, rightclick } = {}, layout }) {
  const tap = layout?.pace === "turns" ? "Tap to aim, and again to" : "Tap to";
  return mouse
    ? [click && `${tap} ${click}.`, rightclick && `Long press to ${rightclick}.`].filter(Boolean).join(" ")
    : "";
}

function toggleFullScreen() {
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
    () => {},
  );
}
