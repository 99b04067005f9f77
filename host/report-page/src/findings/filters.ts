// The controls that narrow the findings. What they say is kept in the page's address.

import { addressOf } from '../address.ts';
import { matches } from '../elements.ts';
import { frame } from '../frame.ts';
import type { ShownFinding } from '../generated/types.ts';
import { run } from '../run.ts';

/** By the name of its parameter in the address. */
const FILTERS = {
  q: frame.findingSearch,
  severity: frame.severity,
  oracle: frame.oracle,
  status: frame.status,
};

export function startFilters(onChange: () => void): void {
  offer(
    frame.severity,
    run.findings.map(({ severity }) => severity),
  );
  offer(frame.oracle, run.findings.map(({ oracle }) => oracle).sort());
  frame.status.hidden = !run.findings.some(({ known }) => known);
  frame.findingFilters.hidden = run.findings.length === 0;
  frame.findingFilters.addEventListener('input', () => {
    const values = Object.entries(FILTERS).map(([name, filter]) => [name, filter.value]);
    history.replaceState(null, '', addressOf('findings', Object.fromEntries(values)));
    onChange();
  });
}

export function setFilters(parameters = new URLSearchParams()): void {
  for (const [name, filter] of Object.entries(FILTERS)) filter.value = parameters.get(name) ?? '';
}

export function isWanted(finding: ShownFinding): boolean {
  const { id, oracle, severity, known, message, place, at, steps, evidence } = finding;
  const allows = (filter: HTMLSelectElement, value: string) =>
    !filter.value || filter.value === value;
  const text = [id, oracle, message, place, at, steps, JSON.stringify(evidence)].join(' ');
  return (
    allows(frame.severity, severity) &&
    allows(frame.oracle, oracle) &&
    allows(frame.status, known ? 'known' : 'new') &&
    matches(text, frame.findingSearch.value)
  );
}

function offer(select: HTMLSelectElement, values: string[]): void {
  select.append(...[...new Set(values)].map((value) => new Option(value, value)));
}
