// For whom the document is being scanned.

import type { Sight } from '../generated/types.ts';

let current: Sight = 'check';

export function setSight(sight: Sight): void {
  current = sight;
}

/** What only agents are shown is in no baseline, and so can change from release to release. */
export function isForAgent(): boolean {
  return current !== 'check';
}

export function isForReader(): boolean {
  return current === 'reader';
}
