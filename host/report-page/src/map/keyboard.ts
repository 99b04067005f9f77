// Moves through the map with the arrow keys. The map is one stop for Tab, however large it is.

import { frame } from '../frame.ts';

export function startKeyboard(): void {
  frame.groups.addEventListener('keydown', move);
  frame.groups.addEventListener('focusin', ({ target }) => {
    if (target instanceof HTMLElement) makeTabStop(target);
  });
}

/** By default, the first group's heading. */
export function makeTabStop(wanted: HTMLElement | undefined = visibleStops()[0]): void {
  for (const stop of frame.groups.querySelectorAll<HTMLElement>('summary, a')) {
    stop.tabIndex = stop === wanted ? 0 : -1;
  }
}

function visibleStops(): HTMLElement[] {
  return [...frame.groups.querySelectorAll<HTMLElement>('summary, [open] a')];
}

function move(event: KeyboardEvent): void {
  const stops = visibleStops();
  const index = stops.findIndex((stop) => stop === event.target);
  const group = stops[index]?.closest('details');
  if (!group || event.altKey || !event.key.startsWith('Arrow')) return;
  event.preventDefault();
  if (event.key === 'ArrowDown') stops[index + 1]?.focus();
  if (event.key === 'ArrowUp') stops[index - 1]?.focus();
  if (event.key === 'ArrowRight') group.open = true;
  if (event.key === 'ArrowLeft') {
    group.querySelector('summary')?.focus();
    group.open = false;
  }
}
