// What is chosen is in the page's address, by names that are the same in the next run. So Back
// works, and a link can name a finding, a screen or a search.

import { code, make } from './elements.ts';
import type { Mention, ShownFinding } from './generated/types.ts';
import { contexts, run } from './run.ts';

export type View = 'finding' | 'findings' | 'screen';

/** `#/screen?id=/cart` */
export function addressOf(view: View, parameters: Record<string, string>): string {
  const given = Object.entries(parameters).filter(([, value]) => value);
  const query = String(new URLSearchParams(given)).replace(/%2F|%3A/g, decodeURIComponent);
  return `#/${view}${query && '?'}${query}`;
}

/** The address's parameters, if it is of this view. */
export function parametersOf(view: View): URLSearchParams | undefined {
  const [path, query] = location.hash.split('?');
  return path === `#/${view}` ? new URLSearchParams(query) : undefined;
}

export function addressOfScreen(screen: number): string {
  const { id, context } = run.screens[screen];
  return addressOf('screen', { id, context: contexts.length > 1 ? context : '' });
}

export function addressOfFinding({ id }: ShownFinding): string {
  return addressOf('finding', { id });
}

export function screenLink(screen: number, label = screenLabel(screen)): HTMLElement {
  return make('a', [code(label)], { href: addressOfScreen(screen) });
}

export function findingLink(finding: ShownFinding): HTMLElement {
  return make('a', [finding.message], { href: addressOfFinding(finding) });
}

export function mentionItem({ text, screen }: Mention): HTMLElement {
  return make('li.row', [make('span', [text]), screen !== null && screenLink(screen)]);
}

function screenLabel(screen: number): string {
  const { id, context } = run.screens[screen];
  return contexts.length > 1 ? `[${context}] ${id}` : id;
}
