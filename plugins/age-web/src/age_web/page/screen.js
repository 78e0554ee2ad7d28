/**
 * The screen: a canvas, under the same text in clear ink, which can be read aloud and copied.
 *
 * Where the whole frame would be too small to read, the glass shows only the chief part of it. The text is still whole,
 * and is cut off at the glass's edge. Other parts get canvases of their own, and the status lines become the page's text.
 */

import { byId, make } from "./elements.js";
import { arrange, cellFor, centred, inked, union, within } from "./layout.js";
import { inkAndPaper } from "./palette.js";
import { ADVANCE, Pane, runsOf } from "./pane.js";

/** @import {Area, FrameMessage, Layout} from "./messages.js" */
/** @import {Place} from "./layout.js" */
/** @import {Cells, Size} from "./pane.js" */

const MOST_COLUMNS = 242;
const MOST_ROWS = 85;
const NARROW = 9; // CSS pixels to a cell, as are these
const TINY = 6;
const ROW_WHILE_TYPING = 16;
const MOST_GROWTHS = 2;
const PHRASE = /\S+(?: \S+)*/g; // Wider gaps divide a status line.
const LONGEST_UNBROKEN = 24;
const CAPTION = /[\p{L}\d](?=.*\p{L}{3}).*[\p{L}\d%.)]/u;

export class Screen {
  text = byId("screen");
  #view = byId("view");
  #room = byId("room");
  #lines = byId("lines");
  #chief = new Pane(/** @type {HTMLCanvasElement} */ (byId("backdrop")));
  /** @type {Pane[]} */
  #others = [];
  /** @type {(Cells & {text: Text})[]} */
  #rows = [];
  #columns = 0;
  /** @type {Layout | undefined} */
  #layout;
  #isTapped = false;
  #isNarrow = false;
  #advice = "";
  /** @type {Area | undefined} All that has been drawn on since the layout was given. */
  #used;
  #growths = 0;
  #busyRow = 0;

