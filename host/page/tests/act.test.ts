// Aiming at controls, preparing fields, waiting, and putting storage back.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Refusal } from '../src/generated/types.ts';
import { call, click, evaluate, numberOf, open, page, reply } from './harness.ts';

test('a control is scrolled out from under a fixed bar', async () => {
  await open(`<div style="position:fixed;inset:0 0 100px;background:red"></div>
    <p style=height:2000px></p><button onclick="log.push('hit')">Go</button><p style=height:999px>`);
  await click('button');
  assert.deepEqual(await evaluate('log'), ['hit']);
});

test("a row is not clicked on the row's own button", async () => {
  await open(`<div onclick="log.push(event.target.localName)" style=text-align:center>
    <button>Delete</button></div>`);
  await click('div');
  assert.deepEqual(await evaluate('log'), ['div']);
});

test('a covered control names the whole of its cover', async () => {
  await open(`<button>Go</button>
    <div id=banner style="position:fixed;inset:0"><p style=margin:0>We use 12 cookies</p></div>`);
  const aim = await call('aim', await numberOf('button'));
  assert.deepEqual(aim, { kind: 'covered', by: 'div#banner "We use # cookies"' });
});

test('a point in a frame is moved by its border and scaled with it', async () => {
  await open(`<iframe style="position:absolute;left:100px;top:50px;border:10px solid;
    transform:scale(0.5);transform-origin:0 0"></iframe>`);
  const aim = await call('aimThrough', await numberOf('iframe'), { x: 30, y: 10 });
  assert.deepEqual(aim, { kind: 'at', x: 120, y: 60 });
});

test('a revealed control is in the viewport', async () => {
  await open('<input style="all:unset;position:absolute;inset:900px 5px;width:9px;height:20px">');
  assert.deepEqual(await call('reveal', await numberOf('input')), [5, 580, 9, 20]);
});

for (const [html, read, way] of [
  ['<input id=field value=Old>', 'field.value', 'takes-keys'],
  ['<input id=field value=Old onkeydown="">', 'field.value', 'needs-keys'],
  ['<div id=field contenteditable>Old</div>', 'field.textContent', 'needs-typing'],
]) {
  test(`typing replaces the text of ${html}`, async () => {
    await open(html);
    assert.equal(await call('prepareField', await numberOf('#field'), 'New'), way);
    await page.keyboard.insertText('New');
    assert.equal(await evaluate(read), 'New');
  });
}

for (const [html, text, value] of [
  ['<input type=date>', '2030-01-31', '2030-01-31'],
  ['<select><option>S<option value=l>Large</select>', 'Large', 'l'],
  ['<select><option>S<option value=l>Large</select>', 'l', 'l'],
]) {
  test(`${html} is set to ${text} with no typing`, async () => {
    await open(`<p onchange="log.push(event.target.value)">${html}`);
    assert.equal(await call('prepareField', await numberOf('p > *'), text), 'done');
    assert.deepEqual(await evaluate('log'), [value]);
  });
}

const REFUSED_TEXTS: [html: string, refusal: Refusal][] = [
  ['<input type=number value=1>', { reason: 'not-a-number' }],
  ['<input type=time value=10:30>', { reason: 'bad-format', kind: 'time' }],
  ['<select><option>S<option disabled>soon</select>', { reason: 'no-such-option', offered: ['S'] }],
];

for (const [html, refusal] of REFUSED_TEXTS) {
  test(`${html} refuses a word, and keeps its value`, async () => {
    await open(html);
    assert.deepEqual(await reply('prepareField', await numberOf('body > *'), 'soon'), { refusal });
    assert.notEqual(await evaluate('document.body.firstChild.value'), '');
  });
}

test('a control that has gone, or that takes no clicks, is refused', async () => {
  await open('<button style=pointer-events:none>Go</button>');
  const button = await numberOf('button');
  assert.deepEqual(await reply('aim', button), { refusal: { reason: 'unclickable' } });
  await evaluate('document.body.replaceChildren()');
  assert.deepEqual(await reply('aim', button), { refusal: { reason: 'detached' } });
});

