// What the app has been seen to do in the current step. The background's doings do not count.

import type { Effect } from '../generated/types.ts';
import { brief, tell } from '../shared/host.ts';
import { inBackground, noteDrawing } from './cause.ts';

type DetailedEffect = Extract<Effect, { detail: string }>;
type PlainEffect = Exclude<Effect, DetailedEffect>;

const MOST_EFFECTS = 200;

export const activity = {
  /** Grows whenever the app does something. */
  changes: 0,
  /** Whether the app may be waiting for the browser to render. */
  needsFrame: false,
  /** Whether the app has an observer that the browser calls after layout. */
  watchesLayout: false,
  /** Whether the app listens for the end of an animation or a transition. */
  hearsAnimations: false,
};

const toldEffects = new Set<string>();

export function noteChange(): void {
  if (!inBackground()) activity.changes++;
}

export function noteFrameNeeded(): void {
  if (!inBackground()) activity.needsFrame = true;
}

/** Tells the host of an effect, once in each step. */
export function noteEffect(kind: PlainEffect['kind']): void {
  if (recordEffect(kind)) tell({ kind: 'effect', detail: { kind } });
}

export function noteDetailedEffect(kind: DetailedEffect['kind'], detail: string): void {
  if (recordEffect(kind + detail))
    tell({ kind: 'effect', detail: { kind, detail: brief(detail) } });
}

export function forgetEffects(): void {
  toldEffects.clear();
}

/** Records an effect, and says whether the host is still to hear of it. */
function recordEffect(key: string): boolean {
  noteDrawing();
  if (inBackground() || toldEffects.has(key) || toldEffects.size > MOST_EFFECTS) return false;
  toldEffects.add(key);
  return true;
}
