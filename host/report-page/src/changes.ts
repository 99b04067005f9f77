// How the app differs from its baseline.

import { findingLink, mentionItem, screenLink } from './address.ts';
import { chip, code, fill, make, someOf } from './elements.ts';
import { frame } from './frame.ts';
import type { ShownChange } from './generated/types.ts';
import { pictureOf } from './picture.ts';
import { chipOf, findingsById, run } from './run.ts';

const MOST_LISTED = 8;
const MOST_PICTURES = 30;

export function showChanges(): void {
  const ifEmpty = run.changes
    ? 'None.'
    : `This run was not compared with a baseline. “${run.updateCommand}” stores one.`;
  fill(frame.changes, run.changes?.map(changeItem) ?? [], ifEmpty);
}

function changeItem(shown: ShownChange, index: number): HTMLElement {
  const { change, subject, before, after, sightings, consequences } = shown;
  const screens = sightings.map(({ screen }) => screenLink(screen));
  const findings = shown.findings.flatMap((id) => findingsById.get(id) ?? []);
  const findingItems = findings.map((one) => make('p', [chipOf(one), ' ', findingLink(one)]));
  const brought = make('ul', consequences.slice(0, MOST_LISTED).map(mentionItem));
  const more = consequences.length - MOST_LISTED;
  const facts = make('dl', [
    ...fact('Before', before),
    ...fact('After', after),
    ...fact('On', make('p.row', someOf(screens, MOST_LISTED))),
    ...fact(
      change === 'removed' ? 'Cut off' : 'With it',
      brought,
      more > 0 ? `and ${more} more` : '',
    ),
    ...fact('Findings', make('div', someOf(findingItems, MOST_LISTED))),
    ...fact('If it is meant', code(run.updateCommand), ' accepts it, with all the others.'),
  ]);
  const words = make('div', [make('p', [chip(change), ' ', make('strong', [subject])]), facts]);
  return make('li.change', [
    make('div.sides', [words, index < MOST_PICTURES && pictureOfChange(shown)]),
  ]);
}

function fact(name: string, ...content: (Node | string)[]): HTMLElement[] {
  const value = make('dd', content);
  return value.textContent ? [make('dt', [name]), value] : [];
}

/** The screen as it is now, with the place where the control is or was. */
function pictureOfChange({
  change,
  subject,
  sightings: [first],
}: ShownChange): HTMLElement | undefined {
  const marks = first?.boxes.map((box) => ({ box, tone: change, title: subject }));
  return first && pictureOf(first.screen, marks);
}
