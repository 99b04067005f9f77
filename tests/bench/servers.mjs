// How each MCP server under test is started, and how an agent would attach files with it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { connect } from './mcp.mjs';

const which = (names) =>
  execFileSync('sh', ['-c', names.map((n) => `command -v ${n}`).join(' || ')])
    .toString()
    .trim();
export const browser = () =>
  process.env.SCOUT_BROWSER ?? which(['chromium-headless-shell', 'chromium']);
const isRoot = process.getuid?.() === 0;

function peerBin(name) {
  const home = path.join(import.meta.dirname, 'node_modules', name);
  return path.join(
    home,
    Object.values(JSON.parse(readFileSync(path.join(home, 'package.json'))).bin)[0],
  );
}

/** @returns {string[]} */
export function playwrightArguments() {
  const flags = ['--headless', '--isolated', '--executable-path', browser()];
  return [peerBin('@playwright/mcp'), ...flags, ...(isRoot ? ['--no-sandbox'] : [])];
}

// The last snapshot line that names the label: the innermost element, where a tree repeats the name.
function pick(snapshot, label, pattern) {
  const lines = snapshot.split('\n').filter((line) => line.includes(label) && pattern.test(line));
  if (!lines.length) throw new Error(`"${label}" is not in the snapshot`);
  return lines.at(-1).match(pattern)[1];
}

export function ok(result) {
  if (result.failed) throw new Error(result.text.replace(/\s+/g, ' ').slice(0, 160));
  return result;
}

export const servers = {
  async scout(origin, project, env) {
    const args = [
      'mcp',
      '--dir',
      project,
      '--url',
      origin,
      '--allow-origin',
      origin.replace('127.0.0.1', 'localhost'),
    ];
    const mcp = await connect(process.env.SCOUT ?? 'scout', args, {
      env: { ...process.env, ...env, SCOUT_BROWSER: browser() },
    });
    let tab_id;
    const snapshot = async () => ok(await mcp.call('browser_snapshot', { tab_id })).text;
    const find = async (label) => Number(pick(await snapshot(), label, /^\s*\[(\d+)\] /));
    const click = async (index) => ok(await mcp.call('browser_click', { tab_id, index }));
    return {
      mcp,
      snapshot,
      find,
      click,
      async open(url) {
        if (tab_id) return ok(await mcp.call('browser_navigate', { tab_id, url }));
        tab_id = ok(await mcp.call('browser_open_tab', { url })).data.tab_id;
      },
      async attach(index, paths) {
        if (paths.length > 1)
          return ok(await mcp.call('browser_upload_file', { tab_id, index, paths }));
        return ok(
          await mcp.call('scout_upload', {
            ref: String(index),
            filePath: paths[0],
            task: 'Attaching a file',
          }),
        );
      },
    };
  },

  async playwright(_origin, project) {
    const mcp = await connect('node', playwrightArguments(), { cwd: project });
    const snapshot = async () => ok(await mcp.call('browser_snapshot')).text;
    const click = async (target) => ok(await mcp.call('browser_click', { target }));
    return {
      mcp,
      snapshot,
      click,
      find: async (label) => pick(await snapshot(), label, /\[ref=(\w+)\]/),
      open: async (url) => ok(await mcp.call('browser_navigate', { url })),
      async attach(target, paths) {
        await click(target);
        const chosen = await mcp.call('browser_file_upload', { paths });
        return chosen.failed ? ok(await mcp.call('browser_drop', { target, paths })) : chosen;
      },
    };
  },

  async devtools(_origin, project) {
    const args = [
      peerBin('chrome-devtools-mcp'),
      '--headless',
      '--isolated',
      '--no-usage-statistics',
      '--no-performance-crux',
      '--executablePath',
      browser(),
      ...(isRoot ? ['--chromeArg=--no-sandbox'] : []),
    ];
    const env = { ...process.env, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' };
    const mcp = await connect('node', args, { cwd: project, env });
    const page = { pageId: 1 };
    const snapshot = async () => ok(await mcp.call('take_snapshot', page)).text;
    return {
      mcp,
      snapshot,
      find: async (label) => pick(await snapshot(), label, /uid=(\S+)/),
      open: async (url) => ok(await mcp.call('navigate_page', { ...page, url })),
      click: async (uid) => ok(await mcp.call('click', { ...page, uid })),
      attach: async (uid, filePaths) =>
        ok(await mcp.call('upload_file', { ...page, uid, filePaths })),
    };
  },
};
