// Roles and names in the plain cases. Where this finds no name, the host asks the browser's accessibility tree.

import { childrenOf, tidy } from './dom.js';

const ARIA_ROLES = new Set(
  ('button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem combobox ' +
    'textbox searchbox slider spinbutton').split(' '),
);
/** @type {Record<string, string | undefined>} */
const INPUT_ROLES = {
  button: 'button', submit: 'button', reset: 'button', image: 'button', checkbox: 'checkbox', radio: 'radio',
  range: 'slider', number: 'spinbutton', search: 'searchbox', file: 'file', hidden: '',
};
export const TEXT_ROLES = new Set(['textbox', 'searchbox', 'spinbutton']);

/**
 * @param {any} element
 * @returns {string} Empty unless the element is a control by its tag or its role.
 */
export function roleOf(element) {
  const tag = element.localName;
  if (tag === 'input' && (element.type === 'file' || element.type === 'hidden')) return INPUT_ROLES[element.type] ?? '';
  const given = element.getAttribute('role')?.split(' ')[0];
  if (ARIA_ROLES.has(given)) return given;
  if (tag === 'input') return INPUT_ROLES[element.type] ?? 'textbox';
  if (tag === 'a' || tag === 'area') return element.hasAttribute('href') ? 'link' : '';
  if (tag === 'button' || tag === 'summary') return 'button';
  if (tag === 'select') return element.multiple || element.size > 1 ? 'listbox' : 'combobox';
  const isEditor = element.hasAttribute('contenteditable') && element.isContentEditable;
  return tag === 'textarea' || isEditor ? 'textbox' : '';
}

/**
 * The name that ARIA attributes give.
 * @param {Element} element
 */
export function givenName(element) {
  const root = /** @type {Document} */ (element.getRootNode());
  const labels = element.getAttribute('aria-labelledby')?.split(/\s+/).flatMap((id) => root.getElementById?.(id) ?? []);
  const labelled = tidy(labels?.map((label) => label.getAttribute('aria-label') || spokenText(label, element, true)).join(' '));
  return labelled || tidy(element.getAttribute('aria-label'));
}

/** @type {Map<Node, Map<Element | null, HTMLLabelElement[]>>} By root, for the current task. */
const labelsByRoot = new Map();

/**
 * `element.labels` would search the whole document again for each control.
 * @param {Element} element
 */
function labelsOf(element) {
  const root = /** @type {Document} */ (element.getRootNode());
  if (!labelsByRoot.size) Promise.resolve().then(() => labelsByRoot.clear());
  if (!labelsByRoot.has(root)) labelsByRoot.set(root, Map.groupBy(root.querySelectorAll('label'), (label) => label.control));
  return labelsByRoot.get(root)?.get(element) ?? [];
}

/** @param {any} element */
export function nameOf(element) {
  const given = givenName(element);
  if (given) return given;
  const labelled = tidy(labelsOf(element).map((label) => spokenText(label, element, false)).join(' '));
  if (labelled) return labelled;
  const { localName: tag, type } = element;
  let own = '';
  if (tag === 'input' && INPUT_ROLES[type] === 'button') {
    own = element.alt || element.value || (type === 'reset' ? 'Reset' : type === 'submit' ? 'Submit' : '');
  } else if (tag !== 'input' && tag !== 'select' && tag !== 'textarea' && !element.isContentEditable) {
    own = element.getAttribute('alt') ?? spokenText(element, null, false);
  }
  return tidy(own) || tidy(['title', 'placeholder', 'aria-placeholder'].map((name) => element.getAttribute(name)).find(Boolean));
}

/**
 * The text that a screen reader would speak for an element's content.
 * @param {Element} element
 * @param {Element | null} except
 * @param {boolean} evenIfHidden
 * @returns {string}
 */
export function spokenText(element, except, evenIfHidden) {
  let text = '';
  for (const node of childrenOf(element)) {
    if (text.length > 600) break;
    if (node instanceof Text) text += node.data;
    if (!(node instanceof Element) || node === except || node.getAttribute('aria-hidden') === 'true') continue;
    if (/^(style|script|select|textarea)$/.test(node.localName)) continue;
    const { display } = getComputedStyle(node);
    if (display === 'none' && !evenIfHidden && node.localName !== 'title') continue;
    const part = node.getAttribute('aria-label') || node.getAttribute('alt') || spokenText(node, except, evenIfHidden) || (node.getAttribute('title') ?? '');
    text += display === 'inline' && node.localName !== 'br' ? part : ` ${part} `;
  }
  return text;
}

/**
 * A description for a message, such as `div#banner "We use cookies"`.
 * @param {Element} element
 */
export function describe(element) {
  const id = element.getAttribute('id');
  const className = element.getAttribute('class')?.split(/\s+/).find((name) => /^[a-z-]+$/i.test(name));
  const handle = id && !/[\d:]/.test(id) ? `#${id}` : className ? `.${className}` : '';
  const text = tidy(givenName(element) || spokenText(element, null, false), 40).replace(/\d+/g, '#');
  return `${element.localName}${handle}${text && ` "${text}"`}`;
}
