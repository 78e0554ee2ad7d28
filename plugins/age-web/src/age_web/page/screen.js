/** The screen: text that can be read and copied, over a canvas that has the papers, lines and blocks. */

import { byId, make } from "./elements.js";
import { drawGlyph, isDrawn } from "./glyphs.js";
import { inkAndPaper } from "./palette.js";

const MOST_COLUMNS = 242;
const MOST_ROWS = 85;
const FLATTEST = 1.75; // a cell's height, over its width
const TALLEST = 2.1;
const ADVANCE = 0.6; // of most fonts of fixed width, in ems

/** @typedef {{characters: string[], colours: (string | null)[], element: HTMLElement}} Row */

export class Screen {
  text = byId("screen");
  #stage = byId("stage");
  #canvas = /** @type {HTMLCanvasElement} */ (byId("backdrop"));
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha: false }));
  /** @type {Row[]} */
  #rows = [];
  /** @type {Set<number>} */
  #dirty = new Set();
  #columns = 0;
  #cell = { width: 1, height: 1 }; // in the canvas's pixels
  #isDue = false;

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.#stage);
    addEventListener("resize", () => this.#fit()); // a zoom changes the size of a pixel
  }

  /** @param {import("./messages.js").FrameMessage} message */
  show({ size, runs }) {
    if (size) this.#clear(Math.min(size[0], MOST_COLUMNS), Math.min(size[1], MOST_ROWS));
    for (const [y, x, text, colour] of runs) {
      const row = this.#rows[y];
      if (!row || x < 0) continue;
      const characters = [...text].slice(0, Math.max(0, this.#columns - x));
      row.characters.splice(x, characters.length, ...characters);
      row.colours.fill(colour, x, x + characters.length);
      this.#dirty.add(y);
    }
    if (size) this.#fit();
    else if (!this.#isDue) {
      this.#isDue = true;
      requestAnimationFrame(() => this.paint());
    }
  }

  /** Show now what would otherwise wait for the display. */
  paint() {
    this.#isDue = false;
    for (const y of this.#dirty) this.#paintRow(y);
    this.#dirty.clear();
  }

  /**
   * @param {{clientX: number, clientY: number}} point
   * @returns {[number, number]} The column and row there.
   */
  cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return [
      Math.floor(((clientX - left) / width) * this.#columns),
      Math.floor(((clientY - top) / height) * this.#rows.length),
    ];
  }

  /**
   * @param {number} columns
   * @param {number} rows
   */
  #clear(columns, rows) {
    this.#columns = columns;
    this.#rows = Array.from({ length: rows }, () => ({
      characters: Array(columns).fill(" "),
      colours: Array(columns).fill(null),
      element: make("span", "", "row"),
    }));
    this.text.replaceChildren(...this.#rows.flatMap((row, y) => (y ? ["\n", row.element] : [row.element])));
  }

  /** A cell is a whole number of the display's pixels, so that nothing is blurred. */
  #fit() {
    const rows = this.#rows.length;
    if (!rows) return;
    const style = getComputedStyle(this.#stage);
    const margin = 2 * parseFloat(style.paddingLeft);
    const across = (devicePixelRatio * (this.#stage.clientWidth - margin)) / this.#columns;
    const down = (devicePixelRatio * (this.#stage.clientHeight - margin)) / rows;
    const width = Math.max(1, Math.floor(Math.min(across, down / FLATTEST)));
    const height = Math.max(2, Math.floor(Math.min(down, width * TALLEST)));
    this.#cell = { width, height };
    this.#canvas.width = width * this.#columns;
    this.#canvas.height = height * rows;
    const glass = byId("glass").style;
    glass.setProperty("--cell", `${width / devicePixelRatio}px`);
    glass.setProperty("--line", `${height / devicePixelRatio}px`);
    glass.fontSize = `${width / devicePixelRatio / ADVANCE}px`;
    glass.width = `${this.#canvas.width / devicePixelRatio}px`;
    glass.height = `${this.#canvas.height / devicePixelRatio}px`;
    this.#dirty = new Set(this.#rows.keys());
    this.paint();
  }

  /** @param {number} y */
  #paintRow(y) {
    const row = this.#rows[y];
    if (!row) return;
    const { characters, colours } = row;
    const [context, { width, height }] = [this.#context, this.#cell];
    const spans = [];
    for (let x = 0, end = 1; x < this.#columns; x = end++) {
      const kind = kindOf(characters[x]);
      // A character from another font may have another width, so each has a box of its own.
      while (kind !== "lone" && end < this.#columns && colours[end] === colours[x] && kindOf(characters[end]) === kind)
        end++;
      const { ink, paper } = inkAndPaper(colours[x] ?? null);
      const span = make("span", characters.slice(x, end).join(""), kind);
      span.style.cssText = `color:${ink};--cells:${end - x}`;
      spans.push(span);
      context.fillStyle = paper;
      context.fillRect(x * width, y * height, (end - x) * width, height);
      if (kind !== "drawn") continue;
      context.fillStyle = ink;
      for (let column = x; column < end; column++) {
        context.setTransform(1, 0, 0, 1, column * width, y * height);
        drawGlyph(context, characters[column] ?? " ", width, height);
      }
      context.resetTransform();
    }
    row.element.replaceChildren(...spans);
  }
}

function kindOf(character = " ") {
  return character <= "~" ? "" : isDrawn(character) ? "drawn" : "lone";
}
