// Reads every connected gamepad as one.

/** @import { Game } from "./smelt.js" */
/** @typedef {[number, number]} Tilt Right and forward, each from -1 to 1. */

/** In the order of the W3C's standard layout. */
const BUTTONS = [
  ["PadSouth", "PadEast", "PadWest", "PadNorth"],
  ["PadLeftBumper", "PadRightBumper", "PadLeftTrigger", "PadRightTrigger"],
  ["PadSelect", "PadStart", "PadLeftStick", "PadRightStick"],
  ["PadUp", "PadDown", "PadLeft", "PadRight"],
].flat();

/** @type {Set<string>} */
let held = new Set();

/**
 * @param {Tilt[]} tilts
 * @returns {Tilt}
 */
function furthest(tilts) {
  return tilts.toSorted((one, other) => Math.hypot(...other) - Math.hypot(...one))[0] ?? [0, 0];
}

/**
 * @param {Game} game
 * @param {Tilt} touchStick It counts as one more left stick.
 */
export function readGamepads(game, touchStick) {
  const connected = game.usesGamepad ? navigator.getGamepads().filter((pad) => pad !== null) : [];
  // A throttle or a wheel has no standard layout, and may rest far off centre.
  const pads = connected.filter((pad) => pad.mapping === "standard");

  const pressed = new Set(BUTTONS.filter((_, index) => pads.some((pad) => pad.buttons[index]?.pressed)));
  for (const button of BUTTONS) {
    if (pressed.has(button) !== held.has(button)) game.setInput(button, pressed.has(button));
  }
  held = pressed;

  /** @type {(first: number) => Tilt[]} */
  const sticks = (first) => pads.map(({ axes }) => [axes[first] ?? 0, -(axes[first + 1] ?? 0)]);
  game.holdSticks(...furthest([touchStick, ...sticks(0)]), ...furthest(sticks(2)));
}
