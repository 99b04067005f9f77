// The pace of `requestAnimationFrame` loops, and which of them a step waits for.
//
// Frames in a row lie ever further apart, so that an animation ends after a few and an endless loop
// costs little. A loop goes back to its full rate when there may be something new for it to do.
//
// Some apps queue their work for a loop that runs for ever, and so was caused by no step. Each step
// borrows such idle loops for a few frames of trial, and keeps them if they draw something in that
// time. A loop that draws all the time is only decoration, and is not borrowed.

import { MOST_FIRINGS, NO_STEP, clock, isCaused, pageNow, timers } from './timers.ts';

export const FRAME_MS = 17;
const LONGEST_FRAME_MS = 500;
const TRIAL_FRAMES_PER_LOOP = 4;

/** How many frames in a row have changed nothing. */
let idleFrames = 0;
/** How many more frames the borrowed loops get in which to draw something; 0 for no limit. */
let trialFrames = 0;
/** How many more frames that draw something are followed at the full rate. */
let followedFrames = 0;

/** The delay before a frame that is the `position`th in a row. */
export function frameDelay(position: number): number {
  return Math.min(LONGEST_FRAME_MS, Math.round(12 * 1.35 ** position));
}

/** Puts the idle loops on trial for a new action. */
export function restartFrames(): void {
  followedFrames = 0;
  trialFrames = borrowIdleLoops() * TRIAL_FRAMES_PER_LOOP;
}

/**
 * For the rest of this step, an animation gets every frame. An uploader may send its file only once
 * a spring has come to rest.
 */
export function followAnimations(): void {
  followedFrames = MOST_FIRINGS;
  trialFrames = 0;
  borrowIdleLoops();
}

/** Makes the idle loops the current step's, and says how many there are. */
function borrowIdleLoops(): number {
  let borrowed = 0;
  for (const timer of timers.values()) {
    if (idleFrames > 1 && timer.frames && !isCaused(timer)) {
      timer.step = clock.step;
      borrowed++;
    }
  }
  hastenFrames(0);
  return borrowed;
}

/** Puts the step's loops back to their full rate, with their next frames at `at`. */
export function hastenFrames(at: number): void {
  for (const timer of timers.values()) {
    if (!timer.frames || !isCaused(timer)) continue;
    timer.at = at;
    timer.due = Math.min(timer.due, pageNow() + FRAME_MS);
    timer.frames = 1;
  }
}

/** Counts a frame against the trial. If nothing was drawn by its end, no loop is the step's. */
export function spendTrialFrame(): void {
  if (trialFrames === 0) return;
  trialFrames--;
  if (trialFrames > 0) return;
  for (const timer of timers.values()) {
    if (timer.frames) timer.step = NO_STEP;
  }
}

/** A frame counts as idle until it draws something. */
export function noteFrameStarted(): void {
  idleFrames++;
}

export function noteFrameDrew(): void {
  idleFrames = 0;
  trialFrames = 0;
}

/** Keeps up the full rate after one of the step's frames drew, if animations are followed. */
export function followFrame(at: number): void {
  if (followedFrames === 0) return;
  followedFrames--;
  hastenFrames(at);
}
