import { translated } from '../text/feature.js';
import { hint } from './parts.js';

export const es = {
  cannot: 'Esta página no puede mantener la pantalla encendida. Tócala de vez en cuando mientras esperas.',
};
/** @type {typeof es} */
export const en = { cannot: 'This page cannot keep the screen on. Touch it now and then while you wait.' };
const words = translated(es, en);

/** A hint for someone who is waiting. Over plain HTTP, browsers give a page no way to keep the screen on. */
export const awakeHint = () => (navigator.wakeLock ? null : hint(words.cannot));
