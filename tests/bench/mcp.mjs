// The smallest MCP client that can time a server: JSON-RPC lines over a child's stdio.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

export async function connect(command, args, options = {}) {
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'pipe'], ...options });
  const waiting = new Map();
  let nextId = 0;
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr = (stderr + chunk).slice(-2000)));
  child.stdin.on('error', () => {});
  const ended = new Promise((resolve) => {
    child.on('error', (error) => resolve(error.message));
    child.on('exit', (code) => resolve(`server exited with ${code}: ${stderr.trim()}`));
  });
  createInterface({ input: child.stdout }).on('line', (line) => {
    const message = JSON.parse(line);
    if (!message.method) waiting.get(message.id)?.(message);
  });
  const send = (message) =>
    child.stdin.write(JSON.stringify({ jsonrpc: '2.0', ...message }) + '\n');

  function request(method, params, limitMs = 30_000) {
    const id = ++nextId;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(
        () => reject(new Error(`${method}: no answer in ${limitMs} ms`)),
        limitMs,
      );
      ended.then((why) => (clearTimeout(timer), reject(new Error(why))));
      waiting.set(id, ({ result, error }) => {
        clearTimeout(timer);
        if (error) reject(new Error(error.message));
        else resolve(result);
      });
      send({ id, method, params });
    });
  }

  await request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  });
  send({ method: 'notifications/initialized' });

  return {
    pid: child.pid,
    request,
    async call(name, input = {}, limitMs) {
      const result = await request('tools/call', { name, arguments: input }, limitMs);
      const text = (result.content ?? []).map((part) => part.text ?? '').join('\n');
      return { text, data: result.structuredContent, failed: Boolean(result.isError) };
    },
    async close() {
      child.stdin.end();
      const timer = setTimeout(() => child.kill(), 3000);
      await ended;
      clearTimeout(timer);
    },
  };
}
