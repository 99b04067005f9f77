// Moves CSS animations, transitions and Web Animations on with the page's clock.

import { shadowRoots } from '../shared/dom.ts';
import { activity } from './activity.ts';
import { clock, pageNow } from './timers.ts';

/** When a running animation ends. `at` and `due` mean what they do for a timer. */
export interface AnimationEnd {
  animation: Animation;
  at: number;
  due: number;
}

/** Each animation's `at` is fixed when it is first seen, so that real time does not move it. */
let endsByAnimation = new WeakMap<Animation, number>();

export function forgetAnimations(): void {
  endsByAnimation = new WeakMap();
}

/** An endless animation is not among these. */
export function animationEnds(): AnimationEnd[] {
  const ends = [];
  for (const root of [document, ...shadowRoots()]) {
    for (const animation of root.getAnimations()) {
      const end = endOf(animation);
      if (end) ends.push(end);
    }
  }
  return ends;
}

function endOf(animation: Animation): AnimationEnd | undefined {
  const { currentTime, playbackRate, playState } = animation;
  const endTime = animation.effect?.getComputedTiming().endTime;
  if (playState !== 'running' || !playbackRate) return undefined;
  // The times of an animation that scrolling drives are percentages.
  if (typeof currentTime !== 'number' || typeof endTime !== 'number') return undefined;
  if (endTime === Infinity) return undefined;
  const distance = playbackRate > 0 ? endTime - currentTime : currentTime;
  const msLeft = distance / Math.abs(playbackRate);
  const at = endsByAnimation.get(animation) ?? clock.reached + msLeft;
  endsByAnimation.set(animation, at);
  return { animation, at, due: pageNow() + msLeft };
}

export function advanceAnimations(ms: number): void {
  for (const { animation, due } of animationEnds()) {
    if (due - pageNow() > ms + 1) {
      animation.currentTime = Number(animation.currentTime) + ms * animation.playbackRate;
    } else {
      animation.finish();
      activity.needsFrame ||= activity.hearsAnimations;
    }
  }
}
