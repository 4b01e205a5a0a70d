// Keeps the speaker supplied. The game shares this thread, and may hold it for a second to load a map. So the song is
// rendered far ahead, and only the effects, which must be prompt, are rendered just in time.

import { hasStopped, showError } from "./messages.js";

/** @import { Player } from "./player.js" */
/** @import { Report, Supply } from "./speaker.js" */

const SAMPLE_RATE = 48_000;
const SONG_AHEAD = 3 * SAMPLE_RATE;
/** The most of a song to render at once, so that catching up does not cost a frame. */
const SONG_AT_ONCE = 0.05 * SAMPLE_RATE;
/** The effects' lead grows by a step whenever one is cut short, and shrinks by a step in ten seconds. */
const EFFECTS_AHEAD = { least: 0.05 * SAMPLE_RATE, most: 0.15 * SAMPLE_RATE, step: 0.02 * SAMPLE_RATE };

/**
 * Starts the sound at the first gesture, before which a browser allows none.
 * @param {Player} player
 */
export function connectSound(player) {
  /** @type {AudioContext | undefined} */
  let context;
  const follow = () => (document.hidden ? context?.suspend() : context?.resume());
  const wake = () => {
    if (!context) {
      context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: "interactive" });
      supply(context, player).catch(showError);
    }
    follow();
  };
  for (const gesture of ["keydown", "mousedown", "pointerup", "touchend", "drop"]) addEventListener(gesture, wake);
  document.addEventListener("visibilitychange", follow);
}

/**
 * @param {AudioContext} context
 * @param {Player} player
 */
async function supply(context, player) {
  await context.audioWorklet.addModule("speaker.js");
  const speaker = new AudioWorkletNode(context, "speaker", { numberOfInputs: 0, outputChannelCount: [2] });
  speaker.connect(context.destination);

  let effectsAhead = EFFECTS_AHEAD.least;
  const sent = { effects: 0, song: 0 };
  let last = { game: player.game, song: 0 };
  speaker.port.onmessage = (/** @type {MessageEvent<Report>} */ { data: { played, gaps } }) => {
    if (hasStopped()) {
      speaker.disconnect();
      return;
    }
    const { game } = player;
    effectsAhead += gaps.effects > 0 ? EFFECTS_AHEAD.step : -EFFECTS_AHEAD.step / 1000;
    effectsAhead = Math.min(Math.max(effectsAhead, EFFECTS_AHEAD.least), EFFECTS_AHEAD.most);
    const effects = game.renderEffects(Math.max(0, played.effects + effectsAhead - sent.effects));

    const isNewSong = game !== last.game || game.song !== last.song;
    last = { game, song: game.song };
    const songWanted = isNewSong ? SONG_AT_ONCE : played.song + SONG_AHEAD - sent.song;
    const song = game.renderSong(Math.min(Math.max(0, songWanted), SONG_AT_ONCE));

    sent.effects += effects.length / 2;
    sent.song += song.length / 2;
    /** @type {Supply} */
    const next = { effects, song, isNewSong, songVolume: game.songVolume };
    speaker.port.postMessage(next, [effects.buffer, song.buffer]);
  };
}
