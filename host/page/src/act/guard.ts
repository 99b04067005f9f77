// Keeps a click from the page if its control has moved from under the mouse.
//
// The mouse moves and clicks in one go, since waiting in between would cost a frame. But the move
// may change the layout, as when a row shows a button on hover. The host then aims again.

import type { Aim } from '../generated/types.ts';
import { type AnyElement, elementAt } from '../shared/dom.ts';
import { listenFirst } from '../shared/hooks.ts';
import { tell } from '../shared/host.ts';
import { elementOf } from '../shared/numbers.ts';
import { aim, reaches } from './aim.ts';

let aimedAt: { element: AnyElement; box: DOMRect } | undefined;
let isSwallowing = false;

export function hookClicks(): void {
  listenFirst(['pointerdown'], checkAim);
  listenFirst(
    [
      'pointerdown',
      'mousedown',
      'pointerup',
      'mouseup',
      'click',
      'auxclick',
      'dblclick',
      'contextmenu',
    ],
    swallow,
  );
  listenFirst(['pointermove', 'keydown'], () => (isSwallowing = false));
}

export function aimAndGuard(number: number): Aim {
  const found = aim(number);
  const element = elementOf(number);
  aimedAt = found.kind === 'at' ? { element, box: element.getBoundingClientRect() } : undefined;
  return found;
}

function checkAim(event: PointerEvent): void {
  if (!event.isTrusted || !aimedAt) return;
  const { element, box } = aimedAt;
  aimedAt = undefined;
  const now = element.getBoundingClientRect();
  const hasMoved = element.isConnected && now.width > 0 && (now.x !== box.x || now.y !== box.y);
  const hit = hasMoved ? elementAt(event.clientX, event.clientY) : null;
  isSwallowing = hit !== null && !reaches(hit, element, [element, ...(element.labels ?? [])]);
  if (isSwallowing) tell({ kind: 'missed' });
}

function swallow(event: Event): void {
  if (!isSwallowing || !event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
