/**
 * Where the parts of a frame go on a narrow screen. All sizes are in the display's own pixels, and a cell is a whole
 * number of them, so that nothing is blurred.
 *
 * The chief panel is made as large as it can be while the others can still be read, in columns beside it or in rows
 * below it. If the panels are nearly as large where the game has drawn them, they stay there.
 *
 * A wide game on an upright phone has height to spare and no width. Its rows are then stretched, and its letters too.
 */

/** @import {Area} from "./messages.js" */
/** @import {Cells, Size} from "./pane.js" */

/** @typedef {{area: Area, cell: Size, x: number, y: number}} Place */

const FLATTEST = 1.75; // a cell's height, over its width
const TALLEST = 2.1;
const MOST_STRETCHED = 3.1;
const LEGIBLE = 8; // the width of a cell whose letters are 12 px, in CSS pixels, as are these
const LEGIBLE_ROW = 15;
const TAPPED_ROW = 25;
const WIDEST = 20;
const GAP = 4;
const WORTH_MOVING = 1.1;

/**
 * The largest cell at which an area fits.
 * @param {Area} area
 * @param {Size} room
 * @returns {Size}
 */
export function cellFor([, , columns, rows], room, widest = Number.POSITIVE_INFINITY, tallest = TALLEST) {
  const width = Math.max(1, Math.floor(Math.min(room.width / columns, room.height / rows / FLATTEST, widest)));
  return { width, height: Math.max(2, Math.floor(Math.min(room.height / rows, width * tallest))) };
}

/**
 * @param {Area[]} panels The chief one is first.
 * @param {Size} room
 * @param {number} pixel The display's pixels in one of CSS.
 * @param {boolean} isTapped Whether rows should be as tall as there is room for, to make better targets.
 * @returns {Place[]}
 */
export function arrange(panels, room, pixel, isTapped) {
  const [whole, widest] = [panels.reduce(union), WIDEST * pixel];
  const { width } = cellFor(whole, room, widest);
  const [legible, toBeat] = [Math.ceil(LEGIBLE * pixel), width * WORTH_MOVING];
  let places = moved(panels, room, pixel, toBeat, legible);
  // If not all can be made legible, the others stay as small as they were, and the chief one has what that leaves.
  if (!isTapped && (places?.[0]?.cell.width ?? width) < legible) places = moved(panels, room, pixel, toBeat, width);
  if (places) return centred(places, room);
  const shape = Math.min(MOST_STRETCHED, ((isTapped ? TAPPED_ROW : LEGIBLE_ROW) * pixel) / width);
  return centred([{ area: whole, cell: cellFor(whole, room, widest, Math.max(TALLEST, shape)), x: 0, y: 0 }], room);
}

/**
 * The panels laid out afresh, if that gives the chief one cells of over some width and the others a least width.
 * @param {Area[]} panels
 * @param {Size} room
 * @param {number} pixel
 * @param {number} toBeat
 * @param {number} least
 */
function moved([chief, ...others], room, pixel, toBeat, least) {
  for (let width = chief ? cellFor(chief, room, WIDEST * pixel).width : 0; chief && width > toBeat; width--) {
    for (let small = width; small >= Math.min(width, least); small--) {
      for (const [shape, row] of /** @type {const} */ ([
        [2, LEGIBLE_ROW * pixel],
        [2, 0],
        [FLATTEST, 0],
      ])) {
        /** @type {(area: Area, size: number) => Place} */
        const place = (area, size) => {
          const height = Math.floor(Math.max(size * shape, Math.min(row, size * MOST_STRETCHED)));
          return { area, cell: { width: size, height }, x: 0, y: 0 };
        };
        const places = [place(chief, width), ...others.map((area) => place(area, small))];
        if (pack(places, room, "x", GAP * pixel) || pack(places, room, "y", GAP * pixel)) return places;
      }
    }
  }
  return undefined;
}

/**
 * Put the others in shelves that follow the chief along an axis, and return whether all fit.
 * @param {Place[]} places
 * @param {Size} room
 * @param {"x" | "y"} along
 * @param {number} gap
 */
function pack(places, room, along, gap) {
  const across = along === "x" ? "y" : "x";
  const most = { x: room.width, y: room.height };
  let [start, depth, used] = [0, 0, 0];
  for (const [number, place] of places.entries()) {
    const size = sizeOf(place);
    if (number === 1 || (number && used + size[across] > most[across]))
      [start, depth, used] = [start + depth + gap, 0, 0];
    [place[along], place[across]] = [start, used];
    [depth, used] = [Math.max(depth, size[along]), used + size[across] + gap];
    if (size[across] > most[across] || start + depth > most[along]) return false;
  }
  // Rows are centred under the chief panel, where columns hang from its top.
  for (const shelf of along === "y" ? new Set(places.map(({ y }) => y)) : []) {
    const row = places.filter(({ y }) => y === shelf);
    const margin = Math.floor((room.width - Math.max(...row.map((each) => each.x + sizeOf(each).x))) / 2);
    for (const place of row) place.x += margin;
  }
  return true;
}

/** @param {Place} place */
function sizeOf({ area, cell }) {
  return { x: area[2] * cell.width, y: area[3] * cell.height };
}

/**
 * @param {Place[]} places
 * @param {Size} room
 */
export function centred(places, room) {
  /** @type {(axis: "x" | "y", most: number) => number} */
  const margin = (axis, most) => {
    const start = Math.min(...places.map((each) => each[axis]));
    return Math.floor((most - start - Math.max(...places.map((each) => each[axis] + sizeOf(each)[axis]))) / 2);
  };
  const [x, y] = [margin("x", room.width), margin("y", room.height)];
  return places.map((each) => ({ ...each, x: each.x + x, y: each.y + y }));
}

/**
 * @param {Area} one
 * @param {Area} other
 * @returns {Area}
 */
export function union(one, other) {
  const [x, y] = [Math.min(one[0], other[0]), Math.min(one[1], other[1])];
  return [x, y, Math.max(one[0] + one[2], other[0] + other[2]) - x, Math.max(one[1] + one[3], other[1] + other[3]) - y];
}

/**
 * The part of an area that both have, which is never empty.
 * @param {Area} area
 * @param {Area} bounds
 * @returns {Area}
 */
export function within([x, y, width, height], [left, top, columns, rows]) {
  const [right, bottom] = [Math.min(x + width, left + columns), Math.min(y + height, top + rows)];
  const [column, row] = [Math.max(left, Math.min(x, right - 1)), Math.max(top, Math.min(y, bottom - 1))];
  return [column, row, Math.max(1, right - column), Math.max(1, bottom - row)];
}

/**
 * The least part of an area that holds all that is drawn in it, if anything is.
 * @param {Cells[]} rows
 * @param {Area} area
 */
export function inked(rows, [left, top, columns, count]) {
  /** @type {Area | undefined} */
  let found;
  for (const [y, { characters, colours }] of rows.slice(top, top + count).entries()) {
    /** @param {number} x */
    const isBlank = (x) => characters[x] === " " && !colours[x]?.includes("on ");
    let [start, stop] = [left, left + columns];
    while (start < stop && isBlank(start)) start++;
    while (start < stop && isBlank(stop - 1)) stop--;
    /** @type {Area} */
    const part = [start, top + y, stop - start, 1];
    if (start < stop) found = found ? union(found, part) : part;
  }
  return found;
}
