// Starts the program, opens the player's files, and connects the parts of the page to the game.

import { canvas, element } from "./dom.js";
import { Files } from "./files.js";
import { connectFullscreen } from "./fullscreen.js";
import { readGamepads } from "./gamepad.js";
import { connectHeader } from "./header.js";
import { download } from "./host.js";
import { connectKeyboard } from "./keyboard.js";
import { Lists } from "./lists.js";
import { describe, hideProgress, showCrash, showError, stop } from "./messages.js";
import { connectMouse } from "./mouse.js";
import { connectOpening } from "./opening.js";
import { Player } from "./player.js";
import load, { Screen, Smelt } from "./smelt.js";
import { connectSound } from "./sound.js";
import { TouchControls } from "./touch.js";

const BROWSERS =
  "Smelt draws with WebGPU, which is in Chrome and Edge 113, Safari 26, and Firefox 141 on Windows, and in their " +
  "later versions. If yours is one of those, see that hardware acceleration is on.";

/**
 * Reads a path of the program's: a stored file, a free game, or a file that a link names.
 * @param {Files} files
 * @param {string} path
 * @returns {Promise<Uint8Array>}
 */
async function read(files, path) {
  let blob = files.get(path);
  if (path.startsWith("link/")) {
    blob = await download(path.slice("link/".length), `Fetching ${path.split("/").pop()}`);
  } else if (path.startsWith("free/") && !blob) {
    blob = await download(path, "Fetching Freedoom, this once");
    files.change([{ path, blob }]);
  }
  if (!blob) throw new Error("it is no longer in this browser");
  return new Uint8Array(await blob.arrayBuffer());
}

/**
 * @param {Files} files
 * @returns {Promise<Smelt>}
 */
async function openSmelt(files) {
  /** @type {string[]} */
  const free = await (await fetch("free/games.json")).json();
  element("free-licence", HTMLElement).hidden = free.length === 0;
  const smelt = new Smelt(free, (path) => read(files, path));
  await files.open(async ({ path, blob, written }) => {
    if (!blob) return smelt.forget(path);
    const bytes = Smelt.needsBytes(path) ? await blob.arrayBuffer() : new ArrayBuffer(0);
    smelt.restore(path, new Uint8Array(bytes), written);
  });
  return smelt;
}

/** @returns {Promise<Player | undefined>} */
async function start() {
  addEventListener("error", (event) => showCrash(event.message));
  addEventListener("unhandledrejection", (event) => showCrash(describe(event.reason)));
  if (!isSecureContext) {
    stop("This address is not secure", "A browser offers WebGPU only to a page on https, or on localhost.");
    return;
  }
  if (!(await navigator.gpu?.requestAdapter())) {
    stop("This browser has no WebGPU", BROWSERS);
    return;
  }
  await load();
  const files = new Files();
  const [screen, smelt] = await Promise.all([Screen.open(canvas), openSmelt(files)]);
  const game = await smelt.visit(location.search).catch((error) => {
    showError(error);
    return smelt.visit("showcase");
  });

  const player = new Player(smelt, files, screen, game);
  const touch = new TouchControls(player);
  player.addEventListener("beforeframe", () => readGamepads(player.game, touch.stick));
  for (const connect of [
    connectKeyboard,
    connectMouse,
    connectFullscreen,
    connectSound,
    connectOpening,
    connectHeader,
  ]) {
    connect(player);
  }
  new Lists(player, files);
  hideProgress();
  // A page that embeds this one keeps its own focus until the player clicks.
  if (window === window.top) canvas.focus({ preventScroll: true });
  player.run();
  return player;
}

/** The tests and the benchmark reach the game through this. */
export const started = start();
