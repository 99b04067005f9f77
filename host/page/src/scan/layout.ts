// Facts about the page's geometry and images. Rule plugins decide which of them are defects.
//
// The lists are bounded. A page can have thousands of cells that end in an ellipsis, or of images
// with an `alt`, so those that are plainly meant to be so get only the room that is left over.

import type {
  Edges,
  Image,
  Layout,
  OverflowingBox,
  TextRun,
  WideDocument,
} from '../generated/types.ts';
import { tidy } from '../shared/text.ts';
import { hides } from './geometry.ts';
import { shortSelector } from './names.ts';
import type { Styled } from './surroundings.ts';

const MOST_BOXES = 200;
const MOST_IMAGES = 200;
const MOST_TEXTS_IN_A_BOX = 50;
/** A scrolling box can hold a whole log, so only its first text nodes are measured. */
const MOST_MEASURED_IN_A_DELIBERATE_BOX = 10;
const LONGEST_TEXT = 60;
const NAMING_ATTRIBUTES = ['alt', 'aria-label', 'aria-labelledby', 'title'];

export function readLayout(clippingBoxes: Styled[], images: HTMLImageElement[]): Layout {
  return {
    wideDocument: wideDocument(),
    overflowingBoxes: overflowingBoxes(clippingBoxes),
    images: chooseImages(images).map(describeImage),
  };
}

function wideDocument(): WideDocument | null {
  const { scrollingElement, documentElement, body } = document;
  if (!scrollingElement || !body || self !== top) return null;
  const { clientWidth, scrollWidth } = scrollingElement;
  if (scrollWidth <= clientWidth) return null;
  const rootOverflow = getComputedStyle(documentElement).overflowX;
  const bodyOverflow = getComputedStyle(body).overflowX;
  // The search measures every element, which is wasted on a page that cannot be scrolled sideways.
  const widest = hides(rootOverflow) || hides(bodyOverflow) ? null : firstToReach(scrollWidth);
  return { clientWidth, scrollWidth, rootOverflow, bodyOverflow, widest };
}

function firstToReach(documentEdge: number): string | null {
  const scrolled = scrollX;
  for (const element of document.body.querySelectorAll('*')) {
    const reach = element.getBoundingClientRect().right + scrolled;
    if (Math.abs(reach - documentEdge) < 2) return shortSelector(element);
  }
  return null;
}

function overflowingBoxes(clippingBoxes: Styled[]): OverflowingBox[] {
  const abrupt: OverflowingBox[] = [];
  const deliberate: Styled[] = [];
  for (const box of clippingBoxes) {
    const { clientWidth, clientHeight, scrollWidth, scrollHeight } = box.element;
    const excess = { across: scrollWidth > clientWidth, down: scrollHeight > clientHeight };
    if (!excess.across && !excess.down) continue;
    const isForScreenReaders = clientWidth <= 1 || clientHeight <= 1;
    if (isForScreenReaders || !cutsAbruptly(box.style, excess)) deliberate.push(box);
    else abrupt.push(describeBox(box, Infinity));
  }
  const boxes = mostCut(abrupt);
  for (const box of deliberate.slice(0, MOST_BOXES - boxes.length)) {
    boxes.push(describeBox(box, MOST_MEASURED_IN_A_DELIBERATE_BOX));
  }
  return boxes;
}

/** Whether content ends at the edge with no scroll bar, ellipsis, fade or indent to explain it. */
function cutsAbruptly(style: CSSStyleDeclaration, excess: { across: boolean; down: boolean }) {
  const cutsAcross = excess.across && style.textOverflow === 'clip' && hides(style.overflowX);
  const cutsDown = excess.down && style.webkitLineClamp === 'none' && hides(style.overflowY);
  return (cutsAcross || cutsDown) && style.textIndent === '0px' && !isMasked(style);
}

/** A box that fades out, or is cut to a shape, hides what its author wants hidden. */
function isMasked(style: CSSStyleDeclaration): boolean {
  return style.maskImage !== 'none' || style.clipPath !== 'none' || style.clip !== 'auto';
}

