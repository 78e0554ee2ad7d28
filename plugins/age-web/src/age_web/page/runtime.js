/**
 * Fetch and start Pyodide, and fetch the game's packages. The page runs this by itself, ahead of its other scripts, so
 * that Python is on its way while the start panel is being built.
 */

/** @type {import("./python.js").Setup} */
export const setup = JSON.parse(document.getElementById("setup")?.textContent ?? "");

const RUNTIME_BYTES = 12_200_000; // near enough, of the files that it fetches
const LONGEST_PAINT = 500; // milliseconds
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
const WASM_TYPE = "application/wasm";
// Pyodide's library is an archive of sources, and zipimport compiles each twice: first only to learn its file's name.
// To keep the first result saves a sixth of Python's start. No line is indented, since an export drops indentation.
const COMPILE_ONCE = `
import zipimport
plain, kept = getattr(zipimport, "_compile_source", None), {}
def compile_once(*source): return kept.pop(source, None) or kept.setdefault(source, plain(*source))
zipimport._compile_source = compile_once
`;

const indexURL = new URL(setup.runtime, location.href).href;
/** @type {(share: number) => void} */
let progress = () => {};
let allowStart = () => {};
/** Python's start holds up the page for seconds, and so waits until there is something to look at. */
const mayStart = new Promise((resolve) => (allowStart = () => resolve(undefined)));
const loading = load();
loading.catch(() => {}); // The failure is told by whoever asks for the runtime.

/**
 * Pyodide, and the bytes of each of the archives.
 * @param {(share: number) => void} onProgress It is given the share of the downloads that has arrived.
 */
export function runtime(onProgress) {
  progress = onProgress;
  // A tab that is hidden paints nothing.
  requestAnimationFrame(() => setTimeout(allowStart));
  setTimeout(allowStart, LONGEST_PAINT);
  return loading;
}

async function load() {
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
    // The rest of the page fetches meanwhile, and may well expect a file to be missing.
    const isOurs = String(address).startsWith(indexURL) || setup.archives.some(({ url }) => url === address);
    if (!isOurs) return plainFetch(address, options);
    try {
      const response = await plainFetch(address, options);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      countBytes(response.clone(), (bytes) => {
        arrived += bytes;
        progress(Math.min(1, arrived / total));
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
      return (await Promise.all([plainInstantiate(typedAsWasm(response), imports), mayStart]))[0];
    } catch (error) {
      fail(new Error(`${response.url} is damaged, or this browser cannot run it: ${error}`));
      throw error;
    }
  };
  try {
    const [pyodide, ...archives] = await Promise.race([
      failure,
      Promise.all([loadPyodide(), ...setup.archives.map(async (each) => (await fetch(each.url)).arrayBuffer())]),
    ]);
    return { pyodide, archives };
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

/** Both scripts are imported here, since Pyodide would look for the second only as `.mjs`. */
async function loadPyodide() {
  const [loader, large] = ["pyodide", "pyodide.asm"].map((name) => import(`${indexURL}${name}${setup.moduleSuffix}`));
  // The loader starts its downloads without waiting for the larger script.
  /** @param {unknown} settings */
  const createPyodideModule = async (settings) => (await large).default(settings);
  const started = loader?.then((module) => module.loadPyodide({ indexURL, createPyodideModule, fsInit }));
  return (await Promise.all([started, large]))[0];
}

/**
 * Pyodide calls this before it starts Python.
 * @param {{mkdirTree: (path: string) => void, writeFile: (path: string, text: string) => void}} files
 * @param {{sitePackages: string}} paths
 */
function fsInit(files, { sitePackages }) {
  files.mkdirTree(sitePackages);
  files.writeFile(`${sitePackages}/sitecustomize.py`, COMPILE_ONCE);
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
