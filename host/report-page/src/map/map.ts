// Draws the map, and marks the chosen screen on it.

import { count, make } from '../elements.ts';
import { frame } from '../frame.ts';
import { run } from '../run.ts';
import { isWanted, startFilters } from './filters.ts';
import { canvasSize, leftOf, line, placement } from './geometry.ts';
import { moveFocus } from './keyboard.ts';
import { linkTo } from './link.ts';
import { type MapNode, arrange, growTree } from './tree.ts';
import { startZoom } from './zoom.ts';

/** Each node that is drawn, in reading order. */
let links = new Map<MapNode, HTMLElement>();
let chosenScreen = 0;

export function startMap() {
  frame.explorer.style.setProperty('--screens', String(run.screens.length));
  startFilters(draw);
  startZoom();
  frame.nodes.addEventListener('keydown', (event) => moveFocus(event, links));
  draw();
}

/** Marks the screen that the panel shows, with the way to it and where it leads. */
export function markChosen(screen: number) {
  chosenScreen = screen;
  const nodes = [...links.keys()];
  const current = nodes.find(({ id }) => id === run.screens[screen]?.id);
  for (const [node, link] of links) {
    link.ariaCurrent = node === current ? 'true' : null;
    // The map is one stop for Tab, however many screens it has.
    link.tabIndex = node === (current ?? nodes[0]) ? 0 : -1;
  }
  const lines = current ? [...linesOnward(current, nodes), ...linesFromRoot(current)] : [];
  frame.exits.setAttribute('d', lines.join(''));
  if (current) links.get(current)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

function draw() {
  const nodes = arrange(growTree(frame.context.value), isWanted);
  links = new Map(nodes.map((node) => [node, linkTo(node, isWanted(node) ? 'wanted' : 'passed')]));
  const items = nodes.map((node) => make('li', [links.get(node)], { style: placement(node) }));
  frame.nodes.replaceChildren(...items);
  const branches = nodes.map((node) => (node.parent ? line(node.parent, node) : ''));
  frame.branches.setAttribute('d', branches.join(''));
  drawColumns(nodes);
  frame.shown.value = count(nodes.filter(isWanted).length, 'screen');
  markChosen(chosenScreen);
}

/** Heads each column, and makes the canvas as large as the nodes need. */
function drawColumns(nodes: MapNode[]) {
  const columns = Math.max(0, ...nodes.map(({ column }) => column + 1));
  const rows = (nodes.at(-1)?.row ?? 0) + 1;
  frame.columns.replaceChildren(...Array.from({ length: columns }, (_, column) => heading(column)));
  const { width, height } = canvasSize(columns, rows);
  frame.canvas.style.width = `${width}px`;
  frame.canvas.style.height = `${height}px`;
}

function heading(column: number): HTMLElement {
  const text = column === 0 ? 'Start' : `${count(column, 'action')} away`;
  return make('span', [text], { style: `left:${leftOf(column)}px` });
}

/** Lines for the ways back, or for the navigation that every screen has, would hide the rest. */
function linesOnward(from: MapNode, nodes: MapNode[]): string[] {
  const targets = new Set(run.screens[chosenScreen].actions.map(({ to }) => to));
  const isOnward = (to: MapNode) => to !== from && targets.has(to.id) && to.column >= from.column;
  return nodes.filter(isOnward).map((to) => line(from, to));
}

function linesFromRoot(to: MapNode): string[] {
  const lines = [];
  for (let node = to; node.parent; node = node.parent) lines.push(line(node.parent, node));
  return lines;
}
