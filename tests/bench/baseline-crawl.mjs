// The stated baseline for crawl speed: uiscout's documented step protocol, written here on Playwright.
// A fresh context per screen, four screens at a time; after each action 250 ms of quiet, a 5 s clock jump and
// quiet again; back by Escape, history or a fresh replay. It judges nothing and takes one row of each list,
// so it does less work than the tool it stands in for.
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { browser } from './servers.mjs';

const CONTROLS = 'a[href], button, input';
const QUIET_MS = 250;

function observe(selector) {
  const template = (text) => text.replace(/\d+/g, ':id');
  const dialog = document.querySelector('dialog[open]');
  const controls = new Map();
  document.querySelectorAll(selector).forEach((element, index) => {
    const name = template(
      element.ariaLabel ?? element.labels?.[0]?.textContent ?? element.textContent,
    ).trim();
    const isField = element.matches('input:not([type=checkbox])');
    const usable = element.checkVisibility() && (!dialog || dialog.contains(element));
    if (usable && !controls.has(name)) controls.set(name, { name, index, isField });
  });
  return {
    id: template(location.pathname) + (dialog ? ` [${dialog.ariaLabel}]` : ''),
    controls: [...controls.values()],
  };
}

async function openScreen(chrome, url, steps) {
  const context = await chrome.newContext({ viewport: { width: 1280, height: 800 } });
  const page = await context.newPage();
  let inFlight = 0;
  let lastActivity = 0;
  const touch = (change = 0) => ((inFlight += change), (lastActivity = performance.now()));
  page
    .on('request', () => touch(1))
    .on('requestfinished', () => touch(-1))
    .on('requestfailed', () => touch(-1));
  await page.exposeFunction('mutated', () => touch());
  await page.addInitScript(() =>
    new MutationObserver(() => mutated()).observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
    }),
  );
  await page.clock.install();

  async function quiet() {
    const start = performance.now();
    do await sleep(40);
    while (
      (inFlight > 0 || performance.now() - lastActivity < QUIET_MS) &&
      performance.now() - start < 4000
    );
  }
  const look = () => page.evaluate(observe, CONTROLS);
  async function act(name) {
    const control = (await look()).controls.find((candidate) => candidate.name === name);
    const target = page.locator(CONTROLS).nth(control.index);
    if (control.isField) {
      await target.fill('scout');
      await target.press('Enter');
    } else {
      await target.click();
    }
    touch();
    await quiet();
    await page.clock.fastForward(5000);
    await quiet();
  }

  await page.goto(url);
  touch();
  await quiet();
  for (const name of steps) await act(name);
  return { page, look, act, quiet, close: () => context.close() };
}

export async function baselineCrawl(url) {
  const chrome = await chromium.launch({ executablePath: browser() });
  const screens = new Set(['/']);
  let onEntry = [];
  let steps = 0;

  async function explore(route) {
    let tab = await openScreen(chrome, url, route);
    const { id, controls } = await tab.look();
    const found = [];
    if (!route.length) onEntry = controls.map(({ name }) => name);
    for (const { name } of controls) {
      if (/delete/i.test(name) || (route.length && onEntry.includes(name))) continue;
      if ((await tab.look()).id !== id) {
        await ((await tab.look()).id.includes('[')
          ? tab.page.keyboard.press('Escape')
          : tab.page.goBack());
        await tab.quiet();
      }
      if ((await tab.look()).id !== id) {
        await tab.close();
        tab = await openScreen(chrome, url, route);
      }
      await tab.act(name);
      steps++;
      const reached = (await tab.look()).id;
      if (!screens.has(reached)) {
        screens.add(reached);
        found.push([...route, name]);
      }
    }
    await tab.close();
    return found;
  }

  const queue = [[]];
  const running = new Set();
  while (queue.length || running.size) {
    while (queue.length && running.size < 4) {
      const job = explore(queue.shift()).then(
        (found) => (queue.push(...found), running.delete(job)),
      );
      running.add(job);
    }
    await Promise.race(running);
  }
  await chrome.close();
  return { screens: screens.size, steps };
}
