// Usage: node tls-proxy.mjs KEY CERTIFICATE PORT TOKEN
// Stands for a hosted browser: TLS in front of a local port, for those whose query has the token. Prints its own port.
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { createServer } from 'node:tls';

const [key, cert, port, token] = process.argv.slice(2);
const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (client) => {
  client.on('error', () => client.destroy());
  client.once('data', (bytes) => {
    const [start, rest] = String(bytes).split(`?token=${token}`);
    if (rest === undefined) {
      client.end('HTTP/1.1 401 Unauthorized\r\ncontent-length: 0\r\n\r\n');
      return;
    }
    const browser = connect(Number(port), '127.0.0.1').on('error', () => client.destroy());
    // As many proxies do, it passes on a name that the browser refuses.
    browser.write(start + rest.replace(/host: localhost:\d+/i, 'host: pool.invalid'));
    client.pipe(browser).pipe(client);
  });
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
process.stdin.resume().on('end', () => process.exit());
