// Lays the screens out as a tree of shortest ways, with a column for each distance from the entry. Drawing every
// action at once would be unreadable, so the map adds the rest only for the chosen screen.
import { findingsOn, run } from './data.js';

/**
 * One ID, in every context that is shown.
 * @typedef {object} Spot
 * @property {string} id
 * @property {number[]} screens
 * @property {Set<string>} exits
 * @property {import('./data.js').Finding[]} findings
 * @property {Spot | undefined} parent
 * @property {Spot[]} children
 * @property {number} column
 * @property {number} row
 */

/**
 * @param {string} context Or nothing, for all.
 * @returns {Spot[]} The roots: the entry, then whatever no action leads to.
 */
export function growTree(context) {
  /** @type {Map<string, Spot>} */
  const unplaced = new Map();
  for (const [index, screen] of run.screens.entries()) {
    if (context && screen.context !== context) continue;
    const { id, actions, links } = screen;
    const spot = unplaced.get(id) ?? { id, screens: [], exits: new Set(), findings: [], parent: undefined, children: [], column: 0, row: 0 };
    unplaced.set(id, spot);
    spot.screens.push(index);
    spot.findings = [...new Set([...spot.findings, ...findingsOn[index]])];
    for (const to of [...actions.map((action) => action.to), ...links].sort()) if (to !== id) spot.exits.add(to);
  }

  const rank = (/** @type {Spot} */ { id, screens }) => (id === run.entry ? 0 : run.screens[screens[0]].way.length);
  const roots = [];
  for (const root of [...unplaced.values()].sort((one, other) => rank(one) - rank(other))) {
    if (!unplaced.delete(root.id)) continue;
    roots.push(root);
    const queue = [root];
    for (const spot of queue) {
      for (const id of spot.exits) {
        const child = unplaced.get(id);
        if (!child) continue;
        unplaced.delete(id);
        Object.assign(child, { parent: spot, column: spot.column + 1 });
        spot.children.push(child);
        queue.push(child);
      }
    }
  }
  return roots;
}

/**
 * Gives rows to the wanted spots and to those on the way to them. A parent shares the row of its first child, so that
 * the entry is in sight however tall the tree is.
 * @param {Spot[]} roots
 * @param {(spot: Spot) => boolean} isWanted
 * @returns {Spot[]} Parents before their children.
 */
export function arrange(roots, isWanted) {
  let rows = 0;
  /** @type {(spot: Spot) => Spot[]} */
  const place = (spot) => {
    spot.row = rows;
    const below = spot.children.flatMap(place);
    if (below.length) return [spot, ...below];
    if (!isWanted(spot)) return [];
    rows++;
    return [spot];
  };
  return roots.flatMap(place);
}
