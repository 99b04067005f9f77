// The chosen screen is in the page's address, so that Back works and a link can name one.

import { code, make } from './elements.ts';
import { run } from './run.ts';

export function addressOf(screen: number): string {
  return `#/screen/${screen}`;
}

export function screenInAddress(): number | undefined {
  const screen = Number(/^#\/screen\/(\d+)$/.exec(location.hash)?.[1]);
  return run.screens[screen] ? screen : undefined;
}

export function screenLink(screen: number, label = run.screens[screen].id): HTMLElement {
  return make('a', [code(label)], { href: addressOf(screen) });
}
