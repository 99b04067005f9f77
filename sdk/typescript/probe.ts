// Say what else Scout should try after a step. Rules judge what comes of it.

import type { Request } from 'scout:plugin/observation';
import type { Answer, Input, Phase, Subject, Trial, Variation } from 'scout:plugin/probe';
import { tracingFaults } from './faults.ts';
import type { Options } from './refusal.ts';

export type { Answer, Input, Subject, Variation };

export interface Probe {
  /** Letters, digits, `_` and `-`. */
  name: string;
  /** When it is asked. */
  phase: Phase;
  /** The trials that are worth taking. By default each has the probe's name, and the first rank. */
  vary(subject: Subject, options: Options): (Partial<Trial> & Pick<Trial, 'variations'>)[];
}

/** Export its result as `probe`. */
export function defineProbe(probe: Probe): object {
  const { name, phase } = probe;
  return {
    describe: () => ({ name, phase, extras: [] }),
    vary(subject: Subject, options: string): Trial[] {
      const trials = tracingFaults(() => probe.vary(subject, JSON.parse(options)));
      return trials.map((trial) => ({ name, rank: 0, ...trial }));
    },
  };
}

/** The variation in which a field or a parameter gets this text. */
export function given({ name, kind }: Input, text: string): Variation {
  return { tag: kind === 'parameter' ? 'set-parameter' : 'enter', val: { name, text } };
}

/** The variation in which requests with this one's method and route get this answer. */
export function answered({ method, route }: Request, answer: Answer): Variation {
  return { tag: 'answer', val: { request: `${method} ${route}`, answer } };
}
