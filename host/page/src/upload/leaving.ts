// Notices when the page leaves, and with which files. While the host clicks around in search of a
// file chooser, it forbids leaving: a click can then neither submit a form nor follow a link.

import type { AnyElement } from '../shared/dom.ts';
import { runHook } from '../shared/errors.ts';
import { listen, listenFirst, wrap } from '../shared/hooks.ts';
import { realm } from '../shared/realm.ts';
import { noteDetailedEffect, noteEffect } from '../time/activity.ts';
import { noteSent } from './usage.ts';

let mayLeave = true;

export function forbidLeaving(): void {
  mayLeave = false;
}

export function allowLeaving(): void {
  mayLeave = true;
}

export function hookLeaving(): void {
  listenFirst(['submit'], (event) => {
    if (mayLeave) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  listenFirst(['invalid'], cancelIfForbidden);
  // A submit event does not leave its shadow root, so there the click itself is cancelled.
  listenFirst(['click'], (event) => {
    if (!mayLeave && wouldLeave(event)) event.preventDefault();
  });
  wrap(HTMLFormElement.prototype, 'submit', (proceed, form) => {
    if (!mayLeave) return;
    runHook('submit', () => noteSent(new FormData(form)));
    proceed();
  });
  if (realm.navigation) {
    listen(realm.navigation, ['navigate'], cancelIfForbidden);
    listen(realm.navigation, ['navigate'], noteNavigation);
  }
}

function cancelIfForbidden(event: Event): void {
  if (!mayLeave) event.preventDefault();
}

function wouldLeave(click: Event): boolean {
  const path = click.composedPath() as Partial<AnyElement>[];
  const target = path.find((node) => node.matches?.('a[href], button, input'));
  if (!target) return false;
  if (target.localName === 'a') return true;
  return Boolean(target.form) && /submit|image|reset/.test(target.type ?? '');
}

function noteNavigation({ destination, formData, downloadRequest }: NavigateEvent): void {
  noteSent(formData);
  if (downloadRequest !== null) noteDetailedEffect('download', downloadRequest ?? '');
  else if (!isJumpToTop(destination)) noteEffect('navigation');
  else if (scrollY > 0) noteEffect('scroll');
}

/** What the browser does for a link to `#` that no script has taken over. */
function isJumpToTop({ url }: NavigateEvent['destination']): boolean {
  return url === `${location.href.replace(/#$/, '')}#`;
}
