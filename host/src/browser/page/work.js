// Work that the host cannot see on the network, and that time must not jump past.

import { currentCause, inBackground, noteRequest, resume } from './clock.js';
import { effect, stir } from './effects.js';
import { noteAnswer } from './guard.js';
import { after, afterAccess, atMost, first, listen, realNow, realm, settings, task, tell, wrap } from './host.js';

/** How long to wait for work that is sure to end, and for an answer that may never have been meant to come. */
const SURE_MS = 3000;
const ANSWER_MS = 1000;
const STREAM_MS = 500;

/** @type {Set<{until: number}>} */
const outstanding = new Set();
/** @type {(() => void) | undefined} */
let wake;

/**
 * @param {number} patience
 * @returns {() => void} To be called when the work ends.
 */
export function startWork(patience) {
  const cause = currentCause();
  const work = { until: realNow() + patience };
  if (!inBackground()) outstanding.add(work);
  return () => {
    if (outstanding.delete(work)) stir();
    resume(cause);
    wake?.();
  };
}

/** @returns {Promise<boolean>} Whether there was anything to wait for. It returns often, so that the host can give up. */
export async function awaitWork() {
  for (const work of outstanding) if (work.until <= realNow()) outstanding.delete(work);
  if (!outstanding.size) return false;
  await atMost(100, (done) => (wake = done));
  return true;
}

/** @type {Set<object>} Those of the step whose promises are pending. */
const fetches = new Set();

/**
 * The host sees a response some tasks before the app does.
 * @param {number} unanswered How many of the step's fetches the host has seen no response to.
 */
export async function awaitAnswers(unanswered) {
  for (const end = realNow() + STREAM_MS; fetches.size > unanswered && realNow() < end; ) await atMost(100, (done) => (wake = done));
}

export function forgetWork() {
  outstanding.clear();
  fetches.clear();
}

/**
 * The app gets a derived promise: a handler on its own one would hide an unhandled rejection.
 * @param {any} owner
 * @param {string} names
 * @param {(self: any) => number} [patience]
 */
function trackPromises(owner, names, patience = () => SURE_MS) {
  for (const name of names.split(' ')) {
    wrap(owner, name, (proceed, self, args) => proceed(...args).finally(startWork(patience(self))));
  }
}

/**
 * @param {EventTarget} target
 * @param {string} types
 * @param {number} patience
 * @returns {{ended: boolean}}
 */
function trackEvent(target, types, patience) {
  const end = startWork(patience);
  const state = { ended: false };
  const listener = () => {
    if (!state.ended) end();
    state.ended = true;
  };
  for (const type of types.split(' ')) listen.call(target, type, listener, { once: true });
  return state;
}

/** @param {unknown} url */
function announceRequest(url) {
  noteRequest();
  stir();
  if (inBackground()) tell('background', URL.parse(String(url), document.baseURI)?.href);
}

wrap(realm, 'fetch', (proceed, _self, args) => {
  announceRequest(args[0]?.url ?? args[0]);
  // The host waits for the response. This only carries the cause across.
  const [end, token] = [startWork(0), {}];
  if (!inBackground()) fetches.add(token);
  return proceed(...args).finally(() => {
    fetches.delete(token);
    end();
    noteAnswer(args[1]?.method ?? args[0]?.method);
  });
});
/** @type {WeakMap<XMLHttpRequest, string>} */
const requestUrls = new WeakMap();
after(XMLHttpRequest.prototype, 'open', (request, [, url]) => requestUrls.set(request, url));
wrap(XMLHttpRequest.prototype, 'send', (proceed, request, args) => {
  announceRequest(requestUrls.get(request));
  const cause = currentCause();
  for (const type of ['readystatechange', 'load', 'loadend']) listen.call(request, type, () => resume(cause), true);
  return proceed(...args);
});

trackPromises(Response.prototype, 'json text blob arrayBuffer formData bytes');
trackPromises(Blob.prototype, 'text arrayBuffer bytes');
trackPromises(realm.SubtleCrypto?.prototype, 'digest encrypt decrypt sign verify importKey generateKey deriveKey deriveBits');
trackPromises(realm.CacheStorage?.prototype, 'open match keys');
trackPromises(realm.Cache?.prototype, 'match put keys');
trackPromises(realm.FileSystemFileHandle?.prototype, 'getFile');
trackPromises(WebAssembly, 'instantiate instantiateStreaming compile');
trackPromises(HTMLImageElement.prototype, 'decode');
trackPromises(realm, 'createImageBitmap');
// The app's update runs some frames later. After that only an animation is left, which would swallow clicks.
after(Document.prototype, 'startViewTransition', (_, _args, transition) => {
  const end = startWork(SURE_MS);
  transition.ready.then(() => transition.skipTransition(), () => {});
  transition.finished.then(end, end);
});
// One between documents has no update, and the browser reports an error if the next page is acted on before it starts.
first('pageswap', ({ viewTransition }) => {
  viewTransition?.ready.catch(() => {});
  viewTransition?.skipTransition();
});

