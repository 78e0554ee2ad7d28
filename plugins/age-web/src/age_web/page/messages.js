/** What passes between the console and a source of frames. */

/** @typedef {"loading" | "waiting" | "playing" | "paused" | "ended"} State */

/**
 * A row, a column, some characters, and their colour as AGE writes it.
 * @typedef {[number, number, string, string | null]} Run
 */

/**
 * The cells that have changed. With a `size`, they are laid on a blank screen.
 * @typedef {{type: "frame", size?: [number, number], runs: Run[], said?: string[]}} FrameMessage
 */

/** @typedef {{key: string, label: string}} Button */

/**
 * One person's buttons. With no `player`, they are keys of the shared keyboard.
 * @typedef {{player?: number | null, name?: string, buttons: Button[]}} Pad
 */

/** @typedef {[number, number, number, number]} Area A column, a row, a width and a height, in a frame. */

/**
 * How a narrow screen may lay a frame out: its `panels`, the chief one first; how many `status` lines it has, and
 * which of them only name a keyboard's keys; and whether it is played in real time or by turns, or has a box open.
 * Panels that go `together` are not moved. `keyWords` are phrases in the status lines that only name a key.
 * @typedef {{panels: Area[], status: number, pace: "real time" | "turns" | "box"}
 *   & {together?: boolean, keyLines?: number[], keyWords?: string[]}} Layout
 */

/**
 * A line of help: the `keys` of an action, those as they are `typed`, or the `tool` that does it, and its `meaning`.
 * @typedef {{keys: string[], typed: string, tool?: string, meaning: string}} Use
 */

/**
 * The words of a stopped game. `keys` are pairs of a key and what it does now, and `pad` has the buttons of play.
 * One that goes `beside` the board leaves all of that in view. One that is `drawn` in the frame too is only for a
 * narrow screen.
 *
 * @typedef {{title: string, lines: string[], uses: Use[], keys: [string, string][], pad?: Pad}
 *   & {beside?: boolean, drawn?: boolean}} Sheet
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
 * @property {Record<string, string>} [clicks] What each button of the mouse does.
 * @property {Layout} [layout]
 * @property {Sheet} [sheet]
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
