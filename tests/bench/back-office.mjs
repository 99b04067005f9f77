// A react-admin app of 37 screens, each in a file of its own, written out as a git project and served by Vite.
import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import react from '@vitejs/plugin-react';
import { build, createServer, preview } from 'vite';

const RESOURCES =
  'Orders Customers Products Invoices Reviews Suppliers Shipments Coupons Stores Tickets Brands Regions'.split(
    ' ',
  );
const IMPORTS =
  "import { Create, DataTable, Edit, List, SimpleForm, TextInput } from 'react-admin';\n";
const FORM = '<SimpleForm><TextInput source="name" /><TextInput source="note" /></SimpleForm>';
const VIEWS = {
  List: '<List><DataTable><DataTable.Col source="name" /><DataTable.Col source="note" /></DataTable></List>',
  Edit: `<Edit>${FORM}</Edit>`,
  Create: `<Create>${FORM}</Create>`,
};

function mainFile() {
  const views = Object.keys(VIEWS);
  const imports = RESOURCES.flatMap((name) =>
    views.map((view) => `import { ${name}${view} } from './${name}/${view}.jsx';`),
  );
  const resources = RESOURCES.map((name) => {
    const screens = views.map((view) => `${view.toLowerCase()}={${name}${view}}`);
    return `<Resource name="${name.toLowerCase()}" ${screens.join(' ')} />`;
  });
  const rows = [1, 2, 3, 4, 5].map((id) => ({ id, name: `Row ${id}`, note: 'None' }));
  const data = Object.fromEntries(RESOURCES.map((name) => [name.toLowerCase(), rows]));
  return `import { createRoot } from 'react-dom/client';
import { Admin, Resource } from 'react-admin';
import fakeRest from 'ra-data-fakerest';
${imports.join('\n')}

const Home = () => <h1>Back office</h1>;
createRoot(document.getElementById('root')).render(
  <Admin disableTelemetry dashboard={Home} dataProvider={fakeRest(${JSON.stringify(data)})}>
    ${resources.join('\n    ')}
  </Admin>,
);
`;
}

/** @param {string} folder */
export function writeBackOffice(folder) {
  /** @type {(file: string, text: string) => void} */
  const write = (file, text) => {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), text);
  };
  write(
    'index.html',
    `<!doctype html><html lang="en"><title>Back office</title><link rel="icon" href="data:,">
<div id="root"></div><script type="module" src="/src/main.jsx"></script></html>`,
  );
  write('src/main.jsx', mainFile());
  for (const name of RESOURCES) {
    for (const [view, markup] of Object.entries(VIEWS)) {
      const component = `export function ${name}${view}() {\n  return ${markup};\n}\n`;
      write(`src/${name}/${view}.jsx`, `${IMPORTS}\n${component}`);
    }
  }
  write('.gitignore', 'node_modules\ndist\n');
  symlinkSync(path.join(import.meta.dirname, 'node_modules'), path.join(folder, 'node_modules'));
  const author = ['-c', 'user.name=Bench', '-c', 'user.email=bench@localhost'];
  for (const words of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) {
    execFileSync('git', [...author, ...words], { cwd: folder, stdio: 'ignore' });
  }
}

/**
 * @param {string} root
 * @param {'dev' | 'built'} kind
 */
export async function serveBackOffice(root, kind) {
  const address = { host: '127.0.0.1', port: 0 };
  /** @type {import('vite').InlineConfig} */
  const config = {
    root,
    mode: kind === 'dev' ? 'development' : 'production',
    logLevel: 'error',
    plugins: [react()],
    build: { sourcemap: true },
    server: address,
    preview: address,
  };
  // Vite reads this, and sets it only the first time.
  process.env.NODE_ENV = config.mode;
  const rebuild = async () => kind === 'built' && (await build(config));
  await rebuild();
  const server =
    kind === 'dev' ? await (await createServer(config)).listen() : await preview(config);
  return { url: String(server.resolvedUrls?.local[0]), rebuild, close: () => server.close() };
}