// A stream may go on for ever, so each gets one allowance of time.
/** @type {WeakMap<object, number>} */
const streamDeadlines = new WeakMap();
afterAccess(Response.prototype, 'body', 'get', (response, _, body) => {
  if (body && /event-stream/.test(response.headers.get('content-type'))) streamDeadlines.set(body, 0);
});
after(ReadableStream.prototype, 'getReader', (stream, _, reader) => {
  streamDeadlines.set(reader, streamDeadlines.get(stream) ?? realNow() + STREAM_MS);
});
after(ReadableStream.prototype, 'pipeThrough', (stream, _, piped) => streamDeadlines.get(stream) === 0 && streamDeadlines.set(piped, 0));
trackPromises(ReadableStreamDefaultReader.prototype, 'read', (reader) => (streamDeadlines.get(reader) ?? 0) - realNow());

/**
 * Tracks a method that takes a callback first.
 * @param {any} owner
 * @param {string} name
 */
export function trackCallback(owner, name) {
  wrap(owner, name, (proceed, _self, [callback, ...rest]) => {
    const end = startWork(ANSWER_MS);
    return proceed((/** @type {unknown} */ value) => (end(), callback(value)), ...rest);
  });
}
trackCallback(HTMLCanvasElement.prototype, 'toBlob');

after(FileReader.prototype, 'readAsText readAsDataURL readAsArrayBuffer readAsBinaryString', (reader) => {
  trackEvent(reader, 'loadend', SURE_MS);
});
after(IDBFactory.prototype, 'open deleteDatabase', (_, _args, request) => {
  tell('deep-storage');
  trackEvent(request, 'success error blocked', SURE_MS);
});
after(IDBDatabase.prototype, 'transaction', (_, [, mode], transaction) => {
  if (mode === 'readwrite') effect('storage');
  trackEvent(transaction, 'complete abort', SURE_MS);
});
after(realm.CacheStorage?.prototype, 'open', () => tell('deep-storage'));
after(realm.StorageManager?.prototype, 'getDirectory', () => tell('deep-storage'));
after(realm.ServiceWorkerContainer?.prototype, 'register', () => {
  tell('deep-storage');
  effect('storage');
});

/** @type {WeakMap<EventTarget, {ended: boolean, since: number}>} */
const questions = new WeakMap();
/** @param {EventTarget} peer */
function awaitAnswer(peer) {
  effect('socket');
  // A peer that left the last message unanswered probably does not answer at all.
  const last = questions.get(peer);
  const isSilent = last && !last.ended && realNow() - last.since > ANSWER_MS;
  const question = trackEvent(peer, 'message error close', isSilent ? 50 : ANSWER_MS);
  if (!isSilent) questions.set(peer, Object.assign(question, { since: realNow() }));
}
after(Worker.prototype, 'postMessage', awaitAnswer);
after(WebSocket.prototype, 'send', awaitAnswer);
// Schedulers such as React's pass work along in messages.
after(MessagePort.prototype, 'postMessage', () => {
  stir();
  if (inBackground()) return;
  task(startWork(ANSWER_MS));
});

// Requests are fenced by the host, but WebSockets never pass its interception.
realm.WebSocket = new Proxy(WebSocket, {
  construct(target, [url, ...rest], subclass) {
    const parsed = URL.parse(String(url), document.baseURI);
    const isAllowed = !parsed || settings.sockets === 'all' || (settings.sockets === 'own' && settings.hosts.includes(parsed.host));
    if (!isAllowed) tell('blocked-socket', parsed.href);
    // Browsers refuse port 9 without connecting, so the app sees an ordinary failure.
    const socket = Reflect.construct(target, [isAllowed ? url : 'wss://127.0.0.1:9/', ...rest], subclass);
    trackEvent(/** @type {EventTarget} */ (socket), 'open error', ANSWER_MS);
    return /** @type {object} */ (socket);
  },
});

// History moves through the browser process, with no event until it is done.
after(History.prototype, 'back forward go', () => {
  effect('navigation', 'history');
  trackEvent(realm, 'popstate pagehide', STREAM_MS);
});
first('hashchange popstate', stir);
