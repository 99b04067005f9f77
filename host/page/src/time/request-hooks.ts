// Carries causes across `fetch` and `XMLHttpRequest`, and tells the host which are background.

import { runHook } from '../shared/errors.ts';
import { after, listen, wrap } from '../shared/hooks.ts';
import { brief, tell } from '../shared/host.ts';
import { realm } from '../shared/realm.ts';
import { noteChange } from './activity.ts';
import { currentCause, inBackground, noteRequest, resume } from './cause.ts';
import { noteAnswer } from './guarded-button.ts';
import { startFetch } from './work.ts';

export function hookRequests(): void {
  hookFetch();
  hookXmlHttpRequest();
}

function hookFetch(): void {
  wrap(realm, 'fetch', (proceed, _self, args) => {
    // The first argument is a request or a URL, and a URL has neither of these properties.
    const request = args[0] as Partial<Pick<Request, 'url' | 'method'>> | undefined;
    const end = runHook('fetch', () => {
      announceRequest(request?.url ?? request);
      return startFetch();
    });
    return proceed(...args).finally(() => {
      runHook('fetch', () => {
        end?.();
        noteAnswer(args[1]?.method ?? request?.method);
      });
    });
  });
}

function hookXmlHttpRequest(): void {
  const urls = new WeakMap<XMLHttpRequest, string | URL>();
  after(XMLHttpRequest.prototype, ['open'], (request, [, url]) => urls.set(request, url));
  wrap(XMLHttpRequest.prototype, 'send', (proceed, request, args) => {
    runHook('send', () => {
      announceRequest(urls.get(request));
      const cause = currentCause();
      const types = ['readystatechange', 'load', 'loadend'];
      listen(request, types, () => resume(cause), { capture: true });
    });
    return proceed(...args);
  });
}

function announceRequest(url: unknown): void {
  noteRequest();
  noteChange();
  if (!inBackground()) return;
  const absolute = URL.parse(String(url), document.baseURI);
  if (absolute) tell({ kind: 'background', detail: brief(absolute.href) });
}
