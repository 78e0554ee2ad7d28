/** The page of `age host` and `--view web`: the game runs elsewhere, and its frames come by a WebSocket. */

import { Console } from "./console.js";
import { byId } from "./elements.js";
import { isMuteKey } from "./keyboard.js";

/** @import {Key, Message, State} from "./messages.js" */

/**
 * @typedef {object} About
 * @property {"about"} type
 * @property {string} game
 * @property {string | null} seat
 * @property {string} ticket
 * @property {string} [name]
 * @property {boolean} [pulse] Whether the host will be heard from several times a second.
 * @property {string[]} [offers]
 * @property {boolean} [local] It is true of `--view web`.
 * @property {boolean} [muted] Only `--view web` says it. The mute key is then the game's to hear.
 */

// As in protocol.py.
const VERSION = 1;
const FAREWELL = 1000;
const WORTH_RETRYING = [1001, 1005, 1006, 1011, 4004];
const HOPELESS = [4000, 4001]; // another version, and a wrong link
const HOST_HAS_LEFT = "the host has left";
const YOU_HAVE_LEFT = "you have left the game";
const MOST_TEXT = 1000;
const MOST_SPARES = 16;
const SILENCE = 8000; // milliseconds, as are these
const QUIET = 800;
const BETWEEN_TRIES = 1000;
const LONGEST_REQUEST = 4000;
const LONGEST_TRYING = 120_000;
const TICKET = "age:ticket";

const page = new Console(send, ask);
/** @type {WebSocket | undefined} It is there once the host has let us in. */
let line;
/** @type {About | undefined} */
let about;
let isStopped = false;
let delay = 0;
/** @type {State | undefined} */
let stateBeforeQuiet;
let hasAsked = false;

const pauseButton = page.tool("Pause", pause);
pauseButton.hidden = true;
addEventListener("hashchange", () => location.reload());
// The host's own link ends with their ticket, which must not stay in an address that they may send to a friend.
const [secret = "", hostsTicket] = location.hash.slice(1, 101).split(".");
if (hostsTicket) history.replaceState(null, "", `#${secret}`);
if (secret) join(2 * BETWEEN_TRIES);
else stop("This link is cut short", "It should end with # and a secret. Ask the host for it again.");

/** @param {number} patience */
function join(patience) {
  page.openPanel({ title: "Joining the game" });
  connect(performance.now() + patience);
}

