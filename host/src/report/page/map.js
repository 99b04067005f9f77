// The graph: drawing it, filtering it, zooming it, and moving through it by keyboard.
import { addressOf, byId, code, contexts, count, make, run } from './data.js';
import { arrange, growTree } from './layout.js';

/** @typedef {import('./layout.js').Spot} Spot */

const [WIDTH, HEIGHT, COLUMN, ROW, LEFT, TOP] = [196, 30, 244, 38, 16, 36];
/** What fits in a node. */
const LETTERS = 21;
const ZOOMS = [0.1, 0.2, 0.35, 0.5, 0.67, 0.8, 1, 1.25, 1.5];

/** @type {Map<Spot, HTMLElement>} In reading order. */
let drawn = new Map();
let chosen = 0;
let zoom = 1;

const leftOf = (/** @type {number} */ column) => LEFT + column * COLUMN;
const topOf = (/** @type {number} */ row) => TOP + row * ROW;

export function startMap() {
  byId('context').append(...contexts.map((name) => new Option(name, name)));
  byId('explorer').style.setProperty('--screens', run.screens.length);
  byId('context').hidden = contexts.length < 2;
  byId('faulty').parentElement.hidden = !run.findings.length;
  for (const id of ['search', 'context', 'faulty']) byId(id).addEventListener('input', drawMap);
  byId('smaller').addEventListener('click', () => setZoom(ZOOMS.findLast((level) => level < zoom) ?? zoom));
  byId('larger').addEventListener('click', () => setZoom(ZOOMS.find((level) => level > zoom) ?? zoom));
  byId('fit').addEventListener('click', () => setZoom(zoom === 1 ? fittingZoom() : 1));
  byId('nodes').addEventListener('keydown', moveFocus);
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === byId('search')) return;
    event.preventDefault();
    byId('search').focus();
  });
  drawMap();
}

function drawMap() {
  const words = byId('search').value.toLowerCase().split(/\s+/);
  const isWanted = (/** @type {Spot} */ { id, screens, findings }) => {
    const text = `${id} ${run.screens[screens[0]].title}`.toLowerCase();
    return words.every((/** @type {string} */ word) => text.includes(word)) && (findings.length > 0 || !byId('faulty').checked);
  };
  const spots = arrange(growTree(byId('context').value), isWanted);
  drawn = new Map(spots.map((spot) => [spot, nodeOf(spot, isWanted(spot))]));
  const item = (/** @type {[Spot, HTMLElement]} */ [{ column, row }, node]) =>
    make('li', [node], { style: `left:${leftOf(column)}px;top:${topOf(row)}px;width:${WIDTH}px;height:${HEIGHT}px` });
  byId('nodes').replaceChildren(...[...drawn].map(item));
  byId('branches').setAttribute('d', spots.map((spot) => (spot.parent ? branch(spot.parent, spot) : '')).join(''));

  const [columns, rows] = [Math.max(0, ...spots.map(({ column }) => column + 1)), (spots.at(-1)?.row ?? 0) + 1];
  const heading = (/** @type {unknown} */ _, /** @type {number} */ column) =>
    make('span', [column ? `${count(column, 'action')} away` : 'Start'], { style: `left:${leftOf(column)}px` });
  byId('columns').replaceChildren(...Array.from({ length: columns }, heading));
  Object.assign(byId('canvas').style, { width: `${leftOf(columns - 1) + WIDTH + LEFT}px`, height: `${topOf(rows) + LEFT}px` });
  byId('shown').value = count(spots.filter(isWanted).length, 'screen');
  markChosen(chosen);
}

/**
 * @param {Spot} spot
 * @param {boolean} isWanted False for one that only lies on the way to a match.
 */
function nodeOf({ id, screens, findings, parent }, isWanted) {
  const severities = ['error', 'warning', 'info'];
  const badges = severities
    .map((severity) => ({ severity, number: findings.filter((finding) => finding.severity === severity).length }))
    .filter(({ number }) => number);
  const badge = (/** @type {{severity: string, number: number}} */ { severity, number }) =>
    make(`span.chip.${severity}`, [String(number)], { role: 'img', 'aria-label': count(number, severity) });
  // A long ID differs from its neighbours' at the end.
  const repeats = id.length > LETTERS && parent && parent.id.length > 1 && id.startsWith(parent.id);
  return make(
    `a.${isWanted ? (badges[0]?.severity ?? '') : 'passed'}`,
    [code(repeats ? `…${id.slice(parent.id.length)}` : id), ...badges.map(badge)],
    { href: addressOf(screens[0]), title: id },
  );
}

/**
 * A line with rounded corners through the gutter after `from`.
 * @param {Spot} from
 * @param {Spot} to
 */
function branch(from, to) {
  const [start, gutter] = [leftOf(from.column) + WIDTH, leftOf(from.column) + (WIDTH + COLUMN) / 2];
  const [y, end] = [from, to].map(({ row }) => topOf(row) + HEIGHT / 2);
  const isOnward = to.column > from.column;
  const x = leftOf(to.column) + (isOnward ? 0 : WIDTH);
  if (y === end) return isOnward ? `M${start} ${y}H${x}` : '';
  const [down, across] = [8 * Math.sign(end - y), isOnward ? 8 : -8];
  return `M${start} ${y}H${gutter - 8}q8 0 8 ${down}V${end - down}q0 ${down} ${across} ${down}H${x}`;
}

/** @param {number} index The screen that the panel shows. */
export function markChosen(index) {
  chosen = index;
  const spots = [...drawn.keys()];
  const current = spots.find(({ id }) => id === run.screens[index]?.id);
  for (const [spot, node] of drawn) {
    node.ariaCurrent = spot === current ? 'true' : null;
    // The map is one stop for Tab, however many screens it has.
    node.tabIndex = spot === (current ?? spots[0]) ? 0 : -1;
  }
  // Lines for the ways back, or for the navigation that every screen has, would hide the rest.
  const targets = new Set(run.screens[index]?.actions.map(({ to }) => to));
  const onward = spots.filter((spot) => current && spot !== current && targets.has(spot.id) && spot.column >= current.column);
  const lines = current ? onward.map((spot) => branch(current, spot)) : [];
  for (let spot = current; spot?.parent; spot = spot.parent) lines.push(branch(spot.parent, spot));
  byId('exits').setAttribute('d', lines.join(''));
  if (current) drawn.get(current)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const spots = [...drawn.keys()];
  const here = spots.find((spot) => drawn.get(spot) === event.target);
  if (!here || event.altKey) return;
  const column = spots.filter((spot) => spot.column === here.column);
  /** @type {Record<string, Spot | undefined>} */
  const neighbours = {
    ArrowUp: column[column.indexOf(here) - 1],
    ArrowDown: column[column.indexOf(here) + 1],
    ArrowLeft: here.parent,
    ArrowRight: spots.find((spot) => spot.parent === here),
  };
  if (!(event.key in neighbours)) return;
  event.preventDefault();
  drawn.get(neighbours[event.key] ?? here)?.focus();
}

function fittingZoom() {
  const [{ clientWidth, clientHeight }, { width, height }] = [byId('viewport'), byId('canvas').style];
  return Math.min(1.5, Math.max(0.1, Math.min(clientWidth / parseFloat(width), clientHeight / parseFloat(height))));
}

/** @param {number} level */
function setZoom(level) {
  zoom = level;
  byId('canvas').style.zoom = level;
  byId('fit').textContent = `${Math.round(level * 100)}%`;
  byId('smaller').disabled = level <= Math.min(...ZOOMS);
  byId('larger').disabled = level >= Math.max(...ZOOMS);
}
