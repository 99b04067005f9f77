// Notices a button that stays disabled for as long as its write is under way, which spares it the double-click probe.
import { causedTimers, clock } from './clock.js';
import { first, task, tell } from './host.js';

/** A timer that is due this soon could enable the button again between the halves of a double click. */
const DOUBLE_CLICK_MS = 200;

/** @type {{button: Element, step: number, held: boolean} | undefined} */
let pressed;

first('click', (event) => {
  const button = event.composedPath()[0].closest?.('button, input');
  if (!event.isTrusted || !button) return;
  const press = (pressed = { button, step: clock.step, held: false });
  task(() => (press.held = button.matches(':disabled') && causedTimers().every(({ at }) => at > DOUBLE_CLICK_MS)));
});

/**
 * To be called as a request is answered, before the app hears of that.
 * @param {unknown} method
 */
export function noteAnswer(method) {
  if (!pressed || String(method).toUpperCase() !== 'POST') return;
  if (pressed.held && pressed.step === clock.step && pressed.button.matches(':disabled')) tell('guarded');
  pressed = undefined;
}
