// Scrolls the page, or the box that a control lies in.

import type { Motion, ScrollPosition } from '../generated/types.ts';
import { areaOf, scrolls } from '../scan/geometry.ts';
import { elementAt, parentOf } from '../shared/dom.ts';
import { connectedElementOf } from '../shared/numbers.ts';

/** A screen's worth leaves some lines in view, by which to keep one's place. */
const SCREEN_SHARE = 0.9;

export function scroll(number: number | null, motion: Motion): ScrollPosition {
  const element = number === null ? null : connectedElementOf(number);
  const box = element ? (scrollerAround(element) ?? pageScroller()) : mainScroller();
  if (motion === 'into-view') element?.scrollIntoView({ block: 'center', behavior: 'instant' });
  else box.scrollTo({ top: destination(box, motion), behavior: 'instant' });
  return { top: Math.round(box.scrollTop), end: box.scrollHeight - box.clientHeight };
}

function destination(box: Element, motion: Exclude<Motion, 'into-view'>): number {
  if (motion === 'top') return 0;
  if (motion === 'bottom') return box.scrollHeight;
  return box.scrollTop + (motion === 'one-screen' ? box.clientHeight * SCREEN_SHARE : motion);
}

/** What a wheel in the middle of the window would move; else the page; else the largest box. */
function mainScroller(): Element {
  const inMiddle = scrollerAround(elementAt(innerWidth / 2, innerHeight / 2));
  const isLarge = inMiddle && inMiddle.clientHeight * 2 > innerHeight;
  if (isLarge) return inMiddle;
  if (overflows(pageScroller())) return pageScroller();
  const area = (box: Element) => areaOf(box.getBoundingClientRect());
  const boxes = Array.from(document.querySelectorAll('*')).filter(isScroller);
  return boxes.sort((one, other) => area(other) - area(one))[0] ?? pageScroller();
}

function scrollerAround(start: Element | null): Element | undefined {
  for (let element = start; element; element = parentOf(element)) {
    if (isScroller(element)) return element;
  }
  return undefined;
}

function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

function isScroller(element: Element): boolean {
  return overflows(element) && scrolls(getComputedStyle(element).overflowY);
}

function overflows(element: Element): boolean {
  return element.scrollHeight > element.clientHeight + 1;
}
