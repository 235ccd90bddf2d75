import { translated } from '../text/feature.js';

export const es = {
  title: 'Administración',
  signOut: 'Salir',
  stale: 'Sin respuesta del servidor: lo que ves puede haber cambiado.',

  health: 'Estado',
  healthy: 'Las jugadas se guardan',
  unhealthy: 'Las jugadas no se pueden guardar',
  /** @param {string} version @param {string} since */
  nodeSince: (version, since) => `Versión ${version}, en marcha desde ${since}`,
  /** @param {string} sockets @param {string} rooms */
  nodeLoad: (sockets, rooms) => `Conexiones: ${sockets} · Salas: ${rooms}`,

  notice: 'Aviso para todos',
  noticeText: 'Texto del aviso',
  noticeExample: 'Reinicio a las 18:00. No se pierde nada.',
  noticeHint: 'Se ve en todas las pantallas durante una hora.',
  post: 'Publicar',
  takeDown: 'Retirar el aviso',

  reported: 'Nombres denunciados',
  noReports: 'No hay denuncias.',
  suspects: 'Precisión poco creíble',
  suspectsHint:
    'Casi siempre aciertan en posiciones difíciles de partidas puntuables. Es un indicio, no una prueba.',
  /** @param {number} found @param {number} hard */
  found: (found, hard) => `${found} de ${hard}`,
  online: 'Conectados',
  nobody: 'Nadie.',
  /** @param {number} count */
  andMore: (count) => `Y ${count} más: búscalos por su nombre.`,
  games: 'Partidas en curso',
  tournaments: 'Torneos en curso',
  noGames: 'Ninguna.',
  noTournaments: 'Ninguno.',
  /** @param {number} count */
  discs: (count) => (count === 1 ? '1 ficha' : `${count} fichas`),
  restricted: 'Ocultos y expulsados',
  study: 'Borrar un estudio',
  studyLink: 'Su enlace',
  search: 'Buscar a alguien',
  searchField: 'Nombre o identificador',
  find: 'Buscar',
  log: 'Registro',
  noActs: 'Todavía no has hecho nada.',

  /** @param {string} name @param {string} code */
  entrantOf: (name, code) => `Así se llama ${name} en el torneo ${code}`,
  /** @param {string} name @param {string} code */
  hostedBy: (name, code) => `Torneo ${code}, que organiza ${name}`,
  /** @param {string} name */
  madeUpFor: (name) => `Nombre inventado de ${name}`,
  actsOnPlayer: 'Ocultar, expulsar y borrar afectan a esa persona.',
  unchanged: 'No ha cambiado nada: ya estaba así.',
  manage: 'Gestionar',
  close: 'Cerrar',
  /** @param {number} count */
  reports: (count) => (count === 1 ? '1 denuncia' : `${count} denuncias`),
  marks: { hidden: 'Oculto', filtered: 'Nombre filtrado', banned: 'Expulsado' },
  newName: 'Nombre nuevo',
  newNameHint: 'En blanco, se le da uno al azar.',
  rename: 'Cambiar el nombre',
  giveKey: 'Dar una llave nueva',
  giveKeyWarning:
    'Quien la tenga será ese jugador: asegúrate de a quién se la das. La anterior deja de servir, y sus dispositivos reciben un aviso.',
  print: 'Imprimir',
  acts: {
    hide: 'Ocultar su nombre',
    show: 'Mostrar su nombre',
    dismiss: 'Descartar las denuncias',
    ban: 'Expulsar',
    unban: 'Readmitir',
    delete: 'Borrar',
  },
  warnings: {
    ban: 'Pierde sus partidas en curso y no puede jugar más. Sin cuentas, podría volver como otro jugador.',
    delete: 'Se borran su nombre, sus partidas y sus puntos. No se puede deshacer.',
    close_room: 'La partida se anula y la sala se cierra para todos.',
    close_tournament: 'El torneo termina ahora, con sus partidas en curso.',
    delete_study: 'El estudio se borra también para quien lo escribió. No se puede deshacer.',
    delete_tournament: 'Se borran el torneo, sus resultados y sus nombres. No se puede deshacer.',
  },
  done: {
    link: 'Enlace creado',
    sign_in: 'Sesión iniciada',
    revoke: 'Accesos revocados',
    rename: 'Nombre cambiado',
    key: 'Llave nueva',
    hide: 'Ocultado',
    show: 'Mostrado',
    dismiss: 'Denuncias descartadas',
    ban: 'Expulsado',
    unban: 'Readmitido',
    delete: 'Borrado',
    close_room: 'Sala cerrada',
    close_tournament: 'Torneo cerrado',
    delete_study: 'Estudio borrado',
    delete_tournament: 'Torneo borrado',
    notice: 'Aviso cambiado',
    download_backup: 'Copia descargada',
  },

  errors: {
    not_owner: 'Este navegador no administra el servidor.',
    bad_owner_link: 'Ese enlace ya se usó o ha caducado.',
    bad_notice: 'Un aviso es una línea de hasta 200 caracteres.',
  },
  troubles: {
    not_owner: {
      title: 'Solo para quien administra',
      text: 'Si el servidor es tuyo, haz doble clic en el programa, o ejecuta allí «cuatro admin link» y abre el enlace que te da.',
    },
    bad_owner_link: {
      title: 'El enlace ya no vale',
      text: 'Sirve una sola vez, durante diez minutos. Pide otro con «cuatro admin link».',
    },
  },
};

