/** The page of `age host` and `--view web`: the game runs elsewhere, and its frames come by a WebSocket. */

import { Console } from "./console.js";
import { byId } from "./elements.js";
import { isMuteKey } from "./keyboard.js";

/** @import {Key, Message} from "./messages.js" */

/**
 * @typedef {object} About
 * @property {"about"} type
 * @property {string} game
 * @property {string | null} seat
 * @property {string} ticket
 * @property {string[]} [offers]
 * @property {boolean} [local] It is true of `--view web`.
 * @property {boolean} [muted] Only `--view web` says it. The mute key is then the game's to hear.
 */

// As in protocol.py.
const VERSION = 1;
const FAREWELL = 1000;
const WORTH_RETRYING = [1001, 1005, 1006, 1011, 4004];
const MOST_TEXT = 1000;
const SILENCE = 8000; // milliseconds, as are these
const BETWEEN_TRIES = 1000;
const LONGEST_TRYING = 120_000;
const TICKET = "age:ticket";

const page = new Console(send, ask);
/** @type {WebSocket | undefined} It is there once the host has let us in. */
let line;
/** @type {About | undefined} */
let about;
let hasLeft = false;
let hasAsked = false;

const pauseButton = page.tool("Pause", pause);
pauseButton.hidden = true;
addEventListener("hashchange", () => location.reload());
if (location.hash.length > 1) {
  page.openPanel({ title: "Joining the game" });
  connect(performance.now() + BETWEEN_TRIES);
} else stop("This link is cut short", "It should end with # and a secret. Ask the host for it again.");

/** @param {Key} key */
function send(key) {
  if (!about?.local && isMuteKey(key) && page.leavesFree("m") && page.leavesFree(key.key ?? "")) {
    if (key.kind === "press") page.toggleMute();
    if (key.kind !== "release") return;
  }
  if ((key.text ?? "").length > MOST_TEXT) return page.toast(`That text is over the limit of ${MOST_TEXT} characters.`);
  if (line?.readyState === WebSocket.OPEN) line.send(JSON.stringify({ type: "key", ...key }));
}

function ask() {
  hasAsked = line?.readyState === WebSocket.OPEN && Boolean(about?.offers?.includes("wants"));
  if (hasAsked) line?.send(JSON.stringify({ type: "wants", ...page.wants }));
}

function pause() {
  // A game may have taken the pause key, or Escape.
  const key = page.state === "playing" ? ["p", "escape", "ctrl+p"].find((each) => page.leavesFree(each)) : "p";
  if (key) send({ kind: "typed", key });
}

/** @param {number} giveUpAt */
function connect(giveUpAt) {
  const address = new URL("socket", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  const socket = new WebSocket(address);
  let watchdog = 0;
  /** @param {{code: number, reason: string}} closing */
  const closed = ({ code, reason }) => {
    clearTimeout(watchdog);
    socket.onclose = socket.onmessage = null;
    socket.close();
    const deadline = line ? performance.now() + LONGEST_TRYING : giveUpAt;
    [line, hasAsked] = [undefined, false];
    page.speaker.reset();
    if (!WORTH_RETRYING.includes(code))
      stop(code === FAREWELL ? "Goodbye" : "The host has closed the connection", reason);
    else if (performance.now() > deadline) stop("The host cannot be reached", "The game may be over.");
    else {
      if (about) page.state = "paused";
      page.openPanel({ title: about ? "The connection has dropped" : "Joining the game", text: "Trying again..." });
      setTimeout(() => connect(deadline), BETWEEN_TRIES);
    }
  };
  // A host tells the delay each second, and a browser may take minutes to see that a network has gone.
  const watch = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => closed({ code: 1006, reason: "" }), SILENCE);
  };
  watch();
  socket.onclose = closed;
  socket.onopen = () => {
    const [secret, ticket] = [location.hash.slice(1, 101), about?.ticket ?? recallTicket()];
    // A tab that is a copy of another has its ticket too, but is another person.
    const navigation = /** @type {PerformanceNavigationTiming | undefined} */ (
      performance.getEntriesByType("navigation")[0]
    );
    const takesOver = Boolean(about) || navigation?.type === "reload";
    socket.send(JSON.stringify({ type: "hello", version: VERSION, secret, ticket, takes_over: takesOver }));
  };
  socket.onmessage = ({ data }) => {
    watch();
    if (!line) page.closePanel();
    line = socket;
    hear(JSON.parse(data));
  };
}

/** @param {Message | About | {type: "delay", ms: number}} message */
function hear(message) {
  if (message.type === "about") {
    about = message;
    document.title = byId("title").textContent = about.game;
    keepTicket(about.ticket);
    if (about.muted !== undefined) page.showMuted(about.muted);
    if (!hasAsked) ask();
  } else if (message.type === "delay") {
    if (about && !about.local) page.remark(`${about.seat ?? "watching"}, ${message.ms} ms`);
  } else page.receive(message);
  if (message.type === "controls") {
    const canResume = message.state === "paused" && (about?.local || message.keys.includes("p"));
    pauseButton.hidden = !(canResume || (message.state === "playing" && (about?.local || about?.seat)));
  }
}

/**
 * @param {string} title
 * @param {string} reason
 */
function stop(title, reason) {
  if (hasLeft) return;
  hasLeft = pauseButton.hidden = true;
  const text = reason.replace(/^./, (first) => first.toUpperCase());
  const showsResult = page.state === "ended";
  page.receive({ type: "controls", state: "ended", keys: [], pads: [], hints: [], text: false, mouse: false });
  page.remark(showsResult ? reason : "");
  if (!showsResult) page.openPanel({ title, text, choices: { "Join again": () => location.reload() } });
}

/** This tab's own; or else the last of any tab's, which gives a seat back only if that tab has gone. */
function recallTicket() {
  try {
    return sessionStorage.getItem(TICKET) ?? localStorage.getItem(TICKET) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} ticket A watcher's is empty. */
function keepTicket(ticket) {
  try {
    sessionStorage.setItem(TICKET, ticket);
    if (ticket) localStorage.setItem(TICKET, ticket);
  } catch {
    // The seat is then kept through a dropped connection, but not through a reload.
  }
}
