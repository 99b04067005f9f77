// The panel beside the map, which shows one screen.

import { findingLink, screenLink } from '../address.ts';
import { chip, code, make, part, stepList } from '../elements.ts';
import { frame } from '../frame.ts';
import type { ShownAction, ShownFinding, ShownScreen } from '../generated/types.ts';
import { pictureOfScreen } from '../picture.ts';
import { chipOf, contexts, findScreen, findingsOn, run } from '../run.ts';

export function showScreen(index: number): void {
  const screen = run.screens[index];
  const { id, title, standing, way } = screen;
  const actions = screen.actions.map((action) => actionItem(action, screen));
  const change = standing !== 'same' && make('a', [chip(standing)], { href: '#changes' });
  const isGone = standing === 'gone';
  frame.screen.replaceChildren(
    make('h2', [id]),
    make('p.row.faint', [make('span', [title]), change, ...contextChoices(index)]),
    pictureOfScreen(index) ?? '',
    ...part('Findings', make('ul', findingsOn(index).map(findingItem))),
    ...part(isGone ? 'The way here in the baseline' : 'The way here', stepList(way)),
    ...part(isGone ? 'Its actions in the baseline' : 'Actions', make('ul', actions)),
  );
  frame.screen.scrollTop = 0;
}

export function showNoScreen(id: string): void {
  frame.screen.replaceChildren(make('p.faint', [`This run has no screen ${id}.`]));
}

/** The screen's own context, among links to the same screen in the others. */
function contextChoices(chosen: number): HTMLElement[] {
  if (contexts.length < 2) return [];
  return run.screens.flatMap(({ id, context }, index) => {
    if (id !== run.screens[chosen].id) return [];
    return index === chosen ? chip('info', context) : screenLink(index, context);
  });
}

function findingItem(finding: ShownFinding): HTMLElement {
  return make('li', [chipOf(finding), ' ', findingLink(finding)]);
}

function actionItem({ label, to, api, tags }: ShownAction, from: ShownScreen): HTMLElement {
  return make('li', [
    make('p.row', [make('span', [label]), destination(to, from), ...tags.map((tag) => chip(tag))]),
    ...api.map((call) => make('p.faint', [code(call)])),
  ]);
}

function destination(to: string, from: ShownScreen): HTMLElement {
  if (to === from.id) return make('span.faint', ['stays here']);
  const index = findScreen(to, from.context);
  return make('span', ['→ ', index === undefined ? code(to) : screenLink(index, to)]);
}
