// Runs one game at a time on the canvas, and changes from one to the next.

import { canvas, stage } from "./dom.js";
import { hasStopped, hideProgress, showError, showProgress } from "./messages.js";
import { Screen } from "./smelt.js";

/** @import { Game, Smelt } from "./smelt.js" */
/** @import { Files } from "./files.js" */

/** Enough for a save's thumbnail to come back from the GPU. */
const THUMBNAIL_MILLISECONDS = 100;
/** A driver that is resetting has no device to give for a few seconds. */
const REOPEN_ATTEMPTS = 20;
const REOPEN_MILLISECONDS = 500;

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** It sends `beforeframe`, for reading input, and `started`, when the game is another. */
export class Player extends EventTarget {
  /** @type {[number, number]} The canvas's size in the screen's own pixels. */
  #size = [1, 1];
  #switching = Promise.resolve();
  #files;

  /**
   * @param {Smelt} smelt
   * @param {Files} files
   * @param {Screen} screen
   * @param {Game} game
   */
  constructor(smelt, files, screen, game) {
    super();
    this.smelt = smelt;
    this.#files = files;
    this.screen = screen;
    this.game = game;
    this.#followSize();
    // A hidden tab gets no frames, and may be closed without a further word.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && !hasStopped()) {
        this.game.pause();
        this.storeChanges();
      }
    });
  }

  run() {
    this.dispatchEvent(new Event("started"));
    requestAnimationFrame(() => this.#frame());
  }

  /**
   * Turns to the game that `start` gives, if any. If that fails, the running game goes on.
   * @param {(running: string[]) => Promise<Game | undefined>} start
   * @returns {Promise<void>}
   */
  switchTo(start) {
    this.#switching = this.#switching.then(async () => {
      if (hasStopped()) return;
      try {
        showProgress("Loading");
        const next = await start(this.game.paths);
        if (next) await this.#giveWayTo(next);
        canvas.focus();
        stage.scrollIntoView({ block: "nearest" });
      } catch (error) {
        showError(error);
      }
      hideProgress();
      this.storeChanges();
    });
    return this.#switching;
  }

  /** Passes on to the database what the program has written. */
  storeChanges() {
    const changes = this.smelt.takeChanges().map((change) => {
      const { path, bytes } = change;
      change.free();
      return { path, blob: bytes ? new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)]) : null };
    });
    if (changes.length > 0) this.#files.change(changes);
  }

  /**
   * Tells the game where a pointer is.
   * @param {MouseEvent} event
   */
  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const [x, y] = [(clientX - left) / width, (clientY - top) / height];
    this.game.pointAt(this.screen, x * canvas.width, y * canvas.height);
  }

  /** @param {Game} next */
  async #giveWayTo(next) {
    const last = this.game;
    last.saveProgress(this.screen);
    await sleep(THUMBNAIL_MILLISECONDS);
    this.game = next;
    this.dispatchEvent(new Event("started"));
    last.close();
    last.free();
  }

  async #frame() {
    if (hasStopped()) return;
    if (this.screen.isLost) await this.#reopenScreen();
    this.dispatchEvent(new Event("beforeframe"));
    this.screen.resize(...this.#size);
    this.game.frame(this.screen);
    this.storeChanges();
    if (stage.dataset.mode !== this.game.mode) stage.dataset.mode = this.game.mode;
    // A page cannot end, so Quit leads back to the showcase.
    if (this.game.isFinished) await this.switchTo((running) => this.smelt.choose([], running));
    requestAnimationFrame(() => this.#frame());
  }

  async #reopenScreen() {
    showProgress("The graphics device was lost. Opening it again");
    for (let attempt = 1; this.screen.isLost; attempt++) {
      try {
        const [lost, opened] = [this.screen, await Screen.open(canvas)];
        this.screen = opened;
        lost.free();
      } catch (error) {
        if (attempt === REOPEN_ATTEMPTS) {
          this.game.saveProgress(this.screen);
          this.game.close();
          this.storeChanges();
          throw new Error("The graphics device was lost, and the browser gives no other.", { cause: error });
        }
        await sleep(REOPEN_MILLISECONDS);
      }
    }
    hideProgress();
  }

  #followSize() {
    const measure = () => {
      const { width, height } = canvas.getBoundingClientRect();
      this.#size = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    };
    measure();
    // Moving to another screen, or zooming, changes the density and may leave the size in points as it was.
    this.addEventListener("beforeframe", measure);
  }
}
