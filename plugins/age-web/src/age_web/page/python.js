/** Put the game's packages into Pyodide, and make the driver. */

import { runtime, setup } from "./runtime.js";

/**
 * What `age export` writes into the page.
 * @typedef {object} Setup
 * @property {string} name
 * @property {string} title What a player reads. Saves are kept under `name`.
 * @property {string} summary
 * @property {string | null} index The address of the list of all games, if the site has several.
 * @property {Choice[]} choices
 * @property {[string, Record<string, string>][]} presets
 * @property {Site} site
 * @property {string} runtime The address of Pyodide's folder.
 * @property {string} moduleSuffix That of Pyodide's scripts, which differs in a bundled copy.
 * @property {{url: string, bytes: number, into: string}[]} archives
 * @property {import("./messages.js").FrameMessage} frame
 * @property {import("./messages.js").Layout} layout
 */

/**
 * An option that the author has left to the player.
 * @typedef {object} Choice
 * @property {string} name
 * @property {"bool" | "int" | "float" | "str" | "one of" | "file"} kind
 * @property {string} default
 * @property {string} help
 * @property {string[]} values
 * @property {number | null} low
 * @property {number | null} high
 */

/** @typedef {{name: string, details: string}} Save */
/** @typedef {{title: string, rows: {result: string, detail: string, recording: string}[]}} Table */

/**
 * Where a page is, as `age export` writes it.
 * @typedef {object} Site
 * @property {string | null} id What `--id` gave.
 * @property {string} root The site's folder, from the page.
 * @property {string} subfolder The folder that this game has in a site of several, from the root.
 */

/**
 * `age_web.browser.driver.Driver`.
 * @typedef {object} Driver
 * @property {() => boolean} has_a_save
 * @property {(seed: string, options: string) => string} start
 * @property {(options: string) => string} check
 * @property {() => string} scores
 * @property {{callPromising: (report: Report) => Promise<string>} & ((report: Report) => string)} resume
 * @property {(text: string, now: number) => string} watch
 * @property {(key: string, now: number) => string} feed
 * @property {(now: number) => string} advance
 * @property {(name: "pause" | "help", now: number) => string} command
 * @property {(sound: boolean, effects: boolean) => void} want
 * @property {(now: number) => string} make_sounds
 * @property {() => string} recording
 * @property {() => string} finished_recording
 * @property {() => string} saves
 * @property {(name: string) => void} choose_save
 * @property {() => string} flush
 */

/**
 * What the driver answers, as JSON, when it is asked to play. A `StoreNews` comes in the same object.
 * @typedef {object} News
 * @property {import("./messages.js").Message[]} [messages]
 * @property {string} [error]
 * @property {"game" | "replay" | ""} showing
 * @property {number | null} wake
 * @property {boolean} muted
 * @property {boolean} makes_sounds Whether to call `make_sounds` once the browser has had its turn.
 */

/**
 * @typedef {object} StoreNews
 * @property {"none" | "saved" | "beside" | "overtaken" | "refused"} standing What has become of this tab's game.
 * @property {string[]} unsaved What the browser has refused to keep, in a player's words.
 * @property {string[]} [warnings]
 */

/** @typedef {(share: number) => Promise<boolean>} Report */

const DOWNLOADS_SHARE = 0.8;

/**
 * @param {import("./storage.js").GameStorage} storage
 * @param {(share: number) => void} progress
 * @returns {Promise<Driver>}
 */
export async function startPython(storage, progress) {
  const { pyodide, archives } = await runtime((share) => progress(DOWNLOADS_SHARE * share));
  progress(0.9);
  await new Promise((resolve) => setTimeout(resolve));
  for (const [place, { into }] of setup.archives.entries()) {
    pyodide.unpackArchive(archives[place], "zip", { extractDir: into });
  }
  pyodide.runPython("import importlib, os, sys; sys.dont_write_bytecode = True; os.makedirs('/game', exist_ok=True)");
  pyodide.runPython("sys.path.append('/packages'); importlib.invalidate_caches(); os.chdir('/game')");
  return pyodide.pyimport("age_web.browser.driver").Driver(JSON.stringify(setup), storage);
}
