// The facts about geometry and images that a scan reports.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Layout } from '../src/generated/types.ts';
import { call, open } from './harness.ts';

const NARROW = 'width:40px;overflow:hidden;white-space:nowrap';

async function layoutOf(body: string): Promise<Layout> {
  await open(body);
  return (await call('scan', 'check')).layout;
}

test('a page on which everything fits has nothing to report', async () => {
  const layout = await layoutOf(`<p style="${NARROW}">Hi</p>`);
  assert.deepEqual(layout, { wideDocument: null, overflowingBoxes: [], images: [] });
});

test('a wide document names the element that reaches its edge', async () => {
  const { wideDocument } = await layoutOf('<p>Text</p><div class=prices style=width:992px>x</div>');
  assert.deepEqual(wideDocument, {
    clientWidth: 800,
    scrollWidth: 1000,
    rootOverflow: 'visible',
    bodyOverflow: 'visible',
    widest: 'div.prices',
  });
});

test('an overflowing box comes with its styles and the text across its edge', async () => {
  const { overflowingBoxes } = await layoutOf(
    `<p style="${NARROW};text-overflow:ellipsis">A <b>very long name</b> beyond</p>`,
  );
  const [box] = overflowingBoxes;
  assert.equal(box.clientWidth, 40);
  assert.equal(box.textOverflow, 'ellipsis');
  assert.deepEqual(
    box.texts.map(({ text }) => text),
    ['very long name'],
  );
  assert.ok(box.texts[0].edges.right > box.edges.right);
});

for (const [kind, style] of [
  ['ellipses', `${NARROW};text-overflow:ellipsis`],
  ['scrolling boxes', `${NARROW};overflow:auto`],
  ['texts for screen readers', `${NARROW};width:1px;height:1px`],
  ['tight lines', 'overflow:hidden;line-height:12px'],
]) {
  test(`hundreds of ${kind} do not crowd out text that is cut off`, async () => {
    const crowd = `<p style="${style}">Meant to be so</p>`.repeat(300);
    const { overflowingBoxes } = await layoutOf(`${crowd}<p style="${NARROW}">Cut off by mistake`);
    assert.equal(overflowingBoxes.length, 200);
    assert.ok(overflowingBoxes.some(({ texts }) => texts[0]?.text === 'Cut off by mistake'));
  });
}

test('images in controls, and those hidden from anyone, are left out', async () => {
  const size = 'width=20 height=10';
  const { images } = await layoutOf(`<img src="/a/logo.png?v=1" ${size} title=Logo role=img>
    <a href=/x><img ${size}></a><img ${size} aria-hidden=true><img ${size} hidden>`);
  assert.deepEqual(images, [
    { file: 'logo.png', width: 20, height: 10, role: 'img', namingAttributes: ['title'] },
  ]);
});

test('hundreds of named images and spacers do not crowd out one with no name', async () => {
  const image = (attributes: string) => `<img src="data:," ${attributes}>`;
  const crowd = image('alt=x width=9 height=9') + image('width=1 height=1');
  const { images } = await layoutOf(crowd.repeat(300) + image('width=30 height=30'));
  assert.equal(images.length, 200);
  assert.deepEqual(images[0], {
    file: null,
    width: 30,
    height: 30,
    role: null,
    namingAttributes: [],
  });
});
