// Tells the player of warnings, errors, progress and crashes. The program calls showWarning and showCrash too.

import { element, make } from "./dom.js";

const SHOWN_MILLISECONDS = 12_000;

const shown = element("messages", HTMLUListElement);
const log = element("log", HTMLUListElement);
const stopped = element("stopped", HTMLElement);
/** @type {Map<string, HTMLElement>} By topic. */
const latest = new Map();
/** @type {Set<string>} */
const logged = new Set();

/**
 * @param {string} text
 * @param {"warning" | "error"} className
 * @param {string} topic It takes the place of the last message on the same topic.
 */
function show(text, className, topic = text) {
  if (hasStopped()) return;
  latest.get(topic)?.remove();
  const item = make("li", { className, onclick: () => item.remove() }, text);
  latest.set(topic, item);
  shown.prepend(item);
  setTimeout(() => item.remove(), SHOWN_MILLISECONDS);
  if (!logged.has(text)) log.append(make("li", {}, text));
  logged.add(text);
  element("log-section", HTMLElement).hidden = false;
}

/** @param {string} text */
export function showWarning(text) {
  show(text, "warning");
}

/**
 * @param {unknown} error
 * @param {string} [topic]
 */
export function showError(error, topic) {
  // A trap leaves the program in no state to go on.
  if (error instanceof WebAssembly.RuntimeError) showCrash(error.message);
  else show(describe(error), "error", topic);
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function describe(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}

/**
 * @param {string} label
 * @param {number} [share] From 0 to 1, if it is known.
 */
export function showProgress(label, share) {
  const bar = element("progress-bar", HTMLProgressElement);
  element("progress-label", HTMLElement).textContent = label;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  element("progress", HTMLElement).hidden = hasStopped();
}

export function hideProgress() {
  element("progress", HTMLElement).hidden = true;
}

/**
 * Covers the game for good. Whatever fails after the first failure follows from it, and is not told.
 * @param {string} title
 * @param {string} text
 * @param {string} [cause] Of a crash, after which it may be worth starting again.
 */
export function stop(title, text, cause) {
  if (hasStopped()) return;
  element("stopped-title", HTMLElement).textContent = title;
  element("stopped-text", HTMLElement).textContent = text;
  element("stopped-cause", HTMLElement).textContent = cause ?? "";
  element("stopped-links", HTMLElement).hidden = cause === undefined;
  element("reload", HTMLElement).onclick = () => location.reload();
  stopped.hidden = false;
  hideProgress();
  for (const id of ["hint", "touch", "messages"]) element(id, HTMLElement).hidden = true;
  document.exitPointerLock?.();
}

/** @param {string} cause */
export function showCrash(cause) {
  stop("Smelt has stopped", "Your saves and files are unharmed. The cause was:", cause);
}

/** @returns {boolean} */
export function hasStopped() {
  return !stopped.hidden;
}
