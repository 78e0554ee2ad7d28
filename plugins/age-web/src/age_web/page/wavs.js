/** The WAV files that a source has sent in chunks, kept within limits and decoded off the page's thread. */

// As in sounds.py.
const MOST_FILES = 256;
const MOST_BYTES_IN_A_FILE = 8_000_000;
const MOST_BYTES_IN_ALL = 32_000_000;

export class SoundFiles {
  /** @type {Map<number | null, {chunks?: Uint8Array<ArrayBuffer>[], bytes: number, buffer?: AudioBuffer}>} */
  #files = new Map();
  #onDecoded;

  /** @param {() => void} onDecoded */
  constructor(onDecoded) {
    this.#onDecoded = onDecoded;
  }

  /**
   * There is none until the file is whole; and none ever if it has no samples, is no WAV, or is past a limit.
   * @param {number | null} id
   */
  buffer(id) {
    return this.#files.get(id)?.buffer;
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
      decode(joined(chunks, file.bytes)).then(
        (buffer) => {
          file.buffer = buffer;
          this.#onDecoded();
        },
        () => {},
      );
    }
  }

  /** @param {number} id */
  forget(id) {
    this.#files.delete(id);
  }

  clear() {
    this.#files.clear();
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
