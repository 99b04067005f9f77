// Whether a page looks as if it were waiting for something. A long poll keeps no page waiting.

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
].join();
const BUSY_TEXT = /^(loading|fetching|working|please wait)\b|^\p{L}+( \p{L}+)? ?(…|\.\.\.)$/iu;

export function isWaiting(): boolean {
  const marks = Array.from(document.querySelectorAll(BUSY_MARKS));
  const options = { opacityProperty: true, visibilityProperty: true };
  if (marks.some((mark) => mark.checkVisibility(options))) return true;
  const texts = readTexts();
  if (texts.length === 0) return !document.querySelector('img, canvas, video, iframe, input');
  return texts.some((text) => BUSY_TEXT.test(text));
}
