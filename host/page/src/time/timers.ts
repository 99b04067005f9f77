// The state of the page's clock: its reading and its pending timers. `clock.ts` has the overview.

import { realNow } from '../shared/realm.ts';

/** Why some code is running. It passes from a timer or a request to whatever that sets off. */
export interface Cause {
  /** The step that it goes back to, or `NO_STEP`. */
  step: number;
  /** The sum of the delays since that step's action, which no machine's speed affects. */
  at: number;
  /** The delay and the source text of the timer that it came through, if any. */
  key: string;
  /** How many animation frames in a row it came through. */
  frames: number;
}

/** A timeout, an interval, an idle callback or, if `frames` is not 0, an animation frame. */
export interface Timer extends Cause {
  id: number;
  /** When it is to fire, by `pageNow`. */
  due: number;
  delay: number;
  repeats: boolean;
  /** Runs the app's callback. */
  run: () => void;
  /** Cancels the browser's timer that stands behind this one. */
  disarm?: () => void;
}

/** The step of a poll or an endless loop, which no step waits for. */
export const NO_STEP = -1;

/** Enough for a progress bar; a ticking display would otherwise be fired for ever. */
export const MOST_FIRINGS = 120;

export const clock = {
  /** The current step. The loading of the document is step 0. */
  step: 0,
  /** The `at` up to which the current step has been run. */
  reached: 0,
  /** How far the page's time is ahead of the real one. */
  skippedMs: 0,
  stopped: false,
};

export const timers = new Map<number, Timer>();

/** How often the timers of each key have fired in the current step. */
export const firings = new Map<string, number>();

/** What `performance.now()` gives the app. */
export function pageNow(): number {
  return realNow() + clock.skippedMs;
}

/** Whether the current step is waiting for this timer. */
export function isCaused(timer: Timer): boolean {
  return timer.step === clock.step && (firings.get(timer.key) ?? 0) < MOST_FIRINGS;
}

export function causedTimers(): Timer[] {
  return [...timers.values()].filter(isCaused);
}
