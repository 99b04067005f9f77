// The page's clock. Timers run by themselves as ever, and those that the current step caused can be fired early.

import { nativeClearTimeout, nativeFrame, nativeSetTimeout, realNow, realm, settings, task, wrap } from './host.js';

/**
 * Why some code is running. It passes from a timer or a request to whatever that sets off.
 * @typedef {object} Cause
 * @property {number} step The step that it goes back to; -1 for a poll.
 * @property {number} at The sum of the delays since that step's action, which no machine's speed affects.
 * @property {string} key The source and delay of the timer that it came through.
 * @property {number} frames How many animation frames in a row it came through.
 */

/** @typedef {Cause & {id: number, due: number, delay: number, repeats: boolean, run: () => void, cancel: () => void}} Timer */

/** Enough for a progress bar; a ticking display would otherwise be fired for ever. */
const MOST_FIRINGS = 120;
const FRAME_MS = 17;
const TRIAL_FRAMES = 4;
const nativeCancelFrame = cancelAnimationFrame.bind(globalThis);
const enqueue = queueMicrotask.bind(globalThis);

/** @type {Map<number, Timer>} */
const timers = new Map();
/** @type {Map<string, number>} */
const firings = new Map();
let lastTimerId = 0;
let skippedMs = 0;
/** How many frames in a row have changed nothing; how many more are borrowed; how many more come at the full rate. */
let [idleFrames, trialFrames, followedFrames] = [0, 0, 0];
/** @type {Cause | undefined} */
let ambient;
export const clock = { step: 0, reached: 0, stopped: false };

export const pageNow = () => realNow() + skippedMs;

/** @returns {Cause} */
export const currentCause = () => ambient ?? { step: clock.step, at: clock.reached, key: '', frames: 0 };

export const inBackground = () => ambient !== undefined && ambient.step !== clock.step;

/**
 * Makes `cause` current for this task. Pages cannot see a task end, so it lapses after a chain of microtasks.
 * @param {Cause} cause
 */
export function resume(cause) {
  const entered = (ambient = { ...cause });
  if (cause.frames) idleFrames++;
  else if (cause.step === clock.step) hastenFrames(cause.at + FRAME_MS);
  let left = 24;
  const lapse = () => {
    if (ambient !== entered) return;
    if (left-- > 0) enqueue(lapse);
    else ambient = undefined;
  };
  enqueue(lapse);
}

/** A timer that makes a request is a poll if it comes round again, and a poll is fired early only once. */
export function noteRequest() {
  if (ambient?.key && !inBackground()) firings.set(ambient.key, Infinity);
}

/** @param {Timer} timer */
const isCaused = (timer) => timer.step === clock.step && (firings.get(timer.key) ?? 0) < MOST_FIRINGS;

/** @returns {Timer[]} The timers that the current step is waiting for. */
export const causedTimers = () => [...timers.values()].filter(isCaused);

/** @param {boolean} continued Whether the action goes on from what has settled so far, as Enter does after typing. */
export function startClock(continued) {
  if (!continued) clock.step++;
  for (const timer of timers.values()) timer.at = Math.max(0, timer.at - clock.reached);
  clock.reached = 0;
  firings.clear();
  followedFrames = 0;
  borrowIdleLoops(TRIAL_FRAMES);
}

/**
 * Some apps queue their work for a loop of frames that runs for ever. Such a loop becomes the step's, and stays so if
 * it draws something in time. One that draws all the time is only decoration.
 * @param {number} frames How many it gets to do so; 0 for no limit.
 */
function borrowIdleLoops(frames) {
  const idle = idleFrames > 1 ? [...timers.values()].filter((timer) => timer.frames && !isCaused(timer)) : [];
  for (const timer of idle) timer.step = clock.step;
  trialFrames = idle.length * frames;
  hastenFrames(0);
}

/**
 * Puts the step's loops of frames back to their full rate, because there may be something new for them to do.
 * @param {number} at
 */
function hastenFrames(at) {
  for (const timer of timers.values()) {
    if (timer.frames && isCaused(timer)) Object.assign(timer, { at, due: Math.min(timer.due, pageNow() + FRAME_MS), frames: 1 });
  }
}

/** For the rest of this step, an animation gets every frame. An uploader may send only once a spring has come to rest. */
export function followAnimations() {
  followedFrames = MOST_FIRINGS;
  borrowIdleLoops(0);
}

/** The app has changed or drawn something. */
export function noteDrawing() {
  if (!ambient?.frames) return;
  idleFrames = trialFrames = 0;
  if (!inBackground() && followedFrames-- > 0) hastenFrames(ambient.at);
}