/** Keeps the boxes whose text passes their edges furthest, in their order. */
function mostCut(boxes: OverflowingBox[]): OverflowingBox[] {
  if (boxes.length <= MOST_BOXES) return boxes;
  const ranked = boxes.toSorted((one, other) => overhang(other) - overhang(one));
  const kept = new Set(ranked.slice(0, MOST_BOXES));
  return boxes.filter((box) => kept.has(box));
}

function overhang(box: OverflowingBox): number {
  let most = 0;
  for (const { edges } of box.texts) {
    most = Math.max(most, edges.right - box.edges.right, edges.bottom - box.edges.bottom);
  }
  return most;
}

function describeBox({ element, tag, style }: Styled, mostMeasured: number): OverflowingBox {
  const edges = edgesOf(element);
  return {
    tag,
    edges,
    clientWidth: element.clientWidth,
    clientHeight: element.clientHeight,
    scrollWidth: element.scrollWidth,
    scrollHeight: element.scrollHeight,
    overflowX: style.overflowX,
    overflowY: style.overflowY,
    textOverflow: style.textOverflow,
    lineClamp: style.webkitLineClamp,
    textIndent: style.textIndent,
    hasMask: isMasked(style),
    fontSize: parseFloat(style.fontSize),
    texts: textsAcrossEdge(element, edges, mostMeasured),
  };
}

/** The text that starts inside a box and ends past its right or bottom edge. */
function textsAcrossEdge(element: Element, box: Edges, mostMeasured: number): TextRun[] {
  const range = document.createRange();
  const runs = [];
  for (const node of inlineTextNodes(element, mostMeasured)) {
    range.selectNodeContents(node);
    const edges = edgesOf(range);
    const startsInside = edges.left < box.right && edges.top < box.bottom;
    const endsOutside = edges.right > box.right || edges.bottom > box.bottom;
    if (startsInside && endsOutside) runs.push({ text: tidy(node.data, LONGEST_TEXT), edges });
    if (runs.length === MOST_TEXTS_IN_A_BOX) break;
  }
  return runs;
}

/** The text nodes among an element's first `most` children, and in those of them that are inline. */
function inlineTextNodes(element: Element, most: number): Text[] {
  const texts = [];
  const children = element.childNodes;
  for (let index = 0; index < Math.min(children.length, most); index++) {
    const child = children[index];
    const isInline = child instanceof Element && getComputedStyle(child).display === 'inline';
    for (const node of isInline ? child.childNodes : [child]) {
      if (texts.length === most) return texts;
      if (node instanceof Text && /\S/.test(node.data)) texts.push(node);
    }
  }
  return texts;
}

function edgesOf(measurable: Element | Range): Edges {
  const { left, top, right, bottom } = measurable.getBoundingClientRect();
  return { left, top, right, bottom };
}

/** Images that say nothing about themselves come first, and those with an `alt` last. */
function chooseImages(images: HTMLImageElement[]): HTMLImageElement[] {
  const bare = [];
  const withoutAlt = [];
  const withAlt = [];
  for (const image of images) {
    if (image.hasAttribute('alt')) withAlt.push(image);
    else if (isBare(image)) bare.push(image);
    else withoutAlt.push(image);
  }
  return [...bare, ...withoutAlt, ...withAlt].slice(0, MOST_IMAGES);
}

function isBare(image: HTMLImageElement): boolean {
  if (image.hasAttribute('role') || namingAttributesOf(image).length > 0) return false;
  // Spacers and tracking pixels come in hundreds.
  return image.width > 1 || image.height > 1;
}

function namingAttributesOf(image: HTMLImageElement): string[] {
  return NAMING_ATTRIBUTES.filter((name) => image.hasAttribute(name));
}

function describeImage(image: HTMLImageElement): Image {
  return {
    file: fileNameIn(image.src),
    width: image.width,
    height: image.height,
    role: image.getAttribute('role'),
    namingAttributes: namingAttributesOf(image),
  };
}

function fileNameIn(url: string): string | null {
  if (/^(data|blob):/.test(url)) return null;
  const [path] = url.split(/[?#]/);
  return tidy(path.split('/').pop(), LONGEST_TEXT);
}
