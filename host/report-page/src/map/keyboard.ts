// Moves through the map with the arrow keys.

import type { MapNode } from './tree.ts';

/** `links` has each node that is drawn, in reading order. */
export function moveFocus(event: KeyboardEvent, links: Map<MapNode, HTMLElement>) {
  const nodes = [...links.keys()];
  const here = nodes.find((node) => links.get(node) === event.target);
  if (!here || event.altKey) return;
  const column = nodes.filter((node) => node.column === here.column);
  const neighbours: Record<string, MapNode | undefined> = {
    ArrowUp: column[column.indexOf(here) - 1],
    ArrowDown: column[column.indexOf(here) + 1],
    ArrowLeft: here.parent,
    ArrowRight: nodes.find((node) => node.parent === here),
  };
  if (!(event.key in neighbours)) return;
  event.preventDefault();
  links.get(neighbours[event.key] ?? here)?.focus();
}
