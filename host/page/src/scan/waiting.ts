// Whether a page looks as if it were waiting for something. A long poll keeps no page waiting.

import type { Clue } from '../generated/types.ts';
import { readTexts } from './scan.ts';

const BUSY_MARKS = [
  '[aria-busy=true]',
  '[role=progressbar]:not([aria-valuenow])',
  'progress:not([value])',
  '[class*=spinner i]',
  '[class*=skeleton i]',
  '[class~=loading]',
  '[class~=loader]',
  '.is-loading',
  '.animate-spin',
];
const BUSY_TEXT = /^(loading|fetching|working|please wait)\b|^\p{L}+( \p{L}+)? ?(…|\.\.\.)$/iu;

export function isWaiting(): boolean {
  if (findWaiting()) return true;
  return readTexts().length === 0 && !document.querySelector('img, canvas, video, iframe, input');
}

/** The spinner or the words by which the page says that something is loading. */
export function findWaiting(): Clue | null {
  const options = { opacityProperty: true, visibilityProperty: true };
  const shows = (selector: string) =>
    Array.from(document.querySelectorAll(selector)).some((mark) => mark.checkVisibility(options));
  const selector = BUSY_MARKS.find(shows);
  if (selector) return { selector };
  const text = readTexts().find((one) => BUSY_TEXT.test(one));
  return text ? { text } : null;
}
