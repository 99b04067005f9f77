// Finds one link in a page that the host has scanned in an earlier load.

import { numberOf } from '../shared/numbers.ts';
import { isFirstEdition } from '../shared/realm.ts';
import { hideDevTools } from './dev-tools.ts';
import { nameOf } from './names.ts';

export function findLink(url: string, name: string, href: string): number | null {
  if (location.href !== url) return null;
  if (!isFirstEdition) hideDevTools();
  const links = Array.from(document.querySelectorAll('a')).filter(
    (link) => link.href === href && link.checkVisibility() && nameOf(link) === name,
  );
  return links.length === 1 ? numberOf(links[0]) : null;
}
