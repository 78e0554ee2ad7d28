/** The start panel: the game's name and picture, and all the ways to begin. It shows before Python has loaded. */

import { button, make } from "./elements.js";

/** @import {Choice, Save, Setup, Table} from "./python.js" */
/** @typedef {Record<string, string | {name: string, bytes: string}>} Options */

const MOST_OTHER_SAVES = 3;
const LARGEST_FILE = 14 * 2 ** 20;

export class StartPanel {
  body = make("div", "", "start");
  #news = make("div", "", "news");
  #saves = make("div", "", "saves");
  #progress = Object.assign(make("progress"), { value: 0, ariaLabel: "Loading Python" });
  #status = make("p", "", "status");
  #details = make("details");
  #play;
  #resume;
  /** @type {Map<Choice, HTMLInputElement | HTMLSelectElement>} */
  #fields = new Map();

  /**
   * @param {Setup} setup
   * @param {HTMLCanvasElement | undefined} picture
   * @param {{play: (preset: Options) => void, resume: (name: string) => void, scores: () => void}} acts
   */
  constructor(setup, picture, { play, resume, scores }) {
    this.#resume = resume;
    this.#play = button("Play", () => play({}));
    this.#play.className = "chief";
    const [about, ways] = [make("div", "", "about"), make("div", "", "ways")];
    const [presets, more] = [make("div", "", "presets"), make("div", "", "more")];
    if (picture) about.append(Object.assign(picture, { role: "img", ariaLabel: `A picture of ${setup.title}` }));
    about.append(make("h2", setup.title), make("p", setup.summary));
    presets.append(...setup.presets.map(([label, values]) => button(label, () => play(values))));
    this.#details.hidden = setup.choices.length === 0;
    this.#details.append(make("summary", "Options"), ...setup.choices.map((choice) => this.#field(choice)));
    more.append(button("Best scores", scores));
    if (setup.index) more.append(Object.assign(make("a", "All games"), { href: setup.index }));
    ways.append(this.#news, this.#saves, this.#play, this.#progress, this.#status, presets, this.#details, more);
    this.body.append(about, ways);
  }

  /** @param {Choice} choice */
  #field(choice) {
    const { name, kind, help, low, high } = choice;
    const field = kind === "one of" ? make("select") : make("input");
    if (field instanceof HTMLSelectElement) {
      field.append(...[...new Set([...choice.values, choice.default])].map((value) => new Option(value, value)));
    } else if (kind === "int" || kind === "float") {
      Object.assign(field, { type: "number", step: kind === "int" ? "1" : "any", min: low ?? "", max: high ?? "" });
    } else field.type = kind === "bool" ? "checkbox" : kind === "file" ? "file" : "text";
    const [row, number] = [make("div", "", "option"), this.#fields.size];
    Object.assign(field, { id: `option-${number}`, name, autocapitalize: "off" });
    field.setAttribute("aria-describedby", `help-${number}`);
    const label = Object.assign(make("label", name.replaceAll("_", " ")), { htmlFor: field.id });
    row.append(label, field, Object.assign(make("small", help), { id: `help-${number}` }));
    this.#fields.set(choice, field);
    write(field, choice.default);
    return row;
  }

  /** @param {Record<string, string>} values */
  fill(values) {
    for (const [{ name }, field] of this.#fields) {
      if (!Object.hasOwn(values, name)) continue;
      write(field, values[name] ?? "");
      this.#details.open = true;
    }
  }

  /** @returns {Promise<Options>} Those that differ from the game's own. */
  async options() {
    /** @type {Options} */
    const options = {};
    for (const [choice, field] of this.#fields) {
      const file = field instanceof HTMLInputElement && field.files?.[0];
      const isBox = field instanceof HTMLInputElement && field.type === "checkbox";
      const value = isBox ? String(field.checked) : field.value;
      if (file) options[choice.name] = { name: file.name, bytes: await inBase64(file) };
      else if (value !== (choice.default || (isBox ? "false" : ""))) options[choice.name] = value;
    }
    return options;
  }

  /** @param {number} share */
  setProgress(share) {
    if (Math.abs(share - this.#progress.value) >= 0.02) this.#progress.value = share;
  }

  showWaiting() {
    this.#status.textContent = "The game starts as soon as it has loaded.";
  }

  /**
   * Bring it up to date, once Python is there.
   * @param {Save[]} saves
   * @param {{title: string, text: string} | undefined} news
   * @param {Record<string, () => void>} choices They go with the news.
   */
  update([save, ...others], news, choices) {
    this.#progress.remove();
    this.#status.remove();
    const buttons = Object.entries(choices).map(([label, act]) => button(label, act));
    this.#news.replaceChildren(...(news ? [make("h3", news.title), make("p", news.text)] : []), ...buttons);
    /** @type {(label: string, save: Save) => HTMLElement} */
    const offer = (label, { name, details }) => {
      const row = make("div");
      row.append(
        button(label, () => this.#resume(name)),
        make("span", details),
      );
      return row;
    };
    const spares = others
      .slice(0, MOST_OTHER_SAVES)
      .map((other, place) => offer(others.length > 1 ? `Other saved game ${place + 1}` : "Other saved game", other));
    this.#saves.replaceChildren(...(save ? [offer("Resume", save)] : []), ...spares);
    this.#saves.querySelector("button")?.classList.add("chief");
    this.#play.classList.toggle("chief", !save);
  }
}

/**
 * @param {Table[]} tables
 * @param {(recording: string) => void} watch
 */
export function scoreTables(tables, watch) {
  const all = make("div", "", "scores");
  for (const { title, rows } of tables) {
    const list = make("ol");
    for (const [place, { result, detail, recording }] of rows.entries()) {
      const item = list.appendChild(make("li"));
      item.append(make("span", `${place + 1}.`), make("strong", result), make("span", detail));
      if (recording) item.append(button("Watch", () => watch(recording)));
    }
    all.append(...(title ? [make("h3", title)] : []), list);
  }
  return all;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} value
 */
function write(field, value) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = value === "true";
  else field.value = value;
}

/**
 * Python is given a file's bytes, since it knows more encodings than a browser will guess.
 * @param {File} file
 * @returns {Promise<string>}
 */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_FILE) return reject(new Error(`${file.name} is too large to be kept in a saved game.`));
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}
