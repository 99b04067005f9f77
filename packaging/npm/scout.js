#!/usr/bin/env node
// Runs the binary that the package for this platform holds.

import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { constants } from 'node:os';

const COULD_NOT_RUN = 2;
const PACKAGE = `scout-${process.platform}-${process.arch}`;

/**
 * @param {string} cause
 * @param {string} hint
 * @returns {never}
 */
function fail(cause, hint) {
  console.error(`error: ${cause}\nhint: ${hint}`);
  process.exit(COULD_NOT_RUN);
}

/** @returns {string} */
function findBinary() {
  const file = process.platform === 'win32' ? 'scout.exe' : 'scout';
  try {
    return createRequire(import.meta.url).resolve(`${PACKAGE}/${file}`);
  } catch {
    fail(
      `the package ${PACKAGE}, which holds Scout's binary, is not installed`,
      'install its tarball beside that of scout; `make package` builds it on such a machine',
    );
  }
}

const scout = spawn(findBinary(), process.argv.slice(2), { stdio: 'inherit' });
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  // On Windows the console tells Scout itself, and `kill` would give it no time to write its run.
  process.on(signal, () => process.platform === 'win32' || scout.kill(signal));
}
scout.on('error', (error) =>
  fail(`cannot start Scout: ${error.message}`, `install ${PACKAGE} again`),
);
scout.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
