// Keeps track of why the code that is running now runs. `clock.ts` has the overview.

import { FRAME_MS, followFrame, hastenFrames, noteFrameDrew, noteFrameStarted } from './frames.ts';
import { type Cause, clock, firings } from './timers.ts';

/** A page cannot see a task end, so a cause lapses after a chain of this many microtasks. */
const MICROTASKS_IN_A_TASK = 24;

/** Unset while code runs that no timer or request set off, such as the handler of a click. */
let ambient: Cause | undefined;

/** Code with no known cause is put down to the current step. */
export function currentCause(): Cause {
  return ambient ?? { step: clock.step, at: clock.reached, key: '', frames: 0 };
}

/** Whether the running code goes back to a poll or an earlier step. */
export function inBackground(): boolean {
  return ambient !== undefined && ambient.step !== clock.step;
}

/** Makes `cause` current for the rest of this task. */
export function resume({ step, at, key, frames }: Cause): void {
  const entered = { step, at, key, frames };
  ambient = entered;
  if (frames) noteFrameStarted();
  else if (step === clock.step) hastenFrames(at + FRAME_MS);
  void lapseLater(entered);
}

/** An `await` is a microtask that costs far less than a queued one, and that no app can patch. */
async function lapseLater(cause: Cause): Promise<void> {
  for (let waited = 0; waited <= MICROTASKS_IN_A_TASK && ambient === cause; waited++) {
    // oxlint-disable-next-line unicorn/no-unnecessary-await
    await undefined;
  }
  if (ambient === cause) ambient = undefined;
}

/** A timer that makes a request is a poll if it comes round again, so it is not fired again. */
export function noteRequest(): void {
  if (ambient?.key && !inBackground()) firings.set(ambient.key, Infinity);
}

/** The app has changed or drawn something. */
export function noteDrawing(): void {
  if (!ambient?.frames) return;
  noteFrameDrew();
  if (!inBackground()) followFrame(ambient.at);
}
