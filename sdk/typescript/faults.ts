// Says where in the plugin's own source something was thrown.

import { Refusal } from './refusal.ts';

declare global {
  /** `FILE:LINE` for each line of the bundle that comes from `src`. `build.mjs` sets it. */
  // oxlint-disable-next-line no-var
  var scoutSourceLines: Record<string, string> | undefined;
}

/** As in `TypeError: not a function, at src/index.ts:9`. */
export function describeFault(error: unknown): string {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  for (const [, line] of stack.matchAll(/:(\d+):\d+\)?$/gm)) {
    const place = globalThis.scoutSourceLines?.[line];
    if (place) return `${error}, at ${place}`;
  }
  return String(error);
}

/** Runs the author's code. A refusal, the plugin's or Scout's, passes as it is. */
export function tracingFaults<Result>(run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    const isRefusal = error instanceof Refusal || (error instanceof Error && 'payload' in error);
    throw isRefusal ? error : new Refusal(describeFault(error));
  }
}
