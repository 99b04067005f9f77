// One pass over the rendered document, which gathers its controls, text, frames and overlays.

import type { Flag, Marked, Role, ScannedControl, Sight } from '../generated/types.ts';
import { childrenOf, parentOf } from '../shared/dom.ts';
import { numberOf } from '../shared/numbers.ts';
import { isFirstEdition } from '../shared/realm.ts';
import { tidy } from '../shared/text.ts';
import { markDays } from './calendars.ts';
import { describeControl } from './control.ts';
import { hideDevTools } from './dev-tools.ts';
import { forgetGeneratedText } from './generated-text.ts';
import {
  type Rectangle,
  SPECK_AREA,
  clipInside,
  intersection,
  isEmpty,
  scrolls,
} from './geometry.ts';
import { ignoredRegions } from './ignored.ts';
import { forgetRevealers, handleFlag, hasOwnScrollBar } from './handles.ts';
import { hearsClicks, hearsDrops, takesDropsAnywhere } from './listeners.ts';
import { findLooseForms } from './membership.ts';
import { hoverOpeners, makesMenuOnHover } from './menus.ts';
import { nameOf } from './names.ts';
import { Outline } from './outline.ts';
import type { Overlay } from './overlays.ts';
import { Rendered } from './rendered.ts';
import { CODE_EDITORS, isHeading, isLiveRegion, roleOf, roleOfLabel } from './roles.ts';
import { isForAgent, isForReader, setSight } from './sight.ts';
import { type Surroundings, documentSurroundings } from './surroundings.ts';

const MOST_CONTROLS = 20_000;
const MOST_MARKED = 3000;
/** The second is how uiscout's rules name an element. */
const MARKS = ['data-testid', 'data-scout-id'];
const PICTURE_TAGS = new Set([
  'img',
  'svg',
  'canvas',
  'video',
  'audio',
  'iframe',
  'frame',
  'embed',
  'object',
]);
const NO_BOUNDS: Rectangle = { x: 0, y: 0, width: 0, height: 0 };

/** What a walk has found so far, in document order. */
export class Found {
  readonly controls: { element: Element; control: ScannedControl }[] = [];
  readonly overlays: Overlay[] = [];
  readonly frames: { element: Element; landmarks: string }[] = [];
  /** The pieces of text of each block. */
  readonly paragraphs: string[][] = [];
  readonly headings: string[] = [];
  readonly messages: string[] = [];
  readonly marked: Marked[] = [];
  /** The elements that can be seen and whose `overflow` is not `visible`. */
  readonly clippingBoxes: Rendered[] = [];
  readonly images: HTMLImageElement[] = [];
  /** How many images, drawings, videos and frames can be seen. */
  pictures = 0;
  /** The paragraphs that are not the app's own words. */
  readonly quoted = new Set<string[]>();
  readonly hiddenLinks: Element[] = [];
  /** The outermost hidden elements, each with what its ancestors mean for it. */
  readonly hidden = new Map<Element, Surroundings>();
  readonly ignored = ignoredRegions();
  readonly outline = isForReader() ? new Outline() : undefined;
  /** How far the document is scrolled. */
  readonly scroll = { x: scrollX, y: scrollY };

  newParagraph(): string[] {
    const paragraph: string[] = [];
    this.paragraphs.push(paragraph);
    return paragraph;
  }
}

export function walkDocument(sight: Sight): Found {
  setSight(sight);
  forgetRevealers();
  if (!isFirstEdition) {
    hideDevTools();
    findLooseForms();
  }
  forgetGeneratedText();
  const found = new Found();
  const surroundings = documentSurroundings(found.newParagraph());
  if (document.documentElement) visit(document.documentElement, surroundings, found);
  if (isForAgent() && takesDropsAnywhere()) addWholePage(surroundings, found);
  if (!isFirstEdition) markDays(found.controls);
  if (!isFirstEdition && !isForAgent()) markMenus(found);
  return found;
}

