// Ways to wait that the page's clock has no part in.

import { nativeClearTimeout, nativeSetTimeout } from './realm.ts';

const queuedTasks: (() => void)[] = [];
const channel = new MessageChannel();
const postTask = channel.port2.postMessage.bind(channel.port2);
channel.port1.onmessage = () => queuedTasks.shift()?.();

/** Runs `work` as a task behind those already queued. What it throws is uncaught, as in a timer. */
export function task(work?: () => void): Promise<void> {
  return new Promise((resolve) => {
    queuedTasks.push(() => {
      resolve();
      work?.();
    });
    postTask(0);
  });
}

/** Waits on the real clock, or until the callback that `subscribe` is given is called. */
export function waitAtMost(ms: number, subscribe?: (done: () => void) => void): Promise<void> {
  return new Promise((resolve) => {
    const timer = nativeSetTimeout(resolve, ms);
    subscribe?.(() => {
      nativeClearTimeout(timer);
      resolve();
    });
  });
}
