/** The page of `age export`: the game runs here, in Pyodide. */

import { Console } from "./console.js";
import { byId } from "./elements.js";
import { chooseFile, download, takeDrops } from "./files.js";
import { isMuteKey } from "./keyboard.js";
import { startPython } from "./python.js";
import { setup } from "./runtime.js";
import { SaveStatus } from "./saving.js";
import { StartPanel, scoreTables } from "./start.js";
import { GameStorage } from "./storage.js";

/** @import {Driver, News, Save, StoreNews} from "./python.js" */
/** @import {Options} from "./start.js" */

/** @typedef {{title: string, text: string, isMild?: boolean}} Failure A mild one is a refusal, and not a crash. */

const LARGEST_RECORDING = 16 * 2 ** 20;
const THE_PAGES_OWN = ["seed", "play", "mute"]; // in an address
const ADDED_TO_LINKS = /^(utm_.*|.*clid|igshid|mc_.*|ref|si|v)$/; // by the sites that pass them on
const NOT_STARTED = "The game cannot start like that";
const BETWEEN_TRIES = 2000; // milliseconds

const now = () => performance.now() / 1000;
const page = new Console(feed, tellWants);
/** @type {Driver | undefined} It is there once Python has loaded, except while it is busy. */
let python;
let showing = "";
let timer = 0;
let isMakingSounds = false;
const storage = new GameStorage(setup.name, setup.site);
const saving = new SaveStatus();
const address = new URLSearchParams(location.search);
/** @type {(() => void) | undefined} What the player asked for while Python was loading. */
let wish;
/** @type {Failure | undefined} What the start panel is telling of. */
let failureShown;

page.screen.lay(setup.layout, false, "");
page.receive(setup.frame);
const startPanel = new StartPanel(setup, page.screen.picture(), { play, resume, scores: showScores });
const pauseButton = page.tool("Pause", () => run((driver) => driver.command("pause", now())));
const helpButton = page.tool("Help", () => {
  page.closePanel();
  run((driver) => driver.command("help", now()));
  page.takeKeys();
});
const recordingButton = page.tool("Recording", offerRecordings);
showTools();
takeDrops(watch);
// The console listens first, and pauses the game, which saves it.
addEventListener("pagehide", flush);
document.addEventListener("visibilitychange", flush);
setInterval(() => saving.isRefused && flush(), BETWEEN_TRIES);
load();

async function load() {
  const skipsPanel = address.has("play");
  page.openPanel(skipsPanel ? { title: "Loading Python", progress: 0 } : { extra: startPanel.body });
  let isTakenOver;
  try {
    isTakenOver = await storage.takeOver();
    python = await startPython(storage, (share) => {
      startPanel.setProgress(share);
      if (skipsPanel) page.setProgress(share);
    });
  } catch (error) {
    return giveUp("The game could not be loaded", error);
  }
  tellWants();
  const refusal = readAddress(python);
  if (skipsPanel) window.focus(); // inside a frame, the keys would otherwise go to the page round it
  // Some browsers give a frame no keys until it has been pressed.
  const playsAtOnce = skipsPanel && !python.has_a_save() && (window === top || document.hasFocus());
  if (playsAtOnce && !refusal) await play({});
  else offerToPlay(refusal);
  if (!refusal) wish?.();
  flush();
  if (!isTakenOver) page.toast("This browser's storage is full. Free some and reload, to get your earlier progress.");
}

/**
 * Put the address's options into the start panel, and return the words for any that are wrong.
 * @param {Driver} driver
 * @returns {Failure | undefined}
 */
function readAddress(driver) {
  /** @param {string} name */
  const isOption = (name) => setup.choices.some((each) => each.name === name) || !ADDED_TO_LINKS.test(name);
  const given = [...address].filter(([name]) => !THE_PAGES_OWN.includes(name) && isOption(name));
  const { values, refusals } = JSON.parse(driver.check(JSON.stringify(given)));
  startPanel.fill(values);
  const text = refusals.map(asSentence).join("\n");
  return text ? { title: "Part of this address is wrong, and is not used", text, isMild: true } : undefined;
}

/** @param {import("./messages.js").Key} key */
function feed(key) {
  if (showing) run((driver) => driver.feed(JSON.stringify(key), now()));
  else if (key.kind === "press" && isMuteKey(key)) page.toggleMute();
}

function tellWants() {
  const { sound, effects } = page.wants;
  python?.want(sound, effects);
  if (showing) run((driver) => driver.advance(now()));
}

