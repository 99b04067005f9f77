// Each way of handing a file to the page, and what the host is told of it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { FileLabel } from '../src/generated/types.ts';
import {
  call,
  click,
  effects,
  evaluate,
  handle,
  numberOf,
  open,
  page,
  settle,
  told,
} from './harness.ts';

const NOTE = { name: 'note.txt', mimeType: 'text/plain' };

/** Starts a delivery of one file that holds "hello", as the host does for a remote browser. */
async function deliver(input: number | null, label: FileLabel | null = null): Promise<void> {
  await call('receiveChunk', 0, btoa('hel'));
  await call('receiveChunk', 0, btoa('lo'));
  const files = JSON.stringify([{ ...NOTE, path: '' }]);
  const target = handle('expectFiles', input, [label]);
  const reply = await evaluate(`__scoutRunner.call('giveReceived', [${target}, ${files}])`);
  assert.equal(reply, '{"value":null}');
}

async function takenFiles() {
  return (await told('file')).map(({ detail }) => detail);
}

test('an input gets the file, and reading and sending it are noticed', async () => {
  await open(`<input type=file id=input><script>
    input.onchange = async () => {
      const [file] = input.files;
      const body = new FormData();
      body.append('part', file.slice(0, 2), 'chunk');
      fetch('/upload', { method: 'POST', body });
      log.push(await file.text());
    };
  </script>`);
  await deliver(await numberOf('input'));
  await settle(0);
  assert.deepEqual(await evaluate('log'), ['hello']);
  assert.deepEqual(await takenFiles(), [{ ...NOTE, size: 5 }]);
  const seen = await effects();
  assert.ok(seen.includes('file-read note.txt') && seen.includes('file-sent note.txt'));
  assert.deepEqual(await call('endDelivery'), { cleared: false });
});

test('the app sees a file under its label, and may clear the input', async () => {
  await open(`<input type=file onchange="log.push(files[0].name, files[0].type); value = ''">`);
  await deliver(await numberOf('input'), { name: 'a/b.png', mimeType: 'image/png' });
  assert.deepEqual(await evaluate('log'), ['a/b.png', 'image/png']);
  assert.deepEqual(await call('endDelivery'), { cleared: true });
});

test('a dropped file counts as taken only once the app reads it', async () => {
  await open(`<p id=idle ondrop="event.preventDefault()">A</p>
    <p id=zone ondrop="log.push(event.dataTransfer.files[0].name)">B</p>`);
  await deliver(null);
  await call('dropCarried', await numberOf('#idle'));
  assert.deepEqual(await takenFiles(), []);
  await call('dropCarried', await numberOf('#zone'));
  assert.deepEqual(await takenFiles(), [{ ...NOTE, size: 5 }]);
  assert.deepEqual(await evaluate('log'), ['note.txt']);
});

test('a paste carries the file', async () => {
  await open('<textarea onpaste="log.push(event.clipboardData.files[0].name)"></textarea>');
  await deliver(null);
  await click('textarea');
  await page.keyboard.press('ControlOrMeta+V');
  assert.deepEqual(await evaluate('log'), ['note.txt']);
});

test('a picker is announced and answered', async () => {
  await open(`<script>
    var picked = showOpenFilePicker({ types: [{ accept: { 'text/plain': ['.txt'] } }] });
  </script>`);
  const [{ detail }] = await told('picker');
  const input = { name: '', accept: 'text/plain,.txt', multiple: false, directory: false };
  assert.deepEqual(detail, input);
  await deliver(null);
  await call('answerPicker');
  assert.equal(await evaluate('picked.then(async ([h]) => (await h.getFile()).text())'), 'hello');
});

test('an input with no label is adopted under its name', async () => {
  await open('<input type=file name=photo accept=.png multiple hidden>');
  const element = await numberOf('input');
  const input = { name: 'photo', accept: '.png', multiple: true, directory: false };
  assert.deepEqual(await call('adoptInput', element), { element, input });
});

test('a form is not submitted while leaving is forbidden', async () => {
  await open(`<form onsubmit="log.push('submitted'); return false"><button>Go</button></form>`);
  await call('forbidLeaving');
  await click('button');
  assert.deepEqual(await evaluate('log'), []);
  await call('allowLeaving');
  await click('button');
  assert.deepEqual(await evaluate('log'), ['submitted']);
});
