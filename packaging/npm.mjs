// Usage: node packaging/npm.mjs SCOUT VERSION FOLDER
// Packs the launcher and this platform's binary as npm tarballs, and prints their paths.

import { execSync } from 'node:child_process';
import { chmodSync, copyFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const PLATFORMS = ['darwin-arm64', 'darwin-x64', 'linux-arm64', 'linux-x64', 'win32-x64'];
const LICENCES = { 'LICENSE-APACHE': 'LICENSE-APACHE', 'LICENSE-MIT': 'LICENSE-MIT' };
const OWN_PACKAGE = `scout-${process.platform}-${process.arch}`;

const [binary, version, out] = process.argv.slice(2);

/**
 * The launcher depends on each platform's package that is in the folder. `npm ci` fails on an
 * optional dependency that exists nowhere, so the others are optional peers, which npm never fetches.
 * @returns {Record<string, object>}
 */
function platformFields() {
  /** @type {Record<string, Record<string, unknown>>} */
  const fields = { optionalDependencies: {}, peerDependencies: {}, peerDependenciesMeta: {} };
  for (const name of PLATFORMS.map((platform) => `scout-${platform}`)) {
    if (name === OWN_PACKAGE || existsSync(path.join(out, `${name}-${version}.tgz`))) {
      fields.optionalDependencies[name] = version;
    } else {
      fields.peerDependencies[name] = version;
      fields.peerDependenciesMeta[name] = { optional: true };
    }
  }
  return fields;
}

/**
 * @param {{name: string} & Record<string, unknown>} fields Those of its package.json.
 * @param {Record<string, string>} files The source of each, by its name in the package.
 */
function pack(fields, files) {
  const stage = mkdtempSync(path.join(tmpdir(), 'scout-npm-'));
  const manifest = { ...fields, version, license: 'MIT OR Apache-2.0' };
  writeFileSync(path.join(stage, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  for (const [name, source] of Object.entries({ ...files, ...LICENCES })) {
    copyFileSync(source, path.join(stage, name));
    chmodSync(path.join(stage, name), name.startsWith('scout') ? 0o755 : 0o644);
  }
  const env = { ...process.env, npm_config_pack_destination: out };
  const tarball = execSync('npm pack --loglevel=error', { cwd: stage, env, encoding: 'utf8' });
  rmSync(stage, { recursive: true });
  console.log(path.join(out, tarball.trim()));
}

pack(
  {
    name: 'scout',
    description: 'A real browser on your own web app, for coding agents and CI',
    type: 'module',
    bin: { scout: 'scout.js' },
    exports: { './rules': { types: './rules.d.ts' }, './package.json': './package.json' },
    engines: { node: '>=18' },
    ...platformFields(),
  },
  {
    'scout.js': 'packaging/npm/scout.js',
    'rules.d.ts': 'host/src/cli/init/rules.d.ts',
    'README.md': 'README.md',
  },
);

pack(
  {
    name: OWN_PACKAGE,
    description: "Scout's binary, which the package scout runs",
    os: [process.platform],
    cpu: [process.arch],
    libc: process.platform === 'linux' ? ['glibc'] : undefined,
    preferUnplugged: true,
  },
  { [process.platform === 'win32' ? 'scout.exe' : 'scout']: binary },
);
