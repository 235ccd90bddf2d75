import { translated } from '../text/feature.js';

export const es = {
  studies: 'Estudios',
  study: 'Estudio',
  none: 'Aún no tienes estudios',
  about: 'Guarda un análisis con sus variantes y comentarios. Solo lo ve quien tenga su enlace.',
  create: 'Abrir el análisis',
  title: 'Título',
  comment: 'Comentario de esta posición',
  save: 'Guardar',
  saveCopy: 'Guardar una copia',
  saved: 'Guardado.',
  unsaved: 'Tus cambios solo están en este dispositivo.',
  discard: 'Descartar mis cambios',
  discardText: 'Volverás a ver el estudio tal como está guardado.',
  limits: 'Hasta 200 variantes y 100 comentarios de 500 caracteres. Solo lo ve quien tenga su enlace.',
  link: 'Enlace al estudio',
  asText: 'Como texto',
  asTextHint: 'Cópialo. Para recuperarlo, pégalo en el campo de jugadas del análisis.',
  remove: 'Borrar',
  /** @param {string} title */
  removeTitled: (title) => `Borrar: ${title}`,
  removeText: 'Su enlace dejará de funcionar. No se puede deshacer.',
  /** @param {number} n */
  badLine: (n) => `La línea ${n} del estudio no es una lista de jugadas posible.`,
  tooLong: 'El texto es demasiado largo para ser un estudio.',
  errors: {
    no_such_study: 'Ese estudio ya no existe. Puedes guardar una copia.',
    bad_study_title: 'Ponle un título de hasta 80 caracteres.',
    study_too_large:
      'Caben 200 variantes y 100 comentarios de 500 caracteres. Quita algo, o cópialo como texto.',
    too_many_studies: 'Ya tienes 100 estudios. Borra alguno primero.',
    study_changed: 'Se ha guardado desde otro sitio. Guarda una copia para no perder nada.',
  },
  troubles: { no_such_study: { title: 'Ese estudio no existe', text: 'Puede que lo hayan borrado.' } },
};

/** @type {typeof es} */
export const en = {
  studies: 'Studies',
  study: 'Study',
  none: 'You have no studies yet',
  about: 'Save an analysis with its variations and comments. Only someone with its link can see it.',
  create: 'Open the analysis board',
  title: 'Title',
  comment: 'Comment on this position',
  save: 'Save',
  saveCopy: 'Save a copy',
  saved: 'Saved.',
  unsaved: 'Your changes are on this device only.',
  discard: 'Discard my changes',
  discardText: 'You will see the study as it is saved.',
  limits: 'Up to 200 variations and 100 comments of 500 characters. Only someone with its link can see it.',
  link: 'Link to the study',
  asText: 'As text',
  asTextHint: 'Copy it. To get it back, paste it into the analysis board’s field for moves.',
  remove: 'Delete',
  removeTitled: (title) => `Delete: ${title}`,
  removeText: 'Its link will stop working. This cannot be undone.',
  badLine: (n) => `Line ${n} of the study is not a possible list of moves.`,
  tooLong: 'The text is too long to be a study.',
  errors: {
    no_such_study: 'That study no longer exists. You can save a copy.',
    bad_study_title: 'Give it a title of up to 80 characters.',
    study_too_large:
      'A study holds 200 variations and 100 comments of 500 characters. Remove some, or copy it as text.',
    too_many_studies: 'You have 100 studies. Delete one first.',
    study_changed: 'It has been saved from somewhere else. Save a copy, so that nothing is lost.',
  },
  troubles: { no_such_study: { title: 'No such study', text: 'It may have been deleted.' } },
};

export const words = translated(es, en);
