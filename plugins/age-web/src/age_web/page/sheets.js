/** The pause, help and end screens, as the page's own text, in the words of the device in hand. */

import { button, make } from "./elements.js";
import { mapping } from "./gamepads.js";
import { ARROWS } from "./pads.js";

/** @import {ControlsMessage, Send, Sheet, Use} from "./messages.js" */
/** @typedef {"keyboard" | "touch" | "gamepad"} Device */

const MOST_NAMED = 4; // More buttons than this are those of play, and not ways on from a stop.
const SIGNS = new Map(Object.entries({ left: "←", right: "→", up: "↑", down: "↓" }));
const TOUCHES = new Map(Object.entries({ click: "tap", rightclick: "long press", text: "Type" }));
const TRIGGERS = new Map(Object.entries({ click: "RT", rightclick: "LT", text: "right stick, RT" }));

/**
 * @param {Sheet} sheet
 * @param {ControlsMessage["pads"]} pads The buttons that are there now.
 * @param {Device} device
 * @param {Send} send
 */
export function wordSheet(sheet, pads, device, send) {
  const [table, row] = [make("dl"), make("div", "", "keys")];
  for (const use of sheet.uses) {
    const how = howTo(use, sheet, device);
    if (how) table.append(make("dt", how), make("dd", use.meaning));
  }
  const names = mapping(pads[0]);
  const buttons = pads[0]?.buttons ?? [];
  if (device === "keyboard") {
    for (const [key, label] of sheet.keys) {
      const choice = row.appendChild(button(` ${label}`, () => send({ kind: "typed", key })));
      choice.prepend(make("kbd", key));
    }
  } else if (device === "gamepad") {
    for (const { key, label } of buttons)
      row.appendChild(make("span", ` ${label}`)).prepend(make("kbd", names.get(key)));
  } else if (buttons.length && buttons.length <= MOST_NAMED && !sheet.beside) {
    const labels = buttons.map(({ label }) => `“${label}”`);
    row.append(`Tap ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(labels)}.`);
  }
  const words = make("div", "", "words");
  words.append(...sheet.lines.map((line) => make("p", line)));
  return [make("h2", sheet.title), words, ...(table.childElementCount ? [table] : []), row];
}

/**
 * @param {Use} use
 * @param {Sheet} sheet
 * @param {Device} device
 */
function howTo({ keys, typed, tool }, { pad, uses }, device) {
  if (device === "keyboard") return typed;
  if (tool) return device === "touch" ? tool : "Start";
  const own = pad?.buttons.find(({ key }) => keys.includes(key));
  const usesTriggers = uses.some((use) => use.keys.some((key) => TRIGGERS.has(key)));
  const name = own && (device === "touch" ? own.label : mapping(pad, usesTriggers).get(own.key));
  const pressed = own && ARROWS.includes(own.key) ? SIGNS.get(own.key) : name;
  return [...keys.map((key) => (device === "touch" ? TOUCHES : TRIGGERS).get(key)), pressed].filter(Boolean).join(", ");
}
