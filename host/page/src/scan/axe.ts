// Runs the project's own copy of axe-core.

import type { AxeViolation } from '../generated/types.ts';
import { nativeClearTimeout, nativeSetTimeout, realm } from '../shared/realm.ts';

const MOST_TARGETS = 10;

/** The part of axe-core's interface that is used here. */
interface Axe {
  run(context: Document, options: object): Promise<{ violations: Violation[] }>;
}

interface Violation {
  id: string;
  help: string;
  impact?: string | null;
  nodes: { target: unknown }[];
}

let axe: Axe | undefined;

export async function runAxe(source: string): Promise<AxeViolation[]> {
  axe ??= loadAxe(source);
  const options = { resultTypes: ['violations'], iframes: false, preload: false };
  const { violations } = await axe.run(document, options);
  return violations.map(({ id, help, impact, nodes }) => ({
    rule: id,
    help,
    impact: impact ?? null,
    targets: nodes.slice(0, MOST_TARGETS).map(({ target }) => String(target)),
  }));
}

/** Loads axe-core as a CommonJS module, with the real timers and without the app's `define`. */
function loadAxe(source: string): Axe {
  // oxlint-disable-next-line no-eval -- The source is a file of the project's, sent by the host.
  const load = realm.eval(`(function (setTimeout, clearTimeout, define) {
    const module = { exports: {} };
    ${source}
    ;return module.exports;
  })`);
  return load(nativeSetTimeout, nativeClearTimeout);
}