/** What opens a menu is a control, even where nothing else would make it one. */
function markMenus(found: Found): void {
  for (const { element, control } of found.controls) {
    if (makesMenuOnHover(element, control)) control.flags.push('opensOnHover');
  }
  for (const opener of hoverOpeners(Array.from(found.hidden.keys()))) {
    const inside = found.controls.find(({ element }) => opener.contains(element));
    const control = inside?.control ?? addOpener(opener, found);
    if (control && !control.flags.includes('field')) control.flags.push('opensOnHover');
  }
}

function addOpener(opener: Element, found: Found): ScannedControl | undefined {
  const isItsMenu = (one: Element) =>
    opener === parentOf(one) || opener === one.previousElementSibling;
  const menu = Array.from(found.hidden).find(([one]) => isItsMenu(one));
  const rendered = menu && Rendered.of(opener, menu[1]);
  if (!rendered || !isUsable(rendered, 'button')) return undefined;
  const { surroundings } = rendered;
  const bounds = intersection(rendered.box(), surroundings.clip);
  const control = addControl(opener, 'button', surroundings, bounds, found);
  control.flags.push('plain', 'mayOverlap');
  return control;
}

function addWholePage(surroundings: Surroundings, found: Found): void {
  const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const control = addControl(document.documentElement, 'dropzone', surroundings, viewport, found);
  control.name = 'The whole page';
  control.flags.push('plain', 'takesDrop', 'mayOverlap');
}

function visit(element: Element, outer: Surroundings, found: Found): void {
  const rendered = Rendered.of(element, outer);
  if (!rendered) {
    found.hidden.set(element, outer);
    visitHidden(element, outer, found);
    return;
  }
  const { tag, surroundings } = rendered;
  surroundings.ignored ||= found.ignored.has(element);
  if (rendered.isBlock) surroundings.paragraph = found.newParagraph();
  if (surroundings.quoted || surroundings.ignored) found.quoted.add(surroundings.paragraph);
  if (PICTURE_TAGS.has(tag) && rendered.area() > SPECK_AREA) found.pictures++;
  if (element.hasAttribute('data-testid') || element.hasAttribute('data-scout-id')) {
    addMarked(element, { visible: rendered.canBeSeen() }, found);
  }

  const children = tag === 'select' || tag === 'textarea' ? [] : childrenOf(element);
  const isLeaf = !children.some((child) => child instanceof Element);
  const inner = { ...surroundings };
  if (surroundings.floating && !outer.floating && !rendered.isPainted())
    found.hidden.set(element, outer);
  const controlIndex = found.controls.length;
  const entered = found.outline?.enter(rendered);
  const control = addIfControl(rendered, { isLeaf }, inner, found);
  if (control)
    found.outline?.addControl(control.element, { takesText: control.flags.includes('text') });
  addIfEmbedded(rendered, found);
  addIfOverlay(rendered, found);
  if (children.length > 0) clipContent(rendered, inner, found);
  if (!isLeaf) clipAbsoluteContent(rendered, inner);

  const textStart = { piece: surroundings.paragraph.length, paragraph: found.paragraphs.length };
  for (const child of children) {
    if (child instanceof Element) visit(child, inner, found);
    else if (child instanceof Text && showsText(rendered, inner)) {
      inner.paragraph.push(child.data);
      found.outline?.addText(child.data);
    }
  }
  if (tag === 'br') inner.paragraph.push(' ');

  if (entered) found.outline?.leave(rendered, entered);

  if (
    control?.role === 'button' &&
    control.flags.includes('plain') &&
    !control.flags.includes('draggable')
  ) {
    dropIfWrapper(rendered, controlIndex, inner, found);
  }
  addIfAnnouncing(rendered, textStart, found);
}

/** Nothing in a hidden element counts, but for its file inputs, links and test IDs. */
function visitHidden(element: Element, surroundings: Surroundings, found: Found): void {
  if (roleOf(element) === 'file') addHiddenFileInput(element, surroundings, found);
  if (element.localName === 'a') found.hiddenLinks.push(element);
  addMarked(element, { visible: false }, found);
  for (const child of childrenOf(element)) {
    if (child instanceof Element) visitHidden(child, surroundings, found);
  }
}

