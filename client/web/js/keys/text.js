import { translated } from '../text/feature.js';

export const es = {
  key: 'Llave',
  myKey: 'Mi llave',
  whatAKeyIs:
    'Tu llave es un código que te devuelve tus partidas, tus puntos y tus torneos en cualquier dispositivo. No necesita cuenta ni correo.',
  withoutAKey:
    'Sin ella, lo pierdes todo si se borran las cookies de este navegador, cambias de dispositivo o el servidor cambia de dirección.',
  keyIsSaved: 'Tienes una llave guardada.',
  whenToReplace: 'No se puede volver a mostrar. Si la has perdido, o alguien la ha visto, cámbiala.',
  cardIsKey: 'Tu tarjeta de clase es tu llave. Si la pierdes, pídele otra a tu profesor.',
  make: 'Crear mi llave',
  replace: 'Cambiar mi llave',
  replaceQuestion: {
    title: '¿Cambiar tu llave?',
    text: 'La anterior dejará de servir. Los dispositivos donde ya has entrado siguen dentro: puedes quitarlos en Dispositivos.',
    yes: 'Cambiarla',
  },
  /** @param {string} name */
  keyOf: (name) => `Llave de ${name}`,
  /** @param {string} address */
  howToUse: (address) =>
    `Escanea el QR, o abre ${address} y escríbela en Gente, en «¿Te han dado un código?».`,
  shownOnce: 'Solo se muestra ahora. No se la des a nadie: quien la tenga será tú.',
  print: 'Imprimir',
  download: 'Descargar',
  toManager: 'Guardar como contraseña',
  managerAsked: 'Si el navegador no ofrece guardarla, imprímela o descárgala.',
  iHaveSavedIt: 'Ya la he guardado',
  offer: 'No pierdas tus partidas.',
  saveKey: 'Guardar mi llave',
  notSaved: 'Aún no has guardado tu llave',
  hasKey: 'Tu llave recupera tus partidas en cualquier dispositivo',
  onlyHere: 'Sin cuenta: este navegador te recuerda',
  playedBefore: '¿Ya has jugado aquí?',
  keyBringsBack: 'Tu llave recupera tus partidas.',
  othersHere: 'También juegan aquí',
  /** @param {string} when */
  ownerGaveKey: (when) =>
    `Quien administra el servidor te hizo una llave nueva (${when}). Si no la pediste, cámbiala y revisa tus dispositivos.`,

  signInTitle: 'Entrar con tu llave',
  signInHint: 'Escribe tu llave o tu tarjeta de clase, o pega su enlace. Quien ya juega aquí no pierde nada.',
  showKey: 'Mostrarla',
  stay: 'Este dispositivo es mío',
  stayHint: 'Seguirás dentro después de cerrar el navegador.',
  signIn: 'Entrar',
  lostKey:
    '¿La has perdido? Vincula este dispositivo desde otro donde sigas dentro, o pídele una nueva a tu profesor o a quien administra el servidor.',

  /** @param {string} name */
  youAre: (name) => `Ahora eres ${name}.`,
  /** @param {string} name */
  playAs: (name) => `Jugar como ${name}`,
  playingNow: 'Jugando',
  noKey: 'Sin llave',
  thisSessionOnly: 'Solo esta sesión',
  nobodyHere: 'No ha entrado nadie en este navegador.',
  newPlayer: 'Jugador nuevo',
  signOut: 'Salir',
  signedOut: 'Has salido.',
  /** @param {string} name */
  signOutQuestion: (name) => ({
    title: `${name} no ha guardado su llave`,
    text: 'Si no ha entrado en otro dispositivo, perderá el acceso a sus partidas y sus puntos. Para evitarlo, que guarde antes su llave, en Más.',
    yes: 'Salir de todos modos',
  }),
  leaveClockQuestion: {
    title: 'Tienes una partida con reloj',
    text: 'El reloj sigue corriendo, y tu rival verá que te has ido.',
    yes: 'Seguir',
  },
  shared: 'Es un ordenador compartido',
  sharedHint: 'Nadie sigue dentro al cerrar el navegador, ni pasadas 12 horas.',
  /** @param {string} names */
  sharedQuestion: (names) => ({
    title: '¿Olvidar a todos al cerrar?',
    text: `Sin una llave guardada no se puede volver a entrar, y aún no la ha guardado: ${names}.`,
    yes: 'Olvidar al cerrar',
  }),

  errors: {
    key_length: 'Faltan o sobran caracteres: una llave tiene 16, y una tarjeta de clase, 12.',
    key_characters: 'Una llave nunca lleva 0, O, 1, I, L ni acentos. Revísala.',
  },
};

