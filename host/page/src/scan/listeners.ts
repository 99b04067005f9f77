// Which elements listen for clicks or for dropped files.

import type { AnyElement } from '../shared/dom.ts';
import { after } from '../shared/hooks.ts';
import { activity } from '../time/activity.ts';

const clickListeners = new WeakSet<Element>();
const dropListeners = new WeakSet<Element>();

/** React listens on its root, and keeps each element's handlers under a key with a random end. */
let reactPropsKey: string | undefined;

export function hookListeners(): void {
  after(EventTarget.prototype, ['addEventListener'], (target, [type]) => {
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
        break;
      case 'drop':
        if (target instanceof Element) dropListeners.add(target);
        break;
    }
  });
}

export function hearsClicks(element: AnyElement): boolean {
  return clickListeners.has(element) || Boolean(element.onclick);
}

export function hearsDrops(element: AnyElement): boolean {
  if (dropListeners.has(element) && !isReactRoot(element)) return true;
  const props = reactPropsOf(element);
  return Boolean(element.ondrop ?? props?.onDrop);
}

/** A root listens for every kind of event, on behalf of all that is inside it. */
function isReactRoot(element: Element & { _reactRootContainer?: unknown }): boolean {
  if (element._reactRootContainer !== undefined) return true;
  return Object.keys(element).some(
    (key) => key.startsWith('__reactContainer$') || key.startsWith('_reactListening'),
  );
}

function reactPropsOf(element: AnyElement): { onDrop?: unknown } | undefined {
  // Listing keys is slow, so only elements with an `onclick` are searched. React gives one to each
  // element that has an `onClick`.
  if (!reactPropsKey && element.onclick) {
    reactPropsKey = Object.keys(element).find((key) => key.startsWith('__reactProps$'));
  }
  return reactPropsKey ? Reflect.get(element, reactPropsKey) : undefined;
}
