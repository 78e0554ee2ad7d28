/** The console round the screen. It knows nothing of games: a source gives it messages, and takes its keys. */

import { button, byId, make } from "./elements.js";
import { Keyboard } from "./keyboard.js";
import { Pads } from "./pads.js";
import { Pointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { Typing } from "./typing.js";

/** @import {Message, Send, State} from "./messages.js" */

const TOAST = 6000; // milliseconds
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

  /**
   * @param {Send} send
   * @param {() => void} onWish It is called when the player has changed what `wants` gives.
   */
  constructor(send, onWish = () => {}) {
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
      send({ kind: "away" });
    };
    addEventListener("blur", leave);
    addEventListener("pagehide", leave);
    document.addEventListener("visibilitychange", () => document.hidden && leave());
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && document.body.classList.add("touch"));
    document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    this.screen.text.addEventListener("click", () => this.#keyboard.controls.text && this.#typing.open());
    // A dead key composes only in a field, which may have lost the focus to a click.
    addEventListener("keydown", ({ key, target }) => {
      const isAdrift = target === document.body || target === this.screen.text;
      if (isAdrift && this.#keyboard.controls.text && (key === "Dead" || key === "Process")) this.#typing.open();
    });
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
    if (message.type === "frame") return this.screen.show(message);
    if (message.type !== "controls") return this.speaker.receive(message);
    const wantedText = this.#keyboard.controls.text;
    this.#keyboard.controls = message;
    this.#pointer.isWanted = message.mouse;
    this.screen.text.classList.toggle("clickable", message.mouse);
    this.#pads.show(message.pads, message.state === "ended");
    this.#typeButton.hidden = !message.text;
    if (wantedText && !message.text) this.#typing.close();
    else if (!wantedText && message.text && !document.body.classList.contains("touch")) this.#typing.open();
    const hints = message.hints.map(([keys, use]) => {
      const hint = make("span", use);
      hint.prepend(make("kbd", keys));
      return hint;
    });
    byId("hints").replaceChildren(...hints);
    this.state = message.state;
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
    return byId("tools").appendChild(button(label, act));
  }

  /**
   * A few words beside the title.
   * @param {string} text
   */
  remark(text) {
    byId("remark").textContent = text;
  }

  /**
   * Show a box over the screen, in place of any other. Its first choice has the focus.
   * @param {{title: string, text?: string, progress?: number, choices?: Record<string, () => void>, extra?: Node}} panel
   */
  openPanel({ title, text, progress, choices = {}, extra }) {
    const [panel, row] = [byId("panel"), make("div", "", "choices")];
    row.append(...Object.entries(choices).map(([label, act]) => button(label, act)));
    const bar = progress === undefined ? [] : [Object.assign(make("progress"), { value: progress, ariaLabel: title })];
    panel.replaceChildren(make("h2", title), ...(text ? [make("p", text)] : []), ...bar, extra ?? "", row);
    panel.classList.toggle("low", bar.length > 0);
    panel.hidden = false;
    if (document.hasFocus()) panel.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {number} share */
  setProgress(share) {
    const bar = byId("panel").querySelector("progress");
    if (bar && Math.abs(share - bar.value) >= 0.02) bar.value = share;
  }

  closePanel() {
    byId("panel").hidden = true;
    byId("panel").replaceChildren();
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

function toggleFullScreen() {
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
    () => {},
  );
}
