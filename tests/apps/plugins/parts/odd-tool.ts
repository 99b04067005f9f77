import { read } from 'scout:plugin/files';
import { defineTool, defineTools } from 'scout-sdk';

const odd = defineTool({
  name: 'odd',
  description: 'Try something that a sandbox may forbid.',
  input: { what: { type: 'string', description: 'A file, `clock`, `memory` or `fault`' } },

  run({ what }) {
    if (what === 'clock') return new Date().toISOString();
    if (what === 'memory') return { bytes: new Uint8Array(1 << 29).length };
    if (what === 'fault') return JSON.parse('null').length;
    return read(what);
  },
});

export const tool = defineTools(odd);
