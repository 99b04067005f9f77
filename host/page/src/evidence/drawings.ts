// Draws on the page for a picture: a frame around an element, and boxes over secrets.

import { shadowRoots } from '../shared/dom.ts';
import { connectedElementOf } from '../shared/numbers.ts';
import { nativeScrollIntoView } from '../shared/realm.ts';

const MOST_TEXTS = 20_000;
const LONGEST_TEXT = 10_000;
const FRAME = 'outline: 3px solid #e5172f; outline-offset: 2px; box-shadow: 0 0 0 7px #ffffffc0';
const COVER = 'background: #222';

const drawings: Element[] = [];
let listed: (Text | HTMLInputElement)[] = [];

export function markElement(number: number): void {
  const element = connectedElementOf(number);
  const { top, bottom } = element.getBoundingClientRect();
  const block = top < 0 || bottom > innerHeight ? 'center' : 'nearest';
  nativeScrollIntoView.call(element, { block, inline: 'nearest', behavior: 'instant' });
  draw(element.getBoundingClientRect(), FRAME);
}

export function listTexts(): string[] {
  const fields = roots().flatMap((root) => [
    ...root.querySelectorAll<HTMLInputElement>('input:not([type=password]), textarea'),
  ]);
  listed = [...fields.filter((field) => field.checkVisibility()), ...shownTextNodes()];
  const texts = listed.map((node) => (node instanceof Text ? node.data : node.value));
  return texts.map((text) => text.slice(0, LONGEST_TEXT).toWellFormed());
}

export function coverTexts(indices: number[]): void {
  for (const index of indices) {
    const range = document.createRange();
    range.selectNode(listed[index]);
    for (const box of range.getClientRects()) draw(box, COVER);
  }
}

export function clearDrawings(): void {
  for (const drawing of drawings.splice(0)) drawing.remove();
  listed = [];
}

export function shownTextNodes(): Text[] {
  const nodes: Text[] = [];
  for (const root of roots()) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (nodes.length < MOST_TEXTS && walker.nextNode()) {
      const node = walker.currentNode as Text;
      const isCode = node.parentElement?.matches('script, style');
      if (!isCode && node.data.trim() && hasBox(node)) nodes.push(node);
    }
  }
  return nodes;
}

function hasBox(node: Text): boolean {
  const range = document.createRange();
  range.selectNode(node);
  return range.getClientRects().length > 0;
}

function roots(): (Document | ShadowRoot)[] {
  return [document, ...shadowRoots()];
}

/** As a popover, it lies above even a modal dialog. */
function draw({ x, y, width, height }: DOMRect, look: string): void {
  if (!(document.documentElement instanceof HTMLElement)) return;
  const drawing = document.createElement('scout-drawing');
  drawing.popover = 'manual';
  const place = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
  drawing.style.cssText = `all: initial; position: fixed; pointer-events: none; ${place}; ${look}`;
  document.documentElement.append(drawing);
  drawing.showPopover();
  drawings.push(drawing);
}
