/** What the player is told of their saves, scores and progress. */

/** @import {StoreNews} from "./python.js" */

const BESIDE = "Another tab has saved a different game, so this one is kept beside it.";
const OVERTAKEN = "Another tab has played on since, and its game is the one that is kept.";
const LIST = new Intl.ListFormat("en-GB");

export class SaveStatus {
  /** @type {StoreNews} */
  #news = { standing: "none", unsaved: [] };
  /** @type {Set<string>} The refusals that have been told, since all was last stored. */
  #told = new Set();

  get isRefused() {
    return this.#news.unsaved.length > 0;
  }

  /**
   * Take the latest news, and return what there is to say of it, if anything.
   * @param {StoreNews} news
   */
  hear(news) {
    const [before, words] = [this.#news.standing, [...(news.warnings ?? [])]];
    this.#news = news;
    if (news.unsaved.some((what) => !this.#told.has(what))) words.push(this.#refusal());
    for (const what of news.unsaved) this.#told.add(what);
    if (!this.isRefused) this.#told.clear();
    if (news.standing !== before && news.standing === "beside") words.push(BESIDE);
    if (news.standing !== before && news.standing === "overtaken") words.push(OVERTAKEN);
    return words.join(" ");
  }

  /**
   * What the start panel has to say, if anything.
   * @param {boolean} canResume
   */
  summary(canResume) {
    const { standing } = this.#news;
    const text = this.isRefused ? this.#refusal() : standing === "beside" ? BESIDE : "";
    if (standing === "refused") return { title: "The game is not saved", text };
    if (canResume && (standing === "saved" || standing === "beside")) return { title: "The game is saved", text };
    if (text) return { title: "Not all is saved", text };
    return standing === "overtaken" ? { title: "The game has moved on", text: OVERTAKEN } : undefined;
  }

  #refusal() {
    const what = LIST.format(this.#news.unsaved);
    return `This browser's storage is off or full, so ${what} could not be saved. The page keeps trying until you leave.`;
  }
}
