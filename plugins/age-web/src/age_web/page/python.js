/** Start Pyodide, with the game's packages in it. */

/**
 * What `age export` writes into the page.
 * @typedef {object} Setup
 * @property {string} name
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

const RUNTIME_BYTES = 12_200_000; // near enough, of the files that it fetches
const DOWNLOADS_SHARE = 0.8;
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
const WASM_TYPE = "application/wasm";

/**
 * @param {Setup} setup
 * @param {import("./storage.js").GameStorage} storage
 * @param {(share: number) => void} progress
 * @returns {Promise<Driver>}
 */
export async function startPython(setup, storage, progress) {
  await checkWebAssembly();
  const total = setup.archives.reduce((sum, each) => sum + each.bytes, RUNTIME_BYTES);
  const plainFetch = window.fetch;
  const plainInstantiate = WebAssembly.instantiateStreaming;
  let arrived = 0;
  /** @type {(error: unknown) => void} */
  let fail = () => {};
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => (fail = reject));
  // Pyodide tells nothing of its downloads, and waits for ever if one fails; so they are watched from outside.
  window.fetch = async (address, options) => {
    try {
      const response = await plainFetch(address, options);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      countBytes(response.clone(), (bytes) => {
        arrived += bytes;
        progress(DOWNLOADS_SHARE * Math.min(1, arrived / total));
      }).catch(fail);
      return response;
    } catch (error) {
      fail(new Error(`${address} could not be fetched: ${error instanceof Error ? error.message : error}`));
      throw error;
    }
  };
  // It waits for ever, too, if its WebAssembly does not start.
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const response = await source;
    try {
      return await plainInstantiate(typedAsWasm(response), imports);
    } catch (error) {
      fail(new Error(`${response.url} is damaged, or this browser cannot run it: ${error}`));
      throw error;
    }
  };
  try {
    const [pyodide, ...archives] = await Promise.race([
      failure,
      Promise.all([loadRuntime(setup), ...setup.archives.map(async (each) => (await fetch(each.url)).arrayBuffer())]),
    ]);
    progress(0.9);
    await new Promise((resolve) => setTimeout(resolve));
    for (const [place, { into }] of setup.archives.entries()) {
      pyodide.unpackArchive(archives[place], "zip", { extractDir: into });
    }
    pyodide.runPython("import importlib, os, sys; sys.dont_write_bytecode = True; os.makedirs('/game', exist_ok=True)");
    pyodide.runPython("sys.path.append('/packages'); importlib.invalidate_caches(); os.chdir('/game')");
    return pyodide.pyimport("age_web.browser.driver").Driver(JSON.stringify(setup), storage);
  } finally {
    window.fetch = plainFetch;
    WebAssembly.instantiateStreaming = plainInstantiate;
  }
}

/** Find out before the long download whether Python may run here at all. */
async function checkWebAssembly() {
  if (typeof WebAssembly === "undefined") throw new Error("WebAssembly is turned off in this browser.");
  await WebAssembly.compile(EMPTY_MODULE).catch(() => {
    throw new Error(
      "This site forbids WebAssembly: its Content-Security-Policy needs 'wasm-unsafe-eval' in script-src.",
    );
  });
}

/**
 * Both scripts are imported here, since Pyodide would look for the second only as `.mjs`.
 * @param {Setup} setup
 */
async function loadRuntime({ runtime, moduleSuffix }) {
  const indexURL = new URL(runtime, location.href).href;
  const { loadPyodide } = await import(`${indexURL}pyodide${moduleSuffix}`);
  const { default: createPyodideModule } = await import(`${indexURL}pyodide.asm${moduleSuffix}`);
  return loadPyodide({ indexURL, createPyodideModule });
}

/**
 * A browser compiles only a response of the right type, which not every server knows.
 * One that has it is left as it is, since only then can the browser cache the compiled code.
 * @param {Response} response
 */
function typedAsWasm(response) {
  if (response.headers.get("Content-Type") === WASM_TYPE) return response;
  return new Response(response.body, { headers: { "Content-Type": WASM_TYPE } });
}

/**
 * @param {Response} response
 * @param {(bytes: number) => void} count
 */
async function countBytes(response, count) {
  const reader = response.body?.getReader();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) count(chunk.value.length);
}
