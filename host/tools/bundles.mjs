// How the scripts that Scout embeds are bundled.
// The bundles are committed, so that building Scout needs no Node.

import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** @param {string} path From the workspace's folder. */
const absolute = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** @type {Record<string, import('esbuild').BuildOptions>} */
export const PACKAGES = {
  page: {
    entryPoints: [absolute('page/src/main.ts')],
    outfile: absolute('page/dist/page.js'),
    inject: [absolute('page/src/shared/built-ins.ts')],
  },
  worker: {
    entryPoints: [absolute('page/src/worker.ts')],
    outfile: absolute('page/dist/worker.js'),
  },
  'report-page': {
    entryPoints: [absolute('report-page/src/main.ts')],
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

    bundle: true,
    format: 'iife',
    target: 'es2023',
    minify: true,
    lineLimit: 200,
    write: false,
  });
  return outputFiles[0];
}
