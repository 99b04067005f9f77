// Usage: SCOUT=BINARY node main.mjs [PART...]
// Prints each figure beside its rivals' and its goal. A wrong result is a failure; a missed goal is only shown.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { once } from 'node:events';
import { createServer } from 'node:http';
import path from 'node:path';
import { costsOf } from './agents.mjs';
import { baselineCrawl } from './baseline-crawl.mjs';
import { screenCount, serveDepot } from './depot.mjs';
import { check, descendants, handles, megabytes, middleOf, scratch, timed } from './measure.mjs';
import { ok, servers } from './servers.mjs';
import { apps, recheckCost, stepCost } from './step-cost.mjs';
import { tryUploads } from './uploads.mjs';

const PLAIN = ['--no-a11y', '--no-screenshots'];
const ms = (time) => (time < 2000 ? `${time.toFixed(0)} ms` : `${(time / 1000).toFixed(1)} s`);
const mb = (size) => `${size.toFixed(0)} MB`;
const times = (ratio) => `${ratio.toFixed(1)}x`;

function show(measure, scout, compared, goal, isMet) {
  console.log(
    measure.padEnd(36),
    scout.padEnd(10),
    compared.padEnd(42),
    goal.padEnd(14),
    isMet ? 'met' : 'MISSED',
  );
}

const showUnder = (measure, time, limit) =>
  show(measure, ms(time), '', `under ${ms(limit)}`, time < limit);

async function mapDepot(sections, flags, runs) {
  const app = await serveDepot(0, sections);
  const run = await middleOf(runs, async () => {
    const result = await check(app.url, flags);
    assert.deepEqual(
      [result.screens, result.steps, result.errors, result.warnings],
      [screenCount(sections), 1 + 15 * sections, 0, 0],
    );
    return result;
  });
  assert(!app.calls.some((call) => call.startsWith('DELETE')));
  app.close();
  return run;
}

const depot = await serveDepot(0, 6);
const origin = new URL(depot.url).origin;

async function latencyOf(name) {
  let agent;
  const start = await middleOf(5, async () => {
    await agent?.mcp.close();
    const project = scratch();
    return timed(async () =>
      (agent = await servers[name](origin, project)).mcp.request('tools/list', {}),
    );
  });
  const click = await middleOf(9, async () => {
    await agent.open(depot.url);
    const link = await agent.find('"area-a"');
    return timed(async () => {
      await agent.click(link);
      for (let looks = 0; !(await agent.snapshot()).includes('Item 101'); looks++)
        assert(looks < 500, 'the list never appeared');
    });
  });
  const peakMb = megabytes(agent.mcp.pid, 'VmHWM');
  await agent.mcp.close();
  return { start: start.ms, click: click.ms, peakMb };
}

function writeLargeRun(project, size) {
  const id = (index) => `/screen-${index}`;
  const targets = (index) => [1, 2, 3, 4].map((child) => (4 * index + child) % size);
  const control = (index, to) => ({
    id: `${id(index)}.link:to-${to}`,
    role: 'link',
    name: `To ${to}`,
    family: `link→${id(to)}`,
    bounds: [0, 0, 9, 9],
  });
  const way = (index) =>
    index
      ? [...way((index - 1) >> 2), ['click', control((index - 1) >> 2, index).id]]
      : [['load', id(0)]];
  const indices = [...Array(size).keys()];
  const screens = indices.map((index) => ({
    id: id(index),
    context: 'default',
    title: 'Screen',
    way: way(index),
    controls: [
      ...targets(index).map((to) => control(index, to)),
      { ...control(index, 'delete'), skipped: 'destructive' },
    ],
  }));
  const edges = indices.flatMap((index) =>
    targets(index).map((to) => ({
      from: id(index),
      context: 'default',
      verb: 'click',
      target: control(index, to).id,
      to: id(to),
      safety: 'safe',
    })),
  );
  const findings = indices.slice(0, 500).map((index) => ({
    oracle: 'script',
    severity: 'error',
    message: `Error ${index}`,
    at: [`load ${id(index)}`],
    steps: [],
  }));
  mkdirSync(path.join(project, '.scout'));
  writeFileSync(
    path.join(project, '.scout/run.json'),
    JSON.stringify({ version: 1, entry: id(0), depth: 9, screens, edges, findings }),
  );
}

