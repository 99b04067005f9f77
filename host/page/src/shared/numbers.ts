// The numbers by which the host refers to elements. A number does not keep its element alive.

import { Refused } from './errors.ts';

const numbersByElement = new WeakMap<Element, number>();
const elementsByNumber = new Map<number, WeakRef<Element>>();
const collected = new FinalizationRegistry<number>((number) => elementsByNumber.delete(number));
let lastNumber = 0;

/** Numbers start at 1, and an element keeps its number for as long as its document lives. */
export function numberOf(element: Element): number {
  const known = numbersByElement.get(element);
  if (known) return known;
  lastNumber++;
  numbersByElement.set(element, lastNumber);
  elementsByNumber.set(lastNumber, new WeakRef(element));
  collected.register(element, lastNumber);
  return lastNumber;
}

/** The element may be outside the document. The caller knows its kind from the scan. */
export function elementOf<Kind extends Element = HTMLElement>(number: number): Kind {
  const element = elementsByNumber.get(number)?.deref();
  if (!element) throw new Refused({ reason: 'detached' });
  return element as Kind;
}

export function connectedElementOf<Kind extends Element = HTMLElement>(number: number): Kind {
  const element = elementOf<Kind>(number);
  if (!element.isConnected) throw new Refused({ reason: 'detached' });
  return element;
}
