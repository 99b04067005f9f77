// The controls, text and overlays that a scan reports.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Detail, Flag } from '../src/generated/types.ts';
import { call, click, controlsOf, evaluate, numberOf, open, origin } from './harness.ts';

const ROLES_AND_NAMES: [html: string, controls: string[]][] = [
  ['<button>Save <b>all</b><i aria-hidden=true>*</i></button>', ['button Save all']],
  ['<button><img alt=Close width=9 height=9></button>', ['button Close']],
  ['<button title=Help></button>', ['button Help']],
  ['<button aria-label=No aria-labelledby=a>x</button><p id=a hidden>Yes', ['button Yes']],
  ['<a href=/x>Home</a> <a>No link</a>', ['link Home']],
  ['<label>Email <input value=x></label>', ['textbox Email']],
  ['<label for=a>Size</label><select id=a><option>S</select>', ['combobox Size']],
  ['<input type=search placeholder=Find>', ['searchbox Find']],
  ['<input type=submit><input type=hidden>', ['button Submit']],
  ['<div role="tab link">One</div>', ['tab One']],
  ['<div contenteditable aria-label=Notes><p>Text</div>', ['textbox Notes']],
  ['<label><input type=checkbox hidden>Agree</label>', ['checkbox Agree']],
  ['<label>Photo<input type=file hidden></label>', ['label Photo', 'file Photo']],
  ['<div style=cursor:pointer><span>Card</span></div>', ['button Card']],
  ['<div ondrop=0>Drop here</div>', ['dropzone Drop here']],
  ['<div onclick=0><button>Inner</button></div>', ['button Inner']],
  ['<button hidden>A</button><p inert><button>B</button>', []],
  ['<a href=/x style="position:absolute;left:-999px">Skip</a>', []],
  ['<div style="height:0;overflow:hidden"><button>Folded</button></div>', []],
  [
    `<p id=p>Slotted</p><script>
      p.attachShadow({ mode: 'closed' }).innerHTML = '<button><slot></slot></button>'
    </script>`,
    ['button Slotted'],
  ],
];

for (const [html, expected] of ROLES_AND_NAMES) {
  test(`roles and names in ${html.split('\n')[0]}`, async () => {
    const controls = await controlsOf(html);
    assert.deepEqual(
      controls.map(({ role, name }) => `${role} ${name}`),
      expected,
    );
  });
}

const FLAGS: [html: string, flags: Flag[]][] = [
  ['<button>x</button>', []],
  ['<fieldset disabled><button>x</button></fieldset>', ['disabled']],
  ['<form><button>x</button></form>', ['submits']],
  ['<input type=checkbox checked required>', ['checked', 'field', 'required']],
  ['<input type=password readonly>', ['field', 'password', 'readonly', 'text']],
  ['<input type=file multiple hidden>', ['field', 'hidden', 'multiple', 'transparent']],
  ['<details open><summary>x</summary></details>', ['expanded']],
  ['<li class=is-active><a href=/x target=_blank>x</a>', ['newTab', 'selected']],
  ['<nav aria-hidden=true><a href=/x download>x</a></nav>', ['ariaHidden', 'download', 'shell']],
  ['<article><footer><button>x</button></footer></article>', []],
  ['<p onclick=0>x</p>', ['plain']],
];

for (const [html, expected] of FLAGS) {
  test(`flags of ${html}`, async () => {
    const [control] = await controlsOf(html);
    assert.deepEqual(control.flags.toSorted(), expected);
  });
}

const DETAILS: [html: string, detail: Partial<Detail>][] = [
  ['<input type=password value=secret>', { value: '•••' }],
  ['<input name=:r1: id=city>', { handle: 'city' }],
  ['<a href=#top>x</a>', { href: `${origin}/` }],
  ['<a href=#/cart>x</a>', { href: `${origin}/#/cart` }],
  ['<a href=#%>x</a>', { href: `${origin}/#%` }],
  ['<a href=#>x</a>', { href: undefined }],
  ['<select><option value=s>S<option disabled>M</select>', { options: [['S', 's']], value: 'S' }],
  ['<main><h2>Team</h2><nav><button>x</button>', { section: 'Team', landmarks: 'main/nav' }],
  ['<li>Alice <button aria-label="Edit Alice">x</button>', { stem: 'Edit' }],
  [
    '<form action=/a?b><input type=hidden name=_method value=put><button>x</button>',
    { sendsTo: 'put /a' },
  ],
  [
    '<button style="position:absolute;left:5px;top:900px;width:40px;height:20px">x</button>',
    { bounds: [5, 900, 40, 20] },
  ],
];

