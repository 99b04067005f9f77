// WebSockets never pass the host's interception. So this keeps those from connecting that may not,
// and keeps each message back until the host has decided on it.

import { runHook, runVitalHook } from '../shared/errors.ts';
import { wrap } from '../shared/hooks.ts';
import { brief, tell } from '../shared/host.ts';
import { realm, settings } from '../shared/realm.ts';
import { DEAD_SOCKET_URL, isDevSocket, mayConnect } from '../shared/sockets.ts';
import { inBackground } from './cause.ts';
import { ANSWER_MS, trackEvent } from './work.ts';

const LONGEST_MESSAGE = 1 << 20;
const { OPEN } = WebSocket;
const decoder = new TextDecoder();

type Content = string | Blob | Uint8Array<ArrayBuffer>;

interface Waiting {
  socket: WebSocket;
  send(): void;
  /** The app's call of `close`, if this is the last message before it. */
  close?: () => void;
}

/** By their numbers. The host answers in the order in which it was asked. */
const waiting = new Map<number, Waiting>();
let lastNumber = 0;
export const devSockets = new WeakSet<EventTarget>();

export function hookWebSockets(): void {
  hookMessages();
  realm.WebSocket = new Proxy(WebSocket, {
    construct(target, [url, ...rest], subclass) {
      const wanted = String(url);
      // A throw in a check must end the call, or a socket that was never checked would connect.
      const isDevServers = runVitalHook('WebSocket', () => {
        const parsed = URL.parse(wanted, document.baseURI);
        return parsed && isDevSocket(settings, parsed, rest[0]);
      });
      if (isDevServers) {
        return openDevSocket(() => Reflect.construct(target, [wanted, ...rest], subclass));
      }

      const args = [runVitalHook('WebSocket', () => fencedUrl(wanted)), ...rest];
      const socket: WebSocket = Reflect.construct(target, args, subclass);
      runHook('WebSocket', () => trackEvent(socket, ['open', 'error'], ANSWER_MS));
      return socket;
    },
  });
}

/** Its messages are no writes of the app's, and no step waits for their answers. */
function openDevSocket(open: () => WebSocket): WebSocket {
  const socket = open();
  devSockets.add(socket);
  runHook('WebSocket', () => trackEvent(socket, ['message', 'error', 'close'], ANSWER_MS));
  return socket;
}

/** Sends or drops a message that was kept back. */
export function releaseMessage(number: number, isAllowed: boolean): void {
  const message = waiting.get(number);
  waiting.delete(number);
  if (isAllowed && message?.socket.readyState === OPEN) message.send();
  message?.close?.();
}

function hookMessages(): void {
  wrap(WebSocket.prototype, 'send', (proceed, socket, args) => {
    // The browser then sends nothing, and has its own way of saying so.
    if (socket.readyState !== OPEN || args.length < 1) return proceed(...args);
    if (devSockets.has(socket)) return proceed(...args);
    const content = copyOf(args[0]);
    runHook('send', () => {
      const number = ++lastNumber;
      waiting.set(number, { socket, send: () => proceed(content) });
      const url = brief(socket.url.replace(/^ws/, 'http'));
      const text = textOf(content);
      tell({ kind: 'socket', detail: { number, url, text, background: inBackground() } });
    });
  });
  wrap(WebSocket.prototype, 'close', (proceed, socket, args) => {
    const last = Array.from(waiting.values()).findLast((message) => message.socket === socket);
    if (last) last.close ??= () => proceed(...args);
    else proceed(...args);
  });
}

/** An app may fill its buffer again as soon as `send` returns. */
function copyOf(data: unknown): Content {
  if (data instanceof Blob) return data;
  if (data instanceof ArrayBuffer) return new Uint8Array(data).slice();
  if (!ArrayBuffer.isView(data)) return String(data);
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
}

/** A blob cannot be read at once, and so counts as saying nothing. */
function textOf(content: Content): string {
  if (typeof content === 'string') return content.slice(0, LONGEST_MESSAGE);
  return content instanceof Blob ? '' : decoder.decode(content.subarray(0, LONGEST_MESSAGE));
}

/** The URL that a socket is to connect to. The host is told of one that is blocked. */
function fencedUrl(wanted: string): string {
  const parsed = URL.parse(wanted, document.baseURI);
  if (!parsed || mayConnect(settings, parsed)) return wanted;
  tell({ kind: 'blocked-socket', detail: brief(parsed.href) });
  return DEAD_SOCKET_URL;
}
