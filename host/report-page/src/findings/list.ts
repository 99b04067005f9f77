// The list of findings. Each unfolds to its evidence.

import { code, count, make } from '../elements.ts';
import { frame } from '../frame.ts';
import type { ShownFinding } from '../generated/types.ts';
import { chipOf, findingsById, run } from '../run.ts';
import { evidenceOf } from './evidence.ts';
import { isWanted, setFilters, startFilters } from './filters.ts';

/** So that the other sections stay within reach. */
const FIRST_SHOWN = 25;

const items = new Map(run.findings.map((finding) => [finding, itemOf(finding)]));
let showsAll = false;

export function startFindings(): void {
  startFilters(() => draw());
  draw();
  const [first] = run.findings;
  if (first && !first.known && first.severity !== 'info') unfold(first);
}

export function showSearch(parameters: URLSearchParams): void {
  setFilters(parameters);
  draw();
  frame.findings.scrollIntoView();
}

export function showFinding(id: string): void {
  const finding = findingsById.get(id);
  if (!finding) {
    draw(`This run has no finding ${id}. It may have been fixed.`);
    frame.findings.scrollIntoView();
    return;
  }
  if (!isWanted(finding)) setFilters();
  showsAll ||= !items.get(finding)?.isConnected;
  draw();
  const item = unfold(finding);
  item?.scrollIntoView();
  item?.querySelector('summary')?.focus({ preventScroll: true });
}

function draw(remark?: string): void {
  const wanted = [...items].filter(([finding]) => isWanted(finding)).map(([, item]) => item);
  const shown = showsAll ? wanted : wanted.slice(0, FIRST_SHOWN);
  const ifEmpty = items.size > 0 ? 'No finding matches.' : 'None.';
  const remarks = [remark ?? [], wanted.length === 0 ? ifEmpty : []].flat();
  frame.findingList.replaceChildren(...remarks.map((text) => make('p.faint', [text])), ...shown);
  if (shown.length < wanted.length) frame.findingList.append(make('p', [buttonForAll(wanted)]));
  frame.findingsShown.value = `${wanted.length} of ${count(items.size, 'finding')}`;
}

function buttonForAll(wanted: HTMLElement[]): HTMLElement {
  const button = make('button', [`Show all ${wanted.length}`], { type: 'button' });
  button.addEventListener('click', () => {
    showsAll = true;
    draw();
    wanted[FIRST_SHOWN].querySelector('summary')?.focus();
  });
  return button;
}

function itemOf(finding: ShownFinding): HTMLElement {
  const { id, oracle, message, place } = finding;
  const details = make('span.faint', [`${oracle} · `, code(place), ' · ', code(id)]);
  const summary = make('summary', [chipOf(finding), make('strong', [message]), details]);
  const item = make('details.finding', [summary], { 'data-id': id });
  item.addEventListener('toggle', () => addEvidence(item, finding));
  return item;
}

function unfold(finding: ShownFinding): HTMLElement | undefined {
  const item = items.get(finding);
  item?.setAttribute('open', '');
  if (item) addEvidence(item, finding);
  return item;
}

/** Only once it is needed, since a run may have hundreds of pictures. */
function addEvidence(item: HTMLElement, finding: ShownFinding): void {
  if (item.childElementCount === 1) item.append(evidenceOf(finding));
}
