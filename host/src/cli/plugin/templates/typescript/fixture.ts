// A kind of file for Scout to upload.

import { defineFixture, padded, utf8 } from 'scout-sdk';

export const fixture = defineFixture({
  kind: 'my-plugin',
  mimeTypes: ['application/x-my-plugin'],

  generate({ seed, size }) {
    // Pad with whatever readers of your format skip.
    return padded(utf8(`my-plugin file ${seed}\n`), size, '\n');
  },
});
