// Reads one document for the host: its controls, its text, and the dialog or menu on top.

import type { Scan, Sight } from '../generated/types.ts';
import { holds } from '../shared/dom.ts';
import { isNamed } from '../shared/errors.ts';
import { stringify } from '../shared/json.ts';
import { numberOf } from '../shared/numbers.ts';
import { isFirstEdition, realm } from '../shared/realm.ts';
import { LONGEST_LINE, tidy } from '../shared/text.ts';
import { devError } from './dev-tools.ts';
import { readLayout } from './layout.ts';
import { hrefOf, withoutAnchor } from './links.ts';
import { mayLoadMore } from './menus.ts';
import { overlayName, topOverlay } from './overlays.ts';
import { proseOf } from './prose.ts';
import { type Found, walkDocument } from './walk.ts';

const MOST_TEXTS = 3000;
const LONGEST_TEXT = 20_000;
const MOST_HEADINGS = 100;
const MOST_MESSAGES = 50;
const LONGEST_EXPOSED_JSON = 256 * 1024;

export function scan(sight: Sight): Scan {
  const found = walkDocument(sight);
  const overlay = topOverlay(found.overlays);
  const isBehind = (element: Element) => overlay !== undefined && !holds(overlay.element, element);
  for (const { element, control } of found.controls) {
    if (isBehind(element)) control.flags.push('behind');
  }
  markTwins(found);
  return {
    url: location.href,
    route: withoutAnchor(new URL(location.href)),
    overlay: overlay && overlayName(overlay),
    overlayProse: overlay?.kind === 'dialog' ? proseOf(overlay.element) : undefined,
    title: tidy(document.title),
    lang: document.documentElement?.getAttribute('lang') ?? '',
    isHtml: /html/.test(document.contentType) && location.protocol !== 'chrome-error:',
    modal: overlay?.modal ?? false,
    mayLoadMore:
      !isFirstEdition && !overlay && mayLoadMore(found.clippingBoxes.map(({ element }) => element)),
    controls: found.controls.map(({ control }) => control),
    ...textsOf(found),
    pictures: found.pictures,
    devError: devError(),
    headings: found.headings.slice(0, MOST_HEADINGS),
    messages: found.messages.slice(0, MOST_MESSAGES),
    marked: found.marked,
    layout: readLayout(found.clippingBoxes, found.images),
    exposed: exposedJson(),
    storage: storageDigest(),
    sheets: Array.from(document.styleSheets).flatMap(namesOf),
    outline: found.outline?.finish(overlay?.modal ? overlay.element : undefined) ?? [],
    frames: found.frames.map(({ element, landmarks }) => ({
      element: numberOf(element),
      landmarks,
      behind: isBehind(element),
    })),
  };
}

/** The text that shows now. Unlike `scan`, this leaves what is known about overlays as it is. */
export function readTexts(): string[] {
  return textsOf(walkDocument('check')).texts;
}

function textsOf(found: Found): Pick<Scan, 'texts' | 'quoted' | 'longTexts'> {
  const texts = [];
  const quoted = [];
  const longTexts: Scan['longTexts'] = [];
  for (const pieces of found.paragraphs) {
    const raw = pieces.join('');
    const text = tidy(raw);
    if (text.length >= LONGEST_LINE) longTexts.push([texts.length, tidy(raw, LONGEST_TEXT)]);
    if (text && found.quoted.has(pieces)) quoted.push(texts.length);
    if (text) texts.push(text);
    if (texts.length === MOST_TEXTS) break;
  }
  return { texts, quoted, longTexts };
}

/** Two closed menus may each hold a link of one name. Each shows alone, and needs its own ID. */
function markTwins({ controls, hiddenLinks }: Found): void {
  const hidden = Map.groupBy(hiddenLinks, (link) => tidy(link.textContent));
  for (const { control } of controls) {
    const { href } = control.detail;
    const namesakes = href && control.name ? hidden.get(control.name) : undefined;
    const leadsElsewhere = (link: Element) => pathOf(hrefOf(link) ?? href) !== pathOf(href);
    if (namesakes?.some(leadsElsewhere)) control.flags.push('hasTwin');
  }
}

function pathOf(url: string | undefined): string | undefined {
  return url?.replace(/\?[^#]*/, '').replace(/\d+/g, '');
}

function namesOf({ href, ownerNode }: CSSStyleSheet): string[] {
  const name = ownerNode instanceof Element ? ownerNode.getAttribute('data-vite-dev-id') : null;
  return [href, name].filter((one) => one !== null);
}

/** The values that the app offers to its rules. */
function exposedJson(): string | undefined {
  let json;
  try {
    const read = realm.__scout?.read ?? realm.__uiscout?.read;
    json = stringify(read?.());
  } catch {
    // This is the app's own code, and an app that is still starting may not be able to answer yet.
    return undefined;
  }
  return json !== undefined && json.length < LONGEST_EXPOSED_JSON ? json : undefined;
}

/** The host tells by this whether a step left anything behind in storage or cookies. */
function storageDigest(): string {
  try {
    const stored = [localStorage, sessionStorage].map((storage) => Object.entries(storage).sort());
    return `${hash(stored.join())} ${document.cookie}`;
  } catch (error) {
    if (!isNamed(error, 'SecurityError')) throw error;
    // A sandboxed frame has no storage.
    return '';
  }
}

function hash(text: string): number {
  let sum = 0;
  for (let index = 0; index < text.length; index++) {
    sum = (Math.imul(sum, 31) + text.charCodeAt(index)) | 0;
  }
  return sum;
}