/** @type {typeof es} */
export const en = {
  key: 'Key',
  myKey: 'My key',
  whatAKeyIs:
    'Your key is a code that brings back your games, scores and tournaments on any device. It needs no account or e-mail.',
  withoutAKey:
    'Without it you lose everything if this browser’s cookies are cleared, you change devices, or the server’s address changes.',
  keyIsSaved: 'You have a saved key.',
  whenToReplace: 'It cannot be shown again. If you have lost it, or someone has seen it, replace it.',
  cardIsKey: 'Your class card is your key. If you lose it, ask your teacher for another.',
  make: 'Make my key',
  replace: 'Replace my key',
  replaceQuestion: {
    title: 'Replace your key?',
    text: 'The one before will stop working. Devices that are signed in stay so: you can remove them in Devices.',
    yes: 'Replace it',
  },
  keyOf: (name) => `Key for ${name}`,
  howToUse: (address) => `Scan the QR code, or open ${address} and type it in People, under “Got a code?”.`,
  shownOnce: 'It is shown only now. Give it to nobody: whoever has it becomes you.',
  print: 'Print',
  download: 'Download',
  toManager: 'Save as a password',
  managerAsked: 'If your browser does not offer to save it, print or download it.',
  iHaveSavedIt: 'I have saved it',
  offer: 'Do not lose your games.',
  saveKey: 'Save my key',
  notSaved: 'You have not saved your key',
  hasKey: 'Your key brings back your games on any device',
  onlyHere: 'No account: this browser remembers you',
  playedBefore: 'Played here before?',
  keyBringsBack: 'Your key brings back your games.',
  othersHere: 'Others who play here',
  ownerGaveKey: (when) =>
    `This server’s owner made you a new key (${when}). If you did not ask for it, replace it and check your devices.`,

  signInTitle: 'Sign in with your key',
  signInHint:
    'Type your key or your class card, or paste its link. Whoever plays here already loses nothing.',
  showKey: 'Show it',
  stay: 'This device is mine',
  stayHint: 'You stay signed in after the browser is closed.',
  signIn: 'Sign in',
  lostKey:
    'Lost it? Pair this device from one that is still signed in, or ask your teacher or the server’s owner for a new one.',

  youAre: (name) => `You are now ${name}.`,
  playAs: (name) => `Play as ${name}`,
  playingNow: 'Playing',
  noKey: 'No key',
  thisSessionOnly: 'This session only',
  nobodyHere: 'Nobody is signed in on this browser.',
  newPlayer: 'New player',
  signOut: 'Sign out',
  signedOut: 'You have signed out.',
  signOutQuestion: (name) => ({
    title: `${name} has not saved a key`,
    text: 'Unless they are signed in on another device, they will lose their games and scores. To keep them, save their key first, under More.',
    yes: 'Sign out anyway',
  }),
  leaveClockQuestion: {
    title: 'You have a game with a clock',
    text: 'The clock keeps running, and your opponent will see that you have left.',
    yes: 'Go on',
  },
  shared: 'This is a shared computer',
  sharedHint: 'Nobody stays signed in once the browser is closed, or after 12 hours.',
  sharedQuestion: (names) => ({
    title: 'Forget everyone on closing?',
    text: `Nobody can come back without a saved key, and these players have none: ${names}.`,
    yes: 'Forget on closing',
  }),

  errors: {
    key_length: 'That is too short or too long: a key has 16 letters and digits, and a class card 12.',
    key_characters: 'A key never has 0, O, 1, I, L or accents. Check it.',
  },
};

export const words = translated(es, en);
