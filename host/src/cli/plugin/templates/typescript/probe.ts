// Something that `scout fuzz` tries in place of each step. The rules judge what comes of it.

import { defineProbe, given } from 'scout-sdk';

export const probe = defineProbe({
  name: 'my-plugin',
  phase: 'values',

  vary({ inputs }) {
    const dates = inputs.filter((input) => input.name.toLowerCase().includes('date'));
    return dates.map((input) => ({ variations: [given(input, '2030-13-45')] }));
  },
});
