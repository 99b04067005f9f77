// The script that runs in each worker before the app does, where some WebSockets must not connect.

import type { ScriptSettings } from './generated/types.ts';
import { DEAD_SOCKET_URL, mayConnect } from './shared/sockets.ts';

declare const __scoutSettings: ScriptSettings;

globalThis.WebSocket = new Proxy(WebSocket, {
  construct(target, [url, ...rest], subclass) {
    const wanted = URL.parse(String(url), location.href);
    const isAllowed = wanted && mayConnect(__scoutSettings, wanted);
    return Reflect.construct(target, [isAllowed ? wanted : DEAD_SOCKET_URL, ...rest], subclass);
  },
});