/** @type {typeof es} */
export const en = {
  title: 'Owner’s page',
  signOut: 'Sign out',
  stale: 'No answer from the server: what you see may have changed.',

  health: 'Health',
  healthy: 'Moves are being stored',
  unhealthy: 'Moves cannot be stored',
  nodeSince: (version, since) => `Version ${version}, up since ${since}`,
  nodeLoad: (sockets, rooms) => `Connections: ${sockets} · Rooms: ${rooms}`,

  notice: 'Notice to everyone',
  noticeText: 'Text of the notice',
  noticeExample: 'Restarting at 18:00. Nothing is lost.',
  noticeHint: 'It shows on every screen for an hour.',
  post: 'Post',
  takeDown: 'Take the notice down',

  reported: 'Reported names',
  noReports: 'There are no reports.',
  suspects: 'Suspiciously accurate',
  suspectsHint: 'They nearly always find the move in hard positions of rated games. It is a hint, not proof.',
  found: (found, hard) => `${found} of ${hard}`,
  online: 'Who is on',
  nobody: 'Nobody.',
  andMore: (count) => `And ${count} more: find them by name.`,
  games: 'Games under way',
  tournaments: 'Tournaments under way',
  noGames: 'None.',
  noTournaments: 'None.',
  discs: (count) => (count === 1 ? '1 disc' : `${count} discs`),
  restricted: 'Hidden and banned',
  study: 'Delete a study',
  studyLink: 'Its link',
  search: 'Find a player',
  searchField: 'Name or id',
  find: 'Find',
  log: 'Log',
  noActs: 'You have done nothing yet.',

  entrantOf: (name, code) => `The name of ${name} in tournament ${code}`,
  hostedBy: (name, code) => `Tournament ${code}, hosted by ${name}`,
  madeUpFor: (name) => `The made-up name of ${name}`,
  actsOnPlayer: 'Hiding, banning and deleting apply to that person.',
  unchanged: 'Nothing changed: it was so already.',
  manage: 'Manage',
  close: 'Close',
  reports: (count) => (count === 1 ? '1 report' : `${count} reports`),
  marks: { hidden: 'Hidden', filtered: 'Name filtered', banned: 'Banned' },
  newName: 'New name',
  newNameHint: 'Left blank, they get a random one.',
  rename: 'Rename',
  giveKey: 'Give a new key',
  giveKeyWarning:
    'Whoever has it becomes that player, so be sure whom you give it to. Their last key stops working, and their devices are told.',
  print: 'Print',
  acts: {
    hide: 'Hide their name',
    show: 'Show their name',
    dismiss: 'Dismiss the reports',
    ban: 'Ban',
    unban: 'Lift the ban',
    delete: 'Delete',
  },
  warnings: {
    ban: 'They lose their games under way and can play no more. With no accounts, they could come back as a new player.',
    delete: 'Their name, games and scores are deleted. It cannot be undone.',
    close_room: 'The game is called off, and the room closes for everyone.',
    close_tournament: 'The tournament ends now, with its games under way.',
    delete_study: 'The study is deleted for its author too. This cannot be undone.',
    delete_tournament: 'The tournament is deleted, with its results and names. This cannot be undone.',
  },
  done: {
    link: 'Link made',
    sign_in: 'Signed in',
    revoke: 'Access revoked',
    rename: 'Renamed',
    key: 'New key',
    hide: 'Hidden',
    show: 'Shown',
    dismiss: 'Reports dismissed',
    ban: 'Banned',
    unban: 'Ban lifted',
    delete: 'Deleted',
    close_room: 'Room closed',
    close_tournament: 'Tournament closed',
    delete_study: 'Study deleted',
    delete_tournament: 'Tournament deleted',
    notice: 'Notice changed',
    download_backup: 'Backup downloaded',
  },

  errors: {
    not_owner: 'This browser is not the server’s owner.',
    bad_owner_link: 'That link has been used, or has expired.',
    bad_notice: 'A notice is one line of up to 200 characters.',
  },
  troubles: {
    not_owner: {
      title: 'For the owner only',
      text: 'If this server is yours, double-click the program, or run “cuatro admin link” on it and open the link that it prints.',
    },
    bad_owner_link: {
      title: 'This link no longer works',
      text: 'It works once, within ten minutes. Get another with “cuatro admin link”.',
    },
  },
};

export const words = translated(es, en);
