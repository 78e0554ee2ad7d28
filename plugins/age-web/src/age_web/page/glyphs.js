/** Box lines, blocks and braille, drawn to the pixel. A font leaves gaps between them, or has no braille at all. */

// After each, its arms: left, up, right and down. 1 is light, 2 heavy and 3 double.
const LINES = new Map(
  `
  ─1010 ━2020 │0101 ┃0202 ┌0011 ┍0021 ┎0012 ┏0022 ┐1001 ┑2001 ┒1002 ┓2002 └0110 ┕0120 ┖0210 ┗0220 ┘1100 ┙2100
  ┚1200 ┛2200 ├0111 ┝0121 ┞0211 ┟0112 ┠0212 ┡0221 ┢0122 ┣0222 ┤1101 ┥2101 ┦1201 ┧1102 ┨1202 ┩2201 ┪2102 ┫2202
  ┬1011 ┭2011 ┮1021 ┯2021 ┰1012 ┱2012 ┲1022 ┳2022 ┴1110 ┵2110 ┶1120 ┷2120 ┸1210 ┹2210 ┺1220 ┻2220 ┼1111 ┽2111
  ┾1121 ┿2121 ╀1211 ╁1112 ╂1212 ╃2211 ╄1221 ╅2112 ╆1122 ╇2221 ╈2122 ╉2212 ╊1222 ╋2222 ═3030 ║0303 ╒0031 ╓0013
  ╔0033 ╕3001 ╖1003 ╗3003 ╘0130 ╙0310 ╚0330 ╛3100 ╜1300 ╝3300 ╞0131 ╟0313 ╠0333 ╡3101 ╢1303 ╣3303 ╤3031 ╥1013
  ╦3033 ╧3130 ╨1310 ╩3330 ╪3131 ╫1313 ╬3333 ╴1000 ╵0100 ╶0010 ╷0001 ╸2000 ╹0200 ╺0020 ╻0002 ╼1020 ╽0102 ╾2010
  ╿0201`
    .trim()
    .split(/\s+/)
    .map((entry) => [entry.charAt(0), [...entry.slice(1)].map(Number)]),
);
const ARCS = "╭╮╯╰";
const SHADES = "░▒▓";
const QUADRANTS = "▖▗▘▙▚▛▜▝▞▟";
const QUADRANT_BITS = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14]; // top left is 1, top right 2, bottom left 4
const BRAILLE_BITS = [1, 8, 2, 16, 4, 32, 64, 128]; // in reading order, two to a row

/** @param {string} character */
export function isDrawn(character) {
  const isBlock = character >= "▀" && character <= "▟";
  return isBlock || isBraille(character) || LINES.has(character) || ARCS.includes(character);
}

/** @param {string} character */
function isBraille(character) {
  return character >= "\u2800" && character <= "\u28ff";
}

/**
 * Draw in the cell at the origin, with the fill that is set.
 * @param {CanvasRenderingContext2D} context
 * @param {string} character
 * @param {number} width
 * @param {number} height
 */
export function drawGlyph(context, character, width, height) {
  const arms = LINES.get(character);
  const thin = Math.max(1, Math.round(width / 9));
  if (arms) drawLines(context, arms, width, height, thin);
  else if (ARCS.includes(character)) drawArc(context, ARCS.indexOf(character), width, height, thin);
  else if (isBraille(character)) drawBraille(context, character.charCodeAt(0) & 0xff, width, height);
  else {
    context.globalAlpha = (SHADES.indexOf(character) + 1 || 4) / 4;
    for (const [left = 0, top = 0, right = 8, bottom = 8] of eighths(character)) {
      const [x, y] = [Math.round((left * width) / 8), Math.round((top * height) / 8)];
      context.fillRect(x, y, Math.round((right * width) / 8) - x, Math.round((bottom * height) / 8) - y);
    }
    context.globalAlpha = 1;
  }
}

/**
 * The dots are spaced evenly across cells as well as within them, so that a line of them shows no seams.
 * @param {CanvasRenderingContext2D} context
 * @param {number} dots
 * @param {number} width
 * @param {number} height
 */
function drawBraille(context, dots, width, height) {
  const side = Math.max(1, Math.round(0.7 * Math.min(width / 2, height / 4)));
  BRAILLE_BITS.forEach((bit, place) => {
    const [x, y] = [(((place & 1) + 0.5) * width) / 2, (((place >> 1) + 0.5) * height) / 4];
    if (dots & bit) context.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
  });
}

/**
 * A block's rectangles, as left, top, right and bottom, in eighths of the cell.
 * @param {string} character
 * @returns {number[][]}
 */
function eighths(character) {
  const place = character.charCodeAt(0) - "▀".charCodeAt(0);
  if (place >= 1 && place <= 8) return [[0, 8 - place, 8, 8]];
  if (place >= 9 && place <= 15) return [[0, 0, 16 - place, 8]];
  const bits = QUADRANT_BITS[QUADRANTS.indexOf(character)];
  if (bits) {
    const corners = [0, 1, 2, 3].filter((corner) => bits & (1 << corner));
    return corners.map((corner) => [(corner & 1) * 4, (corner & 2) * 2, (corner & 1) * 4 + 4, (corner & 2) * 2 + 4]);
  }
  return [{ "▀": [0, 0, 8, 4], "▐": [4, 0, 8, 8], "▔": [0, 0, 8, 1], "▕": [7, 0, 8, 8] }[character] ?? [0, 0, 8, 8]];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} arms
 * @param {number} width
 * @param {number} height
 * @param {number} thin
 */
function drawLines(context, arms, width, height, thin) {
  const [middleX, middleY] = [(width - thin) >> 1, (height - thin) >> 1];
  arms.forEach((weight, side) => {
    const [before = 0, opposite = 0, after = 0] = [side % 2 ? 0 : 1, (side + 2) % 4, side % 2 ? 2 : 3].map(
      (n) => arms[n],
    );
    // An arm is one to three strands. Each runs from the edge to the strand of a crossing arm that it should meet.
    for (const strand of [[], [0], [-1, 0, 1], [-1, 1]][weight] ?? []) {
      const [near, far] = strand < 0 ? [before, after] : [after, before];
      let reach = Math.max(before, after) > 1 ? 1 : 0;
      if (weight === 3 && near === 3) reach = -1;
      else if (weight !== 3 && near === 3 && far === 3 && !opposite) reach = -1;
      const [along, across, length] = side % 2 ? [middleY, middleX, height] : [middleX, middleY, width];
      const [from, to] = side < 2 ? [0, along + (reach + 1) * thin] : [along - reach * thin, length];
      if (side % 2) context.fillRect(across + strand * thin, from, thin, to - from);
      else context.fillRect(from, across + strand * thin, to - from, thin);
    }
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} corner Clockwise, from the top left.
 * @param {number} width
 * @param {number} height
 * @param {number} thin
 */
function drawArc(context, corner, width, height, thin) {
  const [x, y] = [((width - thin) >> 1) + thin / 2, ((height - thin) >> 1) + thin / 2];
  const endX = corner === 0 || corner === 3 ? width : 0;
  context.strokeStyle = context.fillStyle;
  context.lineWidth = thin;
  context.beginPath();
  context.moveTo(x, corner < 2 ? height : 0);
  context.arcTo(x, y, endX, y, Math.min(x, width - x));
  context.lineTo(endX, y);
  context.stroke();
}
