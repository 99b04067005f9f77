// Brings the page to rest without sleeping: queued work first, and then the step's own timers and
// animations, early. `clock.ts` has the overview.

import type { Advance, Later, Progress } from '../generated/types.ts';
import { nativeRequestFrame, realNow } from '../shared/realm.ts';
import { task, waitAtMost } from '../shared/tasks.ts';
import { activity, forgetEffects } from './activity.ts';
import { advanceAnimations, animationEnds, forgetAnimations } from './animations.ts';
import { fireEarly, restartClock, skip } from './clock.ts';
import { type Timer, causedTimers, clock, pageNow } from './timers.ts';
import { awaitAnswers, awaitWork, forgetWork } from './work.ts';

/** The host is asked this often whether to go on. */
const SLICE_MS = 250;
/** Text that stands for this long can be read, so it counts even if it is gone at the first look. */
const READABLE_MS = 200;
const MOST_GLIMPSES = 3;
/** A document that is out of sight is never rendered, so the wait for a frame needs a limit. */
const LONGEST_FRAME_WAIT_MS = 100;

/** A timer of the step's or, where there is none, the end of an animation. */
interface Upcoming {
  at: number;
  due: number;
  timer?: Timer;
}

/** `activity.changes` when the host last had the chance to look for new requests. */
let reportedChanges = 0;
/** A glimpse reads passing text. The load of a document gets none, since all of its text is new. */
let glimpsesLeft = 0;
/** `activity.changes` at the last glimpse. */
let glimpsedChanges = 0;

export function beginStep(): void {
  clock.step++;
  continueStep();
  glimpsesLeft = MOST_GLIMPSES;
  glimpsedChanges = activity.changes;
  forgetEffects();
  forgetWork();
}

/** Prepares for an action that goes on from what has settled so far, as Enter does after typing. */
export function continueStep(): void {
  restartClock();
  forgetAnimations();
}

/**
 * Runs the page up to the horizon. It stops short whenever the app has done something, because only
 * the host knows whether that started a request.
 */
export async function advance(request: Advance, readTexts: () => string[]): Promise<Progress> {
  const { horizonMs, arrivals } = request;
  if (arrivals.answer) await awaitAnswers(arrivals.unanswered);
  const deadline = realNow() + SLICE_MS;
  const progress: Progress = { rested: false, later: 'more', skippedMs: 0, passing: [] };
  activity.needsFrame ||= arrivals.script;

  while (await drain(deadline)) {
    const upcoming = listUpcoming();
    const next = soonest(upcoming, horizonMs);
    const hasChanged = reportedChanges !== activity.changes;
    reportedChanges = activity.changes;
    if (!next) return { ...progress, rested: true, later: summarize(upcoming) };
    if (hasChanged) break;
    if (deservesGlimpse(next)) {
      glimpsesLeft--;
      glimpsedChanges = activity.changes;
      return { ...progress, passing: readTexts() };
    }
    if (request.clock === 'real') {
      await waitFor(next);
    } else {
      progress.skippedMs += skipTo(next);
      if (next.timer) await fireEarly(next.timer);
    }
  }
  return progress;
}

/** Lets queued tasks, work and rendering finish, and says whether the page went quiet in time. */
async function drain(deadline: number): Promise<boolean> {
  while (realNow() < deadline) {
    const changesBefore = activity.changes;
    await task();
    await task();
    const hadWork = await awaitWork();
    if (hadWork || changesBefore !== activity.changes) continue;
    if (!activity.needsFrame) return true;
    activity.needsFrame = false;
    await waitAtMost(LONGEST_FRAME_WAIT_MS, nativeRequestFrame);
  }
  return false;
}

function listUpcoming(): Upcoming[] {
  const timers = causedTimers().map((timer) => ({ at: timer.at, due: timer.due, timer }));
  return [...timers, ...animationEnds()];
}

function soonest(upcoming: Upcoming[], horizonMs: number): Upcoming | undefined {
  const withinHorizon = upcoming.filter(({ at }) => at <= horizonMs);
  return withinHorizon.sort((one, other) => one.due - other.due)[0];
}

function summarize(upcoming: Upcoming[]): Later {
  if (upcoming.length === 0) return 'nothing';
  return upcoming.every(({ timer }) => timer?.repeats) ? 'intervals' : 'more';
}

/** Whether the page has changed, and would stand long enough to be read before `next` fires. */
function deservesGlimpse({ timer, at }: Upcoming): boolean {
  if (!timer || timer.frames || glimpsesLeft === 0) return false;
  return at - clock.reached >= READABLE_MS && glimpsedChanges !== activity.changes;
}

function msUntil({ due }: Upcoming): number {
  return Math.max(0, due - pageNow());
}

async function waitFor(next: Upcoming): Promise<void> {
  await waitAtMost(Math.min(msUntil(next) + 1, SLICE_MS));
  activity.needsFrame ||= !next.timer && activity.hearsAnimations;
}

/** Moves the clock and the animations on to when `next` is due, and gives the time skipped. */
function skipTo(next: Upcoming): number {
  const ms = msUntil(next);
  clock.reached = Math.max(clock.reached, next.at);
  skip(ms);
  advanceAnimations(ms);
  return ms;
}
