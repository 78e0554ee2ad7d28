/** Size and colour each game's first frame. A strict Content-Security-Policy would block an inline style or script. */

/** @param {string} selector */
const all = (selector) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

for (const frame of all("[data-columns]")) {
  frame.style.setProperty("--columns", frame.dataset.columns ?? "");
  frame.style.setProperty("--rows", frame.dataset.rows ?? "");
}

// The console's folder is named by its content, so only the page knows it.
const folder = new URL(document.body.dataset.console ?? "", location.href);
/** @type {typeof import("../../page/palette.js")} */
const { inkAndPaper } = await import(`${folder}palette.js`);

for (const span of all("[data-colour]")) {
  const colour = span.dataset.colour ?? "";
  const { ink, paper } = inkAndPaper(colour);
  Object.assign(span.style, { color: ink, background: colour.includes("on ") ? paper : "" });
}

/** @type {typeof import("../../page/gamepads.js")} */
const { browse } = await import(`${folder}gamepads.js`);
browse();

export {}; // TypeScript allows `await` at the top only in what it knows to be a module
