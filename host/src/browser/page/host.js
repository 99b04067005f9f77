// The line to the host, and the means of wrapping the page's built-ins.
// These modules are joined into one function that runs before the app does, so their top-level names must differ.

/**
 * @typedef {object} Settings
 * @property {number | null} now What `Date.now()` gave when the browser started, if the config fixes it.
 * @property {number} startedAt The real time at that moment.
 * @property {string} allowOverlap A CSS selector, or nothing.
 * @property {'all' | 'own' | 'none'} sockets Which WebSockets may connect.
 * @property {string[]} hosts The hosts of the app's origins.
 */

export const realm = /** @type {any} */ (globalThis);
export const settings = /** @type {Settings} */ (realm.__scoutSettings);
delete realm.__scoutSettings;

const binding = realm.__scoutTell;
delete realm.__scoutTell;

export const nativeSetTimeout = setTimeout.bind(globalThis);
export const nativeClearTimeout = clearTimeout.bind(globalThis);
export const nativeFrame = requestAnimationFrame.bind(globalThis);
export const realNow = performance.now.bind(performance);
export const listen = EventTarget.prototype.addEventListener;
const nativeStringify = JSON.stringify;

/**
 * `JSON.stringify`, without the `toJSON` that old libraries give to arrays.
 * @param {unknown} value
 */
export function stringify(value) {
  const arrays = /** @type {any} */ (Array.prototype);
  const patched = Object.getOwnPropertyDescriptor(arrays, 'toJSON');
  delete arrays.toJSON;
  try {
    return nativeStringify(value);
  } finally {
    if (patched) Object.defineProperty(arrays, 'toJSON', patched);
  }
}

/**
 * Tells the host at once, since the document may be gone before the host could ask.
 * @param {string} kind
 * @param {string} [detail]
 */
export function tell(kind, detail = '') {
  binding?.(`${kind} ${detail.slice(0, 2000)}`);
}

/**
 * Replaces a method, where it exists. A proxy keeps its name, length and native look.
 * @param {any} owner
 * @param {string} name
 * @param {(proceed: (...args: any[]) => any, self: any, args: any[]) => any} around
 */
export function wrap(owner, name, around) {
  if (typeof owner?.[name] !== 'function') return;
  owner[name] = new Proxy(owner[name], {
    apply: (target, self, args) => around((...given) => Reflect.apply(target, self, given), self, args),
  });
}

/**
 * Runs `notice` after each call of the named methods.
 * @param {any} owner
 * @param {string} names Separated by spaces.
 * @param {(self: any, args: any[], result: any) => void} notice
 */
export function after(owner, names, notice) {
  for (const name of names.split(' ')) {
    wrap(owner, name, (proceed, self, args) => {
      const result = proceed(...args);
      notice(self, args, result);
      return result;
    });
  }
}

/**
 * Runs `notice` after each use of a property's getter or setter.
 * @param {any} owner
 * @param {string} name
 * @param {'get' | 'set'} side
 * @param {(self: any, args: any[], result: any) => void} notice
 */
export function afterAccess(owner, name, side, notice) {
  const descriptor = Object.getOwnPropertyDescriptor(owner, name);
  if (!descriptor) return;
  after(descriptor, side, notice);
  Object.defineProperty(owner, name, descriptor);
}

/**
 * Listens on the window ahead of every listener of the app's.
 * @param {string} types Separated by spaces.
 * @param {(event: any) => void} listener
 */
export function first(types, listener) {
  for (const type of types.split(' ')) listen.call(globalThis, type, listener, true);
}

/** @type {(() => void)[]} */
const queuedTasks = [];
const taskChannel = new MessageChannel();
const postTask = taskChannel.port2.postMessage.bind(taskChannel.port2);
taskChannel.port1.onmessage = () => queuedTasks.shift()?.();

/**
 * Runs `work` as a task behind those already queued. What it throws is uncaught, as from a timer.
 * @param {() => void} [work]
 * @returns {Promise<void>}
 */
export function task(work) {
  return new Promise((resolve) => {
    queuedTasks.push(() => {
      resolve();
      work?.();
    });
    postTask(0);
  });
}

/**
 * Waits on the real clock, or until `event` calls back.
 * @param {number} ms
 * @param {(done: () => void) => void} [event]
 * @returns {Promise<void>}
 */
export function atMost(ms, event) {
  return new Promise((resolve) => {
    const timer = nativeSetTimeout(resolve, ms);
    event?.(() => {
      nativeClearTimeout(timer);
      resolve();
    });
  });
}
