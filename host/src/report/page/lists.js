// The totals, and the lists below the map.
import { byId, chip, code, contexts, count, make, run, screenLink, stepList } from './data.js';

/** Of a finding's screens, and of the controls for one reason. `run.json` has them all. */
const [MOST_PLACES, MOST_UNCOVERED] = [8, 500];

/** @type {Record<string, string | undefined>} */
const REASONS = {
  destructive: 'look as if they delete, pay, send or sign out',
  disabled: 'were disabled',
  input: 'are filled only with their form, or must not be submitted',
  external: 'lead outside the app',
  'new-tab': 'open another tab',
  'not-found': 'were gone or covered when their turn came',
  budget: 'lie past depth or maxSteps, or in another shard',
  repeat: 'are like one that was walked',
};

export function showLists() {
  showTotals();
  fill('findings', run.findings.map(findingItem), 'None.');
  const changes = (run.changes ?? []).map(({ change, kind, what }) => make('li.row', [chip(change), make('span.faint', [kind]), code(what)]));
  fill('changes', changes, run.changes ? 'None.' : 'This run was not compared with a baseline. “scout check --update” stores one.');
  const lines = run.intent.map(({ file, line, text, state }) => make('li.row', [chip(state), make('span', [text]), make('code.faint', [`${file}:${line}`])]));
  fill('intent', lines, 'The project has no *.intent.md file.');
  fill('uncovered', Object.keys(REASONS).flatMap(reasonGroup), 'Every control was walked.');
  fill('caveats', run.caveats.map((caveat) => make('li', [caveat])), '');
  byId('caveats').hidden = !run.caveats.length;
}

function showTotals() {
  const totals = ['error', 'warning'].flatMap((severity) => {
    const number = run.findings.filter((finding) => finding.severity === severity).length;
    return number ? [chip(severity, count(number, severity))] : [];
  });
  if (run.partial) totals.unshift(chip('error', 'Partial run'));
  const size = `${count(new Set(run.screens.map(({ id }) => id)).size, 'screen')}, ${count(run.steps, 'step')}`;
  byId('totals').append(...(totals.length ? totals : [chip('good', 'No findings')]), make('span.faint', [size]));
}

/** @type {(section: string, items: HTMLElement[], otherwise: string) => void} */
function fill(section, items, otherwise) {
  const list = items[0]?.localName === 'li' ? 'ul.card' : 'div.card';
  byId(section).append(items.length ? make(list, items) : make('p.card.faint', [otherwise]));
}

/** @param {import('./data.js').Finding} finding */
function findingItem({ severity, oracle, message, at, steps, places }) {
  const label = (/** @type {number} */ index) => (contexts.length > 1 ? `[${run.screens[index].context}] ` : '') + run.screens[index].id;
  // A screen that is gone, or a rule file, is not on the map.
  const all = places.length ? places.map(({ screen }) => screenLink(screen, label(screen))) : at.map(code);
  const more = all.length > MOST_PLACES && make('span', [`and ${all.length - MOST_PLACES} more`]);
  return make('li.finding', [
    make('p', [chip(severity), ' ', make('strong', [message])]),
    make('p.row.faint', [make('span', [`${oracle}, on`]), ...all.slice(0, MOST_PLACES), more]),
    stepList(steps),
  ]);
}

/** @param {string} reason */
function reasonGroup(reason) {
  const all = run.uncovered.filter((control) => control.reason === reason);
  if (!all.length) return [];
  const items = all.slice(0, MOST_UNCOVERED).map(({ screen, element }) => make('li', [code(element.startsWith(screen) ? element : `${screen} ${element}`)]));
  const more = all.length > MOST_UNCOVERED && make('li.faint', [`and ${all.length - MOST_UNCOVERED} more`]);
  const summary = make('summary', [make('strong', [`${all.length} ${reason}`]), make('span.faint', [`: controls that ${REASONS[reason]}`])]);
  return [make('details', [summary, make('ul', [...items, more])])];
}
