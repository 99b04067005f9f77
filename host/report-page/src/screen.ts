// The panel that shows one screen.

import { screenLink } from './address.ts';
import { chip, code, make, stepList } from './elements.ts';
import { frame } from './frame.ts';
import type { ShownAction, ShownFinding, ShownScreen } from './generated/types.ts';
import { pictureOf } from './picture.ts';
import { contexts, findingsOn, run } from './run.ts';

export function showScreen(index: number) {
  const screen = run.screens[index];
  const actions = screen.actions.map((action) => actionItem(action, screen));
  frame.screen.replaceChildren(
    make('h2', [screen.id]),
    make('p.row.faint', [make('span', [screen.title]), ...contextChoices(index)]),
    pictureOf(index),
    ...part('Findings', make('ul', findingsOn(index).map(findingItem))),
    ...part('The way here', stepList(screen.way)),
    ...part('Actions', make('ul', actions)),
  );
  frame.screen.scrollTop = 0;
}

/** A list under its heading, or nothing if it is empty. */
function part(heading: string, list: HTMLElement): HTMLElement[] {
  return list.childElementCount > 0 ? [make('h3', [heading]), list] : [];
}

/** The screen's own context, among links to the same screen in the others. */
function contextChoices(chosen: number): HTMLElement[] {
  if (contexts.length < 2) return [];
  return run.screens.flatMap(({ id, context }, index) => {
    if (id !== run.screens[chosen].id) return [];
    return index === chosen ? chip('info', context) : screenLink(index, context);
  });
}

function findingItem({ severity, message }: ShownFinding) {
  return make('li', [chip(severity), ' ', message]);
}

function actionItem({ label, to, api, tags }: ShownAction, from: ShownScreen) {
  return make('li', [
    make('p.row', [make('span', [label]), destination(to, from), ...tags.map((tag) => chip(tag))]),
    ...api.map((call) => make('p.faint', [code(call)])),
  ]);
}

function destination(to: string, from: ShownScreen): HTMLElement {
  if (to === from.id) return make('span.faint', ['stays here']);
  const index = run.screens.findIndex(({ id, context }) => id === to && context === from.context);
  return make('span', ['→ ', index < 0 ? code(to) : screenLink(index)]);
}
