// Takes the files that a player drops or picks.

import { element } from "./dom.js";
import { describe } from "./messages.js";

/** @import { Player } from "./player.js" */

/** The program has 4 GiB in all, and holds a file more than once while it sorts it. */
const LARGEST_FILE = 2 ** 30;

/**
 * @param {File} file
 * @returns {Promise<{ name: string, bytes: Uint8Array }>}
 */
async function read(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name}: it is larger than the limit of 1024 MiB`);
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    throw new Error(`${file.name}: it cannot be read. If it is a folder, drop a zip of it. (${describe(error)})`);
  }
}

/**
 * @param {Player} player
 * @param {File[]} files
 */
function open(player, files) {
  if (files.length === 0) return;
  player.switchTo(async (running) => {
    const all = await Promise.all(files.map(read));
    const rest = all.filter(({ name, bytes }) => !player.smelt.customize(player.game, name, bytes));
    const [names, contents] = [rest.map(({ name }) => name), rest.map(({ bytes }) => bytes)];
    return rest.length > 0 ? player.smelt.drop(names, contents, running) : undefined;
  });
}

/** @param {Player} player */
export function connectOpening(player) {
  const picker = element("picker", HTMLInputElement);
  picker.disabled = false;
  picker.addEventListener("change", () => {
    open(player, [...(picker.files ?? [])]);
    picker.value = "";
  });

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") open(player, [...(event.dataTransfer?.files ?? [])]);
    });
  }
}
