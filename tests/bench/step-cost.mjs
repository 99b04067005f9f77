// What a step of a check costs on real apps, in plain loads of their pages; and what `--affected` saves.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { serveBackOffice, writeBackOffice } from './back-office.mjs';
import { serveDashboard } from './dashboard.mjs';
import { check, scratch, timed } from './measure.mjs';
import { serveRealApps } from './real-app.mjs';
import { browser } from './servers.mjs';

const TABS = 3;
const LOADS_PER_TAB = 9;
const FLAGS = ['--no-screenshots'];

/** Each gives a running app, and three of its pages. */
export const apps = {
  async 'Django admin'() {
    const { origin, close } = await serveRealApps();
    const pages = ['', 'farm/harvest/', 'farm/harvest/1/change/'];
    return { url: `${origin}/admin/`, pages, flags: ['--block', `${origin}/`], close };
  },
  async 'Bootstrap dashboard'() {
    return { ...(await serveDashboard()), pages: ['', 'tables.html', 'charts.html'], flags: [] };
  },
  async 'React back office'() {
    const folder = scratch();
    writeBackOffice(folder);
    const pages = ['?a#/', '?b#/orders', '?c#/orders/1'];
    return { ...(await serveBackOffice(folder, 'built')), pages, flags: [] };
  },
};

/** @param {string[]} urls */
async function plainLoadMs(urls) {
  const args = ['--disable-gl-drawing-for-tests', '--disable-gpu'];
  const chrome = await chromium.launch({ executablePath: browser(), args });
  const tabs = await Promise.all(Array.from({ length: TABS }, () => chrome.newPage()));
  const loadAll = async () => {
    const loadIn = async (/** @type {import('playwright-core').Page} */ tab) => {
      for (let load = 0; load < LOADS_PER_TAB; load++) await tab.goto(urls[load % urls.length]);
    };
    await Promise.all(tabs.map(loadIn));
  };
  await loadAll();
  const { ms } = await timed(loadAll);
  await chrome.close();
  return ms / (TABS * LOADS_PER_TAB);
}

/** @param {keyof typeof apps} name */
export async function stepCost(name) {
  const { url, pages, flags, close } = await apps[name]();
  const loadMs = await plainLoadMs(pages.map((page) => new URL(page, url).href));
  const run = await check(url, [...FLAGS, '--max-steps', '150', ...flags]);
  await close();
  return { ...run, loadMs, stepMs: run.ms / run.steps };
}

/**
 * A whole check of the back office, and then one of what a bug in one screen's file can reach.
 * @param {'dev' | 'built'} kind
 */
export async function recheckCost(kind) {
  const project = scratch();
  writeBackOffice(project);
  const app = await serveBackOffice(project, kind);
  const whole = await check(app.url, [...FLAGS, '--update'], project);

  const file = path.join(project, 'src/Tickets/Create.jsx');
  const source = readFileSync(file, 'utf8');
  writeFileSync(file, source.replace('  return', "  console.error('No queue');\n  return"));
  await app.rebuild();
  const affected = await check(app.url, [...FLAGS, '--affected'], project);
  await app.close();
  assert(
    affected.findings.some(({ message }) => message.includes('No queue')),
    'the recheck missed the bug',
  );
  return { whole, affected };
}
