import { translated } from '../text/feature.js';

export const es = {
  report: 'Denunciar un nombre',
  hint: 'Lo verá quien administra este servidor. No se dice quién denunció.',
  /** @param {string} name */
  reportName: (name) => `Denunciar a ${name}`,
  sent: 'Denuncia enviada.',
};

/** @type {typeof es} */
export const en = {
  report: 'Report a name',
  hint: 'This server’s owner will see it. Nobody is told who reported it.',
  reportName: (name) => `Report ${name}`,
  sent: 'Report sent.',
};

export const words = translated(es, en);
