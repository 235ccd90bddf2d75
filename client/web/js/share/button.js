import { t } from '../text/index.js';
import { toast } from '../ui/notices.js';
import { button } from '../ui/parts.js';

/**
 * Opens the other ways to share a page, which load only then.
 * @param {string} page `g/ID`, `puzzles/ID`, or the analysis board's address with its query.
 */
export function picturesButton(page) {
  const open = () =>
    import('./dialog.js').then(({ openPictures }) => openPictures(page)).catch(() => toast(t.errors.network));
  return button(t.pictureOrEmbed, open, { icon: 'share', key: 'pictures' });
}
