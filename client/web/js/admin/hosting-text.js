import { translated } from '../text/feature.js';

export const es = {
  running: 'El juego está en marcha',
  open: 'Abrir el juego',
  joinAt: 'Los demás entran en',
  noNetwork: 'Nadie más puede entrar: conecta este ordenador a una red.',
  phones: 'Si los móviles no conectan',
  firewall: 'Permite «cuatro» en el cortafuegos de este ordenador, también para redes públicas.',
  guestNetwork:
    'Ponlos en la misma wifi que este ordenador. Las redes de invitados suelen aislar cada aparato: usa otra red, o comparte la conexión de un móvil.',
  data: 'Los datos están en',
  howToStop: 'Sigue en marcha aunque cierres esta página. Al pararlo no se pierde nada.',
  stop: 'Parar el juego',
  stopWarning: 'Todos se desconectan. Sus partidas siguen cuando vuelvas a abrir el programa.',
  stopped: 'El juego se ha parado',
  startAgain: 'Para seguir, abre el programa otra vez.',

  backups: 'Copias de seguridad',
  /** @param {string} date */
  newest: (date) => `Última copia: ${date}`,
  noBackup: 'Todavía no hay ninguna copia.',
  backupFailed: 'La última copia ha fallado',
  download: 'Descargar la última copia',
  downloadHint: 'Contiene los datos de todos. Guárdala en privado, fuera de este ordenador.',

  certificate: 'Certificado',
  /** @param {string} date */
  expires: (date) => `Caducidad: ${date}`,
  noCertificate: 'Todavía no hay certificado.',
  certificateFailed: 'El certificado necesita atención',
};

/** @type {typeof es} */
export const en = {
  running: 'The game is running',
  open: 'Open the game',
  joinAt: 'Others join at',
  noNetwork: 'Nobody else can join: connect this computer to a network.',
  phones: 'If phones cannot connect',
  firewall: 'Allow “cuatro” through this computer’s firewall, on public networks too.',
  guestNetwork:
    'Put them on the same Wi-Fi as this computer. A guest network usually keeps devices apart: use another one, or a phone’s hotspot.',
  data: 'The data is in',
  howToStop: 'It keeps running if you close this page. Stopping it loses nothing.',
  stop: 'Stop the game',
  stopWarning: 'Everyone is disconnected. Their games go on when you open the program again.',
  stopped: 'The game has stopped',
  startAgain: 'To go on, open the program again.',

  backups: 'Backups',
  newest: (date) => `Newest backup: ${date}`,
  noBackup: 'There is no backup yet.',
  backupFailed: 'The last backup failed',
  download: 'Download the newest backup',
  downloadHint: 'It holds everyone’s data. Keep it private, and off this computer.',

  certificate: 'Certificate',
  expires: (date) => `Expiry: ${date}`,
  noCertificate: 'There is no certificate yet.',
  certificateFailed: 'The certificate needs attention',
};

export const words = translated(es, en);
