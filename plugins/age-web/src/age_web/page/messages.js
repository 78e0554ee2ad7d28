/** What passes between the console and a source of frames. */

/** @typedef {"loading" | "waiting" | "playing" | "paused" | "ended"} State */

/**
 * A row, a column, some characters, and their colour as AGE writes it.
 * @typedef {[number, number, string, string | null]} Run
 */

/**
 * The cells that have changed. With a `size`, they are laid on a blank screen.
 * @typedef {{type: "frame", size?: [number, number], runs: Run[]}} FrameMessage
 */

/** @typedef {{key: string, label: string}} Button */

/**
 * One person's buttons. With no `player`, they are keys of the shared keyboard.
 * @typedef {{player?: number | null, name?: string, buttons: Button[]}} Pad
 */

/**
 * What can be done now. `keys` are all that have a meaning, and `hints` are pairs of some keys and what they do.
 * @typedef {object} ControlsMessage
 * @property {"controls"} type
 * @property {State} state
 * @property {string[]} keys
 * @property {Pad[]} pads
 * @property {[string, string][]} hints
 * @property {boolean} text
 * @property {boolean} mouse
 */

/**
 * Part of a WAV file, in base 64; word to drop one; sounds to play once; and the music that is in force.
 * @typedef {{type: "sound", id: number, data: string, last: boolean}
 *   | {type: "forget", id: number}
 *   | {type: "play", ids: number[]}
 *   | {type: "music", id: number | null, paused: boolean}} SoundMessage
 */

/** @typedef {FrameMessage | ControlsMessage | SoundMessage} Message */

/**
 * The fields of `age_core.KeyEvent`, and whose own keyboard it is from, if not the shared one.
 * @typedef {object} Key
 * @property {"press" | "release" | "typed" | "paste" | "away"} kind
 * @property {string} [key]
 * @property {string} [place]
 * @property {string} [text]
 * @property {[number, number]} [at]
 * @property {number | null} [player]
 */

/** @typedef {(key: Key) => void} Send */

export {};
