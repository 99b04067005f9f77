// Finds what a check has to do besides clicking: hover to open a menu, and scroll to load more.

import type { ScannedControl } from '../generated/types.ts';
import { parentOf } from '../shared/dom.ts';
import { isRevealer } from './handles.ts';
import { hearsMouseOver, watchesScrolling } from './listeners.ts';

const ENTRIES = 'a[href], button, [role^=menuitem]';
/** These say that a click opens it. */
const TOGGLES = 'summary, [data-toggle], [data-bs-toggle]';
const MOST_MENUS = 50;

/** The elements that show a hidden element's links or buttons while the mouse lies over them. */
export function hoverOpeners(hidden: Element[]): Set<Element> {
  const openers = new Set<Element>();
  const menus = hidden.filter((one) => one.matches(ENTRIES) || one.querySelector(ENTRIES));
  for (const menu of menus.slice(0, MOST_MENUS)) {
    const caption = menu.previousElementSibling;
    const holder = parentOf(menu);
    if (!holder || holder === document.body || caption?.matches(TOGGLES)) continue;
    const opener = [holder, caption].find((one) => one && (hearsMouseOver(one) || isRevealer(one)));
    if (opener) openers.add(caption?.checkVisibility() ? caption : holder);
  }
  return openers;
}

/** For a menu that is not in the document until it opens. */
export function makesMenuOnHover(element: Element, { flags }: ScannedControl): boolean {
  const saysSo = element.hasAttribute('aria-haspopup') || element.hasAttribute('aria-expanded');
  // The click on a button brings the mouse there too, but that on a link leads away.
  if (!saysSo || element.localName === 'button' || flags.includes('field')) return false;
  return [element, parentOf(element)].some((one) => one && hearsMouseOver(one));
}

/** `boxes` are those that clip their content. */
export function mayLoadMore(boxes: Element[]): boolean {
  if (!watchesScrolling()) return false;
  const page = document.scrollingElement ?? document.documentElement;
  const isLarge = (box: Element) =>
    box.clientHeight * 4 > innerHeight && box.clientWidth * 3 > innerWidth;
  return [page, ...boxes].some((box) => box.scrollHeight > box.clientHeight + 1 && isLarge(box));
}