const parts = {
  async jobs() {
    const rounds = Number(process.env.ROUNDS ?? 3);
    const ways = [
      await costsOf('scout', rounds),
      await costsOf('playwright', rounds),
      await costsOf('code', rounds),
    ];
    const cell = (cost) =>
      (cost.failure ? 'FAILED' : `${cost.calls}, ${cost.bytes} B, ${ms(cost.ms)}`).padEnd(24);
    console.log(
      'Calls, bytes and time'.padEnd(40),
      ...['Scout', 'Playwright MCP', 'with a script'].map((name) => name.padEnd(24)),
    );
    for (const [index, { name }] of ways[0].entries()) {
      console.log(name.padEnd(40), ...ways.map((costs) => cell(costs[index])));
    }
    for (const { name, failure } of ways.flat()) if (failure) console.log(`${name}: ${failure}`);
    // A job that a rival cannot do has no cost to compare.
    const isDone = (_, index) => ways.every((costs) => !costs[index].failure);
    for (const [key, share] of [
      ['calls', 1],
      ['bytes', 3],
      ['ms', 5],
    ]) {
      const [scout, tools, code] = ways.map((costs) =>
        Math.round(costs.filter(isDone).reduce((sum, cost) => sum + cost[key], 0)),
      );
      show(
        `Everyday jobs: ${key}`,
        String(scout),
        `Playwright MCP ${tools}; with a script ${code}`,
        `at most 1/${share}`,
        scout * share <= tools,
      );
    }
    assert(
      ways[0].every((cost) => !cost.failure),
      'Scout did not finish every job',
    );
  },

  async real() {
    for (const name of Object.keys(apps)) {
      const { screens, steps, ms: total, stepMs, loadMs } = await stepCost(name);
      show(
        `A step: ${name}`,
        ms(stepMs),
        `${times(stepMs / loadMs)} a load's ${ms(loadMs)}; ${screens} screens, ${steps} steps, ${ms(total)}`,
        'at most 1.5x',
        stepMs <= 1.5 * loadMs,
      );
    }
  },

  async affected() {
    for (const kind of (process.env.SERVED ?? 'built').split(',')) {
      const { whole, affected } = await recheckCost(kind);
      show(
        `Recheck after an edit: ${kind}`,
        ms(affected.ms),
        `${affected.steps} steps; the whole ${ms(whole.ms)}, ${whole.steps} steps`,
        'at most 1/10',
        10 * affected.ms <= whole.ms,
      );
    }
  },

  async crawl() {
    const baseline = await timed(() => baselineCrawl(depot.url));
    const [plain, full] = [await mapDepot(6, PLAIN, 5), await mapDepot(6, [], 5)];
    // The baseline takes a step more in each section: it fills the dialog's field by itself.
    assert.deepEqual([plain.screens, plain.steps + 6], [baseline.screens, baseline.steps]);
    show(
      'Map the depot',
      ms(plain.ms),
      `${times(baseline.ms / plain.ms)} the baseline's ${ms(baseline.ms)}`,
      '20x',
      baseline.ms >= 20 * plain.ms,
    );
    show(
      '  with a11y and screenshots',
      ms(full.ms),
      `${times(full.ms / plain.ms)} that`,
      'at most 2x',
      full.ms <= 2 * plain.ms,
    );
  },

  async scale() {
    const [small, large] = [await mapDepot(6, PLAIN, 3), await mapDepot(60, PLAIN, 1)];
    show(
      'Map a depot of 301 screens',
      ms(large.ms),
      `${times(large.ms / small.ms)} the ${ms(small.ms)} of 31`,
      'at most 12x',
      large.ms <= 12 * small.ms,
    );
    show(
      '  peak memory',
      mb(large.peakMb),
      `${times(large.peakMb / small.peakMb)} the ${mb(small.peakMb)} of 31`,
      'at most 2x',
      large.peakMb <= 2 * small.peakMb,
    );
  },

  async latency() {
    const [playwright, devtools, scout] = [
      await latencyOf('playwright'),
      await latencyOf('devtools'),
      await latencyOf('scout'),
    ];
    for (const [measure, key, unit, goal] of [
      ['Start to tools/list', 'start', ms, 10],
      ['Click until readable', 'click', ms, 10],
      ['Peak memory of the server', 'peakMb', mb, 2],
    ]) {
      const lead = Math.min(playwright[key], devtools[key]) / scout[key];
      show(
        measure,
        unit(scout[key]),
        `${times(lead)} the better of ${unit(playwright[key])}, ${unit(devtools[key])}`,
        `${goal}x`,
        lead >= goal,
      );
    }
  },

  async cold() {
    const start = await middleOf(3, async () => {
      const [project, env] = [scratch(), { XDG_CACHE_HOME: scratch() }];
      let agent;
      const listed = await timed(async () =>
        (agent = await servers.scout(origin, project, env)).mcp.request('tools/list', {}),
      );
      await agent.mcp.close();
      return listed;
    });
    showUnder('Start to tools/list, cold cache', start.ms, 3000);
  },

  async edge() {
    const project = scratch();
    await check(depot.url, PLAIN, project);
    const { mcp, open } = await servers.scout(origin, project);
    await open(depot.url);
    const edge = await middleOf(9, () =>
      timed(() => mcp.call('run_edge', { from: '/area-a/:id', element: 'History' })),
    );
    assert.equal(ok(edge).data.observed[0].to, '/area-a/:id');
    showUnder('run_edge, two clicks from the entry', edge.ms, 300);
    await mcp.close();
  },

  async large() {
    const rows = Array.from(
      { length: 1250 },
      (_, row) =>
        `<tr><td><input type=checkbox aria-label="Pick ${row}"><td><a href=/rows/${row}>Row ${row}</a><td><input aria-label="Note ${row}"><td><button>Edit</button>`,
    );
    const page = `<!doctype html><html lang=en><title>Rows</title><table>${rows.join('')}</table>`;
    const site = createServer((_, response) =>
      response.setHeader('content-type', 'text/html').end(page),
    ).listen(0, '127.0.0.1');
    await once(site, 'listening');
    const [url, project] = [`http://127.0.0.1:${site.address().port}`, scratch()];
    writeLargeRun(project, 5000);
    const { mcp, open } = await servers.scout(url, project);
    await open(url);
    const snapshot = await middleOf(7, () => timed(() => mcp.call('browser_snapshot')));
    assert.match(ok(snapshot).text, /of 5001 shown/);
    showUnder('Snapshot of 5,000 controls', snapshot.ms, 300);
    showUnder(
      'First read of 5,000 screens',
      ok(await timed(() => mcp.call('get_failures'))).ms,
      100,
    );
    for (const [tool, input] of [
      ['get_graph'],
      ['get_node', { id: '/screen-77' }],
      ['plan_path', { to: '/screen-4999' }],
      ['get_failures'],
      ['get_uncovered'],
    ]) {
      showUnder(
        `  then ${tool}`,
        ok(await middleOf(7, () => timed(() => mcp.call(tool, input)))).ms,
        100,
      );
    }
    await mcp.close();
    site.close();
  },

  async uploads() {
    const { passed, failures, medianMs } = await tryUploads('scout');
    assert.deepEqual(failures, []);
    showUnder(`Attach a file, ${passed} patterns`, medianMs, 60);
  },

  async soak() {
    const { mcp, open, find, click } = await servers.scout(origin, scratch());
    const call = async (tool, input) => ok(await mcp.call(tool, input));
    await call('run_check', { depth: 1 });
    const samples = [];
    // Ten calls each: a session's tab from start to end, a proof, and a tab that stays open throughout.
    for (let round = 1; round <= 500; round++) {
      const session_id = `visitor ${round}`;
      await call('browser_open_tab', { session_id });
      await call('browser_screenshot', { session_id });
      await call('browser_close_tab', { session_id });
      await call('get_graph');
      await call('run_edge', { from: '/area-a', element: 'Refresh' });
      await open(depot.url);
      await click(await find('"area-a"'));
      await click(await find('"Refresh"'));
      if (round % 100 === 0)
        samples.push([megabytes(mcp.pid, 'VmRSS'), descendants(mcp.pid).length, handles(mcp.pid)]);
    }
    for (const [column, [measure, slack]] of [
      ['Soak of 5,000 calls: MB', 3],
      ['  processes', 1],
      ['  file handles', 1],
    ].entries()) {
      const series = samples.map((sample) => Math.round(sample[column]));
      show(
        measure,
        String(series.at(-1)),
        `at each 1,000: ${series.join(' ')}`,
        'flat',
        series.at(-1) <= series[0] + slack,
      );
    }
    await mcp.close();
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
assert(
  chosen.every((name) => name in parts),
  `the parts are ${Object.keys(parts).join(', ')}`,
);
// This fills the caches of compiled plugins and of fonts.
await check(depot.url, []);
for (const name of chosen) await parts[name]();
depot.close();
