// One pass over the rendered document, which finds its controls, its text and the dialog or menu on top.

import { clock } from './clock.js';
import { describeControl, withoutAnchor } from './control.js';
import { childrenOf, hearsClicks, hearsDrops, holds, numberOf, tidy } from './dom.js';
import { realm, stringify } from './host.js';
import { clippedText, sidewaysScroll, unnamedImage } from './measure.js';
import { givenName, nameOf, roleOf, spokenText } from './names.js';

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{x: number, y: number, width: number, height: number}} Area */

/**
 * What an element's ancestors mean for it.
 * @typedef {object} Place
 * @property {Box} clip Where it can be seen, with scrolling if need be.
 * @property {Box} absoluteClip The same for an absolutely positioned element.
 * @property {number} layer
 * @property {string} landmarks
 * @property {boolean} shell Whether it is in the navigation, header or footer.
 * @property {{name: string}} section The last heading or legend before it.
 * @property {Element | null} row
 * @property {number} control
 * @property {boolean} transparent
 * @property {boolean} floating
 * @property {boolean} ariaHidden
 * @property {boolean} pointer
 * @property {string[]} block The parts of the paragraph that it is in.
 */

const MOST_CONTROLS = 20_000;
const MOST_TEXTS = 3000;
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
/** @type {Record<string, string | undefined>} */
const LANDMARKS = {
  main: 'main', nav: 'nav', navigation: 'nav', header: 'header', banner: 'header', footer: 'footer', contentinfo: 'footer',
  aside: 'aside', complementary: 'aside', dialog: 'dialog', alertdialog: 'dialog',
};

/** Whether each dialog and menu was opened by an action. One that came with the page, like a sidebar, is no screen. */
let overlaysOpened = new WeakMap();
let lastScan = { href: '', step: 0 };

