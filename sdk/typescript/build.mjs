// Usage, in a plugin's folder: node vendor/sdk/build.mjs SCRATCH
// Checks the plugin's types, and writes SCRATCH/plugin.wasm. `scout plugin build` runs this.

import { spawnSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { SourceMap, createRequire } from 'node:module';
import path from 'node:path';
import { componentize } from 'componentize-qjs';
import * as esbuild from 'esbuild';

const VERSION = '1.1.0';
const KINDS = ['fixture', 'rule', 'probe', 'tool'];

function checkTypes() {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  if (spawnSync(process.execPath, [tsc], { stdio: 'inherit' }).status !== 0) process.exit(1);
}

/** @type {esbuild.Plugin} */
const scoutsInterfaces = {
  name: 'scout',
  setup(build) {
    build.onResolve({ filter: /^scout:plugin\// }, ({ path }) => ({
      path: `${path}@${VERSION}`,
      external: true,
      sideEffects: false,
    }));
  },
};

async function bundle() {
  const bundling = esbuild.build({
    entryPoints: ['src/index.ts'],
    bundle: true,
    format: 'esm',
    target: 'es2023',
    plugins: [scoutsInterfaces],
    outfile: 'plugin.js',
    sourcemap: 'external',
    metafile: true,
    write: false,
  });
  // It has printed its errors.
  const { outputFiles, metafile } = await bundling.catch(() => process.exit(1));
  const { imports, exports } = metafile.outputs['plugin.js'];
  const [map, script] = outputFiles;
  const lines = JSON.stringify(sourceLines(script.text, new SourceMap(JSON.parse(map.text))));
  const code = `${script.text}globalThis.scoutSourceLines = ${lines};`;
  return { code, imports: new Set(imports.map(({ path }) => path)), exports };
}

/**
 * Where in `src` each line of the bundle comes from, for `faults.ts`.
 * @param {string} script
 * @param {SourceMap} map
 * @returns {Record<number, string>}
 */
function sourceLines(script, map) {
  /** @type {Record<number, string>} */
  const places = {};
  for (const [index, line] of script.split('\n').entries()) {
    const entry = map.findEntry(index, line.length);
    if ('originalSource' in entry && entry.originalSource.startsWith('src/')) {
      places[index + 1] = `${entry.originalSource}:${entry.originalLine + 1}`;
    }
  }
  return places;
}

/**
 * A component asks for all that its world imports, so it gets a world of just what it uses.
 * @param {string} folder
 * @param {string} kind
 * @param {Set<string>} imports
 */
function writeWorld(folder, kind, imports) {
  cpSync('vendor/wit', path.join(folder, 'deps/scout'), { recursive: true });
  const lines = [...imports].map((name) => `import ${name};`);
  lines.push(`export scout:plugin/${kind}@${VERSION};`);
  const world = `package local:plugin;\nworld plugin {\n${lines.join('\n')}\n}\n`;
  writeFileSync(path.join(folder, 'world.wit'), world);
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}

checkTypes();
const { code, imports, exports } = await bundle();
const kinds = exports.filter((name) => KINDS.includes(name));
if (kinds.length !== 1) fail(`src/index.ts must export exactly one of ${KINDS.join(', ')}`);

const scratch = process.argv[2];
const witPath = path.join(scratch, 'wit');
writeWorld(witPath, kinds[0], imports);
const making = componentize({ witPath, jsSource: code, stubWasi: true, sync: true });
const { component } = await making.catch((error) => fail(error.message));
writeFileSync(path.join(scratch, 'plugin.wasm'), component);
