import { translated } from '../text/feature.js';

export const es = {
  link: 'Enlace',
  picture: 'El tablero, como se verá en la imagen',
  download: 'Descargar',
  formats: { png: 'Imagen', svg: 'SVG', gif: 'GIF animado' },
  embed: 'Insertar en otra página',
  code: 'Código para insertar',
  copyCode: 'Copiar código',
  needsHttps: 'Este servidor no usa https, así que una página con https no lo mostrará.',
};

/** @type {typeof es} */
export const en = {
  link: 'Link',
  picture: 'The board, as the picture will show it',
  download: 'Download',
  formats: { png: 'Picture', svg: 'SVG', gif: 'Animated GIF' },
  embed: 'Embed it in another page',
  code: 'Code to embed',
  copyCode: 'Copy code',
  needsHttps: 'This server does not use https, so an https page will not show it.',
};

export const words = translated(es, en);
