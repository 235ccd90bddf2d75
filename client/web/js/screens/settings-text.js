import { translated } from '../text/feature.js';

export const es = {
  profile: 'Perfil',
  nameHint: 'Hasta 20 caracteres.',
  thisDevice: 'Este dispositivo',
  language: 'Idioma',
  theme: 'Tema',
  themes: { auto: 'Automático', light: 'Claro', dark: 'Oscuro' },
  sounds: 'Sonidos',
  shortcuts: 'Atajos de una tecla',
  shortcutsHint: '1 a 8, A, D y N. Sin ellos, las flechas siguen funcionando en el tablero.',
  devices: 'Dispositivos',
  devicesHint: 'Sigue en otro dispositivo con tus partidas y tus puntos.',
  otherDevice: 'Otro dispositivo',
  unlink: 'Quitar',
  unlinkQuestion: {
    title: '¿Quitar ese dispositivo?',
    text: 'Dejará de tener acceso a tus partidas.',
    yes: 'Quitar',
  },
  pairAnother: 'Vincular otro dispositivo',
  /** @param {number} minutes */
  pairHint: (minutes) =>
    `Escanéalo con el otro dispositivo, o escribe allí el código en Ajustes. Sirve una vez, durante ${minutes} min.`,
  pairWarning: 'No se lo des a nadie: quien lo use será tú.',
  pairLink: 'Enlace para vincular',
  pairingEnds: {
    used_pairing_code: 'Dispositivo vinculado.',
    expired_pairing_code: 'El código ha caducado. Pide otro.',
    wrong_pairing_code: 'Ese código ya no sirve. Pide otro.',
  },
  pairTitle: 'Vincular este dispositivo',
  pairEntryHint: 'En el dispositivo que ya usas, abre Ajustes y pulsa «Vincular otro dispositivo».',
  pairingCode: 'Código para vincular',
  /** @param {string} name */
  becomeQuestion: (name) => `¿Seguir aquí como ${name}?`,
  becomeGains: 'Tendrás aquí todas sus partidas, también las que están en juego, y sus puntos.',
  becomeKeeps: 'Quien ya jugaba aquí conserva lo suyo: puede volver desde «¿Quién juega?», en Más.',
  /** @param {string} name */
  alreadyPaired: (name) => `Aquí ya eres ${name}`,
  pairThis: 'Vincular',
  myData: 'Mis datos',
  myDataHint: 'El servidor guarda tu nombre, tus partidas y tus puntos.',
  exportData: 'Descargar (JSON)',
  deleteData: 'Borrar mis datos',
  deleteQuestion: {
    title: '¿Borrar tus datos?',
    text: 'Perderás para siempre tu nombre, tus partidas y tus puntos. Las partidas en curso se darán por perdidas. Tus rivales conservarán las suyas, sin tu nombre. Las copias de seguridad del servidor los conservan unas semanas más.',
    yes: 'Borrar para siempre',
  },
  keptByTeacher: 'Solo tu docente puede cambiar tu nombre o borrar tus datos.',
  deleted: 'Tus datos se han borrado.',
};

/** @type {typeof es} */
export const en = {
  profile: 'Profile',
  nameHint: 'Up to 20 characters.',
  thisDevice: 'This device',
  language: 'Language',
  theme: 'Theme',
  themes: { auto: 'Automatic', light: 'Light', dark: 'Dark' },
  sounds: 'Sounds',
  shortcuts: 'Single-key shortcuts',
  shortcutsHint: '1 to 8, A, D and N. Without them, the arrows still work on the board.',
  devices: 'Devices',
  devicesHint: 'Carry on from another device, with your games and scores.',
  otherDevice: 'Another device',
  unlink: 'Remove',
  unlinkQuestion: { title: 'Remove that device?', text: 'It will lose access to your games.', yes: 'Remove' },
  pairAnother: 'Pair another device',
  pairHint: (minutes) =>
    `Scan it with the other device, or type the code in its Settings. It works once, for ${minutes} min.`,
  pairWarning: 'Give it to nobody: whoever uses it becomes you.',
  pairLink: 'Pairing link',
  pairingEnds: {
    used_pairing_code: 'Device paired.',
    expired_pairing_code: 'The code has expired. Ask for another.',
    wrong_pairing_code: 'That code no longer works. Ask for another.',
  },
  pairTitle: 'Pair this device',
  pairEntryHint: 'On the device that you already use, open Settings and press “Pair another device”.',
  pairingCode: 'Pairing code',
  becomeQuestion: (name) => `Carry on here as ${name}?`,
  becomeGains: 'This device will have all their games, unfinished ones too, and their scores.',
  becomeKeeps:
    'Whoever played here keeps what is theirs, and can come back from “Who is playing?”, under More.',
  alreadyPaired: (name) => `You are already ${name} here`,
  pairThis: 'Pair',
  myData: 'My data',
  myDataHint: 'The server keeps your name, games and scores.',
  exportData: 'Download (JSON)',
  deleteData: 'Delete my data',
  deleteQuestion: {
    title: 'Delete your data?',
    text: 'Your name, games and scores will be gone for good. You will forfeit any game under way. Your opponents keep their games, without your name. The server’s backups hold them for some weeks more.',
    yes: 'Delete for good',
  },
  keptByTeacher: 'Only your teacher can change your name or delete your data.',
  deleted: 'Your data has been deleted.',
};

export const words = translated(es, en);
