/** Start Pyodide, with the game's packages in it. */

/**
 * What `age export` writes into the page.
 * @typedef {object} Setup
 * @property {string} name
 * @property {string} runtime The address of Pyodide's folder.
 * @property {{url: string, bytes: number, into: string}[]} archives
 * @property {import("./messages.js").FrameMessage} frame
 */

/**
 * `age_web.browser.driver.Driver`.
 * @typedef {object} Driver
 * @property {() => boolean} has_a_save
 * @property {(seed: string) => string} start
 * @property {{callPromising: (report: Report) => Promise<string>} & ((report: Report) => string)} resume
 * @property {(text: string, now: number) => string} watch
 * @property {(key: string, now: number) => string} feed
 * @property {(now: number) => string} advance
 * @property {(name: "pause" | "help", now: number) => string} command
 * @property {() => string} recording
 */

/** @typedef {(share: number) => Promise<boolean>} Report */

const RUNTIME_BYTES = 12_200_000; // near enough, of the files that it fetches
const DOWNLOADS_SHARE = 0.8;

/**
 * @param {Setup} setup
 * @param {import("./storage.js").GameStorage} storage
 * @param {(share: number) => void} progress
 * @returns {Promise<Driver>}
 */
export async function startPython(setup, storage, progress) {
  const total = setup.archives.reduce((sum, each) => sum + each.bytes, RUNTIME_BYTES);
  const plainFetch = window.fetch;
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
  try {
    const indexURL = new URL(setup.runtime, location.href).href;
    const [pyodide, ...archives] = await Promise.race([
      failure,
      Promise.all([
        import(`${indexURL}pyodide.mjs`).then((module) => module.loadPyodide({ indexURL })),
        ...setup.archives.map(async (each) => (await fetch(each.url)).arrayBuffer()),
      ]),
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
  }
}

/**
 * @param {Response} response
 * @param {(bytes: number) => void} count
 */
async function countBytes(response, count) {
  const reader = response.body?.getReader();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) count(chunk.value.length);
}
