// Passes on the keyboard.

import { canvas } from "./dom.js";

/** @import { Player } from "./player.js" */

/** @type {Record<string, string>} The keys that browsers name otherwise than the settings do. */
const RENAMED = { MetaLeft: "SuperLeft", MetaRight: "SuperRight" };

/** @param {Player} player */
export function connectKeyboard(player) {
  let isControlHeld = false;

  canvas.addEventListener("keydown", (event) => {
    const { game } = player;
    const code = RENAMED[event.code] ?? event.code;
    const isInMenu = game.mode === "menu";
    isControlHeld = event.ctrlKey;
    // Ctrl fires and Alt strafes, so the browser keeps its shortcuts only outside play.
    const isShortcut = event.metaKey || (event.ctrlKey && game.mode !== "play" && !code.startsWith("Control"));
    const leavesCanvas = code === "Tab" && (event.altKey || (event.shiftKey && isInMenu));
    if (isShortcut || leavesCanvas) return;

    if (isInMenu || game.isBound(code) || event.key.length === 1) event.preventDefault();
    if (event.altKey && code === "Enter") {
      game.isFullscreen = !game.isFullscreen;
      return;
    }
    if (!event.repeat) game.setInput(code, true);
    if ([...event.key].length === 1 && (!event.repeat || isInMenu)) game.typeCharacter(event.key);
  });

  canvas.addEventListener("keyup", (event) => {
    isControlHeld = event.ctrlKey;
    // Firefox shows its menu bar when Alt comes up.
    if (event.key === "Alt") event.preventDefault();
    player.game.setInput(RENAMED[event.code] ?? event.code, false);
  });

  canvas.addEventListener("blur", () => player.game.releaseAll());

  // Firing while walking forward is Ctrl+W, which no page can take from the browser.
  addEventListener("beforeunload", (event) => {
    if (isControlHeld && player.game.mode === "play") event.preventDefault();
  });
}
