// Draws the map: all of the app's screens, in groups that fold.

import { code, count, make, matches } from '../elements.ts';
import { frame } from '../frame.ts';
import { contexts, run } from '../run.ts';
import { type Group, groupScreens } from './groups.ts';
import { makeTabStop, startKeyboard } from './keyboard.ts';
import { type MapNode, badgesOf, cellOf, linkTo, nodesById } from './nodes.ts';

/** With more screens than this, the groups start folded, so that all of them fit the window. */
const MOST_UNFOLDED = 40;
const LONGEST_NARROW_CAPTION = 22;

/** By the screen's ID. */
const links = new Map<string, HTMLElement>();
let chosenScreen: number | undefined;

export function startMap(): void {
  frame.context.append(...contexts.map((name) => new Option(name, name)));
  frame.context.hidden = contexts.length < 2;
  for (const filter of [frame.screenSearch, frame.context, frame.notable]) {
    filter.addEventListener('input', draw);
  }
  frame.fold.addEventListener('click', () => {
    const open = !isAnyUnfolded();
    for (const group of frame.groups.querySelectorAll('details')) group.open = open;
    makeTabStop();
  });
  frame.groups.addEventListener('toggle', offerToFold, { capture: true });
  startKeyboard();
  draw();
}

/** Marks the screen that the panel shows, and those that it leads to. */
export function markChosen(screen: number | undefined): void {
  chosenScreen = screen;
  const chosen = screen === undefined ? undefined : run.screens[screen];
  const exits = new Set(chosen?.actions.map(({ to }) => to));
  for (const [id, link] of links) {
    link.ariaCurrent = id === chosen?.id ? 'true' : null;
    link.classList.toggle('exit', id !== chosen?.id && exits.has(id));
  }
}

export function unfoldGroupOf(screen: number): void {
  const link = links.get(run.screens[screen].id);
  link?.closest('details')?.setAttribute('open', '');
  makeTabStop(link);
}

function draw(): void {
  const nodes = nodesById(frame.context.value);
  const wanted = new Set([...nodes.values()].filter(isWanted));
  links.clear();
  const groups = groupScreens([...nodes.keys()]).flatMap(({ prefix, ids }) => {
    const members = ids.flatMap((id) => nodes.get(id) ?? []).filter((node) => wanted.has(node));
    const group = { prefix, ids: members.map(({ id }) => id) };
    return members.length > 0 ? groupItem(group, members) : [];
  });
  for (const group of groups) group.toggleAttribute('open', wanted.size <= MOST_UNFOLDED);
  frame.groups.replaceChildren(...groups);
  frame.screensShown.value = count(wanted.size, 'screen');
  markChosen(chosenScreen);
  makeTabStop();
  offerToFold();
}

function isWanted({ id, screen, findings, standing }: MapNode): boolean {
  if (frame.notable.checked && findings.size === 0 && standing === 'same') return false;
  return matches(`${id} ${run.screens[screen].title}`, frame.screenSearch.value);
}

function groupItem(group: Group, members: MapNode[]): HTMLElement {
  const findings = new Set(members.flatMap((node) => [...node.findings]));
  const summary = make('summary', [
    code(group.prefix || '/'),
    make('span.faint', [` (${members.length}) `]),
    ...badgesOf([...findings]),
    make('span.cells', members.map(cellOf), { 'aria-hidden': 'true' }),
  ]);
  const items = members.map((node) => {
    const link = linkTo(node, group);
    links.set(node.id, link);
    return make('li', [link]);
  });
  const isWide = [summary, ...items].some(
    (item) => (item.querySelector('code')?.textContent.length ?? 0) > LONGEST_NARROW_CAPTION,
  );
  return make(`details.group.${isWide ? 'wide' : ''}`, [summary, make('ul', items)]);
}

function isAnyUnfolded(): boolean {
  return frame.groups.querySelector('[open]') !== null;
}

function offerToFold(): void {
  frame.fold.disabled = links.size === 0;
  frame.fold.textContent = isAnyUnfolded() ? 'Fold all' : 'Unfold all';
}
