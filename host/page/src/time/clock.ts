// The page's clock, which lets a step end as soon as the app has finished reacting to it.
//
// Every timer of the app's passes through here, and still fires by itself when it is due. Each also
// carries a cause: the step that it goes back to, and `at`, the sum of the delays since that step's
// action. A cause passes from a timer or a request to whatever that sets off. Settling then follows
// three rules:
//
// - A timer that the current step caused is fired early, if its `at` is within the horizon that the
//   host gives. `Date` and `performance.now()` jump ahead by the time that this saves.
// - Real work is waited for, since no jump can make it end sooner. The host waits for the network,
//   and `work.ts` for the rest. Time never jumps past it, so the app's timeouts do not go off.
// - What an earlier step or a poll caused is background. It is neither fired nor waited for, and
//   its requests and effects are not put down to the step.
//
// Take a page that has polled every 5 s since it loaded. A click on Search starts a 300 ms
// debounce, which fetches results, which show with a toast that goes after 3 s. The host asks to
// advance to a horizon of, say, 1000 ms:
//
//   at 0     The click's handler sets the debounce, which becomes this step's, with `at` 300. The
//            poll's timer belongs to the load, so it is left alone throughout.
//   at 300   Nothing is queued or under way, so the clock skips 300 ms and fires the debounce. It
//            calls `fetch`. The app has now done something, so `advance` returns: only the host can
//            see whether a request is under way.
//   at 300   The host waits for the response in real time, and asks again. The `fetch` resumes the
//            debounce's cause, so the toast's timer gets `at` 3300 however slow the server was.
//   at 300   Nothing else is due by 1000, so the page has rested, with more to come later. The host
//            looks at the page and sees the toast.
//   at 3300  If the host wants to see what comes later, it asks for a further horizon. The clock
//            skips 3 s and fires the toast's timer. If the first horizon had been that far, the
//            toast's text would have been handed over as `passing` before it went.
//
// Had the click started the poll, its first round would be fired like the debounce. A timer that
// has made a request is not fired early again in that step, so later rounds are background.
//
// `timers.ts` holds the state, `cause.ts` passes causes on, `frames.ts` paces animation frames, and
// `settle.ts` is the loop that the host drives.

import { runHook, runVitalHook } from '../shared/errors.ts';
import {
  nativeCancelFrame,
  nativeClearTimeout,
  nativeRequestFrame,
  nativeSetTimeout,
} from '../shared/realm.ts';
import { task } from '../shared/tasks.ts';
import { currentCause, resume } from './cause.ts';
import { restartFrames, spendTrialFrame } from './frames.ts';
import {
  NO_STEP,
  type Timer,
  causedTimers,
  clock,
  firings,
  isCaused,
  pageNow,
  timers,
} from './timers.ts';

let lastTimerId = 0;

/** Counts `at` from now on, for an action that is about to be taken. */
export function restartClock(): void {
  for (const timer of timers.values()) timer.at = Math.max(0, timer.at - clock.reached);
  clock.reached = 0;
  firings.clear();
  restartFrames();
}

/** Cancels every timer, and lets no new one fire. */
export function stopClock(): void {
  clock.stopped = true;
  for (const id of timers.keys()) clearTimer(id);
}

/** Moves the page's time on. Background timers keep their real pace. */
export function skip(ms: number): void {
  clock.skippedMs += ms;
  for (const timer of causedTimers()) {
    if (!timer.frames) arm(timer);
  }
}

export function fireEarly(timer: Timer): Promise<void> {
  const { at } = timer;
  return task(() => {
    // The browser may have got to it first.
    if (timers.has(timer.id) && timer.at === at) fire(timer);
  });
}

/** Sets a timer on behalf of the running code, and gives its ID. */
export function addTimer(
  request: Pick<Timer, 'run' | 'delay' | 'key' | 'repeats' | 'frames'>,
): number {
  const id = ++lastTimerId;
  if (clock.stopped) return id;
  runVitalHook('timer', () => {
    const { step, at } = currentCause();
    const timer = { ...request, id, step, at: at + request.delay, due: pageNow() + request.delay };
    timers.set(id, timer);
    arm(timer);
  });
  return id;
}

export function clearTimer(id: number): void {
  timers.get(id)?.disarm?.();
  timers.delete(id);
}

/** Has the browser fire the timer when it is due. */
function arm(timer: Timer): void {
  timer.disarm?.();
  if (timer.frames) {
    const id = nativeRequestFrame(() => fire(timer));
    timer.disarm = () => nativeCancelFrame(id);
  } else {
    const wait = Math.min(timer.delay, Math.ceil(timer.due - pageNow()));
    const id = nativeSetTimeout(() => fire(timer), wait);
    timer.disarm = () => nativeClearTimeout(id);
  }
}

function fire(timer: Timer): void {
  runHook('timer', () => prepareFiring(timer));
  timer.run();
}

function prepareFiring(timer: Timer): void {
  if (timer.frames) spendTrialFrame();
  resume(isCaused(timer) ? timer : { ...timer, step: NO_STEP });
  if (timer.key) firings.set(timer.key, (firings.get(timer.key) ?? 0) + 1);
  if (timer.repeats) {
    timer.at += timer.delay;
    timer.due = pageNow() + timer.delay;
    arm(timer);
  } else {
    clearTimer(timer.id);
  }
}
