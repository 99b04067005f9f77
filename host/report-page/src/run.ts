// The run that the page embeds, and lookups in it. A screen is known by its index in `run.screens`.

import { chip } from './elements.ts';
import { frame } from './frame.ts';
import type { Severity, ShownFinding, ShownRun } from './generated/types.ts';

export const run: ShownRun = JSON.parse(frame.data.textContent);

export const contexts = [...new Set(run.screens.map(({ context }) => context))];

export const findingsById = new Map(run.findings.map((finding) => [finding.id, finding]));

const findingsByScreen: Set<ShownFinding>[] = run.screens.map(() => new Set());
for (const finding of run.findings) {
  if (finding.screen !== null) findingsByScreen[finding.screen].add(finding);
  for (const { screen } of finding.sightings) findingsByScreen[screen].add(finding);
}

export function findingsOn(screen: number): ShownFinding[] {
  return [...findingsByScreen[screen]];
}

export function findScreen(id: string | null, context: string | null): number | undefined {
  const index = run.screens.findIndex(
    (one) => one.id === id && (!context || one.context === context),
  );
  return index < 0 ? undefined : index;
}

/** How many new errors and warnings there are among the findings, without a kind that has none. */
export function tally(findings: ShownFinding[]): { severity: Severity; number: number }[] {
  const severities: Severity[] = ['error', 'warning'];
  const totals = severities.map((severity) => ({
    severity,
    number: findings.filter((finding) => !finding.known && finding.severity === severity).length,
  }));
  return totals.filter(({ number }) => number > 0);
}

/** A known finding fails nothing, and so has no colour. */
export function chipOf({ known, severity }: ShownFinding): HTMLElement {
  return known ? chip('known', `known ${severity}`) : chip(severity);
}
