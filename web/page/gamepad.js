// Passes on the gamepads.

/** @import { Game } from "./smelt.js" */
/** @typedef {[number, number]} Tilt Right and forward, each from -1 to 1. */

/** In the order of the W3C's standard layout. */
const BUTTONS = [
  ["PadSouth", "PadEast", "PadWest", "PadNorth"],
  ["PadLeftBumper", "PadRightBumper", "PadLeftTrigger", "PadRightTrigger"],
  ["PadSelect", "PadStart", "PadLeftStick", "PadRightStick"],
  ["PadUp", "PadDown", "PadLeft", "PadRight"],
].flat();

/** @type {Map<number, boolean[]>} Each gamepad's buttons, as they were last passed on. */
const held = new Map();

/**
 * @param {Game} game
 * @param {Tilt} touchStick
 */
export function readGamepads(game, touchStick) {
  const connected = game.usesGamepad ? navigator.getGamepads().filter((pad) => pad !== null) : [];
  // A throttle or a wheel has no standard layout, and may rest far off centre.
  const pads = connected.filter((pad) => pad.mapping === "standard");
  const sticks = pads.flatMap(({ index, axes: [x = 0, y = 0, rightX = 0, rightY = 0] }) => [
    index,
    x,
    -y,
    rightX,
    -rightY,
  ]);
  game.holdSticks(...touchStick, new Float32Array(sticks));

  for (const index of new Set([...held.keys(), ...pads.map((pad) => pad.index)])) {
    const buttons = pads.find((pad) => pad.index === index)?.buttons;
    const pressed = BUTTONS.map((_, button) => buttons?.[button]?.pressed ?? false);
    for (const [button, code] of BUTTONS.entries()) {
      const isDown = pressed[button] ?? false;
      if (isDown !== (held.get(index)?.[button] ?? false)) game.setButton(index, code, isDown);
    }
    held.set(index, pressed);
  }
}
