// Opens small pages in a real browser, with the bundle injected as the host injects it.
// The tests of one file share a browser, a tab and a server on the loopback address.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import type {
  Advance,
  Api,
  HandleApi,
  Message,
  Progress,
  Reply,
  ScannedControl,
  ScriptSettings,
} from '../src/generated/types.ts';

type Value<Name extends keyof Api> = Awaited<ReturnType<Api[Name]>>;

const BUNDLE = readFileSync(new URL('../dist/page.js', import.meta.url), 'utf8');
const DEFAULT_SETTINGS: ScriptSettings = {
  now: null,
  startedAt: 0,
  allowOverlap: null,
  ignored: [],
  edition: 'second',
  devSockets: [],
  sockets: 'none',
  hosts: [],
};
/** Each page can record what happened in `log`. */
const PAGE_START = '<!doctype html><meta charset=utf-8><script>var log = []</script><body>';
/** More rounds than any page here needs to come to rest. */
const MOST_ROUNDS = 500;

function findBrowser(): string {
  if (process.env.SCOUT_BROWSER) return process.env.SCOUT_BROWSER;
  for (const name of ['chromium-headless-shell', 'chromium']) {
    for (const folder of process.env.PATH?.split(delimiter) ?? []) {
      if (existsSync(join(folder, name))) return join(folder, name);
    }
  }
  throw new Error('no browser was found; install Chromium, or set SCOUT_BROWSER to its path');
}

const browser = await chromium.launch({ executablePath: findBrowser() });
export const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
const session = await page.context().newCDPSession(page);

let served = '';
/** The paths that the server has been asked for since the page was opened. */
export const requested: string[] = [];
const server = createServer((request, response) => {
  requested.push(request.url ?? '');
  response.setHeader('content-type', 'text/html');
  response.end(request.url === '/' ? served : 'answer');
});
await once(server.listen(0, '127.0.0.1'), 'listening');
export const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
export const origin = `http://${host}`;

after(async () => {
  await browser.close();
  server.close();
});

/** What the script has told the host since the page was opened or the step began. */
const messages: Message[] = [];
/** The uncaught errors, which the host would put down to the app. */
export const pageErrors: string[] = [];
session.on('Runtime.bindingCalled', ({ payload }) => messages.push(JSON.parse(payload)));
session.on('Runtime.exceptionThrown', ({ exceptionDetails }) => {
  pageErrors.push(exceptionDetails.exception?.description?.split('\n')[0] ?? '');
});
/** For each `fetch` that `settle` has not yet waited for, the coming of its answer. */
const answers: Promise<void>[] = [];
const noteAnswer = new Map<string, () => void>();
session.on('Network.requestWillBeSent', ({ type, requestId }) => {
  if (type === 'Fetch') answers.push(new Promise((resolve) => noteAnswer.set(requestId, resolve)));
});
session.on('Network.responseReceived', ({ requestId }) => noteAnswer.get(requestId)?.());
session.on('Network.loadingFailed', ({ requestId }) => noteAnswer.get(requestId)?.());
await session.send('Network.enable');
await session.send('Page.enable');
await session.send('Runtime.enable');
await session.send('Runtime.addBinding', { name: '__scoutTell' });

let injected: string | undefined;

/** Loads a page with this body. `prelude` runs before the script does. */
export async function open(
  body: string,
  settings: Partial<ScriptSettings> = {},
  prelude = '',
): Promise<void> {
  if (injected) {
    await session.send('Page.removeScriptToEvaluateOnNewDocument', { identifier: injected });
  }
  const json = JSON.stringify({ ...DEFAULT_SETTINGS, ...settings });
  const source = `if (!globalThis.__scoutRunner) ((__scoutSettings) => { ${BUNDLE} })(${json})`;
  const script = await session.send('Page.addScriptToEvaluateOnNewDocument', {
    source: `${prelude};${source}`,
  });
  injected = script.identifier;
  served = PAGE_START + body;
  messages.length = 0;
  pageErrors.length = 0;
  requested.length = 0;
  answers.length = 0;
  await page.goto(origin);
}

/** Runs an expression in the page, and gives its awaited value. */
export async function evaluate<Result = unknown>(expression: string): Promise<Result> {
  const options = { expression, awaitPromise: true, returnByValue: true };
  const { result, exceptionDetails } = await session.send('Runtime.evaluate', options);
  assert.equal(exceptionDetails?.exception?.description, undefined);
  return result.value;
}

export async function reply<Name extends keyof Api>(
  name: Name,
  ...args: Parameters<Api[Name]>
): Promise<Reply<Value<Name>>> {
  return JSON.parse(await evaluate(`__scoutRunner.call('${name}', ${JSON.stringify(args)})`));
}

/** Makes a call that is expected to give a value. */
export async function call<Name extends keyof Api>(
  name: Name,
  ...args: Parameters<Api[Name]>
): Promise<Value<Name>> {
  const answer = await reply(name, ...args);
  assert.ok('value' in answer, JSON.stringify(answer));
  return answer.value;
}

/** An expression for the element that a call gives. */
export function handle<Name extends keyof HandleApi>(
  name: Name,
  ...args: Parameters<HandleApi[Name]>
): string {
  return `__scoutRunner.handle('${name}', ${JSON.stringify(args)})`;
}

/** The number of the first element that matches. */
export async function numberOf(selector: string): Promise<number> {
  const element = `document.querySelector(${JSON.stringify(selector)})`;
  return JSON.parse(await evaluate(`__scoutRunner.call('numberOf', [${element}])`)).value;
}

export async function controlsOf(body: string): Promise<ScannedControl[]> {
  await open(body);
  return (await call('scan', 'check')).controls;
}

export async function beginStep(): Promise<void> {
  await call('beginStep');
  messages.length = 0;
}

/** Begins a step, and clicks with the real mouse. */
export async function click(selector: string): Promise<void> {
  await beginStep();
  const aim = await call('aim', await numberOf(selector));
  assert.ok(aim.kind === 'at', JSON.stringify(aim));
  await page.mouse.click(aim.x, aim.y);
}

/** Advances until the page rests, waiting for fetches as the host does, and adds up the progress. */
export async function settle(horizonMs: number, clock: Advance['clock'] = 'fast') {
  const arrivals = { script: false, answer: true, unanswered: 0 };
  const total: Progress = { rested: false, later: 'more', skippedMs: 0, passing: [] };
  for (let round = 0; round < MOST_ROUNDS && !total.rested; round++) {
    const progress = await call('advance', { horizonMs, clock, arrivals });
    total.rested = progress.rested && answers.length === 0;
    await Promise.all(answers.splice(0));
    total.later = progress.later;
    total.skippedMs += progress.skippedMs;
    total.passing.push(...progress.passing);
  }
  assert.ok(total.rested, 'the page never came to rest');
  return total;
}

/** The messages of one kind so far. A message is sent before the reply to any later command. */
export async function told<Kind extends Message['kind']>(kind: Kind) {
  await evaluate('0');
  return messages.filter((message) => message.kind === kind) as Extract<Message, { kind: Kind }>[];
}

/** The effects so far, each as its kind and any detail. */
export async function effects(): Promise<string[]> {
  return (await told('effect')).map(({ detail }) => Object.values(detail).join(' '));
}
