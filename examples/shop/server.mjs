// Usage: node server.mjs [PORT]
// A small shop for Scout to explore. Its planted defects are marked, here and in public/shop.js.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

const products = [
  { slug: 'compass', name: 'Brass compass', price: 24 },
  { slug: 'lantern', name: 'Storm lantern', price: 38 },
  { slug: 'blanket', name: 'Wool blanket', price: 56 },
];

/** @type {Record<string, ((body: Buffer) => [number, unknown]) | undefined>} */
const api = {
  'GET /api/products': () => [200, products],
  // Planted: no order can be placed.
  'POST /api/orders': () => [500, { error: 'The payment service is not configured' }],
  // Planted: the receipt's type is never checked.
  'POST /api/returns': (body) =>
    body.length ? [201, {}] : [422, { error: 'The receipt must not be empty' }],
  'DELETE /api/account': () => [200, {}],
};

const server = createServer(async (request, response) => {
  const path = new URL(request.url ?? '/', 'http://shop').pathname;
  if (path.startsWith('/api/')) {
    const [status, answer] = api[`${request.method} ${path}`]?.(await buffer(request)) ?? [404, {}];
    return response
      .writeHead(status, { 'content-type': 'application/json' })
      .end(JSON.stringify(answer));
  }
  const [file, type] =
    path === '/shop.js' ? ['shop.js', 'text/javascript'] : ['index.html', 'text/html'];
  response
    .writeHead(200, { 'content-type': type })
    .end(await readFile(new URL(`public/${file}`, import.meta.url)));
});
server.listen(Number(process.argv[2] ?? 4173), '127.0.0.1', () => {
  console.log(
    `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`,
  );
});
