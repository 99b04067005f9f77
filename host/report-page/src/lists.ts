// The totals, and the lists below the map.

import { screenLink } from './address.ts';
import { chip, code, count, make, stepList } from './elements.ts';
import { frame } from './frame.ts';
import type { IntentLine, ShownChange, ShownFinding, UncoveredGroup } from './generated/types.ts';
import { contexts, run, tally } from './run.ts';

// The lists stop at these lengths. run.json has everything.
const MOST_PLACES = 8;
const MOST_UNCOVERED = 500;

const NO_BASELINE = 'This run was not compared with a baseline. “scout check --update” stores one.';

export function showLists() {
  showTotals();
  fill(frame.findings, 'ul', run.findings.map(findingItem), 'None.');
  fill(
    frame.changes,
    'ul',
    run.changes?.map(changeItem) ?? [],
    run.changes ? 'None.' : NO_BASELINE,
  );
  fill(frame.intent, 'ul', run.intent.map(intentItem), 'The project has no *.intent.md file.');
  fill(frame.uncovered, 'div', run.uncovered.map(uncoveredGroup), 'Every control was walked.');
  const caveats = run.caveats.map((caveat) => make('li', [caveat]));
  fill(frame.caveats, 'ul', caveats, '');
  frame.caveats.hidden = caveats.length === 0;
}

function showTotals() {
  const found = tally(run.findings, ['error', 'warning']);
  const chips = found.map(({ severity, number }) => chip(severity, count(number, severity)));
  if (run.partial) chips.unshift(chip('error', 'Partial run'));
  if (chips.length === 0) chips.push(chip('good', 'No findings'));
  const screens = new Set(run.screens.map(({ id }) => id)).size;
  const size = `${count(screens, 'screen')}, ${count(run.steps, 'step')}`;
  frame.totals.append(...chips, make('span.faint', [size]));
}

/** Adds a card to a section, which holds the items or says that there are none. */
function fill(section: HTMLElement, tag: 'ul' | 'div', items: HTMLElement[], ifEmpty: string) {
  section.append(items.length > 0 ? make(`${tag}.card`, items) : make('p.card.faint', [ifEmpty]));
}

function findingItem({ severity, oracle, message, at, steps, sightings }: ShownFinding) {
  const links = sightings.map(({ screen }) => screenLink(screen, screenLabel(screen)));
  // A screen that is gone, or a rule file, is not on the map.
  const places = links.length > 0 ? links : at.map(code);
  const leftOut = places.length - MOST_PLACES;
  return make('li.finding', [
    make('p', [chip(severity), ' ', make('strong', [message])]),
    make('p.row.faint', [
      make('span', [`${oracle}, on`]),
      ...places.slice(0, MOST_PLACES),
      leftOut > 0 && make('span', [`and ${leftOut} more`]),
    ]),
    stepList(steps),
  ]);
}

function screenLabel(screen: number): string {
  const { id, context } = run.screens[screen];
  return contexts.length > 1 ? `[${context}] ${id}` : id;
}

function changeItem({ change, kind, what }: ShownChange) {
  return make('li.row', [chip(change), make('span.faint', [kind]), code(what)]);
}

function intentItem({ file, line, text, state }: IntentLine) {
  const source = make('code.faint', [`${file}:${line}`]);
  return make('li.row', [chip(state), make('span', [text]), source]);
}

function uncoveredGroup({ reason, meaning, controls }: UncoveredGroup) {
  const items = controls.slice(0, MOST_UNCOVERED).map((control) => make('li', [code(control)]));
  const leftOut = controls.length - MOST_UNCOVERED;
  return make('details', [
    make('summary', [
      make('strong', [`${controls.length} ${reason}`]),
      make('span.faint', [`: controls that ${meaning}`]),
    ]),
    make('ul', [...items, leftOut > 0 && make('li.faint', [`and ${leftOut} more`])]),
  ]);
}
