// Which elements listen for the mouse, for keys or for dropped files.

import { type AnyElement, parentOf } from '../shared/dom.ts';
import { after } from '../shared/hooks.ts';
import { realm } from '../shared/realm.ts';
import { activity } from '../time/activity.ts';

const clickListeners = new WeakSet<Element>();
const dropListeners = new WeakSet<Element>();
const mouseListeners = new WeakSet<EventTarget>();
const hoverListeners = new WeakSet<Element>();
const keyListeners = new WeakSet<EventTarget>();
let pageHearsDrops = false;
let pageHearsClicks = false;
let hearsScrolling = false;

interface ReactProps {
  onDrop?: unknown;
  onMouseEnter?: unknown;
  onMouseOver?: unknown;
  onContextMenu?: unknown;
  onDoubleClick?: unknown;
}

/** React listens on its root, and keeps each element's handlers under a key with a random end. */
let reactPropsKey: string | undefined;

export function hookListeners(): void {
  after(IntersectionObserver.prototype, ['observe'], () => (hearsScrolling = true));
  after(EventTarget.prototype, ['addEventListener'], (target, [type, listener]) => {
    switch (type) {
      case 'transitionend':
      case 'animationend':
      case 'finish':
        activity.hearsAnimations = true;
        break;
      case 'click':
      case 'mousedown':
      case 'pointerdown':
        if (target instanceof Element) clickListeners.add(target);
        else pageHearsClicks ||= isWholePage(target);
        break;
      case 'drop':
        if (target instanceof Element) dropListeners.add(target);
        pageHearsDrops ||= isWholePage(target) && !isReactListener(target, listener);
        break;
      case 'dragenter':
        // Such a page brings up an overlay, which then takes the drop.
        pageHearsDrops ||= isWholePage(target) && !isReactListener(target, listener);
        break;
      case 'mouseenter':
      case 'mouseover':
      case 'pointerenter':
        if (target instanceof Element) hoverListeners.add(target);
        break;
      case 'scroll':
        hearsScrolling ||= !isReactListener(target, listener);
        break;
      case 'contextmenu':
      case 'dblclick':
        if (target instanceof Element) mouseListeners.add(target);
        break;
      case 'keydown':
      case 'keypress':
      case 'keyup':
        if (target instanceof Element) keyListeners.add(target);
        break;
    }
  });
}

export function hearsClicks(element: AnyElement): boolean {
  return clickListeners.has(element) || Boolean(element.onclick);
}

/** Whether anything around the element listens for clicks, as a router does. */
export function isHeardFromAbove(element: Element): boolean {
  const parent = parentOf(element);
  if (!parent) return pageHearsClicks || Boolean(realm.onclick ?? document.onclick);
  return hearsClicks(parent) || isHeardFromAbove(parent);
}

export function hearsDrops(element: AnyElement): boolean {
  if (dropListeners.has(element) && !isReactRoot(element)) return true;
  const props = reactPropsOf(element);
  return Boolean(element.ondrop ?? props?.onDrop);
}

/** Whether it listens for the mouse lying over it, or for a right or double click. */
export function hearsMouse(element: Element & Partial<GlobalEventHandlers>): boolean {
  if (hearsMouseOver(element) || (mouseListeners.has(element) && !isReactRoot(element)))
    return true;
  const props = reactPropsOf(element);
  return Boolean(
    element.oncontextmenu ?? element.ondblclick ?? props?.onContextMenu ?? props?.onDoubleClick,
  );
}

export function hearsMouseOver(element: Element & Partial<GlobalEventHandlers>): boolean {
  if (hoverListeners.has(element) && !isReactRoot(element)) return true;
  const props = reactPropsOf(element);
  return Boolean(
    element.onmouseenter ?? element.onmouseover ?? props?.onMouseEnter ?? props?.onMouseOver,
  );
}

export function watchesScrolling(): boolean {
  return hearsScrolling || Boolean(realm.onscroll ?? document.onscroll);
}

export function hearsKeys(field: HTMLElement): boolean {
  return keyListeners.has(field) || Boolean(field.onkeydown ?? field.onkeypress ?? field.onkeyup);
}

/** Whether files can be dropped anywhere on the page. */
export function takesDropsAnywhere(): boolean {
  const owners = [realm, document, document.documentElement, document.body];
  return pageHearsDrops || owners.some((owner) => owner?.ondrop);
}

/** A bare call of `addEventListener` has no target, and listens on the window. */
function isWholePage(target: EventTarget | undefined): boolean {
  const owners: unknown[] = [undefined, realm, document, document.documentElement, document.body];
  return owners.includes(target);
}

/** Where the whole document is React's root, React's own listeners are bound functions. */
function isReactListener(target: EventTarget | undefined, listener: unknown): boolean {
  const isBound = typeof listener === 'function' && listener.name.startsWith('bound ');
  return isBound && target instanceof Node && isReactRoot(target);
}

/** A root listens for every kind of event, on behalf of all that is inside it. */
function isReactRoot(element: Node & { _reactRootContainer?: unknown }): boolean {
  if (element._reactRootContainer !== undefined) return true;
  return Object.keys(element).some(
    (key) => key.startsWith('__reactContainer$') || key.startsWith('_reactListening'),
  );
}

function reactPropsOf(element: AnyElement): ReactProps | undefined {
  // Listing keys is slow, so only elements with an `onclick` are searched. React gives one to each
  // element that has an `onClick`.
  if (!reactPropsKey && element.onclick) {
    reactPropsKey = Object.keys(element).find((key) => key.startsWith('__reactProps$'));
  }
  return reactPropsKey ? Reflect.get(element, reactPropsKey) : undefined;
}
