// What an open finding shows: its evidence, its steps, and what to do next.

import { addressOfFinding, findingLink, screenLink } from '../address.ts';
import { code, command, make, part, someOf, stepList } from '../elements.ts';
import type { Exchange, ShownFinding, SourceLine } from '../generated/types.ts';
import { pictureOfFinding } from '../picture.ts';
import { findingsById, run } from '../run.ts';

const MOST_PLACES = 8;

export function evidenceOf(finding: ShownFinding): HTMLElement {
  const { source, serverSource, stack, request, element } = finding.evidence;
  const cause = findingsById.get(finding.follows ?? '');
  const consequences = run.findings.filter(({ follows }) => follows === finding.id);
  const isChange = run.changes?.some(({ findings }) => findings.includes(finding.id));
  const words = make('div', [
    ...part('Source', source && sourceBlock(source)),
    ...part('On the server', serverSource && sourceBlock(serverSource)),
    ...part('Request', ...(request ? exchangeBlocks(request) : [])),
    ...part('Steps', stepList(finding.steps)),
    ...part('Stack', stack && make('pre', [stack.join('\n')])),
    ...part('Element', element && make('pre', [`${element.selector}\n${element.html}`])),
    ...part('Follows from', cause && findingLink(cause)),
    ...part('Brings about', ...consequences.map((other) => make('p', [findingLink(other)]))),
    ...part('Shows on', make('p.row', someOf(places(finding), MOST_PLACES))),
    ...part('Baseline', isChange && make('a', ['Before and after'], { href: '#changes' })),
  ]);
  const next = part('Prove a fix, keep it fixed, or set it aside', ...commands(finding));
  const link = make('a', ['Link to this finding'], { href: addressOfFinding(finding) });
  const side = make('div', [pictureOfFinding(finding), ...next, make('h3', ['Share']), link]);
  return make('div.sides', [words, side]);
}

function sourceBlock({ file, line, column, text }: SourceLine): HTMLElement {
  return make('pre', [make('strong', [`${file}:${line}:${column}`]), `\n${text}`]);
}

function exchangeBlocks({ method, url, status, failure, sent, body }: Exchange): HTMLElement[] {
  const asked = make('pre', [make('strong', [`${method} ${url}`]), sent && `\n${sent}`]);
  const outcome = String(status ?? failure ?? 'No answer');
  return [asked, make('pre', [make('strong', [outcome]), body && `\n${body}`])];
}

/** A rule file is not on the map. */
function places({ screen, sightings, at }: ShownFinding): HTMLElement[] {
  const screens = new Set([screen ?? [], sightings.map((sighting) => sighting.screen)].flat());
  return screens.size > 0 ? [...screens].map((index) => screenLink(index)) : at.map(code);
}

function commands({ id, reproCommand, canBeExported, known }: ShownFinding): HTMLElement[] {
  const lines = [reproCommand];
  if (canBeExported) lines.push(`scout export ${id} -o tests/scout-${id}.spec.ts`);
  if (!known) lines.push(`scout accept ${id}`);
  return lines.map(command);
}
