// Decides which dialog or menu, if any, is on top and so makes a screen of its own.

import { tidy } from '../shared/text.ts';
import { clock } from '../time/timers.ts';
import { ariaName, spokenText } from './names.ts';

export interface Overlay {
  element: Element;
  kind: 'dialog' | 'menu';
  modal: boolean;
}

/** For each overlay of the last scan, whether an action opened it. */
let openedByAction = new WeakMap<Element, boolean>();
let lastScan = { href: '', step: 0 };

/**
 * The last overlay that is modal or that an action opened. One that came with the page, like a
 * sidebar, is no screen. This remembers what it is given, to tell what is new at the next scan.
 */
export function topOverlay(overlays: Overlay[]): Overlay | undefined {
  const followsAction = lastScan.href === location.href && lastScan.step !== clock.step;
  const known = openedByAction;
  openedByAction = new WeakMap();
  for (const { element } of overlays) {
    openedByAction.set(element, known.get(element) ?? followsAction);
  }
  lastScan = { href: location.href, step: clock.step };
  return overlays.findLast(({ element, modal }) => modal || openedByAction.get(element));
}

export function overlayName({ element, kind }: Overlay): string {
  const heading = element.querySelector('h1, h2, h3, h4, h5, h6, [role=heading]');
  return tidy(ariaName(element) || (heading && spokenText(heading)), 60) || kind;
}
