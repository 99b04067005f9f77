// Work that the host cannot see on the network, and that time must not jump past.

import { runHook, shield } from '../shared/errors.ts';
import { listen, wrap } from '../shared/hooks.ts';
import { realNow } from '../shared/realm.ts';
import { waitAtMost } from '../shared/tasks.ts';
import { noteChange } from './activity.ts';
import { currentCause, inBackground, resume } from './cause.ts';

/** How long to wait for work that is sure to end. */
export const SURE_MS = 3000;
/** How long to wait for an answer that may never have been meant to come. */
export const ANSWER_MS = 1000;
/** How long to wait for more of something that may go on for ever. */
export const STREAM_MS = 500;
/** A wait returns this often, so that the host can give up. */
const WAIT_MS = 100;

/** The step's unfinished work, each with the real time at which to stop waiting for it. */
const outstanding = new Set<{ until: number }>();
/** A token for each of the step's fetches whose promise is pending. */
const fetches = new Set<object>();
let wake: (() => void) | undefined;

/** Gives the function to call when the work ends, which resumes the cause that started it. */
export function startWork(patienceMs: number): () => void {
  const cause = currentCause();
  const work = { until: realNow() + patienceMs };
  if (!inBackground()) outstanding.add(work);
  return shield('end of work', () => {
    if (outstanding.delete(work)) noteChange();
    resume(cause);
    wake?.();
  });
}

/** The host waits for a fetch's response, so this only carries the cause across. */
export function startFetch(): () => void {
  const end = startWork(0);
  const token = {};
  if (!inBackground()) fetches.add(token);
  return () => {
    fetches.delete(token);
    end();
  };
}

/** Waits a little for work to end, and says whether there was any. */
export async function awaitWork(): Promise<boolean> {
  for (const work of outstanding) {
    if (work.until <= realNow()) outstanding.delete(work);
  }
  if (outstanding.size === 0) return false;
  await nextEndOfWork();
  return true;
}

/**
 * The host sees a response some tasks before the app does. This waits until the app, too, has no
 * more than `unanswered` fetches pending.
 */
export async function awaitAnswers(unanswered: number): Promise<void> {
  const deadline = realNow() + STREAM_MS;
  while (fetches.size > unanswered && realNow() < deadline) await nextEndOfWork();
}

function nextEndOfWork(): Promise<void> {
  return waitAtMost(WAIT_MS, (done) => {
    wake = done;
  });
}

export function forgetWork(): void {
  outstanding.clear();
  fetches.clear();
}

/** Counts each call of the named methods as work until its promise settles. */
export function trackPromises<Owner extends object>(
  owner: Owner | undefined,
  names: (keyof Owner & string)[],
  patienceMs: (self: Owner) => number = () => SURE_MS,
): void {
  for (const name of names) {
    wrap(owner, name, (proceed, self, args) => {
      const promise = proceed(...args) as Promise<unknown>;
      // The app gets a derived promise: a handler on its own would hide an unhandled rejection.
      return promise.finally(runHook(name, () => startWork(patienceMs(self))));
    });
  }
}

/** Counts each call of a method as work until it calls its first argument back. */
export function trackCallback<Owner extends object>(
  owner: Owner,
  name: keyof Owner & string,
): void {
  wrap(owner, name, (proceed, _self, args) => {
    const [callback, ...rest] = args as unknown as [(value: unknown) => unknown, ...unknown[]];
    const end = runHook(name, () => startWork(ANSWER_MS));
    const endAndCallBack = (value: unknown) => {
      end?.();
      return callback(value);
    };
    return proceed(endAndCallBack, ...rest);
  });
}

/** Counts the time until the first of these events as work. */
export function trackEvent(
  target: EventTarget,
  types: string[],
  patienceMs: number,
): { ended: boolean } {
  const end = startWork(patienceMs);
  const state = { ended: false };
  const listener = () => {
    if (!state.ended) end();
    state.ended = true;
  };
  listen(target, types, listener, { once: true });
  return state;
}
