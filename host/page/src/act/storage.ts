// Reads an origin's web storage, and puts it back when a document is done with.

import type { WebStorage } from '../generated/types.ts';
import { listenFirst } from '../shared/hooks.ts';
import { realm } from '../shared/realm.ts';
import { stopClock } from '../time/clock.ts';
import { clock } from '../time/timers.ts';

export function readStorage(): WebStorage {
  return { local: Object.entries(localStorage), session: Object.entries(sessionStorage) };
}

/** Stops the app and replaces what it stored. It must not write again as it unloads. */
export function retire({ local, session }: WebStorage): void {
  stopClock();
  replaceEntries(localStorage, local);
  replaceEntries(sessionStorage, session);
  Storage.prototype.setItem = () => {};
  Object.defineProperty(document, 'cookie', { value: '', writable: true });
  realm.name = '';
}

function replaceEntries(storage: Storage, entries: [string, string][]): void {
  storage.clear();
  for (const [key, value] of entries) storage.setItem(key, value);
}

/** Keeps a retired app from hearing that it is being unloaded. */
export function hookUnloading(): void {
  listenFirst(['beforeunload', 'pagehide', 'unload', 'visibilitychange'], (event) => {
    if (clock.stopped) event.stopImmediatePropagation();
  });
}