for (const [html, expected] of DETAILS) {
  test(`detail of ${html}`, async () => {
    const [{ detail }] = await controlsOf(html);
    for (const [key, value] of Object.entries(expected)) {
      assert.deepEqual(detail[key as keyof Detail], value, key);
    }
  });
}

test('text is gathered by paragraph, without what cannot be read', async () => {
  await open(`<h1>Shop</h1><p>One <b>two</b><br>three</p><p role=alert>Failed</p>
    <p style=opacity:0>Faded</p><details>Folded</details><p data-testid=gone hidden>Gone</p>`);
  const { texts, headings, messages, marked } = await call('scan', 'check');
  assert.deepEqual(texts, ['Shop', 'One two three', 'Failed']);
  assert.deepEqual(headings, ['Shop']);
  assert.deepEqual(messages, ['Failed']);
  assert.deepEqual(marked, [{ testId: 'gone', name: 'Gone', visible: false, disabled: false }]);
});

test('a modal dialog puts the controls and frames outside it behind', async () => {
  await open(`<button>Out</button><iframe></iframe>
    <dialog id=ask><h2>Sure?</h2><button>In</button></dialog><script>ask.showModal()</script>`);
  const { overlay, modal, controls, frames } = await call('scan', 'check');
  assert.deepEqual({ overlay, modal }, { overlay: 'Sure?', modal: true });
  assert.deepEqual(
    controls.map(({ flags }) => flags.includes('behind')),
    [true, false],
  );
  assert.deepEqual(frames, [{ element: await numberOf('iframe'), landmarks: '', behind: true }]);
});

test('a menu is an overlay only if an action opened it', async () => {
  await open(`<button onclick="actions.hidden = false">Open</button>
    <div role=menu id=actions hidden style="position:absolute;top:99px">Rename</div>
    <div role=menu aria-label=Sidebar style="position:fixed;right:0">Home</div>`);
  assert.equal((await call('scan', 'check')).overlay, undefined);
  await click('button');
  assert.equal((await call('scan', 'check')).overlay, 'menu');
});

test('an element keeps its number when others come before it', async () => {
  const [first] = await controlsOf('<button>Old</button>');
  await evaluate(`document.body.insertAdjacentHTML('afterbegin', '<button>New</button>')`);
  assert.equal((await call('scan', 'check')).controls[1].element, first.element);
});

test("the app's exposed values are read, unless it cannot answer yet", async () => {
  await open('<script>__scout.read = () => ({ total: cart.length })</script>');
  assert.equal((await call('scan', 'check')).exposed, undefined);
  await evaluate('var cart = [1]');
  assert.equal((await call('scan', 'check')).exposed, '{"total":1}');
});

test('the digest of storage changes when storage does', async () => {
  await open('');
  const before = (await call('scan', 'check')).storage;
  await evaluate(`sessionStorage.setItem('a', 'b')`);
  assert.notEqual((await call('scan', 'check')).storage, before);
});

test('an app that replaces built-ins can still be scanned', async () => {
  const controls = await controlsOf(`<button data-testid="x">Save</button><script>
    function Map() {}
    var Text, URL, Node, Element, getComputedStyle = Text = URL = Node = Element = null;
    Array.prototype.toJSON = () => 'broken';
    document.querySelector('button').dataset.testid = 'half \\ud83d of \\\\ud83d';
  </script>`);
  assert.equal(controls[0].name, 'Save');
  assert.equal(controls[0].testId, 'half \ufffd of \\ud83d');
});

test("the bounds of a control that is scaled enormously fit the host's integers", async () => {
  const [{ detail }] = await controlsOf('<button style="scale:1e9">x</button>');
  assert.deepEqual(detail.bounds.slice(2), [1e9, 1e9]);
});
