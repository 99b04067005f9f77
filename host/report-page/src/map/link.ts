// The link that stands for a node on the map.

import { addressOf } from '../address.ts';
import { code, count, make } from '../elements.ts';
import { tally } from '../run.ts';
import type { MapNode } from './tree.ts';

const LETTERS_THAT_FIT = 21;

/** A node matches the filters, or is only passed on the way to one that does. */
export type Relevance = 'wanted' | 'passed';

export function linkTo(node: MapNode, relevance: Relevance): HTMLElement {
  const found = tally([...node.findings], ['error', 'warning', 'info']);
  const badges = found.map(({ severity, number }) =>
    make(`span.chip.${severity}`, [String(number)], {
      role: 'img',
      'aria-label': count(number, severity),
    }),
  );
  const worst = found.at(0)?.severity ?? '';
  const tone = relevance === 'passed' ? 'passed' : worst;
  return make(`a.${tone}`, [code(caption(node)), ...badges], {
    href: addressOf(node.screen),
    title: node.id,
  });
}

/** A long ID differs from its neighbours' at the end, so what its parent shows is left off. */
function caption({ id, parent }: MapNode): string {
  const shownBefore = parent?.id ?? '';
  const isAbridged =
    id.length > LETTERS_THAT_FIT && shownBefore.length > 1 && id.startsWith(shownBefore);
  return isAbridged ? `…${id.slice(shownBefore.length)}` : id;
}
