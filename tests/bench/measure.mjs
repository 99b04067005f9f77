// Clocks, process statistics and scratch folders for the benchmarks.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { browser } from './servers.mjs';

export const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { ...result, ms: performance.now() - start };
}

// The run whose time is the median.
export async function middleOf(runs, work) {
  const all = [];
  for (let run = 0; run < runs; run++) all.push(await work());
  return all.toSorted((one, other) => one.ms - other.ms)[runs >> 1];
}

const root = mkdtempSync(path.join(tmpdir(), 'scout-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
export const scratch = () => mkdtempSync(path.join(root, 'run-'));

function read(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

// `key` is VmHWM for the peak, or VmRSS for now. The browser is another process, and so is left out.
export const megabytes = (pid, key) =>
  Number(read(pid, 'status').match(new RegExp(`${key}:\\s+(\\d+)`))?.[1] ?? 0) / 1024;
export const handles = (pid) => readdirSync(`/proc/${pid}/fd`).length;

export function descendants(pid) {
  const parents = readdirSync('/proc').map((other) => [
    other,
    read(other, 'status').match(/PPid:\s+(\d+)/)?.[1],
  ]);
  const below = (parent) =>
    parents.filter(([, of]) => of === parent).flatMap(([child]) => [child, ...below(child)]);
  return below(String(pid));
}

// One `scout check`, from its start to its exit.
export function check(url, flags, project = scratch()) {
  return timed(async () => {
    const args = [
      'check',
      '--dir',
      project,
      '--url',
      url,
      '--depth',
      '4',
      ...(flags.includes('--max-steps') ? [] : ['--max-steps', '10000']),
      '--format',
      'json',
      ...flags,
    ];
    const child = spawn(process.env.SCOUT, args, {
      env: { ...process.env, SCOUT_BROWSER: browser() },
    });
    let peakMb = 0;
    const watch = setInterval(() => (peakMb = Math.max(peakMb, megabytes(child.pid, 'VmHWM'))), 20);
    const [out, errors, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'exit'),
    ]);
    clearInterval(watch);
    if (code > 1) throw new Error(errors);
    const { summary, findings } = JSON.parse(out);
    return { ...summary, findings, peakMb };
  });
}
