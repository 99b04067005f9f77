// Notices a button that stays disabled for as long as its write is under way. That spares it the
// double-click probe.

import { shield } from '../shared/errors.ts';
import { listenFirst } from '../shared/hooks.ts';
import { tell } from '../shared/host.ts';
import { task } from '../shared/tasks.ts';
import { causedTimers, clock } from './timers.ts';

/** A timer that is due this soon could enable the button again during a double click. */
const DOUBLE_CLICK_MS = 200;

interface Press {
  button: Element;
  step: number;
  /** Whether the click's handlers disabled it, with no timer that might soon undo that. */
  wasDisabled: boolean;
}

let lastPress: Press | undefined;

export function hookButtonPresses(): void {
  listenFirst(['click'], (event) => {
    const target: EventTarget & Partial<Element> = event.composedPath()[0];
    const button = target.closest?.('button, input');
    if (!event.isTrusted || !button) return;
    const press = { button, step: clock.step, wasDisabled: false };
    lastPress = press;
    task(shield('click', () => checkAfterHandlers(press)));
  });
}

function checkAfterHandlers(press: Press): void {
  press.wasDisabled =
    press.button.matches(':disabled') && causedTimers().every(({ at }) => at > DOUBLE_CLICK_MS);
}

/** To be called as a request is answered, before the app hears of that. */
export function noteAnswer(method: unknown): void {
  if (!lastPress || String(method).toUpperCase() !== 'POST') return;
  const { button, step, wasDisabled } = lastPress;
  if (wasDisabled && step === clock.step && button.matches(':disabled')) tell({ kind: 'guarded' });
  lastPress = undefined;
}
