/** One game's part of the browser's storage. */

export class GameStorage {
  /** @type {Map<string, string>} What the browser has refused to keep. */
  #unkept = new Map();
  #prefix;
  #onRefusal;

  /**
   * @param {string} name
   * @param {() => void} onRefusal It is called once at most.
   */
  constructor(name, onRefusal) {
    // A host such as itch.io gives many authors one origin, and their games may have one name.
    this.#prefix = `age:${new URL(".", location.href).pathname}:${name}:`;
    this.#onRefusal = onRefusal;
  }

  /** @param {string} name */
  read(name) {
    try {
      return this.#unkept.get(name) ?? localStorage.getItem(this.#prefix + name) ?? "";
    } catch {
      this.#refused();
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
      this.#unkept.delete(name);
    } catch {
      this.#unkept.set(name, text);
      this.#refused();
    }
  }

  #refused() {
    this.#onRefusal();
    this.#onRefusal = () => {};
  }
}
