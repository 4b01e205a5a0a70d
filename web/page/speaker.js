// The audio worklet: it adds the song to the effects, and reports how far it has played each.

/**
 * @typedef {object} Supply
 * @property {Float32Array} effects Left and right samples in turn.
 * @property {Float32Array} song The same.
 * @property {boolean} isNewSong Whether what was sent of the song before is void.
 * @property {number} songVolume At 0 the song waits where it is.
 */

/**
 * @typedef {object} Report
 * @property {{ effects: number, song: number }} played In frames, ever.
 * @property {{ effects: number, song: number }} gaps How often each has run dry mid-sound since the last report.
 */

/** About 10 ms. */
const BLOCKS_PER_REPORT = 4;
/** The share of the way to its target that the song's gain goes in a frame. A jump would click. */
const GLIDE = 0.01;
/** How fast the limiter lets go: from half gain back to full in about a quarter of a second. */
const RECOVERY = 4e-5;
const INAUDIBLE = 1e-4;

class Queue {
  /** @type {Float32Array[]} */
  #chunks = [];
  #offset = 0;
  played = 0;
  gaps = 0;
  left = 0;
  right = 0;

  /** @param {Float32Array} chunk */
  push(chunk) {
    if (chunk.length > 0) this.#chunks.push(chunk);
  }

  clear() {
    for (const chunk of this.#chunks.splice(0)) this.played += chunk.length / 2;
    this.played -= this.#offset / 2;
    this.#offset = 0;
  }

  /** Moves on to the next frame, which is silent if there is none. */
  advance() {
    const chunk = this.#chunks[0];
    if (!chunk && Math.abs(this.left) + Math.abs(this.right) > INAUDIBLE) this.gaps++;
    this.left = chunk?.[this.#offset] ?? 0;
    this.right = chunk?.[this.#offset + 1] ?? 0;
    if (!chunk) return;
    this.played++;
    this.#offset = (this.#offset + 2) % chunk.length;
    if (this.#offset === 0) this.#chunks.shift();
  }
}

class Speaker extends AudioWorkletProcessor {
  #effects = new Queue();
  #song = new Queue();
  #songVolume = 0;
  #songGain = 0;
  /** Falls below 1 when the sum would clip. */
  #headroom = 1;
  #blocks = 0;

  constructor() {
    super();
    this.port.onmessage = (/** @type {MessageEvent<Supply>} */ { data }) => {
      if (data.isNewSong) this.#song.clear();
      this.#effects.push(data.effects);
      this.#song.push(data.song);
      this.#songVolume = data.songVolume;
    };
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {[[Float32Array, Float32Array]]} outputs
   * @returns {boolean}
   */
  process(_inputs, [[lefts, rights]]) {
    const [effects, song] = [this.#effects, this.#song];
    for (let frame = 0; frame < lefts.length; frame++) {
      this.#songGain += (this.#songVolume - this.#songGain) * GLIDE;
      if (this.#songGain > INAUDIBLE) song.advance();
      effects.advance();
      const left = effects.left + song.left * this.#songGain;
      const right = effects.right + song.right * this.#songGain;
      this.#headroom = Math.min(this.#headroom + RECOVERY, 1 / Math.max(Math.abs(left), Math.abs(right), 1));
      lefts[frame] = left * this.#headroom;
      rights[frame] = right * this.#headroom;
    }
    if (this.#blocks++ % BLOCKS_PER_REPORT === 0) {
      /** @type {Report} */
      const report = {
        played: { effects: effects.played, song: song.played },
        gaps: { effects: effects.gaps, song: song.gaps },
      };
      this.port.postMessage(report);
      effects.gaps = song.gaps = 0;
    }
    return true;
  }
}

registerProcessor("speaker", Speaker);