  constructor() {
    // A fit may change the room, which an observer must not do while it is being told.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
    observer.observe(this.#room);
    // A zoom changes the size of a pixel.
    addEventListener("resize", () => {
      this.#lines.style.minHeight = "";
      this.#fit();
    });
    this.#chief.canvas.addEventListener("contextrestored", () => this.#fit()); // a phone may blank it to save memory
  }

  /** @param {FrameMessage} message */
  show({ size, runs }) {
    if (size) this.#clear(Math.min(size[0], MOST_COLUMNS), Math.min(size[1], MOST_ROWS));
    const changed = new Set(size ? this.#rows : []);
    const [, top, , height] = this.#playArea;
    let hasNewLines = false;
    for (const [y, x, text, colour] of runs) {
      const row = this.#rows[y];
      if (!row || x < 0) continue;
      const characters = [...text].slice(0, Math.max(0, this.#columns - x));
      row.characters.splice(x, characters.length, ...characters);
      row.colours.fill(colour, x, x + characters.length);
      changed.add(row);
      if (y < top || y >= top + height) hasNewLines = true;
      else this.#busyRow = y;
      if (!size) for (const pane of [this.#chief, ...this.#others]) pane.paint(characters, x, y, colour);
    }
    for (const row of changed) row.text.data = row.characters.join("");
    if (size || (this.#isNarrow && (this.#hasGrown() || isTyping()))) this.#fit();
    else if (this.#isNarrow && hasNewLines) this.#writeLines();
  }

  /**
   * @param {Layout | undefined} layout With none, the frame is always shown whole.
   * @param {boolean} isTapped Whether the game takes clicks.
   * @param {string} advice It is shown under the status lines.
   */
  lay(layout, isTapped, advice) {
    if (JSON.stringify([layout, isTapped, advice]) === JSON.stringify([this.#layout, this.#isTapped, this.#advice]))
      return;
    if (JSON.stringify(layout) !== JSON.stringify(this.#layout)) this.forgetMargins();
    if (layout?.pace !== this.#layout?.pace) this.#lines.style.minHeight = "";
    [this.#layout, this.#isTapped, this.#advice] = [layout, isTapped, advice];
    this.#fit();
  }

  forgetMargins() {
    [this.#used, this.#growths] = [undefined, 0];
  }

  /** The part of the frame that the glass shows. */
  get shown() {
    return this.#chief.area;
  }

  /**
   * @param {{clientX: number, clientY: number}} point
   * @returns {[number, number] | undefined} The column and row there.
   */
  cellAt({ clientX, clientY }) {
    for (const { canvas, area } of [this.#chief, ...this.#others]) {
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const [x, y] = [(clientX - left) / width, (clientY - top) / height];
      if (x >= 0 && x < 1 && y >= 0 && y < 1)
        return [area[0] + Math.floor(x * area[2]), area[1] + Math.floor(y * area[3])];
    }
    return undefined;
  }

  /**
   * Where a cell is in the room, in CSS pixels.
   * @param {[number, number]} cell
   */
  boxOf([x, y]) {
    /** @param {Pane} pane */
    const has = ({ area }) => x >= area[0] && x < area[0] + area[2] && y >= area[1] && y < area[1] + area[3];
    const { canvas, area } = [this.#chief, ...this.#others].find(has) ?? this.#chief;
    const [box, room] = [canvas.getBoundingClientRect(), this.#room.getBoundingClientRect()];
    const [width, height] = [box.width / area[2], box.height / area[3]];
    const [left, top] = [box.left - room.left + (x - area[0]) * width, box.top - room.top + (y - area[1]) * height];
    return { left, top, width, height };
  }

  /** A picture of what is now drawn in the frame. */
  picture() {
    const [pane, area] = [new Pane(make("canvas")), inked(this.#rows, this.#playArea)];
    if (area) pane.show(this.#rows, area, { width: 12, height: 24 });
    return area && pane.canvas;
  }

  /** @returns {Area} */
  get #playArea() {
    const [columns, rows] = [this.#columns - 2, this.#rows.length - 2 - (this.#layout?.status ?? 0)];
    return [1, 1, Math.max(1, columns), Math.max(1, rows)];
  }

  /**
   * @param {number} columns
   * @param {number} rows
   */
  #clear(columns, rows) {
    this.#columns = columns;
    this.forgetMargins();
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

  /** Take in what has been drawn in the margins. Where things move about, the margins are soon given up altogether. */
  #hasGrown() {
    const [whole, before] = [this.#playArea, this.#used];
    if (this.#layout?.panels.length || String(before) === String(whole)) return false;
    const drawn = inked(this.#rows, whole);
    if (!drawn || (before && String(union(before, drawn)) === String(before))) return false;
    const isRestless = before && this.#layout?.pace === "real time" && ++this.#growths >= MOST_GROWTHS;
    this.#used = isRestless ? whole : before ? union(before, drawn) : drawn;
    return true;
  }

  #fit() {
    if (!this.#rows.length) return;
    /** @type {Area} */
    const frame = [0, 0, this.#columns, this.#rows.length];
    this.#isNarrow = Boolean(this.#layout) && cellFor(frame, sizeOf(this.#view)).width < NARROW * devicePixelRatio;
    this.#lines.hidden = !this.#isNarrow;
    if (this.#isNarrow) this.#writeLines();
    const room = sizeOf(this.#room);
    const whole = { area: frame, cell: cellFor(frame, room), x: 0, y: 0 };
    const [chief, ...others] = this.#isNarrow ? this.#arranged(room) : centred([whole], room);
    if (!chief) return;
    this.#chief.show(this.#rows, chief.area, chief.cell);
    const [glass, width, height] = [byId("glass"), px(chief.cell.width), px(chief.cell.height)];
    put(glass, chief);
    glass.style.setProperty("--cell", width);
    glass.style.setProperty("--line", height);
    glass.style.fontSize = px(chief.cell.width / ADVANCE);
    this.text.style.width = px(chief.cell.width * this.#columns);
    this.text.style.translate = `${px(-chief.area[0] * chief.cell.width)} ${px(-chief.area[1] * chief.cell.height)}`;
    for (const { canvas } of this.#others.splice(others.length)) canvas.remove();
    for (const [number, place] of others.entries()) {
      const canvas = () => this.#room.appendChild(Object.assign(make("canvas", "", "part"), { ariaHidden: "true" }));
      this.#others[number] ??= new Pane(canvas());
      this.#others[number].show(this.#rows, place.area, place.cell);
      put(this.#others[number].canvas, place);
    }
    this.#view.classList.toggle("tiny", chief.cell.width < TINY * devicePixelRatio);
  }

  /** @param {Size} room */
  #arranged(room) {
    this.#hasGrown();
    const whole = this.#playArea;
    const given = (this.#layout?.panels ?? []).map((area) => within(area, whole));
    const panels = !given.length ? [this.#used ?? whole] : this.#layout?.together ? [given.reduce(union)] : given;
    const [first = whole] = panels;
    if (isTyping()) {
      // A phone's keyboard may leave room for only a few rows, and those must be the ones that are changing.
      const rows = Math.max(1, Math.floor(room.height / devicePixelRatio / ROW_WHILE_TYPING));
      const top = Math.max(first[1], Math.min(this.#busyRow - (rows >> 1), first[1] + first[3] - rows));
      if (rows < first[3]) return arrange([[first[0], top, first[2], rows]], room, devicePixelRatio, false);
    }
    const places = arrange(panels, room, devicePixelRatio, this.#isTapped && document.body.classList.contains("touch"));
    const [only] = places;
    if (given.length || !only) return places;
    // The margins are kept as far as there is room for them, since a click or a move may go there next.
    const [columns, rows] = [Math.floor(room.width / only.cell.width), Math.floor(room.height / only.cell.height)];
    const [x, y] = [first[0] - ((columns - first[2]) >> 1), first[1] - ((rows - first[3]) >> 1)];
    return centred([{ ...only, area: within([x, y, columns, rows], whole), x: 0, y: 0 }], room);
  }

  /** The status lines, after any words that are written on the frame's top edge. */
  #writeLines() {
    const caption = CAPTION.exec(this.#rows[0]?.text.data ?? "")?.[0] ?? "";
    const isTouch = document.body.classList.contains("touch");
    /** @param {string} phrase */
    const fitted = (phrase) =>
      isTouch && this.#layout?.keyWords?.includes(phrase) ? " ".repeat(phrase.length) : unbroken(phrase);
    // A caption lists its keys after a wide gap.
    const lines = [
      make("p", (isTouch ? (caption.split("   ")[0] ?? "") : caption).replace(PHRASE, fitted).trim(), "caption"),
    ];
    for (const [number, row] of this.#rows.slice(this.#rows.length - (this.#layout?.status ?? 0)).entries()) {
      if (isTouch && this.#layout?.keyLines?.includes(number)) continue;
      const line = make("p");
      const words = [...row.text.data.replace(PHRASE, fitted).trimEnd()];
      for (const [, characters, colour] of runsOf({ characters: words, colours: row.colours })) {
        const [span, { ink, paper }] = [make("span", characters.join("").replace(/ {3,}/g, "  ")), inkAndPaper(colour)];
        Object.assign(span.style, { color: ink, background: colour?.includes("on ") ? paper : "" });
        line.append(span);
      }
      lines.push(line);
    }
    this.#lines.replaceChildren(...lines, make("p", this.#advice, "advice touch-only"));
    // They keep the most room that they have needed, so that the board does not jump about.
    this.#lines.style.minHeight = isTyping() ? "" : `${this.#lines.offsetHeight}px`;
  }
}

/**
 * A line should not wrap between a figure and its name.
 * @param {string} phrase
 */
function unbroken(phrase) {
  return phrase.length > LONGEST_UNBROKEN ? phrase : phrase.replaceAll(" ", "\u00a0");
}

function isTyping() {
  return document.body.classList.contains("typing");
}

/**
 * @param {HTMLElement} element
 * @returns {Size} It is in the display's pixels.
 */
function sizeOf({ clientWidth, clientHeight }) {
  return { width: clientWidth * devicePixelRatio, height: clientHeight * devicePixelRatio };
}

/** @param {number} pixels The display's. */
function px(pixels) {
  return `${pixels / devicePixelRatio}px`;
}

/**
 * @param {HTMLElement} element
 * @param {Place} place
 */
function put({ style }, { area, cell, x, y }) {
  Object.assign(style, { left: px(x), top: px(y), width: px(area[2] * cell.width), height: px(area[3] * cell.height) });
}
