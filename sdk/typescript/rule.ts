// Judge each step that Scout takes.

import * as layout from 'scout:plugin/layout';
import { write } from 'scout:plugin/log';
import type { ConsoleEntry, Control, Extra, Page, Request } from 'scout:plugin/observation';
import type { Severity, Step } from 'scout:plugin/observation';
import type { Configuration, Placed, RuleInfo, Setup, Surveyed } from 'scout:plugin/rule';
import type { Defect, Source, Verdict } from 'scout:plugin/rule-types';
import { describeFault } from './faults.ts';
import type { Options } from './refusal.ts';

export interface Rule {
  /** Names the findings, and is what an intent line links to. */
  oracle: string;
  /** Globs for the project files that it reads. If no file matches, it is not run. */
  sources?: string[];
  /** Whether it needs the steps that led to the judged one. */
  history?: boolean;
  /** Whether it also sees the steps in which Scout misuses a control on purpose. */
  probes?: boolean;
  /** Whether it calls `answerTo`. Keeping answers slows a check down. */
  answers?: boolean;
  /** Whether its defects are about the action, or about the page that the action led to. */
  subject?: 'action' | 'page';
  /** Whether its defects are faults, or differences from the baseline that may be meant. */
  nature?: 'fault' | 'change';
  /** Keep values that change between runs out of the messages. */
  judge?(step: JudgedStep, verdict: Reporter, given: Given): void;
  /** Compares a finished walk with the baseline. It is not `whole` if some of the app was left out. */
  review?(current: Surveyed[], baseline: Surveyed[], whole: boolean): Placed[];
}

export interface JudgedStep extends Step {
  /** The page at its end. */
  page: Page;
  /** All the text that shows there, with a line for each block. */
  text(): string;
  /** The redacted body of the answer to one of its calls or documents, if that is text. */
  answerTo(request: Request): string | null;
}

export interface Given {
  options: Options;
  sources: Source[];
  /** With `history`, the steps from a load up to the judged one. */
  path: Step[];
}

/** What a defect is about. A finding takes its evidence from that. */
export interface About {
  controls?: Control[];
  request?: Request;
  entry?: ConsoleEntry;
  /** What an exported test asserts, such as `{ that: 'text-is-absent', text: 'NaN' }`. */
  expect?: { that: string; [part: string]: string };
}

export interface Reporter {
  /** A defect that fails a check. */
  error(message: string, about?: About): void;
  /** A defect that fails a check only with `--fail-on warning`. */
  warning(message: string, about?: About): void;
}

/** Export its result as `rule`. */
export function defineRule(rule: Rule): object {
  return {
    describe: () => describe(rule),
    configure(): Configuration {
      if (rule.answers) layout.keepAnswers();
      return { rules: [rule.oracle], diagnostics: [], missing: [] };
    },
    judge: (setup: Setup, path: Step[]) => judge(rule, setup, path),
    review(_setup: Setup, current: Surveyed[], baseline: Surveyed[], whole: boolean): Placed[] {
      try {
        return rule.review?.(current, baseline, whole) ?? [];
      } catch (error) {
        const message = `The rule could not review the walk: ${describeFault(error)}`;
        const defect = defectOf('error', message);
        return [{ context: '', screen: '', defect }];
      }
    },
  };
}

function describe(rule: Rule): RuleInfo {
  const { oracle, sources = [], history = false, probes = false, subject, nature } = rule;
  return { oracle, sources, history, probes, extras: extrasOf({ subject, nature }) };
}

function judge(rule: Rule, { options, sources }: Setup, path: Step[]): Verdict {
  const defects: Defect[] = [];
  const verdict: Reporter = {
    error: (message, about) => void defects.push(defectOf('error', message, about)),
    warning: (message, about) => void defects.push(defectOf('warning', message, about)),
  };
  try {
    rule.judge?.(lastOf(path, rule), verdict, { options: JSON.parse(options), sources, path });
  } catch (error) {
    verdict.error(`The rule could not judge a step: ${describeFault(error)}`);
  }
  return { defects, triggered: [rule.oracle], deadlineMs: null };
}

function lastOf(path: Step[], rule: Rule): JudgedStep {
  const index = path.length - 1;
  const step = path[index];
  const look = step.looks.length - 1;
  return {
    ...step,
    page: step.looks[look].page,
    text: () => layout.text(index, look) ?? '',
    answerTo(request) {
      if (!rule.answers) throw new TypeError('answerTo needs `answers: true`');
      try {
        return layout.answer(index, step.requests.indexOf(request));
      } catch (error) {
        write('warn', `it does not see the answer to ${request.method} ${request.route}: ${error}`);
        return null;
      }
    },
  };
}

function defectOf(severity: Severity, message: string, about: About = {}): Defect {
  const controls = (about.controls ?? []).map(({ id }) => ({ name: 'control', value: id }));
  const others = extrasOf({
    request: about.request?.order.toString(),
    'console-entry': about.entry?.order.toString(),
    expect: about.expect && JSON.stringify(about.expect),
  });
  return { severity, message: String(message), rule: null, extras: [...controls, ...others] };
}

function extrasOf(values: Record<string, string | undefined>): Extra[] {
  const entries = Object.entries(values);
  return entries.flatMap(([name, value]) => (value === undefined ? [] : [{ name, value }]));
}
