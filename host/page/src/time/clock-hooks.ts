// Puts the app's timers, and its ways of telling the time, on the page's clock.

import { runHook } from '../shared/errors.ts';
import { wrap, wrapGetter } from '../shared/hooks.ts';
import { realm, settings } from '../shared/realm.ts';
import { currentCause } from './cause.ts';
import { addTimer, clearTimer } from './clock.ts';
import { frameDelay } from './frames.ts';
import { clock, pageNow } from './timers.ts';

const IDLE_DELAY_MS = 16;
const IDLE_DEADLINE_MS = 10;

const sourceOf = Function.prototype.toString;
const NativeDate = Date;
const nativeDateNow = Date.now;

export function hookClock(): void {
  hookTimers();
  wrap(Performance.prototype, 'now', pageNow);
  wrap(NativeDate, 'now', dateNow);
  hookEventTimes();
  hookDateConstructor();
}

function hookTimers(): void {
  const timing: Window = realm;
  wrap(timing, 'setTimeout', (_proceed, _self, [handler, ms = 0, ...args]) => {
    const delay = Math.max(0, ms | 0);
    return addTimer({ ...timerFor(handler, delay, args), repeats: false });
  });
  wrap(timing, 'setInterval', (_proceed, _self, [handler, ms = 0, ...args]) => {
    const delay = Math.max(1, ms | 0);
    return addTimer({ ...timerFor(handler, delay, args), repeats: true });
  });
  wrap(timing, 'requestIdleCallback', (_proceed, _self, [handler]) => addIdleCallback(handler));
  wrap(timing, 'requestAnimationFrame', (proceed, _self, [handler]) =>
    typeof handler === 'function' ? addFrame(handler) : proceed(handler),
  );
  for (const name of [
    'clearTimeout',
    'clearInterval',
    'cancelAnimationFrame',
    'cancelIdleCallback',
  ] as const) {
    wrap(timing, name, (_proceed, _self, [id]) => {
      const number = Number(id);
      runHook(name, () => clearTimer(number));
    });
  }
}

/** A poll makes a new closure for each round, so a timer is known again by its source text. */
function timerFor(handler: TimerHandler, delay: number, args: unknown[]) {
  if (typeof handler === 'function') {
    const run = () => handler.apply(realm, args);
    return { run, delay, key: `${delay} ${sourceOf.call(handler)}`, frames: 0 };
  }
  // oxlint-disable-next-line no-eval -- A timer that is given a string runs it as code.
  const run = () => realm.eval(String(handler));
  return { run, delay, key: `${delay} ${handler}`, frames: 0 };
}

function addIdleCallback(handler: IdleRequestCallback): number {
  return addTimer({
    run: () => handler({ didTimeout: false, timeRemaining: () => IDLE_DEADLINE_MS }),
    delay: IDLE_DELAY_MS,
    key: `idle ${handler}`,
    repeats: false,
    frames: 0,
  });
}

function addFrame(handler: FrameRequestCallback): number {
  const frames = currentCause().frames + 1;
  return addTimer({
    run: () => handler(pageNow()),
    delay: frameDelay(frames),
    key: '',
    repeats: false,
    frames,
  });
}

function dateNow(): number {
  const configuredShift = settings.now === null ? 0 : settings.now - settings.startedAt;
  return Math.floor(nativeDateNow() + clock.skippedMs + configuredShift);
}

/** Vue 2 ignores an event that seems older than its listener. */
function hookEventTimes(): void {
  const stamps = new WeakMap<Event, number>();
  wrapGetter(Event.prototype, 'timeStamp', (read, event) => {
    const stamp = stamps.get(event) ?? read() + clock.skippedMs;
    stamps.set(event, stamp);
    return stamp;
  });
}

function hookDateConstructor(): void {
  const PageDate = new Proxy(NativeDate, {
    construct: (target, args, subclass) =>
      Reflect.construct(target, args.length > 0 ? args : [dateNow()], subclass),
    apply: () => new NativeDate(dateNow()).toString(),
  });
  NativeDate.prototype.constructor = PageDate;
  realm.Date = PageDate;
}
