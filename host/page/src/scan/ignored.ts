// The regions that a check neither walks nor compares.

import { Refused, isNamed } from '../shared/errors.ts';
import { settings } from '../shared/realm.ts';
import { DEV_TOOLS } from './dev-tools.ts';

/** A baseline of the first edition lists the controls of dev tools, so there they stay in sight. */
export function ignoredRegions(): Set<Element> {
  const selectors =
    settings.edition === 'first' ? [DEV_TOOLS, ...settings.ignored] : settings.ignored;
  return new Set(selectors.flatMap(allMatches));
}

function allMatches(selector: string): Element[] {
  try {
    return Array.from(document.querySelectorAll(selector));
  } catch (error) {
    if (!isNamed(error, 'SyntaxError')) throw error;
    throw new Refused({ reason: 'bad-ignored-selector', selector });
  }
}
