/**
 * Sounds and music, through Web Audio.
 *
 * Messages, presses and the tab's coming and going only change what is wanted; `#tend` then makes it so. No level ever
 * jumps, which would click, and a limiter keeps the sum from clipping.
 */

import { SoundFiles } from "./wavs.js";

/** @import {SoundMessage} from "./messages.js" */
/** @import {Samples} from "./wavs.js" */
/** @typedef {{samples: Samples, source: AudioBufferSourceNode, level: GainNode, began?: number}} Voice */

const MOST_VOICES = 8;
// Each fade is a curve with this time constant, in seconds. A straight one would jump if it were taken up late.
const FADE = 0.003;
const LEAD = 0.02; // The audio thread is ahead of this one, and two sources can change places only in its future.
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
  /** @type {{id: number | null, played: number, voice?: Voice}} */
  #music = { id: null, played: 0 };
  #isMuted = new URLSearchParams(location.search).has("mute") || recallMute();
  #sleepTimer = 0;

  constructor() {
    // Safari is silent unless the context is made and resumed in the press itself, and again after an interruption.
    for (const press of PRESSES) addEventListener(press, () => this.wake(), { capture: true });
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
    if (message.type === "sound") this.#files.add(message);
    else if (message.type === "forget") this.#files.forget(message.id);
    else if (message.type === "music") this.#wanted = message;
    else for (const id of message.ids.slice(-MOST_VOICES)) this.#waiting.set(id, performance.now());
    this.#tend();
  }

  /** The source has gone, and its numbers mean nothing to the next. A sound that has begun is played out. */
  reset() {
    this.#files.clear();
    this.#waiting.clear();
    this.receive({ type: "music", id: null, paused: false });
  }

  wake() {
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
    const { context, input } = this.#output;
    const at = context.currentTime + LEAD;
    const { id, paused } = this.#wanted;
    const tune = isSilent || paused ? undefined : this.#files.soFar(id);
    if (isSilent) for (const voice of this.#voices) this.#stop(voice, at);
    if (tune !== this.#music.voice?.samples || id !== this.#music.id) this.#holdMusic(id, at);
    if (context.state === "running") {
      if (tune && !this.#music.voice) this.#startMusic(tune, input, at);
      for (const waiting of this.#waiting.keys()) this.#startSound(waiting, input, at);
    } else if (tune || this.#waiting.size) context.resume().catch(() => {});
    // A context that runs keeps the processor busy, even in silence.
    clearTimeout(this.#sleepTimer);
    if (!tune && !this.#voices.size && context.state === "running")
      this.#sleepTimer = setTimeout(() => context.suspend().catch(() => {}), QUIET_UNTIL_SLEEP);
  }

  /**
   * Stop the music and keep its place, unless other music is next. If more of it has come, it goes straight on.
   * @param {number | null} next
   * @param {number} at
   */
  #holdMusic(next, at) {
    const { id, played, voice } = this.#music;
    if (voice) this.#stop(voice, at);
    const most = !voice || voice.samples.isWhole ? Infinity : voice.samples.buffer.duration;
    this.#music = { id: next, played: id === next ? Math.min(played + at - (voice?.began ?? at), most) : 0 };
  }

  /**
   * @param {Samples} samples
   * @param {AudioNode} input
   * @param {number} at
   */
  #startMusic(samples, input, at) {
    const [{ duration }, { played }] = [samples.buffer, this.#music];
    if (!samples.isWhole && played > duration - 2 * LEAD) return; // It has caught up with its file.
    this.#music.voice = { ...connected(samples, input), began: at };
    const { source, level } = this.#music.voice;
    [source.loop, level.gain.value] = [samples.isWhole, 0];
    level.gain.setTargetAtTime(1, at, FADE);
    if (!samples.isWhole) level.gain.setTargetAtTime(0, at + duration - played - LEAD, FADE);
    source.start(at, played % duration);
  }

  /**
   * @param {number} id
   * @param {AudioNode} input
   * @param {number} at
   */
  #startSound(id, input, at) {
    const samples = this.#files.once(id);
    if (!samples) return;
    this.#waiting.delete(id);
    const voice = connected(samples, input);
    voice.source.start();
    this.#voices.add(voice);
    voice.source.onended = () => this.#voices.delete(voice) && this.#tend();
    for (const oldest of [...this.#voices].slice(0, -MOST_VOICES)) this.#stop(oldest, at);
  }

  /**
   * @param {Voice} voice
   * @param {number} at
   */
  #stop(voice, at) {
    this.#voices.delete(voice);
    voice.level.gain.setTargetAtTime(0, at, FADE);
    voice.source.stop(at + 100 * FADE);
  }
}

/**
 * @param {Samples} samples
 * @param {AudioNode} input
 * @returns {Voice}
 */
function connected(samples, input) {
  const source = new AudioBufferSourceNode(input.context, { buffer: samples.buffer });
  const level = new GainNode(input.context);
  source.connect(level).connect(input);
  return { samples, source, level };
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
