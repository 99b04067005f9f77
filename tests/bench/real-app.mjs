// Starts the real apps of `real/serve.py`, each time on a fresh copy of their data.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { scratch } from './measure.mjs';

/** @type {string | undefined} */
let seeded;

/** @param {string} folder */
async function start(folder) {
  const script = path.join(import.meta.dirname, 'real/serve.py');
  const python = process.env.BENCH_PYTHON ?? 'python3';
  const child = spawn(python, ['-B', script, folder], { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const failed = exited.then(() => Promise.reject(new Error('the real apps did not start')));
  const [port] = await Promise.race([
    once(createInterface({ input: child.stdout }), 'line'),
    failed,
  ]);
  const origin = `http://127.0.0.1:${port}`;
  return {
    origin,
    state: async () => (await fetch(`${origin}/state/`)).json(),
    async close() {
      child.stdin.end();
      await exited;
    },
  };
}

export async function serveRealApps() {
  if (!seeded) {
    seeded = scratch();
    await (await start(seeded)).close();
  }
  const folder = scratch();
  cpSync(seeded, folder, { recursive: true });
  return start(folder);
}
