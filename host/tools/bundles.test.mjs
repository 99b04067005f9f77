// Scout embeds the committed bundles, so they must be what the sources give.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { PACKAGES, bundle } from './bundles.mjs';

for (const name of Object.keys(PACKAGES)) {
  test(`the committed bundle of ${name} matches its source`, async () => {
    const { path, text } = await bundle(name);
    const committed = await readFile(path, 'utf8');
    assert.ok(committed === text, `${path} is stale; run \`npm run build\` in host`);
  });
}
