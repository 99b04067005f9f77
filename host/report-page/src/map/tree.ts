// Lays the screens out as a tree of shortest ways, with a column for each distance from the entry.
// Drawing every action at once would be unreadable, so the map adds the rest only for the chosen
// screen.

import type { ShownFinding } from '../generated/types.ts';
import { findingsOn, run } from '../run.ts';

/** One screen ID, in every context that is shown. */
export interface MapNode {
  id: string;
  /** The first of the run's screens with that ID, which the node links to. */
  screen: number;
  /** The IDs that its actions and links lead to. */
  exits: Set<string>;
  findings: Set<ShownFinding>;
  parent?: MapNode;
  children: MapNode[];
  column: number;
  row: number;
}

/**
 * Gives the roots: the entry, and then whatever no action leads to. An empty `context` stands for
 * all of them.
 */
export function growTree(context: string): MapNode[] {
  const unplaced = nodesById(context);
  const distance = ({ id, screen }: MapNode) =>
    id === run.entry ? 0 : run.screens[screen].way.length;
  const nearestFirst = [...unplaced.values()].sort((one, other) => distance(one) - distance(other));
  const roots = [];
  for (const root of nearestFirst) {
    if (!unplaced.delete(root.id)) continue;
    roots.push(root);
    adoptDescendants(root, unplaced);
  }
  return roots;
}

/**
 * Gives rows to the wanted nodes and to those on the way to them, and lists them with parents
 * before children. A parent shares the row of its first child, so that the entry is in sight
 * however tall the tree is.
 */
export function arrange(roots: MapNode[], isWanted: (node: MapNode) => boolean): MapNode[] {
  let nextRow = 0;
  const place = (node: MapNode): MapNode[] => {
    node.row = nextRow;
    const below = node.children.flatMap(place);
    if (below.length > 0) return [node, ...below];
    if (!isWanted(node)) return [];
    nextRow++;
    return [node];
  };
  return roots.flatMap(place);
}

function nodesById(context: string): Map<string, MapNode> {
  const nodes = new Map<string, MapNode>();
  for (const [index, screen] of run.screens.entries()) {
    if (context && screen.context !== context) continue;
    const node = nodes.get(screen.id) ?? newNode(screen.id, index);
    nodes.set(screen.id, node);
    for (const finding of findingsOn(index)) node.findings.add(finding);
    const exits = [...screen.actions.map(({ to }) => to), ...screen.links];
    for (const exit of exits.sort()) node.exits.add(exit);
  }
  return nodes;
}

function newNode(id: string, screen: number): MapNode {
  return { id, screen, exits: new Set(), findings: new Set(), children: [], column: 0, row: 0 };
}

/** Takes all that `root` leads to out of `unplaced`, breadth first, so each by a shortest way. */
function adoptDescendants(root: MapNode, unplaced: Map<string, MapNode>) {
  const queue = [root];
  for (const parent of queue) {
    for (const id of parent.exits) {
      const child = unplaced.get(id);
      if (!child) continue;
      unplaced.delete(id);
      child.parent = parent;
      child.column = parent.column + 1;
      parent.children.push(child);
      queue.push(child);
    }
  }
}
