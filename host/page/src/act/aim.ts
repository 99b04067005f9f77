// Finds the point at which the host's mouse reaches a control.

import type { Aim, Point } from '../generated/types.ts';
import { hideDevTools } from '../scan/dev-tools.ts';
import { describeElement } from '../scan/names.ts';
import { type AnyElement, elementAt, holds, parentOf } from '../shared/dom.ts';
import { Refused } from '../shared/errors.ts';
import { connectedElementOf } from '../shared/numbers.ts';
import { isFirstEdition, nativeScrollIntoView } from '../shared/realm.ts';
import { activity } from '../time/activity.ts';

/** The points of a box that are tried, as fractions of its width and height. */
const SPOTS = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.08, 0.15],
  [0.92, 0.85],
];
const MOST_BOXES = 6;
const ALIGNMENTS: ScrollLogicalPosition[] = ['center', 'end', 'start'];

/** What came of trying the points of a control. */
interface Probe {
  point?: Point;
  /** The first element outside the control that was hit instead. */
  cover?: Element;
}

/** Scrolls as a person would to get the control into view, or out from under a sticky bar. */
export function aim(number: number): Aim {
  if (!isFirstEdition) hideDevTools();
  const element = connectedElementOf(number);
  const unscrolled = probe(element).point;
  if (unscrolled) return { kind: 'at', ...unscrolled };
  let firstCover: Element | undefined;
  for (const block of ALIGNMENTS) {
    nativeScrollIntoView.call(element, { block, inline: 'center', behavior: 'instant' });
    activity.needsFrame = true;
    const { point, cover } = probe(element);
    if (point) return { kind: 'at', ...point };
    firstCover ??= cover;
  }
  if (!firstCover || holds(firstCover, element)) throw new Refused({ reason: 'unclickable' });
  return coveredBy(firstCover, element);
}

function probe(element: AnyElement): Probe {
  const targets = [element, ...(element.labels ?? [])];
  let cover: Element | undefined;
  for (const box of targets.flatMap(boxesOf).slice(0, MOST_BOXES)) {
    for (const [across, down] of SPOTS) {
      const point = { x: box.x + box.width * across, y: box.y + box.height * down };
      const hit = elementAt(point.x, point.y);
      if (!hit) continue;
      if (reaches(hit, element, targets)) return { point };
      if (!holds(element, hit)) cover ??= hit;
    }
  }
  return { cover };
}

/** An inline element around a floated or block child has no area of its own. */
function boxesOf(element: Element): DOMRect[] {
  if (element === document.documentElement) return [new DOMRect(0, 0, innerWidth, innerHeight)];
  return [...element.getClientRects(), ...(element.firstElementChild?.getClientRects() ?? [])];
}

/** Whether a click on `hit` goes to `element`. The targets are the element and its labels. */
export function reaches(hit: Element, element: Element, targets: Element[]): boolean {
  if (element === document.documentElement) return true;
  // A control inside this one, such as a row's Delete button, must not take the click.
  const taker = hit.closest('a[href], button, input, select, textarea');
  const isAnother = taker && !targets.includes(taker) && !holds(taker, element);
  if (isAnother && !taker.matches('[type=file]')) return false;
  if (isStandIn(hit, element)) return true;
  return targets.some((target) => holds(target, hit) || isShadowHostOf(hit, target));
}

/** A transparent file input is laid over a button on purpose, to take its clicks. */
function isStandIn(hit: Element, element: Element): boolean {
  const isInvisibleInput = hit.matches('input[type=file]') && getComputedStyle(hit).opacity === '0';
  const around = parentOf(hit);
  return isInvisibleInput && around !== null && holds(around, element);
}

/** A hit on slotted text is reported on the shadow host, not on the control that shows the text. */
function isShadowHostOf(hit: Element, target: Element): boolean {
  return (target.getRootNode() as ShadowRoot).host === hit;
}

/** Names the banner, and not the word in it that happens to lie over the control. */
function coveredBy(cover: Element, covered: Element): Aim {
  let panel = cover;
  let ancestor: Element | null = cover;
  while (ancestor && !holds(ancestor, covered)) {
    if (getComputedStyle(ancestor).position !== 'static') panel = ancestor;
    ancestor = parentOf(ancestor);
  }
  return { kind: 'covered', by: describeElement(panel) };
}

/** Turns a point in the frame whose element has this number into a point in this document. */
export function aimThrough(number: number, inFrame: Point): Aim {
  const frame = connectedElementOf(number);
  let point = outOfFrame(frame, inFrame);
  if (elementAt(point.x, point.y) !== frame) {
    nativeScrollIntoView.call(frame, { block: 'center', behavior: 'instant' });
    point = outOfFrame(frame, inFrame);
  }
  const hit = elementAt(point.x, point.y);
  return hit && hit !== frame ? coveredBy(hit, frame) : { kind: 'at', ...point };
}

function outOfFrame(frame: HTMLElement, { x, y }: Point): Point {
  const style = getComputedStyle(frame);
  const box = frame.getBoundingClientRect();
  const left = frame.clientLeft + parseFloat(style.paddingLeft) + x;
  const top = frame.clientTop + parseFloat(style.paddingTop) + y;
  // A frame that has just been hidden has no size, and so no point to give.
  if (!frame.offsetWidth || !frame.offsetHeight) throw new Refused({ reason: 'unclickable' });
  // A preview is often drawn scaled.
  return {
    x: box.x + (left * box.width) / frame.offsetWidth,
    y: box.y + (top * box.height) / frame.offsetHeight,
  };
}

/** Scrolls a control into the viewport, and gives its box there. */
export function reveal(number: number): [x: number, y: number, width: number, height: number] {
  const element = connectedElementOf(number);
  nativeScrollIntoView.call(element, { block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x, y, width, height];
}