function addMarked(element: Element, { visible }: { visible: boolean }, found: Found): void {
  for (const attribute of MARKS) {
    const testId = element.getAttribute(attribute);
    if (!testId || found.marked.length >= MOST_MARKED) continue;
    const disabled = element.matches(':disabled, [aria-disabled=true]');
    found.marked.push({ testId, visible, name: nameOf(element), disabled });
  }
}

/** Adds the element if it is a control that can be used, and notes that in `inner`. */
function addIfControl(
  rendered: Rendered,
  { isLeaf }: { isLeaf: boolean },
  inner: Surroundings,
  found: Found,
): ScannedControl | undefined {
  const { element, tag, surroundings } = rendered;
  const ownRole =
    roleOf(element) ?? (tag === 'label' ? roleOfLabel(element as HTMLLabelElement) : undefined);
  // The cursor matters only to an element with no role, and to the children that inherit it.
  inner.pointer = !(ownRole && isLeaf) && rendered.style.cursor === 'pointer';
  const handle = isForAgent() && !rendered.isPage ? handleFlag(rendered) : undefined;
  const clickableRole = ownRole ?? plainRole(rendered, inner);
  const role = clickableRole ?? handleRole(rendered, handle);
  if (!role) return undefined;
  if (!isUsable(rendered, role)) {
    if (role === 'file') addHiddenFileInput(element, surroundings, found);
    return undefined;
  }
  const bounds = intersection(rendered.box(), surroundings.clip);
  const control = addControl(element, role, surroundings, bounds, found);
  if (!ownRole) control.flags.push('plain');
  // Most links and buttons react to the mouse, and saying so would tell nothing.
  if (handle === 'draggable' || (handle && !clickableRole)) control.flags.push(handle);
  if (!clickableRole) control.flags.push('mayOverlap');
  // A plain element without the pointer cursor may only be listening for the controls inside it.
  if (ownRole || inner.pointer) inner.control = control.element;
  return control;
}

/** The role of an element that has none of its own, if it invites a click or a drop. */
function plainRole(rendered: Rendered, inner: Surroundings): Role | undefined {
  const { element, surroundings } = rendered;
  if (surroundings.control || rendered.isPage || rendered.tag === 'label') return undefined;
  const startsPointer = inner.pointer && !surroundings.pointer;
  if (!startsPointer && !hearsClicks(element) && !hearsDrops(element)) return undefined;
  // A floating label may have a handler, and still let clicks through to its field.
  if (rendered.style.pointerEvents === 'none') return undefined;
  // A code editor would take the bytes of a dropped file for its text.
  if (!isFirstEdition && !isForAgent() && element.closest(CODE_EDITORS)) return undefined;
  return hearsDrops(element) ? 'dropzone' : 'button';
}

/** The role of an element that only an agent has a use for. */
function handleRole(rendered: Rendered, handle: Flag | undefined): Role | undefined {
  if (!isForAgent() || rendered.surroundings.control || rendered.isPage) return undefined;
  return handle || hasOwnScrollBar(rendered) ? 'button' : undefined;
}

/** A tiny checkbox is clicked through its label; a tiny link is a skip link. */
function isUsable(rendered: Rendered, role: Role): boolean {
  if (!rendered.isShown()) return false;
  return rendered.area() > SPECK_AREA || role === 'checkbox' || role === 'radio';
}

function addHiddenFileInput(element: Element, surroundings: Surroundings, found: Found): void {
  const control = addControl(element, 'file', surroundings, NO_BOUNDS, found);
  control.flags.push('hidden');
  found.outline?.addHiddenControl(control.element);
}

function addControl(
  element: Element,
  role: Role,
  surroundings: Surroundings,
  { x, y, width, height }: Rectangle,
  found: Found,
): ScannedControl {
  const inDocument = { x: x + found.scroll.x, y: y + found.scroll.y, width, height };
  const control = describeControl(element, role, surroundings, inDocument);
  if (found.controls.length < MOST_CONTROLS) found.controls.push({ element, control });
  return control;
}

