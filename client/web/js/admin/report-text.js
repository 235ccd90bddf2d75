import { translated } from '../text/feature.js';

export const es = {
  report: 'Denunciar o bloquear',
  hint: 'Quien administra este servidor ve el nombre denunciado, pero no quién denunció. Los bloqueos se deshacen en Rivales.',
  /** @param {string} name */
  reportName: (name) => `Denunciar a ${name}`,
  sent: 'Denuncia enviada.',
  ownData: 'Descargar o borrar mis datos',
  /** @param {string} name */
  blockName: (name) => `Bloquear a ${name}`,
  /** @param {string} name */
  blocked: (name) => `Has bloqueado a ${name}.`,
};

/** @type {typeof es} */
export const en = {
  report: 'Report or block',
  hint: 'This server’s owner sees a reported name, but not who reported it. You can undo a block in Rivals.',
  reportName: (name) => `Report ${name}`,
  sent: 'Report sent.',
  ownData: 'Download or delete my data',
  blockName: (name) => `Block ${name}`,
  blocked: (name) => `You have blocked ${name}.`,
};

export const words = translated(es, en);
