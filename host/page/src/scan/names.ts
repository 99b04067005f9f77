// Accessible names in the plain cases. Where this finds no name, the host asks the browser's
// accessibility tree.

import { type AnyElement, childrenOf, hasTag } from '../shared/dom.ts';
import { isFirstEdition, nativeQueueMicrotask } from '../shared/realm.ts';
import { tidy } from '../shared/text.ts';
import { generatedText } from './generated-text.ts';
import { isFieldTag, roleOfInput } from './roles.ts';

const LONGEST_SPOKEN_TEXT = 600;
const UNSPOKEN_TAGS = new Set(['style', 'script', 'select', 'textarea']);
if (!isFirstEdition) UNSPOKEN_TAGS.add('desc').add('metadata');

/** The root of an element that is in no document is an element, which cannot look up IDs. */
type Root = ParentNode & Partial<Pick<Document, 'getElementById'>>;

interface Reading {
  /** The control that is being named, whose own content is no part of its label. */
  except?: Element;
  /** What `aria-labelledby` points at counts even where it is not displayed. */
  includesHidden?: boolean;
}

/** The labels under each root by the control that they label, kept until the script yields. */
const labelsByRoot = new Map<Root, Map<Element | null, HTMLLabelElement[]>>();

export function nameOf(element: Element): string {
  return ariaName(element) || labelText(element) || tidy(ownText(element)) || hintText(element);
}

/** The name that `aria-labelledby` or `aria-label` gives. */
export function ariaName(element: Element): string {
  return referencedText(element) || tidy(element.getAttribute('aria-label'));
}

function referencedText(element: Element): string {
  const ids = element.getAttribute('aria-labelledby');
  if (!ids) return '';
  const root = element.getRootNode() as Root;
  const reading = { except: element, includesHidden: true };
  const texts = [];
  for (const id of ids.split(/\s+/)) {
    const label = root.getElementById?.(id);
    if (label) texts.push(label.getAttribute('aria-label') || spokenText(label, reading));
  }
  return tidy(texts.join(' '));
}

function labelText(element: Element): string {
  const texts = labelsOf(element)?.map((label) => spokenText(label, { except: element }));
  return tidy(texts?.join(' '));
}

/** `element.labels` would search the whole document again for each control. */
function labelsOf(element: Element): HTMLLabelElement[] | undefined {
  const root = element.getRootNode() as Root;
  let labels = labelsByRoot.get(root);
  if (!labels) {
    if (labelsByRoot.size === 0) nativeQueueMicrotask(() => labelsByRoot.clear());
    labels = Map.groupBy(root.querySelectorAll('label'), (label) => label.control);
    labelsByRoot.set(root, labels);
  }
  return labels.get(element);
}

/** What a field or an editor holds is its value, and not its name. */
function ownText(element: AnyElement): string {
  if (hasTag(element, 'input') && roleOfInput(element.type) === 'button') {
    return element.alt || element.value || defaultCaption(element.type);
  }
  if (isFieldTag(element.localName) || element.isContentEditable) return '';
  return element.getAttribute('alt') ?? spokenText(element);
}

function defaultCaption(inputType: string): string {
  if (inputType === 'reset') return 'Reset';
  return inputType === 'submit' ? 'Submit' : '';
}

function hintText(element: Element): string {
  return tidy(
    element.getAttribute('title') ||
      element.getAttribute('placeholder') ||
      element.getAttribute('aria-placeholder'),
  );
}

/** The text that a screen reader would speak for an element's content. */
export function spokenText(element: Element, reading: Reading = {}): string {
  let text = '';
  for (const node of childrenOf(element)) {
    if (text.length > LONGEST_SPOKEN_TEXT) break;
    if (node instanceof Text) text += node.data;
    else if (node instanceof Element) text += spokenPart(node, reading);
  }
  if (isFirstEdition) return text;
  const [before, after] = generatedText(element);
  return before + text + after;
}

function spokenPart(element: Element, reading: Reading): string {
  const tag = element.localName;
  if (element === reading.except || UNSPOKEN_TAGS.has(tag)) return '';
  if (element.getAttribute('aria-hidden') === 'true') return '';
  const style = getComputedStyle(element);
  const { display } = style;
  // The title of an SVG image is never displayed, but is spoken.
  if (display === 'none' && !reading.includesHidden && tag !== 'title') return '';
  if (!isFirstEdition && !reading.includesHidden && style.visibility !== 'visible') return '';
  const text =
    (!isFirstEdition && !reading.includesHidden && referencedText(element)) ||
    element.getAttribute('aria-label') ||
    element.getAttribute('alt') ||
    spokenText(element, reading) ||
    element.getAttribute('title') ||
    '';
  return display === 'inline' && tag !== 'br' ? text : ` ${text} `;
}

/** `div#banner` or `table.prices`, leaving out IDs and classes that look generated. */
export function shortSelector(element: Element): string {
  const id = element.getAttribute('id');
  if (id && !/[\d:]/.test(id)) return `${element.localName}#${id}`;
  const classes = element.getAttribute('class')?.split(/\s+/);
  const className = classes?.find((name) => /^[a-z-]+$/i.test(name) && !/^(css|sc)-/.test(name));
  return className ? `${element.localName}.${className}` : element.localName;
}

/** A description for a message, such as `div#banner "We use cookies"`. */
export function describeElement(element: Element): string {
  const text = tidy(ariaName(element) || spokenText(element), 40).replace(/\d+/g, '#');
  return text ? `${shortSelector(element)} "${text}"` : shortSelector(element);
}
