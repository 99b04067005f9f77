// Starts the page.

import { screenInAddress } from './address.ts';
import { frame } from './frame.ts';
import { showLists } from './lists.ts';
import { markChosen, startMap } from './map/map.ts';
import { run } from './run.ts';
import { showScreen } from './screen.ts';
import { startTheme } from './theme.ts';

function choose(screen: number | undefined) {
  if (screen === undefined) return;
  showScreen(screen);
  markChosen(screen);
}

/** The entry, or else the first screen, if there is any. */
function firstScreen(): number | undefined {
  if (run.screens.length === 0) return undefined;
  const entry = run.screens.findIndex(({ id }) => id === run.entry);
  return Math.max(0, entry);
}

startTheme();
showLists();
startMap();
choose(screenInAddress() ?? firstScreen());
addEventListener('hashchange', () => choose(screenInAddress()));
frame.findings.addEventListener('click', ({ target }) => {
  if (target instanceof Element && target.closest('a')) frame.explorer.scrollIntoView();
});