/** @param {boolean} [inPassing] Whether to leave what is known about dialogs and menus as it is. */
export function scan(inPassing) {
  const found = {
    /** @type {[Element, Record<string, any>][]} */ controls: [],
    /** @type {{element: Element, modal: boolean, kind: string}[]} */ overlays: [],
    /** @type {string[][]} */ blocks: [[]],
    /** @type {string[]} */ headings: [],
    /** @type {string[]} */ messages: [],
    /** @type {object[]} */ marked: [],
    /** @type {[Element, string][]} */ frames: [],
    /** @type {(import('./measure.js').Measurement | undefined)[]} */ measurements: [sidewaysScroll()],
  };
  // Each read of a style or a position costs microseconds, which a large page multiplies by ten thousand.
  const scrolled = { x: scrollX, y: scrollY };
  const clip = { ...EVERYWHERE, left: document.dir === 'rtl' ? -Infinity : -scrolled.x, top: -scrolled.y };
  /** @type {Place} */
  const start = {
    clip, absoluteClip: clip, layer: 0, landmarks: '', shell: false, section: { name: '' }, row: null, control: 0,
    transparent: false, floating: false, ariaHidden: false, pointer: false, block: found.blocks[0],
  };

  /**
   * Nothing in a hidden element counts, but for its file inputs and test IDs.
   * @param {Element} element
   * @param {Place} place
   */
  function visitHidden(element, place) {
    if (roleOf(element) === 'file') addControl(element, 'file', place, new DOMRect()).flags += ' hidden';
    mark(element, false);
    for (const child of childrenOf(element)) if (child instanceof Element) visitHidden(child, place);
  }

  /**
   * @param {Element} element
   * @param {boolean} visible
   */
  function mark(element, visible) {
    const testId = element.getAttribute('data-testid');
    const disabled = () => element.matches(':disabled, [aria-disabled=true]');
    if (testId && found.marked.length < MOST_TEXTS) found.marked.push({ testId, visible, name: nameOf(element), disabled: disabled() });
  }

  /** @type {(element: Element, role: string, place: Place, rect: Area) => Record<string, any>} */
  function addControl(element, role, place, rect) {
    const control = describeControl(element, role, place, { x: rect.x + scrolled.x, y: rect.y + scrolled.y, width: rect.width, height: rect.height });
    if (found.controls.length < MOST_CONTROLS) found.controls.push([element, control]);
    return control;
  }

  /**
   * @param {any} element
   * @param {Place} outer
   */
  function visit(element, outer) {
    const style = getComputedStyle(element);
    const { display, opacity } = style;
    const isFaded = opacity === '0' && style.pointerEvents === 'none';
    if (display === 'none' || isFaded || element.inert === true || (display !== 'contents' && !element.checkVisibility())) {
      return visitHidden(element, outer);
    }
    const tag = element.localName;
    const ariaRole = element.getAttribute('role');
    const place = enter(element, style, outer, ariaRole);
    /** @type {Box & Area | undefined} */
    let measured;
    /** @type {boolean | undefined} */
    let visible;
    const isVisible = () => (visible ??= style.visibility === 'visible');
    const rect = () => (measured ??= boundsOf(element, display));
    const isShown = () => isVisible() && intersects(rect(), place.clip);
    if (display !== 'inline' && display !== 'contents') found.blocks.push((place.block = []));
    if (element.hasAttribute('data-testid')) mark(element, isShown() && !place.transparent);

    let role = roleOf(element) || labelRole(element);
    const children = tag === 'select' || tag === 'textarea' ? [] : childrenOf(element);
    const isLeaf = !children.some((child) => child instanceof Element);
    const isPointer = !(role && isLeaf) && style.cursor === 'pointer';
    const mayBePlain = !role && !outer.control && tag !== 'body' && tag !== 'html' && tag !== 'label';
    const isInviting = mayBePlain && ((isPointer && !outer.pointer) || hearsClicks(element) || hearsDrops(element));
    // A floating label may have a handler, and still let clicks through to its field.
    const isPlain = isInviting && style.pointerEvents !== 'none';
    if (isPlain) role = hearsDrops(element) ? 'dropzone' : 'button';
    const [index, inner] = [found.controls.length, { ...place, pointer: isPointer }];
    // A tiny checkbox is clicked through its label; a tiny link is a skip link.
    const isUsable = role && isShown() && (rect().width * rect().height > 4 || role === 'checkbox' || role === 'radio');
    if (isUsable) {
      const control = addControl(element, role, place, cut(rect(), place.clip));
      if (isPlain) control.flags += ' plain';
      // A plain element that is not pointed at may only be listening on behalf of the controls inside it.
      if (!isPlain || isPointer) inner.control = control.number;
    } else if (role === 'file') addControl(element, role, place, new DOMRect()).flags += ' hidden';

    if (tag === 'iframe' || tag === 'frame') {
      if (isShown() && rect().width * rect().height > 4) found.frames.push([element, place.landmarks]);
    } else if (tag === 'img' && !place.ariaHidden && !outer.control) found.measurements.push(isShown() ? unnamedImage(element) : undefined);
    const kind = /^(alert)?dialog$/.test(ariaRole ?? tag) ? 'dialog' : ariaRole === 'menu' && place.floating ? 'menu' : '';
    if (kind && isShown() && !place.transparent) {
      found.overlays.push({ element, kind, modal: element.matches(':modal, [aria-modal=true]') });
    }
    if (children.length && display !== 'inline' && display !== 'contents' && tag !== 'html' && tag !== 'body' && style.overflow !== 'visible') {
      if (!place.transparent && isShown()) found.measurements.push(clippedText(element, style));
      inner.clip = clipOf(element.getBoundingClientRect(), style, place.clip);
      if (/auto|scroll/.test(style.overflow)) inner.layer = numberOf(element);
    }
    const mayMatter = !isLeaf && inner.absoluteClip !== inner.clip;
    if (mayMatter && (style.position !== 'static' || style.transform !== 'none')) inner.absoluteClip = inner.clip;

    const firstBlock = found.blocks.length;
    const firstPart = place.block.length;
    const isLegible = () => isVisible() && !place.transparent && inner.clip.right > inner.clip.left && inner.clip.bottom > inner.clip.top;
    const isFolded = tag === 'details' && !element.open;
    for (const child of children) {
      if (child instanceof Element) visit(child, inner);
      else if (child instanceof Text && isLegible() && !isFolded) place.block.push(child.data);
    }
    if (tag === 'br') place.block.push(' ');
    if (isUsable && isPlain && role === 'button' && found.controls.length > index + 1) {
      // Component libraries wrap a native input in an element of the same size that only styles it.
      const [, , width, height] = found.controls[index + 1][1].detail.bounds;
      if (!isPointer || width * height * 2 >= rect().width * rect().height) found.controls.splice(index, 1);
    }

    const isHeading = /^h[1-6]$/.test(tag) || ariaRole === 'heading';
    const isLive = /^(alert|status)$/.test(ariaRole) || tag === 'output' || /polite|assertive/.test(element.getAttribute('aria-live'));
    if (isHeading || isLive || tag === 'legend') {
      const text = tidy([place.block.slice(firstPart), ...found.blocks.slice(firstBlock)].map((parts) => parts.join('')).join(' '));
      if (text && isLive) found.messages.push(text);
      else if (text) place.section.name = text;
      if (text && isHeading) found.headings.push(text);
    }
  }

  if (document.documentElement) visit(document.documentElement, start);
  const overlay = inPassing ? undefined : topOverlay(found.overlays);
  const isBehind = (/** @type {Element} */ element) => Boolean(overlay) && !holds(overlay.element, element);
  for (const [element, control] of found.controls) if (isBehind(element)) control.flags += ' behind';
  const page = {
    url: location.href,
    title: tidy(document.title),
    lang: document.documentElement?.getAttribute('lang') ?? '',
    isHtml: /html/.test(document.contentType) && location.protocol !== 'chrome-error:',
    modal: overlay?.modal ?? false,
    controls: found.controls.map(([, control]) => control),
    texts: found.blocks.map((parts) => tidy(parts.join(''))).filter(Boolean).slice(0, MOST_TEXTS),
    headings: found.headings.slice(0, 100),
    messages: found.messages.slice(0, 50),
    marked: found.marked,
    measurements: found.measurements.filter(Boolean).slice(0, 50),
    exposed: exposedValues(),
    storage: storageText(),
  };
  return {
    page,
    route: withoutAnchor(new URL(location.href)),
    overlay: overlay && overlayName(overlay),
    frames: found.frames.map(([element, landmarks]) => ({ number: numberOf(element), landmarks, behind: isBehind(element) })),
  };
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Place} outer
 * @param {string | null} ariaRole
 * @returns {Place}
 */
