// What the header says of the game, and its button for recording.

import { element } from "./dom.js";

/** @import { Player } from "./player.js" */

/** @param {Player} player */
export function connectHeader(player) {
  const caption = element("caption", HTMLElement);
  const record = element("record", HTMLButtonElement);

  player.addEventListener("beforeframe", () => {
    const { game } = player;
    if (caption.textContent !== game.caption) {
      caption.textContent = game.caption;
      document.title = `${game.caption} - Smelt`;
    }
    if (record.classList.contains("on") !== game.isRecording) {
      record.textContent = record.classList.toggle("on") ? "Stop recording" : "Record a demo";
    }
  });

  record.disabled = false;
  record.addEventListener("click", () => {
    const { smelt } = player;
    player.switchTo(async () => smelt.toggleRecording(player.game));
  });
}
