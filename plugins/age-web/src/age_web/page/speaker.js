/**
 * Sounds and music, through Web Audio.
 *
 * Messages, presses and the tab's coming and going only change what is wanted; `#tend` then makes it so. No level ever
 * jumps, which would click, and a limiter keeps the sum from clipping.
 */

import { SoundFiles } from "./wavs.js";

/** @import {SoundMessage} from "./messages.js" */
/** @typedef {{source: AudioBufferSourceNode, level: GainNode}} Voice */

const MOST_VOICES = 8;
const FADE = 0.01; // seconds, as is the next
const EDGE = 0.001; // A WAV file may start or end far from zero.
const STALE = 500; // milliseconds, as is the next
const QUIET_UNTIL_SLEEP = 3000;
const LIMITER = { threshold: -3, knee: 0, ratio: 20, attack: 0.001, release: 0.25 };
const AFTER_LIMITER = 0.82; // It takes back what a compressor adds, so that a quiet sound is as it was made.
const PRESSES = ["keydown", "mousedown", "pointerup", "touchend"];
const MUTED = "age:muted";

export class Speaker {
  #files = new SoundFiles(() => this.#tend());
  /** @type {{context: AudioContext, input: AudioNode} | undefined} A browser allows it only after a press. */
  #output;
  /** @type {Map<number, number>} When each sound that has not yet begun was asked for. */
  #waiting = new Map();
  /** @type {Set<Voice>} */
  #voices = new Set();
  /** @type {{id: number | null, paused: boolean}} */
  #wanted = { id: null, paused: false };
  /** @type {{id: number | null, played: number, voice?: Voice, since?: number}} */
  #music = { id: null, played: 0 };
  #isMuted = new URLSearchParams(location.search).has("mute") || recallMute();
  #sleepTimer = 0;

  constructor() {
    // Safari is silent unless the context is made and resumed in the press itself, and again after an interruption.
    for (const press of PRESSES) addEventListener(press, () => this.#wake(), { capture: true });
    document.addEventListener("visibilitychange", () => this.#tend());
  }

  get isMuted() {
    return this.#isMuted;
  }

  set isMuted(isMuted) {
    if (isMuted === this.#isMuted) return;
    this.#isMuted = isMuted;
    keepMute(isMuted);
    this.#tend();
  }

  /** @param {SoundMessage} message */
  receive(message) {
    if (message.type === "sound") return this.#files.add(message);
    if (message.type === "forget") return this.#files.forget(message.id);
    if (message.type === "music") this.#wanted = message;
    else for (const id of message.ids.slice(-MOST_VOICES)) this.#waiting.set(id, performance.now());
    this.#tend();
  }

  /** The source has gone, and its numbers mean nothing to the next. A sound that has begun is played out. */
  reset() {
    this.#files.clear();
    this.receive({ type: "music", id: null, paused: false });
  }

  #wake() {
    if (typeof AudioContext === "undefined") return;
    if (!this.#output) {
      const context = new AudioContext();
      const input = new DynamicsCompressorNode(context, LIMITER);
      input.connect(new GainNode(context, { gain: AFTER_LIMITER })).connect(context.destination);
      context.addEventListener("statechange", () => this.#tend());
      this.#output = { context, input };
    }
    if (this.#output.context.state !== "running") this.#output.context.resume().catch(() => {});
    this.#tend();
  }

  #tend() {
    const isSilent = this.#isMuted || document.hidden || !this.#output;
    for (const [id, at] of this.#waiting) if (isSilent || performance.now() - at > STALE) this.#waiting.delete(id);
    if (!this.#output) return;
    const { context } = this.#output;
    const { id, paused } = this.#wanted;
    const tune = isSilent || paused ? undefined : this.#files.buffer(id);
    if (isSilent) for (const voice of this.#voices) this.#stop(voice);
    if (!tune || id !== this.#music.id) this.#holdMusic(context.currentTime, id);
    if (context.state === "running") {
      if (tune && !this.#music.voice) this.#startMusic(tune, context.currentTime);
      for (const waiting of this.#waiting.keys()) this.#startSound(waiting);
    } else if (tune || this.#waiting.size) context.resume().catch(() => {});
    // A context that runs keeps the processor busy, even in silence.
    clearTimeout(this.#sleepTimer);
    if (!tune && !this.#voices.size && context.state === "running")
      this.#sleepTimer = setTimeout(() => context.suspend().catch(() => {}), QUIET_UNTIL_SLEEP);
  }

  /**
   * Stop the music where it is, or at its start if other music is next.
   * @param {number} now
   * @param {number | null} next
   */
  #holdMusic(now, next) {
    const { id, played, voice, since = now } = this.#music;
    if (voice) this.#stop(voice);
    this.#music = { id: next, played: id === next ? played + now - since : 0 };
  }

  /**
   * @param {AudioBuffer} buffer
   * @param {number} now
   */
  #startMusic(buffer, now) {
    const voice = this.#start(buffer, this.#music.played % buffer.duration);
    this.#music = { ...this.#music, voice, since: now };
  }

  /** @param {number} id */
  #startSound(id) {
    const buffer = this.#files.buffer(id);
    const voice = buffer && this.#start(buffer);
    if (!voice) return;
    this.#waiting.delete(id);
    this.#voices.add(voice);
    voice.source.onended = () => this.#voices.delete(voice) && this.#tend();
    for (const oldest of [...this.#voices].slice(0, -MOST_VOICES)) this.#stop(oldest);
  }

  /**
   * @param {AudioBuffer} buffer
   * @param {number} [loopsFrom] Music has this: how many seconds into it to begin.
   * @returns {Voice | undefined}
   */
  #start(buffer, loopsFrom) {
    if (!this.#output) return;
    const { context, input } = this.#output;
    const loop = loopsFrom !== undefined;
    const [source, level] = [new AudioBufferSourceNode(context, { buffer, loop }), new GainNode(context, { gain: 0 })];
    source.connect(level).connect(input);
    const at = soon(context);
    const edge = Math.min(loop ? FADE : EDGE, buffer.duration / 2);
    level.gain.setValueAtTime(0, at).linearRampToValueAtTime(1, at + edge);
    if (!loop)
      level.gain.setValueAtTime(1, at + buffer.duration - edge).linearRampToValueAtTime(0, at + buffer.duration);
    source.start(at, loopsFrom);
    return { source, level };
  }

  /** @param {Voice} voice */
  #stop(voice) {
    const at = soon(voice.source.context);
    this.#voices.delete(voice);
    voice.level.gain.cancelScheduledValues(at + FADE + EDGE).setTargetAtTime(0, at + FADE, FADE / 4);
    voice.source.stop(at + 3 * FADE);
  }
}

/**
 * The audio thread is a little ahead of this one, and a fade that began in its past would begin with a jump.
 * @param {BaseAudioContext} context
 */
function soon(context) {
  return context.currentTime + FADE;
}

function recallMute() {
  try {
    return localStorage.getItem(MUTED) !== null;
  } catch {
    return false;
  }
}

/** @param {boolean} isMuted */
function keepMute(isMuted) {
  try {
    if (isMuted) localStorage.setItem(MUTED, "true");
    else localStorage.removeItem(MUTED);
  } catch {
    // The choice then lasts only until the page is left.
  }
}
