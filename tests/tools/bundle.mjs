// Usage: node bundle.mjs MODE DEVTOOL
// Builds the app in the working folder into dist/ with webpack.

import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import webpack from 'webpack';

const [mode, devtool] = process.argv.slice(2);
const config = {
  mode,
  devtool,
  entry: './src/main.js',
  // The app is so small that a minifier would otherwise leave none of its calls.
  optimization: { concatenateModules: false },
  output: { path: resolve('dist'), filename: 'bundle.js' },
};
const stats = await promisify(webpack)(config);
if (stats?.hasErrors()) throw new Error(String(stats));
writeFileSync('dist/index.html', readFileSync('index.html', 'utf8').replace('src/main', 'bundle'));
