/** Size and colour each game's first frame. A strict Content-Security-Policy would block an inline style or script. */

/** @param {string} selector */
const all = (selector) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

for (const frame of all("[data-columns]")) {
  frame.style.setProperty("--columns", frame.dataset.columns ?? "");
  frame.style.setProperty("--rows", frame.dataset.rows ?? "");
}

/** @type {typeof import("../../page/palette.js")} Its folder is named by its content, so only the page knows it. */
const { inkAndPaper } = await import(new URL(document.body.dataset.palette ?? "", location.href).href);

for (const span of all("[data-colour]")) {
  const colour = span.dataset.colour ?? "";
  const { ink, paper } = inkAndPaper(colour);
  Object.assign(span.style, { color: ink, background: colour.includes("on ") ? paper : "" });
}

export {}; // TypeScript allows `await` at the top only in what it knows to be a module
