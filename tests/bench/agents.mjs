// Takes the jobs of `jobs.mjs` through the official MCP SDK, and counts what each one costs.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { jobs } from './jobs.mjs';
import { median, scratch } from './measure.mjs';
import { serveRealApps } from './real-app.mjs';
import { browser, playwrightArguments } from './servers.mjs';

/** @typedef {'scout' | 'playwright' | 'code'} Way */
/** @typedef {{ name: string, calls: number, bytes: number, ms: number, failure?: string }} Cost */

const SCOUT = process.env.SCOUT ?? 'scout';
/** Each is loaded once beforehand, so that no job pays for the browser's start or for a cold app. */
const WARMING_PATHS = ['/cms/pages/3/edit/', '/admin/farm/harvest/add/'];

/** @type {(way: Way, origin: string, cwd: string) => Promise<Client>} */
async function connect(way, origin, cwd) {
  const server =
    way === 'scout'
      ? { command: SCOUT, args: ['mcp', '--url', origin], env: { SCOUT_BROWSER: browser() } }
      : { command: 'node', args: [...playwrightArguments(), '--codegen', 'none'] };
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ ...server, cwd, stderr: 'ignore' }));
  for (const url of WARMING_PATHS.map((page) => origin + page)) {
    const steps = [{ goto: url }];
    const call =
      way === 'scout'
        ? { name: 'browser_run', arguments: { steps } }
        : { name: 'browser_navigate', arguments: { url } };
    await client.callTool(call);
  }
  return client;
}

/** @type {(way: Way, job: import('./jobs.mjs').Job, origin: string) => import('./jobs.mjs').Call[]} */
function callsOf(way, job, origin) {
  if (way !== 'code') return job[way];
  const code = `async (page) => { await page.goto(${JSON.stringify(origin + job.path)}); ${job.code} }`;
  return [['browser_run_code_unsafe', { code }]];
}

/** @type {(client: Client, calls: import('./jobs.mjs').Call[]) => Promise<string>} */
async function take(client, calls) {
  let said = '';
  for (const [name, given] of calls) {
    // A request's number is known only from the list before it.
    const listed = Number(said.match(/(\d+)\. \[GET\]/)?.[1]);
    const input = given.index === 'LISTED' ? { ...given, index: listed } : given;
    const { content, isError } = await client.callTool({ name, arguments: input });
    const text = content.map((part) => part.text ?? '').join('\n');
    if (isError) throw new Error(`${name}: ${text}`);
    said += text;
  }
  return said;
}

/** @type {(way: Way) => Promise<Cost[]>} */
async function doJobs(way) {
  const app = await serveRealApps();
  const project = scratch();
  const picture = path.join(project, 'field.png');
  execFileSync(SCOUT, ['fixture', 'png', '--width', '640', '--height', '480', '-o', picture]);
  const client = await connect(way, app.origin, project);
  const costs = [];
  for (const job of jobs(app.origin, picture)) {
    const calls = callsOf(way, job, app.origin);
    /** @type {Cost} */
    const cost = { name: job.name, calls: calls.length, bytes: 0, ms: 0 };
    const start = performance.now();
    try {
      const said = await take(client, calls);
      cost.ms = performance.now() - start;
      cost.bytes = Buffer.byteLength(said);
      if (process.env.VERBOSE) console.log(`${way}: ${job.name}\n${said}\n`);
      job.check(said, await app.state());
    } catch (error) {
      cost.failure = String(error).slice(0, 400);
    }
    costs.push(cost);
  }
  await client.close();
  await app.close();
  return costs;
}

/**
 * Each job's cost, with its median time over some rounds.
 * @type {(way: Way, rounds: number) => Promise<Cost[]>}
 */
export async function costsOf(way, rounds) {
  const all = [];
  for (let round = 0; round < rounds; round++) all.push(await doJobs(way));
  return all[0].map((first, index) => {
    const tries = all.map((costs) => costs[index]);
    const failure = tries.find((cost) => cost.failure)?.failure;
    return { ...first, failure, ms: median(tries.map((cost) => cost.ms)) };
  });
}
