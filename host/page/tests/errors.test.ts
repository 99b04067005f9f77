// The script's errors reach the host as failures, and the app's own errors stay the app's.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  call,
  click,
  evaluate,
  handle,
  host,
  open,
  pageErrors,
  reply,
  settle,
  told,
} from './harness.ts';

/** Page code that makes a method which the script relies on throw. */
const sabotage = (method: string) => `${method} = () => { throw new TypeError('broken') }`;

async function failures(): Promise<string[]> {
  return (await told('failure')).map(({ detail }) => detail);
}

test('a throw in a call is a failure reply', async () => {
  await open(`<script>${sabotage('Element.prototype.checkVisibility')}</script>`);
  assert.deepEqual(await reply('scan', 'check'), { failure: 'TypeError: broken' });
  assert.deepEqual(pageErrors, []);
});

test('a throw while advancing is a failure reply', async () => {
  await open(`<script>${sabotage('document.getAnimations')}</script>`);
  const arrivals = { script: false, answer: false, unanswered: 0 };
  const request = { horizonMs: 0, clock: 'fast', arrivals } as const;
  // On a busy machine, a slice of time can run out before the animations are looked at.
  let answer = await reply('advance', request);
  while ('value' in answer && !answer.value.rested) answer = await reply('advance', request);
  assert.deepEqual(answer, { failure: 'TypeError: broken' });
});

test('a call for an element gives its refusal as text', async () => {
  await open('');
  assert.equal(await evaluate(handle('elementOf', 99)), '{"refusal":{"reason":"detached"}}');
});

for (const [hook, broken, appCode] of [
  ['setItem', 'Set.prototype.has', `localStorage.setItem('a', 'ok'); localStorage.a`],
  ['scrollTop', 'Set.prototype.has', `document.body.scrollTop = 1; 'ok'`],
  ['mutation', 'Set.prototype.has', `document.body.append('ok'); document.body.textContent`],
  ['reset', 'Set.prototype.has', `dispatchEvent(new Event('reset')) && 'ok'`],
  ['fetch', 'Set.prototype.add', `fetch('/data').then((response) => response.ok && 'ok')`],
  ['text', 'Set.prototype.add', `new Blob(['ok']).text()`],
]) {
  test(`a throw in the hook on ${hook} is told, and the app goes on`, async () => {
    await open('');
    assert.equal(await evaluate(`${sabotage(broken)}; ${appCode}`), 'ok');
    assert.deepEqual(await failures(), [`${hook}: TypeError: broken`]);
    assert.deepEqual(pageErrors, []);
  });
}

for (const [hook, broken, appCode] of [
  ['timer', 'Map.prototype.set', 'setTimeout(() => {})'],
  ['clearTimeout', 'Map.prototype.get', 'clearTimeout(1)'],
  ['WebSocket', 'Array.prototype.includes', `new WebSocket('ws://${host}/live')`],
]) {
  test(`a throw in the hook on ${hook} is told, though the app catches everything`, async () => {
    await open('', { sockets: 'own' });
    await evaluate(`${sabotage(broken)}; try { ${appCode} } catch {}`);
    assert.deepEqual(await failures(), [`${hook}: TypeError: broken`]);
  });
}

test('a throw while starting is told, and leaves no runner', async () => {
  await open('', {}, 'delete globalThis.IDBFactory');
  assert.deepEqual(await failures(), ['start: ReferenceError: IDBFactory is not defined']);
  assert.equal(await evaluate('typeof __scoutRunner'), 'undefined');
  assert.deepEqual(pageErrors, []);
});

test('a hook that always fails does not flood the host', async () => {
  await open('');
  await evaluate(`${sabotage('Set.prototype.has')}; for (let n = 0; n < 99; n++) scrollBy(0, 1)`);
  assert.equal((await failures()).length, 20);
});

test("a throw in the app's timer is the app's, even when it is fired early", async () => {
  await open(`<button onclick="setTimeout(() => { throw new Error('app') }, 60000)">Go</button>`);
  await click('button');
  await settle(60_000);
  assert.deepEqual(await failures(), []);
  assert.deepEqual(pageErrors, ['Error: app']);
});

test("the app's misuse of a hooked method, and its endless recursion, are the app's", async () => {
  await open(`<script>
    function recurse() { document.body.scrollBy(0, 0); recurse(); }
    for (const misuse of [() => localStorage.setItem(), recurse]) {
      try { misuse() } catch (error) { log.push(error.name) }
    }
  </script>`);
  assert.deepEqual(await evaluate('log'), ['TypeError', 'RangeError']);
  assert.deepEqual(await failures(), []);
});

test('hooked methods look native, and the line to the host is out of sight', async () => {
  await open('');
  assert.match(await evaluate('`${setTimeout.name} ${setTimeout}`'), /^setTimeout .*native code/);
  assert.equal(await evaluate('typeof __scoutTell + typeof __scoutSettings'), 'undefinedundefined');
});

test("only a socket to one of the app's hosts may connect when sealed", async () => {
  const connect = `new WebSocket('ws://${host}/live').url`;
  await open('', { sockets: 'own', hosts: [host] });
  assert.equal(await evaluate(connect), `ws://${host}/live`);
  await open('', { sockets: 'own', hosts: [] });
  assert.notEqual(await evaluate(connect), `ws://${host}/live`);
  const blocked = { kind: 'blocked-socket', detail: `ws://${host}/live` };
  assert.deepEqual(await told('blocked-socket'), [blocked]);
});

test('axe gets the real timers, and all of its violations are reported', async () => {
  await open('');
  const source = `module.exports.run = async () => ({ violations: [{
    id: 'region', help: String(setTimeout === window.setTimeout), impact: 'minor',
    nodes: [{ target: ['#a'] }],
  }] }) // A source can end in a comment.`;
  const violation = { rule: 'region', help: 'false', impact: 'minor', targets: ['#a'] };
  assert.deepEqual(await call('runAxe', source), [violation]);
});
