// The line on which the script tells the host something without being asked.

import type { Message } from '../generated/types.ts';
import { stringify } from './json.ts';
import { realm } from './realm.ts';

const LONGEST_DETAIL = 2000;

const binding = realm.__scoutTell;
delete realm.__scoutTell;

/** Tells the host at once, since the document may be gone before the host could ask. */
export function tell(message: Message): void {
  binding?.(stringify(message));
}

/** Cuts text that came from the page to the length that a message may carry. */
export function brief(text: string): string {
  return text.slice(0, LONGEST_DETAIL);
}
