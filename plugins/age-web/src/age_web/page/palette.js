/** AGE's colours, as a dark terminal shows them. */

export const INK = "#ccc";
export const PAPER = "#0b0c10";

const NAMED = new Map(
  Object.entries({
    black: "#000",
    red: "#e44",
    green: "#2b7",
    yellow: "#dd2",
    blue: "#38f",
    magenta: "#c5c",
    cyan: "#2ac",
    white: "#ddd",
    grey: "#888",
    bright_red: "#f66",
    bright_green: "#3d9",
    bright_yellow: "#ff5",
    bright_blue: "#6af",
    bright_magenta: "#e8e",
    bright_cyan: "#4ce",
    bright_white: "#fff",
    orange: "#f80",
  }),
);

/** @param {string} name */
function css(name) {
  return NAMED.get(name) ?? (/^#[0-9a-f]{6}$/i.test(name) ? name : null);
}

/**
 * @param {string | null} colour A name, `#rrggbb`, or `INK on PAPER`.
 * @returns {{ink: string, paper: string}}
 */
export function inkAndPaper(colour) {
  const [ink = "", paper = ""] = (colour ?? "").split(" on ");
  return { ink: css(ink) ?? INK, paper: css(paper) ?? PAPER };
}
