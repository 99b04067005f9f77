// Starts the page. The chosen screen is in the address, so that Back works and a link can name one.
import { byId, run } from './data.js';
import { showLists } from './lists.js';
import { markChosen, startMap } from './map.js';
import { showScreen } from './screen.js';

/** @param {number} index */
function choose(index) {
  showScreen(index);
  markChosen(index);
}

/** @returns {boolean} Whether the address names a screen. */
function followAddress() {
  const index = Number(/^#\/screen\/(\d+)$/.exec(location.hash)?.[1]);
  if (run.screens[index]) choose(index);
  return Boolean(run.screens[index]);
}

/** @param {boolean} isDark */
function offerOtherTheme(isDark) {
  byId('theme').textContent = isDark ? 'Light theme' : 'Dark theme';
  byId('theme').onclick = () => {
    document.documentElement.style.colorScheme = isDark ? 'light' : 'dark';
    offerOtherTheme(!isDark);
  };
}

offerOtherTheme(matchMedia('(prefers-color-scheme: dark)').matches);
showLists();
startMap();
if (!followAddress() && run.screens.length) choose(Math.max(0, run.screens.findIndex(({ id }) => id === run.entry)));
addEventListener('hashchange', followAddress);
byId('findings').addEventListener('click', (/** @type {any} */ { target }) => target.closest('a') && byId('explorer').scrollIntoView());
