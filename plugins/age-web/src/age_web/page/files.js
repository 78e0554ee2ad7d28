/** Recordings, in and out of the page. */

import { make } from "./elements.js";

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {(file: File) => void} take */
export function chooseFile(take) {
  const field = Object.assign(make("input"), { type: "file", accept: ".json,application/json" });
  field.addEventListener("change", () => field.files?.[0] && take(field.files[0]));
  field.click();
}

/** @param {(file: File) => void} take */
export function takeDrops(take) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault(); // or the browser would leave the game to show the file
    const file = event.dataTransfer?.files[0];
    if (file) take(file);
  });
}
