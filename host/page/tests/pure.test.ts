// The parts that need no browser.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import type { Edges } from '../src/generated/types.ts';
import { clipInside, intersects } from '../src/scan/geometry.ts';
import { stringify } from '../src/shared/json.ts';
import { tidy } from '../src/shared/text.ts';

function edges(left: number, top: number, right: number, bottom: number): Edges {
  return { left, top, right, bottom };
}

test('text is tidied to one bounded line', () => {
  const cases: [text: string | null, longest: number, expected: string][] = [
    [null, 9, ''],
    ['Save all', 9, 'Save all'],
    [' Save\n\u00a0all ', 9, 'Save all'],
    ['\ue001Icon\u0007', 9, 'Icon'],
    ['Save all', 4, 'Save'],
    ['a😀', 2, 'a\ufffd'],
  ];
  for (const [text, longest, expected] of cases) assert.equal(tidy(text, longest), expected);
});

test('JSON has no halves of surrogate pairs', () => {
  for (const [text, expected] of [
    ['😀', '😀'],
    ['a\ud83d', 'a\ufffd'],
    ['\\ud83d', '\\ud83d'],
    ['\\\ude00', '\\\ufffd'],
  ]) {
    assert.deepEqual(JSON.parse(stringify([text])), [expected]);
  }
});

test('boxes that only touch do not intersect', () => {
  assert.ok(intersects(edges(0, 0, 10, 10), edges(9, 9, 20, 20)));
  assert.ok(!intersects(edges(0, 0, 10, 10), edges(10, 0, 20, 10)));
});

test('overflow clips each axis by itself', () => {
  const outer = edges(0, 0, 100, 100);
  const box = edges(10, 20, 200, 40);
  const cases: [box: Edges, overflowX: string, overflowY: string, expected: Edges][] = [
    [box, 'hidden', 'hidden', edges(10, 20, 100, 40)],
    [box, 'clip', 'visible', edges(10, 0, 100, 100)],
    [box, 'hidden', 'auto', edges(10, -Infinity, 100, Infinity)],
    [edges(0, 300, 50, 400), 'auto', 'auto', edges(0, 0, 0, 0)],
  ];
  for (const [inner, overflowX, overflowY, expected] of cases) {
    assert.deepEqual(clipInside(inner, { overflowX, overflowY }, outer), expected);
  }
});

test('the bundle runs in strict mode', () => {
  const bundle = readFileSync(new URL('../dist/page.js', import.meta.url), 'utf8');
  assert.ok(bundle.startsWith('"use strict";'));
});
