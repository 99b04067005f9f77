// The page's clock, and what a step waits for.
// The delays here are minutes long, so no timer can fire by itself while a test runs.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  beginStep,
  call,
  click,
  effects,
  evaluate,
  open,
  origin,
  requested,
  settle,
  told,
} from './harness.ts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** Opens a page with one button, and clicks it. */
async function clickToRun(handler: string, setup = ''): Promise<void> {
  await open(`<button>Go</button><p id=note></p><script>
    const MINUTE = ${MINUTE};
    ${setup};
    document.querySelector('button').onclick = async (event) => { ${handler} };
  </script>`);
  await settle(0);
  await click('button');
}

test('timers within the horizon fire early, in order, and later ones are left', async () => {
  await clickToRun(`for (const n of [2, 9, 1]) setTimeout(() => log.push(n), n * MINUTE)`);
  assert.equal((await settle(3 * MINUTE)).later, 'more');
  assert.deepEqual(await evaluate('log'), [1, 2]);
  assert.equal((await settle(9 * MINUTE)).later, 'nothing');
  assert.deepEqual(await evaluate('log'), [1, 2, 9]);
});

test('a cleared timer is not waited for', async () => {
  await clickToRun(`clearTimeout(setTimeout(() => log.push('fired'), MINUTE))`);
  assert.equal((await settle(HOUR)).skippedMs, 0);
  assert.deepEqual(await evaluate('log'), []);
});

test('every way of telling the time jumps with the clock', async () => {
  await clickToRun(
    `const before = times();
    setTimeout(() => log.push(...times().map((t, i) => Math.round((t - before[i]) / HOUR))), HOUR)`,
    `const HOUR = ${HOUR};
    const times = () => [Date.now(), +new Date(), performance.now(), new Event('x').timeStamp]`,
  );
  await settle(HOUR);
  assert.deepEqual(await evaluate('log'), [1, 1, 1, 1]);
});

test('the config can fix the date', async () => {
  await open('', { now: Date.UTC(2001, 5, 1), startedAt: Date.now() });
  assert.equal(await evaluate('new Date().getUTCFullYear()'), 2001);
  assert.equal(await evaluate('new Date(0).getTime()'), 0);
});

test('a cause passes from a debounce through a fetch to a toast', async () => {
  await clickToRun(`setTimeout(async () => {
    note.textContent = await (await fetch('/search')).text();
    setTimeout(() => (note.textContent = ''), 10 * MINUTE);
  }, MINUTE)`);
  await settle(11 * MINUTE - 1);
  assert.equal(await evaluate('note.textContent'), 'answer');
  await settle(11 * MINUTE);
  assert.equal(await evaluate('note.textContent'), '');
});

test('text that a timer takes away is handed over in passing', async () => {
  await clickToRun(`note.textContent = 'Saved'; setTimeout(() => note.remove(), MINUTE)`);
  assert.deepEqual((await settle(HOUR)).passing, ['Go', 'Saved']);
  assert.deepEqual((await call('scan', 'check')).texts, ['Go']);
});

test("an earlier step's timer is left alone, unless that step is continued", async () => {
  await clickToRun(`setTimeout(() => log.push('fired'), MINUTE)`);
  await call('continueStep');
  assert.equal((await settle(0)).later, 'more');
  await beginStep();
  assert.equal((await settle(HOUR)).later, 'nothing');
  assert.deepEqual(await evaluate('log'), []);
});

test('a poll is fired early only once', async () => {
  await clickToRun(`setInterval(() => fetch('/poll'), MINUTE)`);
  assert.equal((await settle(0)).later, 'intervals');
  await settle(HOUR);
  assert.equal(requested.filter((path) => path === '/poll').length, 1);
});

test('a ticking display is fired a bounded number of times', async () => {
  await clickToRun(`setInterval(() => log.push('tick'), MINUTE)`);
  await settle(100 * HOUR);
  assert.equal(await evaluate('log.length'), 120);
});

test("an earlier step's requests are background, and its effects are not told", async () => {
  await open('');
  await evaluate(`new Promise((resolve) => {
    setTimeout(() => { localStorage.clear(); resolve(fetch('/poll')); });
    __scoutRunner.call('beginStep', []);
  })`);
  assert.deepEqual(await told('background'), [{ kind: 'background', detail: `${origin}/poll` }]);
  assert.ok(!(await effects()).includes('storage'));
});

test('time does not jump past work that is under way', async () => {
  await clickToRun(`setTimeout(() => log.push('timed out'), MINUTE);
    await new Promise((resolve) => (indexedDB.open('test').onsuccess = resolve));
    await crypto.subtle.digest('SHA-256', await new Blob(['text']).arrayBuffer());
    log.push('done')`);
  await settle(HOUR);
  assert.deepEqual(await evaluate('log'), ['done', 'timed out']);
  assert.equal((await told('deep-storage')).length, 1);
});

test('an animation is finished early, and an endless one is not waited for', async () => {
  await clickToRun(`event.target.animate({ opacity: 0 }, { duration: 1, iterations: Infinity });
    window.fade = note.animate({ opacity: 0 }, MINUTE)`);
  assert.equal((await settle(HOUR)).later, 'nothing');
  assert.equal(await evaluate('fade.playState'), 'finished');
});

test('work that is queued for an idle loop of frames is waited for', async () => {
  await open(`<button onclick="queued = true">Go</button><script>
    var queued = false;
    var count = 0;
    var warm = new Promise((resolve) => requestAnimationFrame(function loop() {
      if (queued) setTimeout(() => log.push('done'), ${MINUTE}, document.body.append('Drawn'));
      queued = false;
      if (++count === 3) resolve();
      requestAnimationFrame(loop);
    }));
  </script>`);
  await evaluate('warm');
  await evaluate(`__scoutRunner.call('beginStep', []); document.querySelector('button').click()`);
  await settle(2 * MINUTE);
  assert.deepEqual(await evaluate('log'), ['done']);
});

test('the real clock waits for a timer, and skips nothing', async () => {
  await clickToRun(`setTimeout(() => log.push('fired'), 40)`);
  assert.equal((await settle(MINUTE, 'real')).skippedMs, 0);
  assert.deepEqual(await evaluate('log'), ['fired']);
});

test('a button is guarded only if it stays disabled until its write is answered', async () => {
  const write = `await fetch('/save', { method: 'POST' })`;
  await clickToRun(`event.target.disabled = true; ${write}; event.target.disabled = false`);
  await settle(0);
  assert.equal((await told('guarded')).length, 1);
  await clickToRun(write);
  await settle(0);
  assert.equal((await told('guarded')).length, 0);
});

for (const [handler, effect] of [
  [`note.textContent = 'x'`, 'dom'],
  [`localStorage.setItem('a', 'b')`, 'storage'],
  [`document.cookie = 'a=; max-age=0'`, 'storage'],
  [`navigator.clipboard.writeText('x')`, 'clipboard'],
  [`note.scrollTop = 5`, 'scroll'],
  [`note.focus()`, 'focus'],
  [`print()`, 'media'],
  [`history.pushState(null, '', '/other')`, 'navigation'],
  [`showSaveFilePicker()`, 'chooser'],
]) {
  test(`\`${handler}\` has the effect ${effect}, which is told once`, async () => {
    await clickToRun(`${handler}; ${handler}`);
    assert.deepEqual(await effects(), [effect]);
  });
}
