import { translated } from '../text/feature.js';

export const es = {
  report: 'Denunciar o bloquear',
  hint: 'Quien administra este servidor ve el nombre denunciado, pero no quién denunció. Los bloqueos se deshacen en Rivales.',
  /** @param {string} name */
  reportName: (name) => `Denunciar a ${name}`,
  reportTitle: 'Denunciar el título',
  /** @param {string} title */
  titleQuestion: (title) => ({
    title: `¿Denunciar «${title}»?`,
    text: 'Quien administra este servidor ve el título, pero no quién lo denunció.',
    yes: 'Denunciar',
  }),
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
  reportTitle: 'Report the title',
  titleQuestion: (title) => ({
    title: `Report “${title}”?`,
    text: 'This server’s owner sees the title, but not who reported it.',
    yes: 'Report',
  }),
  sent: 'Report sent.',
  ownData: 'Download or delete my data',
  blockName: (name) => `Block ${name}`,
  blocked: (name) => `You have blocked ${name}.`,
};

export const words = translated(es, en);
