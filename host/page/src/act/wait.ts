// Waits for an element that shows that the page is ready.

import type { Readiness } from '../generated/types.ts';
import { areaOf } from '../scan/geometry.ts';
import { shadowRoots } from '../shared/dom.ts';
import { Refused, describeError, isNamed } from '../shared/errors.ts';
import { realNow } from '../shared/realm.ts';
import { waitAtMost } from '../shared/tasks.ts';

/** Styles can change with no event to hear, so the page is looked at once in each frame's time. */
const LOOK_EVERY_MS = 16;

/** Watches for a visible match in the document and its open shadow roots. */
export async function waitFor(selector: string, ms: number): Promise<Readiness> {
  const deadline = realNow() + ms;
  for (;;) {
    const met = findAll(selector).some(isVisible);
    if (met || realNow() >= deadline) {
      return { met, frames: findAll('iframe, frame').filter(isVisible).length };
    }
    await waitAtMost(LOOK_EVERY_MS);
  }
}

function findAll(selector: string): Element[] {
  const roots = [document, ...shadowRoots().filter((root) => root.mode === 'open')];
  try {
    return roots.flatMap((root) => Array.from(root.querySelectorAll(selector)));
  } catch (error) {
    if (!isNamed(error, 'SyntaxError')) throw error;
    throw new Refused({ reason: 'bad-selector', message: describeError(error) });
  }
}

function isVisible(element: Element): boolean {
  if (areaOf(element.getBoundingClientRect()) <= 0) return false;
  return element.checkVisibility({ visibilityProperty: true });
}
