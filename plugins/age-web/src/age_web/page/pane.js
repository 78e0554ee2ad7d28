/** A canvas that shows one part of a frame. */

import { drawGlyph, isDrawn } from "./glyphs.js";
import { inkAndPaper } from "./palette.js";

/** @import {Area} from "./messages.js" */

/** @typedef {{characters: string[], colours: (string | null)[]}} Cells One row of a frame. */
/** @typedef {{width: number, height: number}} Size */

export const ADVANCE = 0.6; // of most fonts of fixed width, in ems
const LINE = 1.15; // from the top of an accent to the foot of "_", in ems
const LEGIBLE = 13; // CSS pixels to an em
const THIN = 0.8; // of a letter's proper width
const AS_TEXT = "\ufe0e";

export class Pane {
  /** @type {Area} */
  area = [0, 0, 0, 0];
  /** @type {Size} It is in the canvas's pixels. */
  cell = { width: 1, height: 1 };
  #context;
  #baseline = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  }

  /**
   * Take a new size, and paint it all.
   * @param {Cells[]} rows
   * @param {Area} area
   * @param {Size} cell
   */
  show(rows, area, cell) {
    const [[left, top, columns, count], { width, height }] = [area, cell];
    [this.area, this.cell, this.canvas.width, this.canvas.height] = [area, cell, width * columns, height * count];
    // Where a cell is narrow but tall, a letter keeps its height and is condensed. Its strokes must then be heavier.
    const size = Math.min(Math.max(width / ADVANCE, LEGIBLE * devicePixelRatio), height / LINE);
    const weight = width < size * ADVANCE * THIN ? "bold" : "";
    this.#context.font = `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
    this.#context.textAlign = "center";
    const { fontBoundingBoxAscent, fontBoundingBoxDescent } = this.#context.measureText("x");
    this.#baseline = Math.floor((height + fontBoundingBoxAscent - fontBoundingBoxDescent) / 2);
    for (const [y, row] of rows.slice(top, top + count).entries()) {
      for (const [x, characters, colour] of runsOf(row, left, left + columns))
        this.paint(characters, x, top + y, colour);
    }
  }

  /**
   * Paint some cells of a row of the frame, and nothing beyond them.
   * @param {string[]} characters
   * @param {number} x
   * @param {number} y
   * @param {string | null} colour
   */
  paint(characters, x, y, colour) {
    const [left, top, columns, rows] = this.area;
    if (y < top || y >= top + rows || x >= left + columns || x + characters.length <= left) return;
    const [context, { width, height }, { ink, paper }] = [this.#context, this.cell, inkAndPaper(colour)];
    context.save();
    context.translate((x - left) * width, (y - top) * height);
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
      else if (character !== " ") context.fillText(character, width / 2, this.#baseline, width);
      context.translate(width, 0);
    }
    context.restore();
  }
}

/**
 * The stretches of one colour between two columns of a row, each with the column at which it starts.
 * @param {Cells} row
 * @returns {Generator<[number, string[], string | null]>}
 */
export function* runsOf({ characters, colours }, start = 0, stop = characters.length) {
  for (let x = start, end = x + 1; x < stop; x = end++) {
    while (end < stop && colours[end] === colours[x]) end++;
    yield [x, characters.slice(x, end), colours[x] ?? null];
  }
}
