// Where nodes and lines lie on the map, in CSS pixels.

import type { MapNode } from './tree.ts';

const NODE_WIDTH = 196;
const NODE_HEIGHT = 30;
const COLUMN_WIDTH = 244;
const ROW_HEIGHT = 38;
const MARGIN = 16;
const HEADINGS_HEIGHT = 36;
const CORNER_RADIUS = 8;

export function leftOf(column: number): number {
  return MARGIN + column * COLUMN_WIDTH;
}

function topOf(row: number): number {
  return HEADINGS_HEIGHT + row * ROW_HEIGHT;
}

/** The style that puts a node in its place. */
export function placement({ column, row }: MapNode): string {
  const corner = `left:${leftOf(column)}px;top:${topOf(row)}px`;
  return `${corner};width:${NODE_WIDTH}px;height:${NODE_HEIGHT}px`;
}

export function canvasSize(columns: number, rows: number) {
  return { width: leftOf(columns - 1) + NODE_WIDTH + MARGIN, height: topOf(rows) + MARGIN };
}

/** The SVG path of a line with rounded corners, through the gutter after `from`. */
export function line(from: MapNode, to: MapNode): string {
  const isOnward = to.column > from.column;
  const startX = leftOf(from.column) + NODE_WIDTH;
  const startY = topOf(from.row) + NODE_HEIGHT / 2;
  const endX = leftOf(to.column) + (isOnward ? 0 : NODE_WIDTH);
  const endY = topOf(to.row) + NODE_HEIGHT / 2;
  if (startY === endY) return isOnward ? `M${startX} ${startY}H${endX}` : '';

  const gutterX = startX + (COLUMN_WIDTH - NODE_WIDTH) / 2;
  const down = CORNER_RADIUS * Math.sign(endY - startY);
  const across = isOnward ? CORNER_RADIUS : -CORNER_RADIUS;
  return [
    `M${startX} ${startY}H${gutterX - CORNER_RADIUS}`,
    `q${CORNER_RADIUS} 0 ${CORNER_RADIUS} ${down}`,
    `V${endY - down}`,
    `q0 ${down} ${across} ${down}`,
    `H${endX}`,
  ].join('');
}
