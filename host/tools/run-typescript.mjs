// Given to `node --import`, this lets Node 20 run TypeScript files.

import { register } from 'node:module';

register('./strip-types.mjs', import.meta.url);
process.setSourceMapsEnabled(true);
