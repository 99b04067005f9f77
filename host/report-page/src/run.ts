// The run that the page embeds, and lookups in it. A screen is known by its index in `run.screens`.

import { frame } from './frame.ts';
import type { Severity, ShownFinding, ShownRun } from './generated/types.ts';

export const run: ShownRun = JSON.parse(frame.data.textContent);

export const contexts = [...new Set(run.screens.map(({ context }) => context))];

const findingsByScreen: ShownFinding[][] = run.screens.map(() => []);
for (const finding of run.findings) {
  for (const { screen } of finding.sightings) findingsByScreen[screen].push(finding);
}

export function findingsOn(screen: number): ShownFinding[] {
  return findingsByScreen[screen];
}

/** How many of the findings have each of the severities, without those that none has. */
export function tally(findings: ShownFinding[], severities: Severity[]) {
  const totals = severities.map((severity) => ({
    severity,
    number: findings.filter((finding) => finding.severity === severity).length,
  }));
  return totals.filter(({ number }) => number > 0);
}
