// The two ways in which the script's work can end early, and how the host hears of each.
//
// A refusal is expected: the page is in a state in which a call cannot be carried out. Anything
// else that is thrown is a failure, and is Scout's fault. A call replies with either. A hook runs
// inside the app's own code, where a throw would break the app and be reported as its defect, so a
// hook's failure is caught and sent as a message.

import type { Refusal } from '../generated/types.ts';
import { brief, tell } from './host.ts';

/** A hook that fails once is likely to fail at every call. */
const MOST_REPORTED_FAILURES = 20;

let reportedFailures = 0;

/** Thrown to end a call with a refusal. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.reason);
    this.refusal = refusal;
  }
}

/** Whether something that was caught is an error of this name, such as `SecurityError`. */
export function isNamed(error: unknown, name: string): error is Error {
  return typeof error === 'object' && error !== null && 'name' in error && error.name === name;
}

/** `TypeError: x is not a function` */
export function describeError(error: unknown): string {
  try {
    return brief(String(error));
  } catch {
    // Code that the app has patched in can throw anything, even a value with no string form.
    return 'a value that cannot be shown';
  }
}

/** Runs a hook's own work. If that throws, the host is told and the result is `undefined`. */
export function runHook<Result>(hook: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    reportFailure(hook, error);
    return undefined;
  }
}

/** Runs work that the app's call cannot go on without. A throw reaches both the host and the app. */
export function runVitalHook<Result>(hook: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    reportFailure(hook, error);
    throw error;
  }
}

/** Makes a callback whose failures go to the host, and not to the code that calls it. */
export function shield<Args extends unknown[]>(
  hook: string,
  callback: (...args: Args) => void,
): (...args: Args) => void {
  return (...args) => {
    runHook(hook, () => callback(...args));
  };
}

export function reportFailure(hook: string, error: unknown): void {
  // No hook calls itself, so it is the app's own recursion that has used up the stack.
  if (isNamed(error, 'RangeError') && error.message.includes('call stack')) throw error;
  if (reportedFailures >= MOST_REPORTED_FAILURES) return;
  reportedFailures++;
  tell({ kind: 'failure', detail: `${hook}: ${describeError(error)}` });
}
