// Passes on the mouse, and locks the pointer while it turns the view.

import { canvas, element } from "./dom.js";

/** @import { Player } from "./player.js" */

const BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"];
/** How far a touchpad scrolls for one notch of a wheel. */
const PIXELS_PER_NOTCH = 40;
/** A swipe, with the coasting that follows it, is over when nothing has come for this long. */
const SWIPE_GAP_MILLISECONDS = 120;

const isLocked = () => document.pointerLockElement === canvas;

/** It asks for the mouse's own counts, as the desktop reads them. A refusal leaves the hint showing. */
async function lock() {
  try {
    await canvas.requestPointerLock({ unadjustedMovement: true });
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotSupportedError")
      canvas.requestPointerLock().catch(() => {});
  }
}

/** @param {Player} player */
export function connectMouse(player) {
  const hint = element("hint", HTMLElement);
  let wasPlaying = false;
  let usesMouse = false;

  player.addEventListener("beforeframe", () => {
    const isPlaying = player.game.mode === "play";
    if (isPlaying && !wasPlaying && usesMouse && document.activeElement === canvas) lock();
    if (!isPlaying && isLocked()) document.exitPointerLock();
    wasPlaying = isPlaying;
    hint.hidden = !isPlaying || isLocked() || document.body.classList.contains("touch");
  });

  // The browser takes Escape to free the pointer, and the player means the menu by it.
  document.addEventListener("pointerlockchange", () => {
    if (!isLocked() && player.game.mode === "play") player.game.pause();
  });

  canvas.addEventListener("mousemove", (event) => {
    if (isLocked()) player.game.moveMouse(event.movementX, event.movementY);
    else player.pointAt(event);
  });
  canvas.addEventListener("mousedown", (event) => {
    usesMouse = true;
    if (player.game.mode === "play" && !isLocked()) lock();
    else player.game.setInput(BUTTONS[event.button] ?? "", true);
  });
  addEventListener("mouseup", (event) => {
    // The side buttons would otherwise leave the page.
    if (event.target === canvas) event.preventDefault();
    player.game.setInput(BUTTONS[event.button] ?? "", false);
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  connectWheel(player);
}

/** @param {Player} player */
function connectWheel(player) {
  let [scrolled, hasSwiped, lastTime] = [0, false, 0];
  canvas.addEventListener("wheel", (event) => {
    const isInMenu = player.game.mode === "menu";
    if (!isLocked() && !isInMenu) return;
    event.preventDefault();
    if (event.timeStamp - lastTime > SWIPE_GAP_MILLISECONDS) [scrolled, hasSwiped] = [0, false];
    lastTime = event.timeStamp;
    scrolled += event.deltaY;
    // One flick of a touchpad should not run through every weapon. A wheel's notch comes whole.
    const isNotch = Math.abs(event.deltaY) >= 2 * PIXELS_PER_NOTCH;
    if (Math.abs(scrolled) < PIXELS_PER_NOTCH || (hasSwiped && !isInMenu && !isNotch)) return;
    for (const isDown of [true, false]) player.game.setInput(scrolled < 0 ? "WheelUp" : "WheelDown", isDown);
    [scrolled, hasSwiped] = [0, true];
  });
}
