// The module `uiscout/rules`: the same rules, with the meaning that uiscout gives them.

import { eventually as ownEventually, state as ownState } from './library.js';

export { always, when } from './library.js';

const ABSENT = { exists: false, visible: false, disabled: false, name: '' };

export const state = {
  context: ownState.context,
  node: ownState.node,
  /** The path and the query. */
  get url() {
    return ownState.url.replace(/^\w+:\/\/[^/]*|#.*$/g, '');
  },
  get text() {
    return ownState.text;
  },
  get requests() {
    return ownState.requests;
  },
  read: ownState.read,
  /** A hidden element does not exist. */
  element(/** @type {string} */ id) {
    const element = ownState.element(id);
    return element.visible ? element : ABSENT;
  },
};

/**
 * A throw means "not yet".
 * @param {Parameters<typeof ownEventually>[0]} claim
 */
export function eventually(claim) {
  if (typeof claim !== 'function') return ownEventually(claim);
  return ownEventually(() => {
    try {
      return claim();
    } catch {
      return false;
    }
  });
}
