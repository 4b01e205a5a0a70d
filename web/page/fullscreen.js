// Keeps the full screen and the game's setting for it in step.

import { canvas, element, stage } from "./dom.js";

/** @import { Player } from "./player.js" */

const isFullscreen = () => document.fullscreenElement === stage;

/** @param {Player} player */
export function connectFullscreen(player) {
  const button = element("fullscreen", HTMLButtonElement);
  let isChanging = false;
  const tellGame = () => {
    player.game.isFullscreen = isFullscreen();
  };

  /** A browser refuses unless the player has just clicked or pressed something. The setting then changes back. */
  const toggle = async () => {
    isChanging = true;
    await (isFullscreen() ? document.exitFullscreen() : stage.requestFullscreen?.())?.catch(() => {});
    isChanging = false;
    tellGame();
    canvas.focus();
  };

  // An iPhone has no full screen for a page.
  button.hidden = !document.fullscreenEnabled;
  button.disabled = false;
  button.addEventListener("click", toggle);
  player.addEventListener("started", tellGame);
  player.addEventListener("beforeframe", () => {
    if (!isChanging && player.game.isFullscreen !== isFullscreen()) toggle();
  });
  document.addEventListener("fullscreenchange", () => {
    tellGame();
    // Chromium can hand a full-screen page Escape and Ctrl+W. Holding Escape still leaves.
    const { keyboard } = /** @type {{ keyboard?: { lock(): Promise<void> } }} */ (navigator);
    if (isFullscreen()) keyboard?.lock().catch(() => {});
  });
}
