/** The WAV files that a source has sent in chunks, kept within limits and decoded off the page's thread. */

// As in sounds.py.
const MOST_FILES = 256;
const MOST_BYTES_IN_A_FILE = 8_000_000;
const MOST_BYTES_IN_ALL = 32_000_000;

const LEAST_TO_BEGIN = 48_000; // bytes, or about a second
const GROWTH = 1.5;
const EDGE = 0.001; // seconds

/** @typedef {{buffer: AudioBuffer, isWhole: boolean}} Samples */

/**
 * @typedef {object} SoundFile
 * @property {Uint8Array[]} [chunks] They are kept until the last has come.
 * @property {number} bytes
 * @property {number} [decodedBytes]
 * @property {boolean} [isFaded]
 * @property {Samples} [samples] There are none if the file has none, is no WAV, or is past a limit.
 */

export class SoundFiles {
  /** @type {Map<number | null, SoundFile>} */
  #files = new Map();
  #onDecoded;

  /** @param {() => void} onDecoded */
  constructor(onDecoded) {
    this.#onDecoded = onDecoded;
  }

  /**
   * A sound to play once. A WAV file may start or end far from zero, which would click, so its ends are faded.
   * @param {number} id
   */
  once(id) {
    const file = this.#files.get(id);
    if (!file?.samples?.isWhole) return undefined;
    if (!file.isFaded) fadeEnds(file.samples.buffer);
    file.isFaded = true;
    return file.samples;
  }

  /**
   * Music can begin before all of it has come. What there is of it is decoded again each time that it has grown enough.
   * @param {number | null} id
   */
  soFar(id) {
    const file = this.#files.get(id);
    if (file?.chunks && file.bytes >= Math.max(LEAST_TO_BEGIN, GROWTH * (file.decodedBytes ?? 0)))
      this.#decode(file, file.chunks);
    return file?.samples;
  }

  /** @param {{id: number, data: string, last: boolean}} chunk */
  add({ id, data, last }) {
    if (!this.#files.has(id) && this.#files.size < MOST_FILES) this.#files.set(id, { chunks: [], bytes: 0 });
    const file = this.#files.get(id);
    if (!file?.chunks) return;
    const [chunks, chunk] = [file.chunks, fromBase64(data)];
    chunks.push(chunk);
    file.bytes += chunk.length;
    const inAll = [...this.#files.values()].reduce((sum, each) => sum + each.bytes, 0);
    if (file.bytes > MOST_BYTES_IN_A_FILE || inAll > MOST_BYTES_IN_ALL) this.#files.set(id, { bytes: 0 });
    else if (last) {
      file.chunks = undefined;
      this.#decode(file, chunks);
    }
  }

  /**
   * @param {SoundFile} file
   * @param {Uint8Array[]} chunks
   */
  async #decode(file, chunks) {
    const isWhole = !file.chunks;
    file.decodedBytes = file.bytes;
    const buffer = await decode(joined(chunks, file.bytes)).catch(() => undefined);
    if (!buffer || !(isWhole || buffer.length > (file.samples?.buffer.length ?? 0))) return;
    file.samples = { buffer, isWhole };
    this.#onDecoded();
  }

  /** @param {number} id */
  forget(id) {
    this.#files.delete(id);
  }

  clear() {
    this.#files.clear();
  }
}

/** @param {AudioBuffer} buffer */
function fadeEnds(buffer) {
  const edge = Math.min(EDGE * buffer.sampleRate, buffer.length / 2);
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const samples = buffer.getChannelData(channel);
    for (let step = 0; step < edge; step++)
      for (const place of [step, buffer.length - 1 - step]) samples[place] = ((samples[place] ?? 0) * step) / edge;
  }
}

/** @param {string} text */
function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = characters.charCodeAt(place);
  return bytes;
}

/**
 * @param {Uint8Array[]} chunks
 * @param {number} length
 */
function joined(chunks, length) {
  const whole = new Uint8Array(length);
  let place = 0;
  for (const chunk of chunks) {
    whole.set(chunk, place);
    place += chunk.length;
  }
  return whole.buffer;
}

/**
 * It keeps the file's own rate. To change that would leave a seam where music goes round.
 * @param {ArrayBuffer} wav
 */
async function decode(wav) {
  const view = new DataView(wav);
  /** @param {number} place */
  const nameAt = (place) => String.fromCharCode(...new Uint8Array(wav, place, 4));
  if (nameAt(0) !== "RIFF" || nameAt(8) !== "WAVE") throw new Error("it is not a WAV file");
  let place = 12;
  while (nameAt(place) !== "fmt ") place += 8 + 2 * Math.ceil(view.getUint32(place + 4, true) / 2);
  return new OfflineAudioContext(1, 1, view.getUint32(place + 12, true)).decodeAudioData(wav);
}