test('a bad selector is refused', async () => {
  await open('<button>Go</button>', { allowOverlap: '[' });
  const refusal = { reason: 'bad-overlap-selector', selector: '[' };
  assert.deepEqual(await reply('scan', 'check'), { refusal });
  assert.match(JSON.stringify(await reply('waitFor', '[', 0)), /bad-selector.*SyntaxError: /);
});

test('a wait ends when its selector is visible, and counts the frames', async () => {
  await open('<p id=ready hidden>Ready</p><iframe></iframe>');
  assert.deepEqual(await call('waitFor', '#ready', 0), { met: false, frames: 1 });
  const waiting = call('waitFor', '#ready', 60_000);
  await evaluate('ready.hidden = false');
  assert.deepEqual(await waiting, { met: true, frames: 1 });
});

test('a field is reported with its attributes', async () => {
  await open(`<label>Code <input id=a name=b autocomplete=postal-code inputmode=numeric required
    placeholder=123 value=" x" minlength=3 pattern=\\d+></label>`);
  const element = await numberOf('input');
  assert.deepEqual(await call('readField', element), {
    element,
    kind: 'text',
    label: 'Code',
    name: 'b',
    id: 'a',
    autocomplete: 'postal-code',
    inputMode: 'numeric',
    placeholder: '123',
    value: ' x',
    loadedValue: ' x',
    checked: false,
    required: true,
    ariaRequired: false,
    editable: true,
    visible: true,
    minLength: 3,
    maxLength: null,
    min: '',
    max: '',
    step: '',
    pattern: '\\d+',
    options: [],
    complaint: '',
    picks: false,
  });
});

test('an editor that holds only white space is empty', async () => {
  await open('<div contenteditable> <br> </div>');
  const { kind, value } = await call('readField', await numberOf('div'));
  assert.deepEqual({ kind, value }, { kind: 'editor', value: '' });
});

test('a form is reported with all of its fields, in order', async () => {
  await open(`<form id=f><input name=elements readonly><input type=hidden><input type=reset>
    <input type=email style="position:absolute;left:-999px"><button>Go</button>
    <select><option value="">Pick<option disabled>No<option>Yes</select></form>
    <textarea form=f disabled></textarea><input id=outside>`);
  const { fields } = await call('readForm', await numberOf('button'));
  assert.deepEqual(
    fields.map(({ kind, editable, visible }) => [kind, editable, visible]),
    [
      ['text', false, true],
      ['hidden', true, false],
      ['button', true, true],
      ['email', true, false],
      ['select', true, true],
      ['textarea', false, true],
    ],
  );
  assert.deepEqual(fields[4].options, [
    ['Pick', ''],
    ['Yes', 'Yes'],
  ]);
  assert.deepEqual((await call('readForm', await numberOf('#outside'))).fields, []);
});

test('a form remembers what it held at the first scan', async () => {
  await open(`<form><p>Edit <b>Ann</b></p><p hidden>Gone</p>
    <input value=Ann><input type=hidden value=2><button>Save</button></form>`);
  const button = await numberOf('button');
  await call('scan', 'check');
  assert.equal((await call('readForm', button)).isAsLoaded, true);

  await evaluate(`document.querySelector('[type=hidden]').value = '5'`);
  const { fields, isAsLoaded, prose } = await call('readForm', button);
  assert.deepEqual([fields[1].loadedValue, fields[1].value], ['2', '5']);
  assert.deepEqual({ isAsLoaded, prose }, { isAsLoaded: false, prose: 'Edit Ann' });
});

test('values are tried on a copy of the field', async () => {
  await open('<input id=age type=number min=18><input id=code pattern=[A-Z]+>');
  const values = ['', 'word', '1', '18', '30'];
  const trials = [
    { element: await numberOf('#age'), values },
    { element: await numberOf('#code'), values },
  ];
  assert.deepEqual(await call('firstValid', trials), [3, null]);
  assert.equal(await evaluate('age.value + code.value'), '');
});

test('a retired app cannot write over the storage that was put back', async () => {
  await open(`<script>
    localStorage.stale = 1;
    addEventListener('pagehide', () => (localStorage.late = 1));
  </script>`);
  const storage = { local: [['user', 'ann']] as [string, string][], session: [] };
  await call('retire', storage);
  await open('');
  assert.deepEqual(await call('readStorage'), storage);
});
