/** The screen: a canvas, under the same text in clear ink, which can be read aloud and copied. */

import { byId, make } from "./elements.js";
import { drawGlyph, isDrawn } from "./glyphs.js";
import { inkAndPaper } from "./palette.js";

const MOST_COLUMNS = 242;
const MOST_ROWS = 85;
const FLATTEST = 1.75; // a cell's height, over its width
const TALLEST = 2.1;
const ADVANCE = 0.6; // of most fonts of fixed width, in ems
const LINE = 1.15; // from the top of an accent to the foot of "_", in ems
const AS_TEXT = "\ufe0e";

/** @typedef {{characters: string[], colours: (string | null)[], text: Text}} Row */

export class Screen {
  text = byId("screen");
  #stage = byId("stage");
  #canvas = /** @type {HTMLCanvasElement} */ (byId("backdrop"));
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha: false }));
  /** @type {Row[]} */
  #rows = [];
  #columns = 0;
  #cell = { width: 1, height: 1 }; // in the canvas's pixels
  #baseline = 0;

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.#stage);
    addEventListener("resize", () => this.#fit()); // a zoom changes the size of a pixel
    this.#canvas.addEventListener("contextrestored", () => this.#fit()); // a phone may blank it to save memory
  }

  /** @param {import("./messages.js").FrameMessage} message */
  show({ size, runs }) {
    if (size) this.#clear(Math.min(size[0], MOST_COLUMNS), Math.min(size[1], MOST_ROWS));
    /** @type {Set<Row>} */
    const changed = new Set(size ? this.#rows : []);
    for (const [y, x, text, colour] of runs) {
      const row = this.#rows[y];
      if (!row || x < 0) continue;
      const characters = [...text].slice(0, Math.max(0, this.#columns - x));
      row.characters.splice(x, characters.length, ...characters);
      row.colours.fill(colour, x, x + characters.length);
      changed.add(row);
      if (!size) this.#paint(characters, x, y, colour);
    }
    for (const row of changed) row.text.data = row.characters.join("");
    if (size) this.#fit();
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
      text: new Text(),
    }));
    const lines = this.#rows.flatMap((row) => {
      const line = make("span", "", "row");
      line.append(row.text);
      return ["\n", line];
    });
    this.text.replaceChildren(...lines.slice(1));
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
    this.#context.font = `${Math.min(width / ADVANCE, height / LINE)}px ${style.fontFamily}`;
    this.#context.textAlign = "center";
    const { fontBoundingBoxAscent, fontBoundingBoxDescent } = this.#context.measureText("x");
    this.#baseline = Math.floor((height + fontBoundingBoxAscent - fontBoundingBoxDescent) / 2);
    for (const [y, { characters, colours }] of this.#rows.entries()) {
      for (let x = 0, end = 1; x < this.#columns; x = end++) {
        while (end < this.#columns && colours[end] === colours[x]) end++;
        this.#paint(characters.slice(x, end), x, y, colours[x] ?? null);
      }
    }
  }

  /**
   * Paint some cells of a row, and nothing beyond them.
   * @param {string[]} characters
   * @param {number} x
   * @param {number} y
   * @param {string | null} colour
   */
  #paint(characters, x, y, colour) {
    const [context, { width, height }, { ink, paper }] = [this.#context, this.#cell, inkAndPaper(colour)];
    context.save();
    context.translate(x * width, y * height);
    context.beginPath();
    context.rect(0, 0, characters.length * width, height);
    context.clip();
    context.fillStyle = paper;
    context.fillRect(0, 0, characters.length * width, height);
    context.fillStyle = ink;
    for (const character of characters) {
      if (isDrawn(character)) drawGlyph(context, character, width, height);
      // One from another font may be too wide, or be taken for an emoji.
      else if (character > "~") context.fillText(character + AS_TEXT, width / 2, this.#baseline, width);
      else if (character !== " ") context.fillText(character, width / 2, this.#baseline);
      context.translate(width, 0);
    }
    context.restore();
  }
}
