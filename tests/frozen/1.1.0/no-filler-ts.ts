// A rule that Scout applies to every step.

import { defineRule } from 'scout-sdk';

export const rule = defineRule({
  oracle: 'no-filler-ts',

  judge(step, verdict) {
    if (step.newText.some((text) => text.includes('Lorem ipsum'))) {
      verdict.error('Placeholder text is showing');
    }
  },
});
