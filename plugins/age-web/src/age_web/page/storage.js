/** One game's part of the browser's storage. */

/** @import {Site} from "./python.js" */

export class GameStorage {
  #game;
  #site;
  #root;
  #prefix;

  /**
   * @param {string} game
   * @param {Site} site
   */
  constructor(game, site) {
    this.#game = game;
    this.#site = site;
    this.#root = new URL(site.root, location.href);
    // A host such as itch.io gives many authors one origin, and their games may have one name.
    this.#prefix = this.#prefixAt(site.id === null ? this.#root.pathname : `id=${encodeURIComponent(site.id)}`);
  }

  /**
   * Move here what the game stored under the site's folder before it had an id, or under its own subfolder. A text
   * whose name is taken becomes a spare, which Python merges or offers.
   * @returns {Promise<boolean>} Whether there was room for all of it.
   */
  async takeOver() {
    const subfolder = new URL(this.#site.subfolder, this.#root);
    let isWhole = true;
    for (const folder of [this.#root, subfolder]) {
      const former = this.#prefixAt(folder.pathname);
      if (former === this.#prefix || namesUnder(former).length === 0) continue;
      if (folder === subfolder && (await isAnotherSite(subfolder))) continue;
      for (const name of namesUnder(former)) isWhole = move(former + name, this.#prefix + this.#free(name)) && isWhole;
    }
    return isWhole;
  }

  names() {
    return namesUnder(this.#prefix);
  }

  /** @param {string} name */
  read(name) {
    try {
      return localStorage.getItem(this.#prefix + name) ?? "";
    } catch {
      return "";
    }
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    try {
      if (text) localStorage.setItem(this.#prefix + name, text);
      else localStorage.removeItem(this.#prefix + name);
      return true;
    } catch {
      return false;
    }
  }

  /**
   * @param {string} name
   * @param {string} newName
   */
  rename(name, newName) {
    return move(this.#prefix + name, this.#prefix + newName);
  }

  /** @param {string} place */
  #prefixAt(place) {
    return `age:${place}:${this.#game}:`;
  }

  /** @param {string} name */
  #free(name) {
    let free = name;
    for (let number = 1; this.read(free); number++) free = `${name.replace(/\.spare-\d+$/, "")}.spare-${number}`;
    return free;
  }
}

/** @param {string} prefix */
function namesUnder(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => key.slice(prefix.length)).sort();
  } catch {
    return [];
  }
}

/**
 * The old key goes first, so that a text can move in a storage that has no room for two of it.
 * @param {string} key
 * @param {string} newKey
 */
function move(key, newKey) {
  const text = localStorage.getItem(key);
  if (text === null) return true; // another tab has just moved it
  try {
    localStorage.removeItem(key);
    localStorage.setItem(newKey, text);
    return true;
  } catch {
    localStorage.setItem(key, text);
    return false;
  }
}

/**
 * Whether a folder has a page other than this one, whose data must be left to it.
 * @param {URL} folder
 */
async function isAnotherSite(folder) {
  if (folder.pathname === new URL(".", location.href).pathname) return false;
  return fetch(new URL("index.html", folder), { cache: "no-store" }).then(
    (response) => response.ok,
    () => true, // with no answer, it is left for the next visit
  );
}
