// The controls that narrow the map: the search, the context, and "With findings".

import { frame } from '../frame.ts';
import { contexts, run } from '../run.ts';
import type { MapNode } from './tree.ts';

export function startFilters(onChange: () => void) {
  frame.context.append(...contexts.map((name) => new Option(name, name)));
  frame.context.hidden = contexts.length < 2;
  frame.faulty.closest('label')?.toggleAttribute('hidden', run.findings.length === 0);
  for (const filter of [frame.search, frame.context, frame.faulty]) {
    filter.addEventListener('input', onChange);
  }
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === frame.search) return;
    event.preventDefault();
    frame.search.focus();
  });
}

/** Whether a node matches the search, and has findings if those are asked for. */
export function isWanted({ id, screen, findings }: MapNode): boolean {
  if (frame.faulty.checked && findings.size === 0) return false;
  const words = frame.search.value.toLowerCase().split(/\s+/);
  const text = `${id} ${run.screens[screen].title}`.toLowerCase();
  return words.every((word) => text.includes(word));
}
