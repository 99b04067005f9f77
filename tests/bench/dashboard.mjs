// Serves SB Admin 2, a Bootstrap dashboard with charts and data tables, from its npm package.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';

const FOLDER = path.join(import.meta.dirname, 'node_modules/startbootstrap-sb-admin-2');
/** @type {Record<string, string>} */
const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};
// Nothing may leave the machine.
const HOSTED_FILES = /https:\/\/(fonts\.googleapis|source\.unsplash)\.com[^"')]*/g;

export async function serveDashboard() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://dashboard');
    const file = path.join(FOLDER, pathname === '/' ? 'index.html' : pathname);
    const bytes = await readFile(file).catch(() => undefined);
    const type = TYPES[path.extname(file)] ?? 'application/octet-stream';
    response.writeHead(bytes ? 200 : 404, { 'content-type': type, 'cache-control': 'max-age=600' });
    const namesFiles = type === 'text/html' || type === 'text/css';
    response.end(namesFiles ? bytes?.toString().replace(HOSTED_FILES, 'data:,') : bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}/`,
    close: () => (server.closeAllConnections(), server.close()),
  };
}
