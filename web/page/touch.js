// Touch controls: a stick under the left thumb, turning under the right, and buttons. In a menu a tap is a click.

import { canvas, element } from "./dom.js";

/** @import { Player } from "./player.js" */
/** @import { Tilt } from "./gamepad.js" */

/**
 * What one finger does until it is lifted.
 * @typedef {object} Gesture
 * @property {(event: PointerEvent) => void} move
 * @property {(event: PointerEvent) => void} end
 */

const STICK_PIXELS = 44;
/** A thumb's width across the glass turns about a sixteenth of a circle, at the usual mouse sensitivity. */
const COUNTS_PER_PIXEL = 9;
const PIXELS_PER_ROW = 24;

export class TouchControls {
  /** @type {Tilt} */
  stick = [0, 0];
  /** @type {Map<number, Gesture>} */
  #fingers = new Map();
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const show = (/** @type {boolean} */ isShown) => document.body.classList.toggle("touch", isShown);
    show(matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => show(event.pointerType === "touch"), { capture: true });

    const layer = element("touch", HTMLElement);
    layer.addEventListener("pointerdown", (event) => {
      // This keeps the browser from sending mouse events for the finger too.
      event.preventDefault();
      if (event.pointerType === "touch") this.#fingers.set(event.pointerId, this.#begin(event));
    });
    addEventListener("pointermove", (event) => this.#fingers.get(event.pointerId)?.move(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(type, (event) => {
        this.#fingers.get(event.pointerId)?.end(event);
        this.#fingers.delete(event.pointerId);
      });
    }
    // Where the game fills the view, no finger can scroll the page.
    element("to-lists", HTMLElement).addEventListener("click", async () => {
      if (document.fullscreenElement) await document.exitFullscreen();
      document.querySelector("aside")?.scrollIntoView();
    });
    layer.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /**
   * @param {PointerEvent} start
   * @returns {Gesture}
   */
  #begin(start) {
    if (start.target instanceof HTMLButtonElement) return this.#pressing(start.target, start);
    if (this.#player.game.mode !== "play") return this.#pointing(start);
    const { left, width } = canvas.getBoundingClientRect();
    return start.clientX < left + 0.42 * width ? this.#walking(start) : this.#turning(start);
  }

  /**
   * A thumb on a button can turn as well, so as to aim while it fires.
   * @param {HTMLButtonElement} button
   * @param {PointerEvent} start
   * @returns {Gesture}
   */
  #pressing(button, start) {
    const code = button.dataset.code ?? this.#player.game.codeFor(button.dataset.action ?? "") ?? "";
    const hold = (/** @type {boolean} */ isDown) => {
      button.classList.toggle("held", isDown);
      this.#player.game.setInput(code, isDown);
    };
    hold(true);
    return { move: this.#turning(start).move, end: () => hold(false) };
  }

  /**
   * The stick's centre is wherever the thumb comes down.
   * @param {PointerEvent} start
   * @returns {Gesture}
   */
  #walking(start) {
    const tilt = (/** @type {number} */ x, /** @type {number} */ y) => {
      const reach = Math.max(STICK_PIXELS, Math.hypot(x, y));
      this.stick = [x / reach, -y / reach];
      element("knob", HTMLElement).style.translate = `${(100 * x) / reach}% ${(100 * y) / reach}%`;
    };
    return {
      move: (event) => tilt(event.clientX - start.clientX, event.clientY - start.clientY),
      end: () => tilt(0, 0),
    };
  }

  /**
   * @param {PointerEvent} start
   * @returns {Gesture}
   */
  #turning(start) {
    let last = start.clientX;
    return {
      move: ({ clientX }) => {
        this.#player.game.moveMouse((clientX - last) * COUNTS_PER_PIXEL, 0);
        last = clientX;
      },
      end: () => {},
    };
  }

  /**
   * A tap clicks, and a drag scrolls.
   * @param {PointerEvent} start
   * @returns {Gesture}
   */
  #pointing(start) {
    const tap = (/** @type {string} */ code) => {
      for (const isDown of [true, false]) this.#player.game.setInput(code, isDown);
    };
    let [last, hasScrolled] = [start.clientY, false];
    return {
      move: ({ clientY }) => {
        if (Math.abs(clientY - last) < PIXELS_PER_ROW) return;
        tap(clientY > last ? "WheelUp" : "WheelDown");
        [last, hasScrolled] = [clientY, true];
      },
      end: (event) => {
        if (hasScrolled || event.type === "pointercancel") return;
        this.#player.pointAt(event);
        tap("MouseLeft");
      },
    };
  }
}