/**
 * Takes back the plain button at `index` if it is only there for the controls inside it. Component
 * libraries wrap a native input in an element of the same size that only styles it.
 */
function dropIfWrapper(wrapper: Rendered, index: number, inner: Surroundings, found: Found): void {
  const firstInside = found.controls[index + 1];
  if (!firstInside) return;
  const [, , width, height] = firstInside.control.detail.bounds;
  const isMostlyFilled = width * height * 2 >= wrapper.area();
  if (!inner.pointer || isMostlyFilled) found.controls.splice(index, 1);
}

function addIfEmbedded(rendered: Rendered, found: Found): void {
  const { element, tag, surroundings } = rendered;
  if (tag === 'iframe' || tag === 'frame') {
    if (!rendered.isShown() || rendered.area() <= SPECK_AREA || surroundings.ignored) return;
    found.frames.push({ element, landmarks: surroundings.landmarks });
  } else if (tag === 'img') {
    if (
      surroundings.ariaHidden ||
      surroundings.control ||
      surroundings.ignored ||
      !rendered.isShown()
    )
      return;
    found.images.push(element as HTMLImageElement);
  }
}

function addIfOverlay(rendered: Rendered, found: Found): void {
  const kind = overlayKind(rendered);
  if (!kind || !rendered.canBeSeen() || rendered.surroundings.ignored) return;
  const { element } = rendered;
  found.overlays.push({ element, kind, modal: element.matches(':modal, [aria-modal=true]') });
}

function overlayKind({ tag, ariaRole, surroundings }: Rendered): Overlay['kind'] | undefined {
  const kind = ariaRole ?? tag;
  if (kind === 'dialog' || kind === 'alertdialog') return 'dialog';
  return ariaRole === 'menu' && surroundings.floating ? 'menu' : undefined;
}

/** Narrows `inner` to what the element's `overflow` lets be seen of its content. */
function clipContent(rendered: Rendered, inner: Surroundings, found: Found): void {
  if (!rendered.isBlock || rendered.isPage) return;
  const { element, style } = rendered;
  const { overflow } = style;
  if (overflow === 'visible') return;
  if (rendered.canBeSeen() && !inner.ignored) found.clippingBoxes.push(rendered);
  inner.clip = clipInside(element.getBoundingClientRect(), style, inner.clip);
  if (scrolls(overflow)) inner.layer = numberOf(element);
}

/** Absolutely positioned content is clipped only from its containing block outwards. */
function clipAbsoluteContent({ style }: Rendered, inner: Surroundings): void {
  if (inner.absoluteClip === inner.clip) return;
  if (style.position !== 'static' || style.transform !== 'none') inner.absoluteClip = inner.clip;
}

/** Whether the text directly inside the element can be read. */
function showsText(rendered: Rendered, inner: Surroundings): boolean {
  if (!rendered.isPainted() || inner.transparent || isEmpty(inner.clip)) return false;
  return rendered.tag !== 'details' || (rendered.element as HTMLDetailsElement).open;
}

/**
 * Records the text of a heading, a legend or a live region. `start` says how much text had been
 * found before the element's content.
 */
function addIfAnnouncing(
  rendered: Rendered,
  start: { piece: number; paragraph: number },
  found: Found,
): void {
  const { tag, surroundings } = rendered;
  const heads = isHeading(rendered);
  const isLive = isLiveRegion(rendered);
  if (!heads && !isLive && tag !== 'legend') return;
  const paragraphs = [
    surroundings.paragraph.slice(start.piece),
    ...found.paragraphs.slice(start.paragraph),
  ];
  const text = tidy(paragraphs.map((pieces) => pieces.join('')).join(' '));
  if (!text) return;
  if (isLive) found.messages.push(text);
  else surroundings.section.name = text;
  if (heads) found.headings.push(text);
}