function enter(element, style, outer, ariaRole) {
  const place = { ...outer };
  const { position } = style;
  const tag = element.localName;
  if (position === 'fixed') place.clip = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  if (position === 'absolute') place.clip = outer.absoluteClip;
  place.floating ||= position === 'fixed' || position === 'absolute';
  // A positioned panel with a ground of its own is meant to lie over other things; a positioned control is not.
  const isPanel = () => !roleOf(element) && (style.zIndex !== 'auto' || style.backgroundColor !== 'rgba(0, 0, 0, 0)');
  if (position === 'fixed' || position === 'sticky' || (position === 'absolute' && isPanel())) place.layer = numberOf(element);
  place.transparent ||= style.opacity === '0';
  place.ariaHidden ||= element.getAttribute('aria-hidden') === 'true';
  const landmark = LANDMARKS[ariaRole ?? tag];
  const isInContent = /main|dialog/.test(outer.landmarks) || Boolean(outer.row);
  const isLocal = (landmark === 'header' || landmark === 'footer') && !ariaRole && (isInContent || element.closest('section, article'));
  if (typeof landmark === 'string' && !isLocal && !outer.landmarks.includes(landmark)) {
    place.landmarks = landmark === 'dialog' || !outer.landmarks ? landmark : `${outer.landmarks}/${landmark}`;
    place.shell = landmark !== 'dialog' && (outer.shell || (!isInContent && /nav|header|footer/.test(landmark)));
  }
  if (landmark === 'dialog') place.row = null;
  else if (isRow(element, ariaRole ?? tag, outer)) place.row = element;
  return place;
}

/**
 * @param {Element} element
 * @param {string} kind
 * @param {Place} outer
 */
function isRow(element, kind, outer) {
  if (/^(tr|li|article|row|listitem)$/.test(kind)) return true;
  const className = element.getAttribute('class');
  const isAlike = (/** @type {Element | null} */ other) => other?.localName === element.localName && other.getAttribute('class') === className;
  return !outer.row && Boolean(className) && kind === 'div' && [element.nextElementSibling, element.previousElementSibling].some(isAlike);
}

