// The browser's functions that finish later, each counted as work that a step waits for.

import { shield } from '../shared/errors.ts';
import { after, afterGet, listenFirst } from '../shared/hooks.ts';
import { tell } from '../shared/host.ts';
import { realNow, realm } from '../shared/realm.ts';
import { task } from '../shared/tasks.ts';
import { noteChange, noteEffect } from './activity.ts';
import { inBackground } from './cause.ts';
import { devSockets } from './socket-hooks.ts';
import {
  ANSWER_MS,
  STREAM_MS,
  SURE_MS,
  startWork,
  trackCallback,
  trackEvent,
  trackPromises,
} from './work.ts';

/** How long to wait for a peer that left its last message unanswered. */
const SILENT_PEER_MS = 50;

/** How React's server components, Remix and SvelteKit send a page's data as it becomes ready. */
const STREAMED_PAGE = /text\/(x-component|x-script|x-turbo|sveltekit-data)/;

export const FILE_READER_METHODS = [
  'readAsText',
  'readAsDataURL',
  'readAsArrayBuffer',
  'readAsBinaryString',
] satisfies (keyof FileReader)[];

export function hookWork(): void {
  hookPromises();
  hookViewTransitions();
  hookStreams();
  trackCallback(HTMLCanvasElement.prototype, 'toBlob');
  after(FileReader.prototype, FILE_READER_METHODS, (reader) => {
    trackEvent(reader, ['loadend'], SURE_MS);
  });
  hookDeepStorage();
  hookMessages();
  hookHistory();
}

function hookPromises(): void {
  trackPromises(Response.prototype, ['json', 'text', 'blob', 'arrayBuffer', 'formData', 'bytes']);
  trackPromises(Blob.prototype, ['text', 'arrayBuffer', 'bytes']);
  trackPromises(realm.SubtleCrypto?.prototype, [
    'digest',
    'encrypt',
    'decrypt',
    'sign',
    'verify',
    'importKey',
    'generateKey',
    'deriveKey',
    'deriveBits',
  ]);
  trackPromises(realm.CacheStorage?.prototype, ['open', 'match', 'keys']);
  trackPromises(realm.Cache?.prototype, ['match', 'put', 'keys']);
  trackPromises(realm.FileSystemFileHandle?.prototype, ['getFile']);
  trackPromises(WebAssembly, ['instantiate', 'instantiateStreaming', 'compile']);
  trackPromises(HTMLImageElement.prototype, ['decode']);
  trackPromises(realm, ['createImageBitmap']);
}

function hookViewTransitions(): void {
  // The app's update runs some frames later. After that only an animation is left, which would
  // swallow clicks.
  after(Document.prototype, ['startViewTransition'], (_document, _args, transition) => {
    const end = startWork(SURE_MS);
    const skip = shield('startViewTransition', () => transition.skipTransition());
    transition.ready.then(skip, ignoreAbandonedTransition);
    transition.finished.then(end, end);
  });
  // A transition between documents has no update, and the browser reports an error if the next page
  // is acted on before it starts.
  listenFirst(['pageswap'], ({ viewTransition }) => {
    viewTransition?.ready.catch(ignoreAbandonedTransition);
    viewTransition?.skipTransition();
  });
}

/** `ready` rejects when a transition is skipped, or when the app's update throws. */
function ignoreAbandonedTransition(): void {}

/** Each stream gets one allowance of time, by the type of its response. */
function hookStreams(): void {
  const allowances = new WeakMap<ReadableStream, number>();
  const allowanceOf = (stream: ReadableStream) => allowances.get(stream) ?? STREAM_MS;
  const deadlines = new WeakMap<object, number>();

  afterGet(Response.prototype, 'body', (response, body) => {
    if (body) allowances.set(body, allowanceFor(response.headers.get('content-type') ?? ''));
  });
  after(ReadableStream.prototype, ['getReader'], (stream, _args, reader) => {
    deadlines.set(reader, realNow() + allowanceOf(stream));
  });
  after(ReadableStream.prototype, ['pipeThrough'], (stream, _args, piped) => {
    allowances.set(piped, allowanceOf(stream));
  });
  after(ReadableStream.prototype, ['tee'], (stream, _args, branches) => {
    for (const branch of branches) allowances.set(branch, allowanceOf(stream));
  });
  const timeLeft = (reader: object) => (deadlines.get(reader) ?? 0) - realNow();
  trackPromises(ReadableStreamDefaultReader.prototype, ['read'], timeLeft);
}

/** A stream of events never ends, a framework's next page always does, and any other may. */
function allowanceFor(contentType: string): number {
  if (contentType.includes('event-stream')) return 0;
  return STREAMED_PAGE.test(contentType) ? Infinity : STREAM_MS;
}

/** The host clears these kinds of storage only for an app that is known to use them. */
function hookDeepStorage(): void {
  const noteDeepStorage = () => tell({ kind: 'deep-storage' });
  after(IDBFactory.prototype, ['open', 'deleteDatabase'], (_factory, _args, request) => {
    noteDeepStorage();
    trackEvent(request, ['success', 'error', 'blocked'], SURE_MS);
  });
  after(IDBDatabase.prototype, ['transaction'], (_database, [, mode], transaction) => {
    if (mode === 'readwrite') noteEffect('storage');
    trackEvent(transaction, ['complete', 'abort'], SURE_MS);
  });
  after(realm.CacheStorage?.prototype, ['open'], noteDeepStorage);
  after(realm.StorageManager?.prototype, ['getDirectory'], noteDeepStorage);
  after(realm.ServiceWorkerContainer?.prototype, ['register'], () => {
    noteDeepStorage();
    noteEffect('storage');
  });
}

/** The last message to each worker or WebSocket for which an answer was awaited in full. */
const questions = new WeakMap<EventTarget, { answer: { ended: boolean }; askedAt: number }>();

function hookMessages(): void {
  after(Worker.prototype, ['postMessage'], expectAnswer);
  after(WebSocket.prototype, ['send'], expectAnswer);
  // Schedulers such as React's pass work along in messages.
  after(MessagePort.prototype, ['postMessage'], () => {
    noteChange();
    if (!inBackground()) task(startWork(ANSWER_MS));
  });
}

function expectAnswer(peer: EventTarget): void {
  if (devSockets.has(peer)) return;
  noteEffect('socket');
  // A peer that left the last message unanswered probably does not answer at all.
  const last = questions.get(peer);
  const isSilent = last && !last.answer.ended && realNow() - last.askedAt > ANSWER_MS;
  const patienceMs = isSilent ? SILENT_PEER_MS : ANSWER_MS;
  const answer = trackEvent(peer, ['message', 'error', 'close'], patienceMs);
  if (!isSilent) questions.set(peer, { answer, askedAt: realNow() });
}

/** History moves through the browser process, with no event until it is done. */
function hookHistory(): void {
  after(History.prototype, ['back', 'forward', 'go'], () => {
    noteEffect('history-move');
    trackEvent(realm, ['popstate', 'pagehide'], STREAM_MS);
  });
  listenFirst(['hashchange', 'popstate'], noteChange);
}