/** @param {Key} key */
function send(key) {
  if (!about?.local && isMuteKey(key) && page.leavesFree("m") && page.leavesFree(key.key ?? "")) {
    if (key.kind === "press") page.toggleMute();
    if (key.kind !== "release") return;
  }
  if ((key.text ?? "").length > MOST_TEXT) return page.toast(`That text is over the limit of ${MOST_TEXT} characters.`);
  const ms = about?.offers?.includes("ms") ? Math.round(performance.now()) : undefined;
  if (line?.readyState === WebSocket.OPEN) line.send(JSON.stringify({ type: "key", ...key, ms }));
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

/**
 * Call `connect` once the host answers. Firefox makes each failed WebSocket wait longer before the next, up to a minute,
 * so the host is sought by plain requests. They overlap, since one that is sent into a dead network may never fail.
 * @param {number} giveUpAt
 */
function seek(giveUpAt) {
  let isOver = false;
  /** @param {() => void} next */
  const end = (next) => {
    clearInterval(timer);
    if (!isOver) next();
    isOver = true;
  };
  const again = { "Try again": () => join(LONGEST_TRYING) };
  const timer = setInterval(() => {
    if (performance.now() > giveUpAt)
      return end(() => stop("The host cannot be reached", "The game may be over.", again));
    fetch("icon.svg", { cache: "no-store", signal: AbortSignal.timeout(LONGEST_REQUEST) }).then(
      ({ ok }) => ok && end(() => connect(giveUpAt)),
      () => {},
    );
  }, BETWEEN_TRIES);
}

/** @param {number} giveUpAt */
function connect(giveUpAt) {
  const address = new URL("socket", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  const socket = new WebSocket(address);
  let [watchdog, quietTimer] = [0, 0];
  /** @param {{code: number, reason: string}} closing */
  const closed = ({ code, reason }) => {
    clearTimeout(watchdog);
    clearTimeout(quietTimer);
    socket.onclose = socket.onmessage = null;
    socket.close();
    const deadline = line ? performance.now() + LONGEST_TRYING : giveUpAt;
    [line, hasAsked, stateBeforeQuiet] = [undefined, false, undefined];
    page.speaker.reset();
    if (!WORTH_RETRYING.includes(code)) return leave(code, reason);
    if (about) page.state = "paused";
    page.openPanel({ title: about ? "The connection has dropped" : "Joining the game", text: "Trying again..." });
    seek(deadline);
  };
  // A host tells the delay each second, and a browser may take minutes to see that a network has gone.
  const watch = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => closed({ code: 1006, reason: "" }), SILENCE);
    clearTimeout(quietTimer);
    if (line && about?.pulse) quietTimer = setTimeout(showQuiet, QUIET + Math.min(delay, 1000));
  };
  watch();
  socket.onclose = closed;
  socket.onopen = () => {
    const { ticket: kept, spares } = recallTickets();
    const ticket = about?.ticket ?? hostsTicket ?? kept;
    // A tab that is a copy of another has its ticket too, but is another person.
    const navigation = /** @type {PerformanceNavigationTiming | undefined} */ (
      performance.getEntriesByType("navigation")[0]
    );
    const takesOver = Boolean(about || hostsTicket) || navigation?.type === "reload";
    // A tab that has only been watching must not come back in the seat of another, which dropped along with it.
    const claim = { ticket, spares: about ? [] : spares, takes_over: takesOver };
    socket.send(JSON.stringify({ type: "hello", version: VERSION, secret, ...claim }));
  };
  socket.onmessage = ({ data }) => {
    if (!line || stateBeforeQuiet) page.closePanel();
    if (stateBeforeQuiet) page.state = stateBeforeQuiet;
    [line, isStopped, stateBeforeQuiet] = [socket, false, undefined];
    try {
      hear(JSON.parse(data));
    } finally {
      watch();
    }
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
    delay = message.ms;
    const who = about?.name ? `${about.seat} (${about.name})` : (about?.seat ?? "watching");
    if (about && !about.local) page.remark(`${who}, ${delay} ms`);
  } else page.receive(message);
  if (message.type === "controls") {
    const canResume = message.state === "paused" && (about?.local || message.keys.includes("p"));
    pauseButton.textContent = canResume ? "Go on" : "Pause";
    pauseButton.hidden = !(canResume || (message.state === "playing" && (about?.local || about?.seat)));
  }
}

function showQuiet() {
  if (page.state !== "playing") return;
  stateBeforeQuiet = page.state;
  page.state = "paused";
  page.openPanel({ title: "The connection has gone quiet", text: "The game is paused, and your seat is kept." });
}

/**
 * @param {number} code
 * @param {string} reason
 */
function leave(code, reason) {
  const title = code === FAREWELL ? "Goodbye" : "The host has closed the connection";
  if (reason === HOST_HAS_LEFT && !about?.local) {
    stop(title, `${reason}. If they resume the match, this page joins it again.`);
    seek(Number.POSITIVE_INFINITY);
  } else {
    const couldRejoin = code === FAREWELL ? reason === YOU_HAVE_LEFT : !HOPELESS.includes(code);
    stop(title, reason, couldRejoin ? { "Join again": () => location.reload() } : {});
  }
}

/**
 * @param {string} title
 * @param {string} reason
 * @param {Record<string, () => void>} choices
 */
function stop(title, reason, choices = {}) {
  const showsResult = page.state === "ended" && !isStopped;
  isStopped = pauseButton.hidden = true;
  const text = reason.replace(/^./, (first) => first.toUpperCase());
  page.receive({ type: "controls", state: "ended", keys: [], pads: [], hints: [], text: false, mouse: false });
  page.remark(showsResult ? reason : "");
  if (showsResult) page.closePanel();
  else page.openPanel({ title, text, choices });
}

/**
 * This tab's own ticket, and those of the browser's other tabs, which give a seat back only if that tab has gone.
 * @returns {{ticket: string, spares: string[]}}
 */
function recallTickets() {
  try {
    const spares = (localStorage.getItem(TICKET) ?? "").split(" ").filter(Boolean).slice(0, MOST_SPARES);
    return { ticket: sessionStorage.getItem(TICKET) ?? "", spares };
  } catch {
    return { ticket: "", spares: [] };
  }
}

/** @param {string} ticket A watcher's is empty. */
function keepTicket(ticket) {
  try {
    sessionStorage.setItem(TICKET, ticket);
    if (ticket) localStorage.setItem(TICKET, [...new Set([ticket, ...recallTickets().spares])].join(" "));
  } catch {
    // The seat is then kept through a dropped connection, but not through a reload.
  }
}
