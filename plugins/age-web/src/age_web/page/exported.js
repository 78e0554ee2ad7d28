/** The page of `age export`: the game runs here, in Pyodide. */

import { Console } from "./console.js";
import { byId } from "./elements.js";
import { chooseFile, download, takeDrops } from "./files.js";
import { isMuteKey } from "./keyboard.js";
import { startPython } from "./python.js";
import { SaveStatus } from "./saving.js";
import { GameStorage } from "./storage.js";

/** @import {Driver, News, Setup, StoreNews} from "./python.js" */

const LARGEST_RECORDING = 16 * 2 ** 20;
const MOST_OTHER_SAVES = 3;
const BETWEEN_TRIES = 2000; // milliseconds

/** @type {Setup} */
const setup = JSON.parse(byId("setup").textContent ?? "");
const now = () => performance.now() / 1000;
const page = new Console(feed, tellWants);
/** @type {Driver | undefined} It is there once Python has loaded, except while it is busy. */
let python;
let showing = "";
let timer = 0;
let isMakingSounds = false;
const storage = new GameStorage(setup.name, setup.site);
const saving = new SaveStatus();

page.receive(setup.frame);
const pauseButton = page.tool("Pause", () => showing && run((driver) => driver.command("pause", now())));
page.tool("Help", () => showing && run((driver) => driver.command("help", now())));
page.tool("Recording", offerRecordings);
takeDrops(watch);
// The console listens first, and pauses the game, which saves it.
addEventListener("pagehide", flush);
document.addEventListener("visibilitychange", flush);
setInterval(() => saving.isRefused && flush(), BETWEEN_TRIES);
load();

async function load() {
  page.openPanel({ title: "Loading Python", progress: 0 });
  let isTakenOver;
  try {
    isTakenOver = await storage.takeOver();
    python = await startPython(setup, storage, (share) => page.setProgress(share));
  } catch (error) {
    return giveUp("The game could not be loaded", error);
  }
  tellWants();
  if (python.has_a_save()) offerToPlay();
  else start();
  flush();
  if (!isTakenOver) page.toast("This browser's storage is full. Free some and reload, to get your earlier progress.");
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

function start() {
  const seed = new URLSearchParams(location.search).get("seed") ?? "";
  const isSound = /^(-?\d{1,30}|random)?$/.test(seed);
  if (!isSound) page.toast("The address's seed is not a whole number, and so is not used.");
  run((driver) => driver.start(isSound ? seed : ""));
  window.focus(); // inside a frame, the keys would otherwise go to the page round it
  const isAway = document.hidden || (window === top && !document.hasFocus());
  if (isAway && showing) run((driver) => driver.feed('{"kind": "away"}', now()));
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
  showing = news.showing;
  const label = showing && page.state === "paused" ? "Go on" : "Pause";
  if (pauseButton.textContent !== label) pauseButton.textContent = label;
  tellOfStore(news);
  if (!showing) offerToPlay(news.error ? { title: failure, text: news.error } : undefined);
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
  const before = showing ? undefined : saving.summary(python.has_a_save());
  tellOfStore(JSON.parse(python.flush()));
  if (!before) return;
  const after = saving.summary(python.has_a_save());
  const isShown = byId("panel").querySelector("h2")?.textContent === before.title;
  if (isShown && (after.title !== before.title || after.text !== before.text)) offerToPlay();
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
  [python, showing, page.state] = [undefined, "", "ended"];
  page.speaker.reset();
  const choices = {
    "Try again": () => location.reload(),
    ...(storage.read("save") ? { "Download the recording": saveRecording } : {}),
  };
  page.openPanel({ title, text: lastLine(error), choices });
}

/** @param {{title: string, text: string}} [failure] */
function offerToPlay(failure) {
  /** @type {string[]} */
  const [save, ...others] = JSON.parse(python?.saves() ?? "[]");
  page.state = save && !failure ? "waiting" : "ended";
  /** @type {Record<string, () => void>} */
  const choices = {};
  if ((failure || saving.isRefused) && python?.recording()) choices["Download the recording"] = saveRecording;
  if (save) choices.Resume = () => resume(save);
  for (const [place, other] of others.slice(0, MOST_OTHER_SAVES).entries())
    choices[others.length > 1 ? `Other saved game ${place + 1}` : "Other saved game"] = () => resume(other);
  choices["New game"] = start;
  page.openPanel({ ...(failure ?? saving.summary(Boolean(save))), choices });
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
