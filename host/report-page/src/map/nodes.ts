// What the map shows for one screen ID, in all of the contexts that are chosen.

import { addressOfScreen } from '../address.ts';
import { chip, code, count, make } from '../elements.ts';
import type { ShownFinding, Standing } from '../generated/types.ts';
import { findingsOn, run, tally } from '../run.ts';
import type { Group } from './groups.ts';

export interface MapNode {
  id: string;
  /** The first of the run's screens with that ID, which the node links to. */
  screen: number;
  findings: Set<ShownFinding>;
  standing: Standing;
}

/** An empty `context` stands for all of them. */
export function nodesById(context: string): Map<string, MapNode> {
  const nodes = new Map<string, MapNode>();
  for (const [index, { id, standing, ...screen }] of run.screens.entries()) {
    if (context && screen.context !== context) continue;
    const node = nodes.get(id) ?? { id, screen: index, findings: new Set(), standing };
    if (node.standing !== standing) node.standing = 'changed';
    for (const finding of findingsOn(index)) node.findings.add(finding);
    nodes.set(id, node);
  }
  return nodes;
}

/** The square that stands for a screen, also while its group is folded. */
export function cellOf({ id, findings, standing }: MapNode): HTMLElement {
  const worst = tally([...findings]).at(0)?.severity;
  return make(`span.cell.${standing === 'gone' ? standing : (worst ?? standing)}`, [], {
    title: id,
  });
}

export function badgesOf(findings: ShownFinding[]): HTMLElement[] {
  return tally(findings).map(({ severity, number }) =>
    make(`span.chip.${severity}`, [String(number)], {
      role: 'img',
      'aria-label': count(number, severity),
    }),
  );
}

/** It is indented below the screens whose IDs its own goes on from, and leaves their part out. */
export function linkTo(node: MapNode, { prefix, ids }: Group): HTMLElement {
  const { id, screen, findings, standing } = node;
  const isAncestor = (other: string) =>
    id.startsWith(other) && /^[/ ]/.test(id.slice(other.length));
  const ancestors = ids.filter(isAncestor);
  const caption = id.slice((ancestors.at(-1) ?? prefix).length).trim() || id;
  const note = (standing === 'gone' || standing === 'new') && chip(standing);
  return make('a', [cellOf(node), code(caption), note, ...badgesOf([...findings])], {
    href: addressOfScreen(screen),
    title: id,
    style: `--depth:${ancestors.length}`,
  });
}
