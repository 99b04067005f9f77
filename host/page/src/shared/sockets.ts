// Which WebSockets may connect, in a document and in a worker alike.

import type { ScriptSettings } from '../generated/types.ts';

/** Browsers refuse port 9 without connecting, so the app sees an ordinary failure. */
export const DEAD_SOCKET_URL = 'wss://127.0.0.1:9/';
/** Vite's socket has the page's own path, and is known by its protocol. */
const DEV_PROTOCOL = /^vite-(hmr|ping)$/;

export function mayConnect(settings: ScriptSettings, url: URL): boolean {
  if (settings.sockets === 'own') return settings.hosts.includes(url.host);
  return settings.sockets === 'all';
}

/** Whether a development server reloads its pages over this socket. Some do not start without. */
export function isDevSocket(settings: ScriptSettings, url: URL, protocols: unknown): boolean {
  const hasDevPath = settings.devSockets.some((part) => url.pathname.includes(part));
  return settings.hosts.includes(url.host) && (hasDevPath || DEV_PROTOCOL.test(String(protocols)));
}
