// Lets a link be clicked without being followed. `host/src/walk/rehearsal.rs` says why.

import type { LinkTarget, Listeners } from '../generated/types.ts';
import { linkMethod } from '../scan/links.ts';
import { hearsClicks, isHeardFromAbove } from '../scan/listeners.ts';
import { listen } from '../shared/hooks.ts';
import { connectedElementOf } from '../shared/numbers.ts';
import { realm } from '../shared/realm.ts';

let held: { hold: AbortController; target?: LinkTarget } | undefined;

/** Says whether the link is worth a rehearsal. If so, the browser will not follow it. */
export function holdLink(number: number, listeners: Listeners): boolean {
  const link = connectedElementOf(number);
  if (!(link instanceof HTMLAnchorElement) || !loadsInThisTab(link)) return false;
  if (hearsClicks(link) || linkMethod(link)) return false;
  if (listeners === 'mayRoute' && isHeardFromAbove(link)) return false;

  const own: NonNullable<typeof held> = (held = { hold: new AbortController() });
  // It is added last and to the window, so the app has had its say by the time that this runs.
  const keepBack = (click: Event) => {
    if (!click.defaultPrevented && click.composedPath().includes(link) && loadsInThisTab(link)) {
      own.target = { url: link.href, referrer: location.href };
      click.preventDefault();
    }
  };
  listen(realm, ['click'], keepBack, { signal: own.hold.signal });
  return true;
}

/** What the browser would have loaded, if the click got as far as that. */
export function releaseLink(): LinkTarget | null {
  held?.hold.abort();
  return held?.target ?? null;
}

function loadsInThisTab(link: HTMLAnchorElement): boolean {
  const isOwn = realm.self === realm.top && link.origin === location.origin;
  const opensElsewhere = link.target || document.querySelector('base[target]');
  const sendsOtherwise = link.ping || link.referrerPolicy || link.relList.contains('noreferrer');
  const isDownload = link.hasAttribute('download');
  return isOwn && !opensElsewhere && !sendsOtherwise && !isDownload && !link.href.includes('#');
}
