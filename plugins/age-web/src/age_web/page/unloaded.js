// Show the page's own apology if its modules cannot be had. This is a plain script, which runs even from a file.
// It is not inline, since a strict Content-Security-Policy would refuse that.

addEventListener(
  "error",
  ({ target }) => target instanceof HTMLScriptElement && document.getElementById("panel")?.removeAttribute("hidden"),
  true,
);
