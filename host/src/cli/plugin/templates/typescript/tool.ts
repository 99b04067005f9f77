// A tool for agents. What it imports from `scout:plugin/…` decides which grants it needs.

import { Refusal, defineTool, defineTools } from 'scout-sdk';

const countWords = defineTool({
  name: 'my-plugin',
  description: 'Count the words in a text.',
  input: { text: { type: 'string', description: 'The text to count' } },
  hints: { readOnly: true },

  run({ text }) {
    if (!text.trim()) throw new Refusal('`text` is empty', 'pass some words');
    return { words: text.trim().split(/\s+/).length };
  },
});

export const tool = defineTools(countWords);
