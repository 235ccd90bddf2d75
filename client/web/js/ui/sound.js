/** Quiet sounds, synthesised, so that there is nothing to download. */
import { pref } from '../prefs.js';

/** @type {AudioContext | undefined} */
let context;
let quietTimer = 0;

/**
 * The sound is suspended after this much silence, which is longer than any sound and than most pauses between discs.
 */
const QUIET_MS = 15_000;

/**
 * A running context uses the battery even when silent, so it is suspended after a quiet while.
 * @param {AudioContext} audio
 */
function wake(audio) {
  audio.resume().catch(() => {});
  clearTimeout(quietTimer);
  quietTimer = setTimeout(() => audio.suspend().catch(() => {}), QUIET_MS);
}

// Browsers allow sound only after a gesture.
for (const gesture of ['pointerup', 'keydown']) {
  addEventListener(
    gesture,
    () => {
      if (!pref('sound') || !window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
      wake((context ??= new AudioContext()));
    },
    true,
  );
}

/** @param {number} hertz @param {number} after @param {number} seconds @param {number} volume @param {number} bend */
function tone(hertz, after, seconds, volume, bend = 1) {
  if (!context || !pref('sound')) return;
  wake(context);
  const start = context.currentTime + after;
  const voice = new OscillatorNode(context, { type: 'triangle' });
  const gain = new GainNode(context, { gain: 0 });
  voice.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(hertz * bend, start + seconds);
  gain.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume, start + 0.004)
    .exponentialRampToValueAtTime(0.0001, start + seconds);
  voice.connect(gain).connect(context.destination);
  voice.start(start);
  voice.stop(start + seconds);
}

/**
 * A disc lands and bounces once. The fuller the column, the higher it sounds.
 * @param {number} row
 * @param {number} afterMs
 */
export function clack(row, afterMs) {
  const after = afterMs / 1000;
  tone(190 + row * 28, after, 0.11, 0.22, 0.6);
  tone(1300 + row * 90, after, 0.03, 0.05, 0.7);
  tone(230 + row * 28, after + 0.14, 0.06, 0.07, 0.6);
}

const TUNES = {
  win: [523, 659, 784, 1047],
  loss: [392, 330, 262],
  draw: [440, 440],
  notice: [660, 880],
  refusal: [180],
};

/** @param {keyof typeof TUNES} tune */
export function chime(tune) {
  TUNES[tune].forEach((hertz, index) => tone(hertz, index * 0.1, 0.4, 0.08));
}
