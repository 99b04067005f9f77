// What the host can call.

import { aim, aimThrough, blur, focus, prepareField, reveal, waitFor } from './act.js';
import { clock, stopClock } from './clock.js';
import { elementOf, numberOf } from './dom.js';
import { adoptInput, answerPicker, dropCarried, endDelivery, expectFiles, giveReceived, guard, receiveChunk } from './files.js';
import { first, nativeClearTimeout, nativeSetTimeout, realm, stringify } from './host.js';
import { scan } from './scan.js';
import { advance, begin } from './settle.js';
import { formPlan, tick, valueFor } from './values.js';

/** @typedef {{local: string[][], session: string[][]}} Stored */

/** @returns {Stored} */
const readStorage = () => ({ local: Object.entries(localStorage), session: Object.entries(sessionStorage) });

/**
 * Stops the app and replaces what it stored. It must not write again as it unloads.
 * @param {Stored} stored
 */
function retire({ local, session }) {
  stopClock();
  for (const [storage, entries] of /** @type {const} */ ([[localStorage, local], [sessionStorage, session]])) {
    storage.clear();
    for (const [key, value] of entries) storage.setItem(key, value);
  }
  Storage.prototype.setItem = () => {};
  Object.defineProperty(document, 'cookie', { value: '', writable: true });
  realm.name = '';
}
first('beforeunload pagehide unload visibilitychange', (event) => clock.stopped && event.stopImmediatePropagation());

/** @param {string} source The project's copy of axe-core, which is given the real timers. */
async function runAxe(source) {
  realm.__scoutAxe ??= (0, realm.eval)(
    `(function (setTimeout, clearTimeout, define) { const module = { exports: {} }; ${source}\n; return module.exports })`,
  )(nativeSetTimeout, nativeClearTimeout);
  const { violations } = await realm.__scoutAxe.run(document, { resultTypes: ['violations'], iframes: false, preload: false });
  return violations
    .filter((/** @type {any} */ { impact }) => impact === 'serious' || impact === 'critical')
    .map((/** @type {any} */ { id, help, nodes }) => ({ rule: id, help, targets: nodes.slice(0, 10).map((/** @type {any} */ node) => String(node.target)) }));
}

/** @type {Record<string, Function>} */
const api = {
  adoptInput, advance, aim, aimThrough, answerPicker, begin, blur, dropCarried, elementOf, endDelivery, expectFiles, focus,
  formPlan, giveReceived, guard, numberOf, prepareField, readStorage, receiveChunk, retire, reveal, runAxe, scan, tick,
  valueFor, waitFor,
};

Object.defineProperty(realm, '__scoutRunner', {
  value: {
    api,
    /** @type {(name: string, args: unknown[]) => Promise<string>} */
    call: async (name, args) => stringify((await api[name](...args)) ?? null),
  },
});
realm.__scout = realm.__uiscout = {};