/** @param {number} ms */
export function skip(ms) {
  skippedMs += ms;
  for (const timer of causedTimers()) if (!timer.frames) arm(timer);
}

/** @param {Timer} timer */
export function fireEarly(timer) {
  // The browser may get to it first.
  const { at } = timer;
  return task(() => timers.has(timer.id) && timer.at === at && fire(timer));
}

export function stopClock() {
  clock.stopped = true;
  for (const id of timers.keys()) clearTimer(id);
}

/** @param {Timer} timer */
function fire(timer) {
  if (timer.frames && trialFrames && !--trialFrames) for (const loop of timers.values()) if (loop.frames) loop.step = -1;
  resume(isCaused(timer) ? timer : { ...timer, step: -1 });
  if (timer.key) firings.set(timer.key, (firings.get(timer.key) ?? 0) + 1);
  if (timer.repeats) {
    timer.at += timer.delay;
    timer.due = pageNow() + timer.delay;
    arm(timer);
  } else clearTimer(timer.id);
  timer.run();
}

/** @param {Timer} timer */
function arm(timer) {
  timer.cancel();
  const wait = Math.min(timer.delay, Math.ceil(timer.due - pageNow()));
  const id = timer.frames ? nativeFrame(() => fire(timer)) : nativeSetTimeout(() => fire(timer), wait);
  timer.cancel = () => (timer.frames ? nativeCancelFrame(Number(id)) : nativeClearTimeout(id));
}

/**
 * @param {() => void} run
 * @param {number} delay
 * @param {{key: string, repeats: boolean, frames: number}} kind
 */
function addTimer(run, delay, kind) {
  const { step, at } = currentCause();
  const timer = { ...kind, id: ++lastTimerId, step, at: at + delay, due: pageNow() + delay, delay, run, cancel() {} };
  if (clock.stopped) return timer.id;
  timers.set(timer.id, timer);
  arm(timer);
  return timer.id;
}

/** @param {unknown} id */
function clearTimer(id) {
  timers.get(Number(id))?.cancel();
  timers.delete(Number(id));
}

const sourceOf = Function.prototype.toString;
for (const name of ['setTimeout', 'setInterval']) {
  wrap(realm, name, (_, _self, [handler, ms, ...rest]) => {
    const repeats = name === 'setInterval';
    const delay = Math.max(repeats ? 1 : 0, ms | 0);
    const isFunction = typeof handler === 'function';
    const run = isFunction ? () => handler.apply(realm, rest) : () => realm.eval(String(handler));
    return addTimer(run, delay, { key: `${delay} ${isFunction ? sourceOf.call(handler) : handler}`, repeats, frames: 0 });
  });
}
wrap(realm, 'requestIdleCallback', (_, _self, [handler]) => {
  const run = () => handler({ didTimeout: false, timeRemaining: () => 10 });
  return addTimer(run, 16, { key: `idle ${handler}`, repeats: false, frames: 0 });
});
wrap(realm, 'requestAnimationFrame', (proceed, _self, [handler]) => {
  if (typeof handler !== 'function') return proceed(handler);
  // Frames in a row lie ever further apart, so that an animation ends after a few and an endless loop costs little.
  const frames = currentCause().frames + 1;
  return addTimer(() => handler(pageNow()), Math.min(500, Math.round(12 * 1.35 ** frames)), { key: '', repeats: false, frames });
});
for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame', 'cancelIdleCallback']) {
  wrap(realm, name, (_, _self, [id]) => clearTimer(id));
}

const NativeDate = Date;
const nativeDateNow = Date.now;
const dateNow = () => Math.floor(nativeDateNow() + skippedMs + (settings.now === null ? 0 : settings.now - settings.startedAt));
wrap(Performance.prototype, 'now', pageNow);
wrap(NativeDate, 'now', dateNow);
// Vue 2 ignores an event that seems older than its listener.
/** @type {WeakMap<Event, number>} */
const stamps = new WeakMap();
const timeStamp = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp') ?? {};
wrap(timeStamp, 'get', (proceed, event) => stamps.get(event) ?? stamps.set(event, proceed() + skippedMs).get(event));
Object.defineProperty(Event.prototype, 'timeStamp', timeStamp);
realm.Date = NativeDate.prototype.constructor = new Proxy(NativeDate, {
  construct: (target, args, subclass) => Reflect.construct(target, args.length ? args : [dateNow()], subclass),
  apply: () => new NativeDate(dateNow()).toString(),
});