/** @param {Options} preset */
async function play(preset) {
  if (!python) {
    wish = () => play(preset);
    return startPanel.showWaiting();
  }
  /** @type {Options} */
  let options;
  try {
    options = { ...(await startPanel.options()), ...preset };
  } catch (error) {
    return offerToPlay({ title: NOT_STARTED, text: lastLine(error), isMild: true });
  }
  const [save] = saves();
  if (!save) return start(options);
  page.openPanel({
    title: "Replace the saved game?",
    text: `${asSentence(save.details)} A new game takes its place once you have made a few moves.`,
    choices: { "New game": () => start(options), "Keep it": () => offerToPlay() },
  });
}

/** @param {Options} options */
function start(options) {
  const seed = address.get("seed") ?? "";
  const isSound = /^(-?\d{1,30}|random)?$/.test(seed);
  if (!isSound) page.toast("The address's seed is not a whole number, and so is not used.");
  run((driver) => driver.start(isSound ? seed : "", JSON.stringify(options)), NOT_STARTED);
  const isAway = document.hidden || (window === top && !document.hasFocus());
  if (isAway && showing) run((driver) => driver.feed('{"kind": "away"}', now()));
}

/** @returns {Save[]} */
function saves() {
  return JSON.parse(python?.saves() ?? "[]");
}

function showScores() {
  if (!python) {
    wish = showScores;
    return page.toast("The scores will show as soon as the game has loaded.");
  }
  const tables = JSON.parse(python.scores());
  /** @param {string} name */
  const watchOne = (name) => run((driver) => driver.watch(storage.read(name), now()), "That game cannot be watched");
  page.openPanel({
    title: "Best scores",
    text: tables.length ? "" : "There are none yet. They are kept in this browser.",
    extra: scoreTables(tables, watchOne),
    choices: { Back: () => offerToPlay() },
  });
}

/** A tool that would do nothing is disabled. */
function showTools() {
  const label = showing && page.state === "paused" ? "Go on" : "Pause";
  if (pauseButton.textContent !== label) pauseButton.textContent = label;
  const isOver = !showing || page.state === "ended";
  if (pauseButton.disabled !== isOver) pauseButton.disabled = isOver;
  if (helpButton.disabled !== (isOver && showing !== "replay")) helpButton.disabled = !helpButton.disabled;
  if (recordingButton.disabled !== !python) recordingButton.disabled = !python;
}

/** @param {string} save */
async function resume(save) {
  const driver = python;
  if (!driver) return;
  driver.choose_save(save);
  let goesOn = true;
  python = undefined;
  page.openPanel({ title: "Restoring the game", progress: 0, choices: { Stop: () => (goesOn = false) } });
  /** @param {number} share */
  const report = async (share) => {
    page.setProgress(share);
    await new Promise((resolve) => setTimeout(resolve));
    return goesOn;
  };
  await report(0);
  try {
    const news = "Suspending" in WebAssembly ? await driver.resume.callPromising(report) : driver.resume(report);
    python = driver;
    const { isMuted } = page.speaker; // It may have been changed while Python was busy.
    run(() => news, "The saved game cannot be restored");
    page.showMuted(isMuted);
    tellWants();
  } catch (error) {
    giveUp("Python has stopped", error);
  }
}

/** @param {File} file */
async function watch(file) {
  if (!python) return page.toast("Python is not ready yet: drop it again in a moment.");
  if (file.size > LARGEST_RECORDING) return page.toast("That file is too large to be a recording.");
  const text = await file.text().catch(() => "");
  if (showing) page.closePanel();
  run((driver) => driver.watch(text, now()), "That recording cannot be played");
}

/**
 * Have Python do something, and show what comes of it.
 * @param {(driver: Driver) => string} work
 */
function run(work, failure = showing === "replay" ? "The replay has stopped" : "The game has crashed") {
  if (!python) return;
  clearTimeout(timer);
  /** @type {News & StoreNews} */
  let news;
  try {
    news = JSON.parse(work(python));
  } catch (error) {
    return giveUp("Python has stopped", error);
  }
  const wasStopped = !showing || page.state !== "playing";
  page.showMuted(news.muted);
  take(news);
  if (news.showing && (!showing || (wasStopped && page.state === "playing"))) page.closePanel();
  if (news.showing && !showing) page.takeKeys();
  showing = news.showing;
  showTools();
  tellOfStore(news);
  if (!showing)
    offerToPlay(news.error ? { title: failure, text: news.error, isMild: failure === NOT_STARTED } : undefined);
  else if (news.error) page.toast(`${failure}: ${news.error}`);
  // A timer, and not the display, keeps the time. It drops fractions of a millisecond, and must not be early.
  const wake = news.error && showing ? now() : news.wake;
  if (wake !== null) timer = setTimeout(() => run((driver) => driver.advance(now())), Math.ceil((wake - now()) * 1000));
}

