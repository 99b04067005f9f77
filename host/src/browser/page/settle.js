// Brings the page to rest without sleeping: queued work first, then the step's own timers and animations, early.

import { causedTimers, clock, fireEarly, pageNow, skip, startClock } from './clock.js';
import { shadowRoots } from './dom.js';
import { activity, toldEffects } from './effects.js';
import { atMost, nativeFrame, realNow, task } from './host.js';
import { scan } from './scan.js';
import { awaitAnswers, awaitWork, forgetWork } from './work.js';

/** The host is asked this often whether to go on. */
const SLICE_MS = 250;
/** Text that stands for this long can be read, so it counts even if it is gone by the first look. */
const READABLE_MS = 200;
const MOST_GLIMPSES = 3;

/** @type {WeakMap<Animation, number>} */
let animationEnds = new WeakMap();
let reportedChanges = 0;
/** The first step of a document has none, since all of its text is new. */
let glimpses = { left: 0, changes: 0 };

/** @param {boolean} continued */
export function begin(continued) {
  startClock(continued);
  animationEnds = new WeakMap();
  if (continued) return;
  glimpses = { left: MOST_GLIMPSES, changes: activity.changes };
  toldEffects.clear();
  forgetWork();
}

/**
 * Runs the page up to `horizon` ms after the action. It stops short whenever the app has done something, because
 * only the host knows whether that started a request.
 * @param {number} horizon
 * @param {boolean} real Whether to wait for timers and not fire them early.
 * @param {{script: boolean, answer: boolean, unanswered: number}} arrivals What the host has seen since it last asked:
 * a script, which may still be compiling, or the answer to a fetch.
 * @returns {Promise<{rested: boolean, later: string, skipped: number, passing?: string[]}>} `later`: what is due past the
 * horizon. `passing`: the text that shows now, which a timer may be about to take away.
 */
export async function advance(horizon, real, arrivals) {
  if (arrivals.answer) await awaitAnswers(arrivals.unanswered);
  const giveUp = realNow() + SLICE_MS;
  let skipped = 0;
  activity.needsFrame ||= arrivals.script;
  while (await drain(giveUp)) {
    const events = [...causedTimers().map((timer) => ({ at: timer.at, due: timer.due, timer })), ...runningAnimations()];
    const next = events.filter(({ at }) => at <= horizon).sort((one, other) => one.due - other.due)[0];
    const hasChanged = reportedChanges !== activity.changes;
    reportedChanges = activity.changes;
    const later = events.length ? (events.every(({ timer }) => timer?.repeats) ? 'intervals' : 'more') : 'nothing';
    if (!next) return { rested: true, later, skipped };
    if (hasChanged) break;
    const wait = Math.max(0, next.due - pageNow());
    if (next.timer && !next.timer.frames && next.at - clock.reached >= READABLE_MS && glimpses.left && glimpses.changes !== activity.changes) {
      glimpses = { left: glimpses.left - 1, changes: activity.changes };
      return { rested: false, later: 'more', skipped, passing: scan(true).page.texts };
    }
    if (real) {
      await atMost(Math.min(wait + 1, SLICE_MS));
      activity.needsFrame ||= !next.timer && activity.hearsAnimations;
      continue;
    }
    skipped += wait;
    clock.reached = Math.max(clock.reached, next.at);
    skip(wait);
    advanceAnimations(wait);
    if (next.timer) await fireEarly(next.timer);
  }
  return { rested: false, later: 'more', skipped };
}

/**
 * @param {number} giveUp
 * @returns {Promise<boolean>} Whether the page went quiet in time.
 */
async function drain(giveUp) {
  while (realNow() < giveUp) {
    const changes = activity.changes;
    await task();
    await task();
    if ((await awaitWork()) || changes !== activity.changes) continue;
    if (!activity.needsFrame) return true;
    activity.needsFrame = false;
    // A frame that is out of sight is never rendered.
    await atMost(100, nativeFrame);
  }
  return false;
}

/** @returns {{at: number, due: number, animation: Animation, timer?: undefined}[]} Those that have an end. */
function runningAnimations() {
  const all = [document, ...shadowRoots()].flatMap((root) => root.getAnimations());
  return all.flatMap((animation) => {
    const { currentTime, playbackRate, playState } = animation;
    const end = animation.effect?.getComputedTiming().endTime;
    if (playState !== 'running' || typeof currentTime !== 'number' || typeof end !== 'number' || !playbackRate) return [];
    const left = (playbackRate > 0 ? end - currentTime : currentTime) / Math.abs(playbackRate);
    if (!animationEnds.has(animation)) animationEnds.set(animation, clock.reached + left);
    return end === Infinity ? [] : [{ at: animationEnds.get(animation) ?? 0, due: pageNow() + left, animation }];
  });
}

/** @param {number} ms */
function advanceAnimations(ms) {
  for (const { animation, due } of runningAnimations()) {
    if (due - pageNow() > ms + 1) animation.currentTime = Number(animation.currentTime) + ms * animation.playbackRate;
    else {
      animation.finish();
      activity.needsFrame ||= activity.hearsAnimations;
    }
  }
}
