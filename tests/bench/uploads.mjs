// Attaches files on every page of upload-cases.mjs through one MCP server. A case passes when the web server
// has received exactly the right names and bytes.
import { createHash, randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from './measure.mjs';
import { servers } from './servers.mjs';
import { cases } from './upload-cases.mjs';

const PRELUDE = `<!doctype html><html lang=en><meta charset=utf-8><title>Upload</title><link rel=icon href="data:,"><script>
  const send = (files) => [...files].forEach((file) => fetch('/receive?name=' + encodeURIComponent(file.name), { method: 'POST', body: file }));
  const wire = (input) => input.addEventListener('change', () => send(input.files));</script>`;

const receipt = (name, hash) => `${name} ${hash.digest('hex').slice(0, 12)}`;

function makeProject() {
  const project = mkdtempSync(path.join(tmpdir(), 'scout-bench-'));
  mkdirSync(path.join(project, 'folder'));
  const sizes = {
    'a.pdf': 900,
    'folder/b.txt': 40,
    'folder/c.txt': 50,
    'résumé 履歴書 🙂.pdf': 700,
    'empty.txt': 0,
    'large.bin': 120 << 20,
  };
  for (const [name, size] of Object.entries(sizes))
    writeFileSync(path.join(project, name), randomBytes(size));
  return project;
}

async function serve(received) {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://x');
    const page = cases[url.pathname.slice(1)];
    if (page) {
      response.setHeader('content-type', 'text/html');
      return response.end(PRELUDE + (url.searchParams.has('frame') ? page.frame : page.body));
    }
    if (url.pathname === '/receive') {
      const hash = createHash('sha256');
      for await (const chunk of request) hash.update(chunk);
      received.push(receipt(url.searchParams.get('name'), hash));
    } else if (url.pathname === '/slow') await sleep(Number(url.searchParams.get('ms')));
    response.end('ok');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return server;
}

export async function tryUploads(name) {
  const project = makeProject();
  const received = [];
  const web = await serve(received);
  const origin = `http://127.0.0.1:${web.address().port}`;
  const [times, failures] = [[], []];
  let agent;
  for (const [
    id,
    {
      files = ['a.pdf'],
      expect = files,
      before,
      after,
      label = 'Attach',
      times: count = 1,
      waitMs = 3000,
    },
  ] of Object.entries(cases)) {
    const once = expect.map((file) =>
      receipt(
        path.basename(file),
        createHash('sha256').update(readFileSync(path.join(project, file))),
      ),
    );
    const wanted = Array(count).fill(once).flat().sort().join();
    received.length = 0;
    try {
      agent ??= await servers[name](origin, project);
      await agent.open(`${origin}/${id}`);
      if (before) await agent.click(await agent.find(before));
      let took;
      for (let round = 0; round < count; round++) {
        const control = await agent.find(label);
        const start = performance.now();
        await agent.attach(
          control,
          files.map((file) => path.join(project, file)),
        );
        took = performance.now() - start;
      }
      if (after) await agent.click(await agent.find(after));
      for (let waited = 0; waited < waitMs && received.length < once.length * count; waited += 20)
        await sleep(20);
      if (received.sort().join() !== wanted) throw new Error(`the server received [${received}]`);
      times.push(took);
    } catch (error) {
      failures.push(`${id}: ${error.message}`);
      await agent?.mcp.close();
      agent = undefined;
    }
  }
  await agent?.mcp.close();
  web.closeAllConnections();
  web.close();
  rmSync(project, { recursive: true });
  return { passed: times.length, failures, medianMs: median(times) };
}
