// How the two scripts that Scout embeds are bundled.
// The bundles are committed, so that building Scout needs no Node.

import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** @param {string} path From the workspace's folder. */
const absolute = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** @type {Record<string, import('esbuild').BuildOptions>} */
export const PACKAGES = {
  page: {
    outfile: absolute('page/dist/page.js'),
    inject: [absolute('page/src/shared/built-ins.ts')],
  },
  'report-page': {
    outfile: absolute('report-page/dist/report.js'),
  },
};

/**
 * Bundles a package in memory.
 * @param {string} name
 */
export async function bundle(name) {
  const { outputFiles } = await build({
    ...PACKAGES[name],
    entryPoints: [absolute(`${name}/src/main.ts`)],
    bundle: true,
    format: 'iife',
    target: 'es2023',
    minify: true,
    lineLimit: 200,
    write: false,
  });
  return outputFiles[0];
}
