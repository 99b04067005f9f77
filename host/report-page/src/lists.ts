// The totals, and the sections that are only lists.

import { mentionItem } from './address.ts';
import { chip, count, fill, make } from './elements.ts';
import { frame } from './frame.ts';
import type { Gap, IntentLine } from './generated/types.ts';
import { run, tally } from './run.ts';

const [WALKED, FOUND] = run.coverage;
const PERCENT = FOUND > 0 ? Math.floor((100 * WALKED) / FOUND) : 100;

export function showLists(): void {
  showTotals();
  frame.gaps.append(make('div.card', [coverageLine(), ...run.gaps.map(gapItem)]));
  fill(frame.intent, run.intent.map(intentItem), 'The project has no *.intent.md file.');
  const caveats = run.caveats.map((caveat) => make('li', [caveat]));
  fill(frame.caveats, caveats, '');
  frame.caveats.hidden = caveats.length === 0;
}

function showTotals(): void {
  const chips = tally(run.findings).map(({ severity, number }) =>
    chip(severity, count(number, severity)),
  );
  const known = run.findings.filter((finding) => finding.known).length;
  if (run.partial) chips.unshift(chip('error', 'Partial run'));
  if (chips.length === 0) chips.push(chip('good', known > 0 ? 'No new findings' : 'No findings'));
  if (known > 0) chips.push(chip('known', `${known} known`));
  if (run.changes?.length) chips.push(chip('info', count(run.changes.length, 'change')));
  const present = run.screens.filter(({ standing }) => standing !== 'gone');
  const screens = new Set(present.map(({ id }) => id)).size;
  const size = `${count(screens, 'screen')}, ${count(run.steps, 'step')}, ${PERCENT}% covered`;
  frame.totals.append(...chips, make('span.faint', [size]));
}

function coverageLine(): HTMLElement {
  return make('p.row', [
    make('meter', [], { value: String(PERCENT), max: '100', 'aria-label': 'Coverage' }),
    make('strong', [`${PERCENT}% covered`]),
    make('span.faint', [`${WALKED} of ${count(FOUND, 'control')} walked`]),
  ]);
}

function gapItem({ title, meaning, remedy, items, more }: Gap): HTMLElement {
  const summary = make('summary', [
    make('strong', [title]),
    make('span.faint', [` ${meaning}`]),
    make('p', [remedy]),
  ]);
  const rest = more > 0 && make('li.faint', [`and ${more} more, which run.json has`]);
  return make('details.gap', [summary, make('ul', [...items.map(mentionItem), rest])]);
}

function intentItem({ file, line, text, state }: IntentLine): HTMLElement {
  const source = make('code.faint', [`${file}:${line}`]);
  return make('li.row', [chip(state), make('span', [text]), source]);
}
