// Writes the bundles of the named packages, or of all.
// Usage: node build.mjs [PACKAGE...]

import { writeFile } from 'node:fs/promises';
import { PACKAGES, bundle } from './bundles.mjs';

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(PACKAGES)) {
  const { path, text } = await bundle(name);
  await writeFile(path, text);
}
