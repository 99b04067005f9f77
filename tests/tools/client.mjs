// Usage: node client.mjs SCOUT PROJECT
// Drives Scout on the example shop with the official TypeScript client.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const [command, project] = process.argv.slice(2);
const client = new Client({ name: 'test', version: '1' });
await client.connect(
  new StdioClientTransport({ command, args: ['mcp', '--dir', project], env: process.env }),
);
await client.listTools();

async function call(name, input = {}) {
  const start = performance.now();
  const result = await client.callTool({ name, arguments: input });
  console.error(`${name}: ${Math.round(performance.now() - start)} ms`);
  if (result.isError) throw new Error(result.content[0].text);
  return result.structuredContent;
}

console.log(`${(await call('get_graph')).screens.length} screens`);
console.log(
  (await call('run_edge', { from: '/cart', element: 'Place order' })).findings[1].message,
);
const { proposal } = await call('propose_edge', {
  from: '/account',
  element: 'Edit address',
  expectTo: '/account [Address]',
});
console.log((await call('verify_proposal', { id: proposal.id })).proposal.status);
await call('browser_open_tab', { url: '/returns' });
console.log((await call('scout_upload', { task: 'Attaching a receipt' })).files[0].name);
await client.close();
