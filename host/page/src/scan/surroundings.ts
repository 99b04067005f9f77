// What an element's ancestors mean for it. The scan hands this down the tree.

import type { Edges } from '../generated/types.ts';
import { numberOf } from '../shared/numbers.ts';
import { isFirstEdition } from '../shared/realm.ts';
import { roleOf } from './roles.ts';

export interface Surroundings {
  /** Where the element can be seen, with scrolling if need be. */
  clip: Edges;
  /** The same for an absolutely positioned element, which escapes unpositioned ancestors. */
  absoluteClip: Edges;
  /** The number of the ancestor that it scrolls and stacks with, or 0 for the document. */
  layer: number;
  /** The landmarks around it, the outermost first and joined by `/`. */
  landmarks: string;
  /** Whether it is in the navigation, header or footer. */
  shell: boolean;
  /** Whether it is in a sidebar that lies outside the main content. */
  sidebar: boolean;
  /** Whether it is in a region that the config ignores. */
  ignored: boolean;
  /** Whether its text is code, or what somebody wrote into an editor. */
  quoted: boolean;
  /** The last heading or legend before it. The whole scan shares this one object. */
  section: { name: string };
  /** The list item, table row or card that it is in. */
  row: Element | null;
  /** The number of the control that it is in, or 0. */
  control: number;
  transparent: boolean;
  /** Whether a `clip` leaves it to screen readers alone. */
  clippedAway: boolean;
  /** Whether it or an ancestor is positioned outside the flow. */
  floating: boolean;
  ariaHidden: boolean;
  /** Whether its parent shows the pointer cursor, which it would then only inherit. */
  pointer: boolean;
  /** The pieces of text of the paragraph that it is in. */
  paragraph: string[];
}

/** The facts about an element that are read only once. */
export interface Styled {
  element: Element;
  tag: string;
  ariaRole: string | null;
  style: CSSStyleDeclaration;
}

/** The landmark that a tag or a role stands for. */
const LANDMARKS = new Map([
  ['main', 'main'],
  ['nav', 'nav'],
  ['navigation', 'nav'],
  ['header', 'header'],
  ['banner', 'header'],
  ['footer', 'footer'],
  ['contentinfo', 'footer'],
  ['aside', 'aside'],
  ['complementary', 'aside'],
  ['dialog', 'dialog'],
  ['alertdialog', 'dialog'],
]);

const QUOTING_TAGS = new Set(['code', 'pre', 'kbd', 'samp', 'var', 'blockquote', 'q']);
const SIDEBAR_CLASS = /(^| )(main-|app-)?side-?(bar|nav)( |$)/i;
const CLIPS_AWAY = /^rect\(([01]px,? ?){4}\)$/;
const ROW_KINDS = new Set(['tr', 'li', 'article', 'row', 'listitem']);

/** The surroundings of the root element. Nothing can be scrolled to before the document's start. */
export function documentSurroundings(paragraph: string[]): Surroundings {
  const page = document.body ?? document.documentElement;
  const left = page && getComputedStyle(page).direction === 'rtl' ? -Infinity : -scrollX;
  const clip = { left, top: -scrollY, right: Infinity, bottom: Infinity };
  return {
    clip,
    absoluteClip: clip,
    layer: 0,
    landmarks: '',
    shell: false,
    sidebar: false,
    ignored: false,
    quoted: false,
    section: { name: '' },
    row: null,
    control: 0,
    transparent: false,
    clippedAway: false,
    floating: false,
    ariaHidden: false,
    pointer: false,
    paragraph,
  };
}

/** Adds what an element's own styles and role say to the surroundings that its parent gives it. */
export function enter(styled: Styled, outer: Surroundings): Surroundings {
  const { element, style } = styled;
  const own = { ...outer };
  applyPosition(styled, own);
  own.transparent ||= style.opacity === '0';
  own.ariaHidden ||= element.getAttribute('aria-hidden') === 'true';
  own.quoted ||= QUOTING_TAGS.has(styled.tag) || element.hasAttribute('contenteditable');
  const landmark = LANDMARKS.get(styled.ariaRole ?? styled.tag);
  own.sidebar =
    landmark !== 'main' &&
    landmark !== 'dialog' &&
    (own.sidebar || startsSidebar(styled, landmark, outer));
  if (landmark) applyLandmark(landmark, styled, own);
  if (landmark === 'dialog') own.row = null;
  else if (isRow(styled, outer)) own.row = element;
  return own;
}

function startsSidebar(
  { element, tag }: Styled,
  landmark: string | undefined,
  outer: Surroundings,
): boolean {
  if (isFirstEdition || outer.row || /main|dialog/.test(outer.landmarks)) return false;
  return (
    landmark === 'aside' ||
    (tag === 'div' && SIDEBAR_CLASS.test(element.getAttribute('class') ?? ''))
  );
}

function applyPosition(styled: Styled, own: Surroundings): void {
  switch (styled.style.position) {
    case 'fixed':
      own.clip = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
      own.floating = true;
      own.layer = numberOf(styled.element);
      break;
    case 'absolute':
      own.clip = own.absoluteClip;
      own.clippedAway ||= CLIPS_AWAY.test(styled.style.clip);
      own.floating = true;
      if (isPanel(styled)) own.layer = numberOf(styled.element);
      break;
    case 'sticky':
      own.layer = numberOf(styled.element);
      break;
  }
}

/** A positioned panel with a ground of its own is meant to lie over things; a control is not. */
function isPanel({ element, style }: Styled): boolean {
  if (roleOf(element)) return false;
  return style.zIndex !== 'auto' || style.backgroundColor !== 'rgba(0, 0, 0, 0)';
}

function applyLandmark(landmark: string, { element, ariaRole }: Styled, own: Surroundings): void {
  if (own.landmarks.includes(landmark)) return;
  if (landmark === 'dialog') {
    own.landmarks = landmark;
    own.shell = false;
    return;
  }
  const isInContent = /main|dialog/.test(own.landmarks) || own.row !== null;
  const isHeaderOrFooter = landmark === 'header' || landmark === 'footer';
  // The header or footer of an article or a card is not the page's.
  if (isHeaderOrFooter && !ariaRole && (isInContent || element.closest('section, article'))) return;
  own.landmarks = own.landmarks ? `${own.landmarks}/${landmark}` : landmark;
  own.shell ||= !isInContent && (isHeaderOrFooter || landmark === 'nav');
}

/** Outside any other row, a `div` with the same classes as its neighbour counts as one too. */
function isRow({ element, tag, ariaRole }: Styled, outer: Surroundings): boolean {
  const kind = ariaRole ?? tag;
  if (ROW_KINDS.has(kind)) return true;
  if (kind !== 'div' || outer.row) return false;
  const classes = element.getAttribute('class');
  if (!classes) return false;
  const isAlike = (other: Element | null) =>
    other?.localName === tag && other.getAttribute('class') === classes;
  return isAlike(element.nextElementSibling) || isAlike(element.previousElementSibling);
}
