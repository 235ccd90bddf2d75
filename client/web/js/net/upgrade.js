/** After the server is upgraded, this page is out of date. It reloads at a moment when nothing would be lost. */

const BUILD = document.documentElement.dataset.build;

/** @type {string | null} */
let newer = null;

/** @param {string} build The server's. */
export function noteBuild(build) {
  newer = build === BUILD ? null : build;
}

export const isOutdated = () => newer !== null;

/** Reloads if the page is out of date, and says whether it did. */
export function reloadIfOutdated() {
  if (!newer) return false;
  try {
    // Reload only once for each build, since a half-upgraded cluster may serve the old page again.
    if (sessionStorage.getItem('cuatro.reloadedFor') === newer) return false;
    sessionStorage.setItem('cuatro.reloadedFor', newer);
  } catch {
    return false;
  }
  location.reload();
  return true;
}