/**
 * A label is a control of its own where the input that it labels cannot be seen.
 * @param {any} element
 */
function labelRole(element) {
  const input = element.localName === 'label' && element.control;
  if (!input || !/^(file|checkbox|radio)$/.test(input.type)) return '';
  const { width, height } = input.getBoundingClientRect();
  const isRendered = input.checkVisibility({ visibilityProperty: true });
  if (input.type === 'file') return isRendered && width * height > 4 ? '' : 'label';
  const style = getComputedStyle(input);
  return isRendered && width * height > 0 && !(style.opacity === '0' && style.pointerEvents === 'none') ? '' : input.type;
}

/**
 * An inline element that wraps has no one box, and one around a floated or block child has an empty one.
 * @param {Element} element
 * @param {string} display
 */
function boundsOf(element, display) {
  const own = (display === 'inline' && Array.from(element.getClientRects()).find((line) => line.width > 0)) || element.getBoundingClientRect();
  const { x, y, width, height } = own.width * own.height > 0 ? own : (element.firstElementChild?.getBoundingClientRect() ?? own);
  return { x, y, width, height, left: x, top: y, right: x + width, bottom: y + height };
}

/** @type {(box: Box, clip: Box) => boolean} */
const intersects = (box, clip) => Math.min(box.right, clip.right) > Math.max(box.left, clip.left) && Math.min(box.bottom, clip.bottom) > Math.max(box.top, clip.top);

/** @type {(box: Box, clip: Box) => Area} */
function cut(box, clip) {
  const [left, top] = [Math.max(box.left, clip.left), Math.max(box.top, clip.top)];
  return { x: left, y: top, width: Math.min(box.right, clip.right) - left, height: Math.min(box.bottom, clip.bottom) - top };
}

/** @type {(box: Box, style: CSSStyleDeclaration, outer: Box) => Box} */
function clipOf(box, style, outer) {
  if (!intersects(box, outer)) return { left: 0, top: 0, right: 0, bottom: 0 };
  /** @type {(overflow: string, start: 'left' | 'top', end: 'right' | 'bottom') => number[]} */
  const span = (overflow, start, end) => {
    if (overflow === 'visible') return [outer[start], outer[end]];
    return /auto|scroll/.test(overflow) ? [-Infinity, Infinity] : [Math.max(box[start], outer[start]), Math.min(box[end], outer[end])];
  };
  const [[left, right], [top, bottom]] = [span(style.overflowX, 'left', 'right'), span(style.overflowY, 'top', 'bottom')];
  return { left, top, right, bottom };
}

/**
 * @param {{element: Element, modal: boolean, kind: string}[]} overlays
 * @returns {any}
 */
function topOverlay(overlays) {
  const byAction = lastScan.href === location.href && lastScan.step !== clock.step;
  const before = overlaysOpened;
  overlaysOpened = new WeakMap(overlays.map(({ element }) => [element, before.get(element) ?? byAction]));
  lastScan = { href: location.href, step: clock.step };
  return overlays.findLast(({ element, modal }) => modal || overlaysOpened.get(element));
}

/** @param {{element: Element, kind: string}} overlay */
function overlayName({ element, kind }) {
  const heading = element.querySelector('h1, h2, h3, h4, h5, h6, [role=heading]');
  return tidy(givenName(element) || (heading && spokenText(heading, null, false)), 60) || kind;
}

function exposedValues() {
  try {
    const text = stringify((realm.__scout?.read ?? realm.__uiscout?.read)?.());
    return text?.length < 1 << 18 ? text : undefined;
  } catch {
    // An app that is still starting may not be able to answer yet.
    return undefined;
  }
}

/** A digest of what the page has stored, by which the host tells whether a step left anything behind. */
function storageText() {
  try {
    const text = [localStorage, sessionStorage].map((storage) => Object.entries(storage).sort().join()).join();
    let digest = 0;
    for (let at = 0; at < text.length; at++) digest = (Math.imul(digest, 31) + text.charCodeAt(at)) | 0;
    return `${digest} ${document.cookie}`;
  } catch {
    // A sandboxed frame has no storage.
    return '';
  }
}
