// Arithmetic on boxes, in CSS pixels from the corner of the viewport.

import type { Edges } from '../generated/types.ts';

export interface Size {
  width: number;
  height: number;
}

export interface Rectangle extends Size {
  x: number;
  y: number;
}

/** Something of this area or less is there for screen readers or scripts, and not to be seen. */
export const SPECK_AREA = 4;

export function areaOf({ width, height }: Size): number {
  return width * height;
}

export function isEmpty(box: Edges): boolean {
  return !(box.right > box.left && box.bottom > box.top);
}

export function intersects(box: Edges, clip: Edges): boolean {
  return (
    Math.min(box.right, clip.right) > Math.max(box.left, clip.left) &&
    Math.min(box.bottom, clip.bottom) > Math.max(box.top, clip.top)
  );
}

export function intersection(box: Edges, clip: Edges): Rectangle {
  const x = Math.max(box.left, clip.left);
  const y = Math.max(box.top, clip.top);
  const width = Math.min(box.right, clip.right) - x;
  const height = Math.min(box.bottom, clip.bottom) - y;
  return { x, y, width, height };
}

/** Whether an `overflow` style lets a person scroll to what does not fit. */
export function scrolls(overflow: string): boolean {
  return /auto|scroll/.test(overflow);
}

/** Whether an `overflow` style puts what does not fit out of reach. */
export function hides(overflow: string): boolean {
  return /hidden|clip/.test(overflow);
}

/** Where the content of `box` can be seen, with scrolling if need be, if `outer` clips the box. */
export function clipInside(
  box: Edges,
  { overflowX, overflowY }: { overflowX: string; overflowY: string },
  outer: Edges,
): Edges {
  if (!intersects(box, outer)) return { left: 0, top: 0, right: 0, bottom: 0 };
  const [left, right] = clipAxis(overflowX, [box.left, box.right], [outer.left, outer.right]);
  const [top, bottom] = clipAxis(overflowY, [box.top, box.bottom], [outer.top, outer.bottom]);
  return { left, top, right, bottom };
}

type Span = [start: number, end: number];

function clipAxis(overflow: string, own: Span, outer: Span): Span {
  if (overflow === 'visible') return outer;
  if (scrolls(overflow)) return [-Infinity, Infinity];
  return [Math.max(own[0], outer[0]), Math.min(own[1], outer[1])];
}
