// Starts the page, and shows whatever its address names.

import { parametersOf } from './address.ts';
import { showChanges } from './changes.ts';
import { showFinding, showSearch, startFindings } from './findings/list.ts';
import { frame } from './frame.ts';
import { showLists } from './lists.ts';
import { markChosen, startMap, unfoldGroupOf } from './map/map.ts';
import { showNoScreen, showScreen } from './map/panel.ts';
import { findScreen, run } from './run.ts';
import { startTheme } from './theme.ts';

function followAddress(): void {
  const finding = parametersOf('finding');
  const search = parametersOf('findings');
  const screen = parametersOf('screen');
  if (finding) showFinding(finding.get('id') ?? '');
  if (search) showSearch(search);
  if (screen) goToScreen(screen.get('id') ?? '', screen.get('context'));
}

function goToScreen(id: string, context: string | null): void {
  const screen = findScreen(id, context);
  choose(screen, id);
  if (screen !== undefined) unfoldGroupOf(screen);
  // On a phone the panel lies below the map, and elsewhere beside it.
  const isBeside = frame.screen.offsetLeft > frame.groups.offsetLeft;
  if (!isBeside) frame.screen.scrollIntoView();
  else if (!frame.map.contains(document.activeElement)) frame.map.scrollIntoView();
}

function choose(screen: number | undefined, id: string): void {
  if (screen === undefined) showNoScreen(id);
  else showScreen(screen);
  markChosen(screen);
}

function goToSearch(event: KeyboardEvent): void {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === 'search';
  if (event.key !== '/' || isTyping) return;
  event.preventDefault();
  const isOnMap = run.findings.length === 0 || frame.map.contains(document.activeElement);
  (isOnMap ? frame.screenSearch : frame.findingSearch).focus();
}

/** A link to the present address changes nothing by itself. */
function followAgain({ target }: MouseEvent): void {
  const link = target instanceof Element && target.closest('a');
  if (link && link.href === location.href) followAddress();
}

startTheme();
showLists();
startFindings();
showChanges();
startMap();
choose(findScreen(run.entry, null), run.entry);
followAddress();
addEventListener('hashchange', followAddress);
addEventListener('keydown', goToSearch);
addEventListener('click', followAgain);