/** @param {Pick<News, "messages" | "makes_sounds">} news */
function take(news) {
  for (const message of news.messages ?? []) page.receive(message);
  if (!news.makes_sounds || isMakingSounds) return;
  isMakingSounds = true;
  setTimeout(makeSounds);
}

/** Sounds are made in the gaps between ticks, a little at a time, so that keys and painting have their turns. */
function makeSounds() {
  isMakingSounds = false;
  if (python) take(JSON.parse(python.make_sounds(now())));
}

/** Store all that is not stored yet, and bring up to date a panel that speaks of it. */
function flush() {
  if (!python) return;
  const summary = () => JSON.stringify(showing || saving.summary(Boolean(python?.has_a_save())));
  const before = summary();
  tellOfStore(JSON.parse(python.flush()));
  if (summary() !== before && startPanel.body.isConnected) offerToPlay(failureShown);
}

/** @param {StoreNews} news */
function tellOfStore(news) {
  const words = saving.hear(news);
  if (words) page.toast(words);
  const remark = showing === "replay" ? "replay" : saving.isRefused ? "not saved" : "";
  if (byId("remark").textContent !== remark) page.remark(remark);
}

/**
 * There is no Python to go on with. The last save is all the recording that there is.
 * @param {string} title
 * @param {unknown} error
 */
function giveUp(title, error) {
  console.error(error);
  [python, showing] = [undefined, ""];
  putAway("ended");
  page.speaker.reset();
  const choices = {
    "Try again": () => location.reload(),
    ...(storage.read("save") ? { "Download the recording": saveRecording } : {}),
  };
  page.openPanel({ title, text: lastLine(error), choices });
}

/** @param {Failure} [failure] */
function offerToPlay(failure) {
  const [kept, hasCrashed] = [saves(), Boolean(failure && !failure.isMild)];
  const wasWaiting = page.state === "waiting" || page.state === "loading";
  putAway(hasCrashed ? "ended" : "waiting");
  const offersFile = (hasCrashed || saving.isRefused) && python?.recording();
  failureShown = failure;
  const news = failure?.isMild ? { ...failure, text: asSentence(failure.text) } : failure;
  startPanel.update(
    kept,
    news ?? saving.summary(kept.length > 0),
    offersFile ? { "Download the recording": saveRecording } : {},
  );
  // A player who has begun to use the panel keeps their place in it.
  const isInUse =
    wasWaiting && !failure && startPanel.body.querySelector(".option :focus, .presets :focus, .more :focus");
  if (!isInUse) page.openPanel({ extra: startPanel.body });
}

/**
 * No game is showing, so it has no buttons and takes no keys.
 * @param {import("./messages.js").State} state
 */
function putAway(state) {
  page.receive({
    type: "controls",
    state,
    keys: [],
    pads: [],
    hints: [],
    text: false,
    mouse: false,
    layout: setup.layout,
  });
  showTools();
}

/** @param {string} words */
function asSentence(words) {
  return words.replace(/^./, (first) => first.toUpperCase()).replace(/([^.?!])$/, "$1.");
}

function offerRecordings() {
  if (!python) return;
  if (page.state === "playing") run((driver) => driver.command("pause", now()));
  const back = () => (showing ? page.closePanel() : offerToPlay());
  const [recording, finished] = [python.recording(), python.finished_recording()];
  const which = recording && recording === finished ? " The download is of the last game that was finished." : "";
  const saveFinished = () => download(`${setup.name}.json`, finished);
  /** @param {() => void} act */
  const thenBack = (act) => () => {
    act();
    back();
  };
  page.openPanel({
    title: "Recording",
    text: `A recording plays a game again, tick for tick. Drop one on this page, or give it to “age replay”.${which}`,
    choices: {
      ...(recording ? { Download: thenBack(saveRecording) } : {}),
      ...(finished && finished !== recording ? { "Download the last finished game": thenBack(saveFinished) } : {}),
      "Watch one": thenBack(() => chooseFile(watch)),
      Close: back,
    },
  });
}

function saveRecording() {
  download(`${setup.name}.json`, python?.recording() ?? storage.read("save"));
}

/** @param {unknown} error */
function lastLine(error) {
  return (
    String(error instanceof Error ? error.message : error)
      .trim()
      .split("\n")
      .pop() ?? ""
  );
}
