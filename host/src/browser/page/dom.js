// The document as it is rendered: through shadow roots, open or closed, and with the listeners that elements have.

import { activity, watchMutations } from './effects.js';
import { after } from './host.js';

/** @type {WeakMap<Element, ShadowRoot>} */
const rootsByHost = new WeakMap();
/** @type {Set<WeakRef<ShadowRoot>>} */
const allRoots = new Set();

/**
 * @param {Element} host
 * @param {ShadowRoot} root
 */
function adoptRoot(host, root) {
  rootsByHost.set(host, root);
  allRoots.add(new WeakRef(root));
  watchMutations(root);
  return root;
}
after(Element.prototype, 'attachShadow', (host, _, root) => adoptRoot(host, root));

/** @param {Element} element */
export const shadowOf = (element) => rootsByHost.get(element) ?? (element.shadowRoot && adoptRoot(element, element.shadowRoot));

/** @returns {ShadowRoot[]} */
export function shadowRoots() {
  for (const reference of allRoots) if (!reference.deref()) allRoots.delete(reference);
  return [...allRoots].flatMap((reference) => reference.deref() ?? []).filter((root) => root.host.isConnected);
}

// A form's fields shadow its properties by name, so these come from the prototypes.
/** @type {(owner: object, name: string) => (node: Node) => any} */
const getter = (owner, name) => Function.prototype.call.bind(/** @type {any} */ (Object.getOwnPropertyDescriptor(owner, name)).get);
const firstChildOf = getter(Node.prototype, 'firstChild');
const nextSiblingOf = getter(Node.prototype, 'nextSibling');
const parentNodeOf = getter(Node.prototype, 'parentNode');

/**
 * @param {Element} element
 * @returns {Node[]}
 */
export function childrenOf(element) {
  const children = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (children.length) return children;
  for (let child = firstChildOf(shadowOf(element) ?? element); child; child = nextSiblingOf(child)) children.push(child);
  return children;
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = /** @type {Element} */ (node).assignedSlot ?? parentNodeOf(node);
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/**
 * @param {Element} outer
 * @param {Element | null} inner
 */
export function holds(outer, inner) {
  while (inner && inner !== outer) inner = parentOf(inner);
  return inner === outer;
}

/**
 * @param {number} x
 * @param {number} y
 */
export function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let inner; hit && (inner = shadowOf(hit)?.elementFromPoint(x, y)) && inner !== hit; ) hit = inner;
  return hit;
}

/** @type {WeakMap<Element, number>} */
const numbersByElement = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const elementsByNumber = new Map();
const collected = new FinalizationRegistry((/** @type {number} */ number) => elementsByNumber.delete(number));
let lastNumber = 0;

/** @param {Element} element */
export function numberOf(element) {
  let number = numbersByElement.get(element);
  if (!number) {
    numbersByElement.set(element, (number = ++lastNumber));
    elementsByNumber.set(number, new WeakRef(element));
    collected.register(element, number);
  }
  return number;
}

/**
 * @param {number} number
 * @returns {any} An element, of a kind that the caller knows.
 */
export function elementOf(number) {
  const element = elementsByNumber.get(number)?.deref();
  if (!element) throw new Error('it is no longer on the page');
  return element;
}

const clickListeners = new WeakSet();
const dropListeners = new WeakSet();
after(EventTarget.prototype, 'addEventListener', (target, [type]) => {
  if (type === 'transitionend' || type === 'animationend' || type === 'finish') activity.hearsAnimations = true;
  if (!(target instanceof Element)) return;
  if (type === 'click' || type === 'mousedown' || type === 'pointerdown') clickListeners.add(target);
  if (type === 'drop') dropListeners.add(target);
});

/** @param {any} element */
export const hearsClicks = (element) => clickListeners.has(element) || Boolean(element.onclick);

/** React listens on its root, and keeps each element's handlers under a key with a random ending. */
let reactKey = '';

/** @param {any} element */
export function hearsDrops(element) {
  if (dropListeners.has(element) && element._reactRootContainer === undefined && !Object.keys(element).some(isReactRoot)) return true;
  if (!reactKey && element.onclick) reactKey = Object.keys(element).find((key) => key.startsWith('__reactProps$')) ?? '';
  return Boolean(element.ondrop ?? (reactKey && element[reactKey]?.onDrop));
}

/** @param {string} key */
const isReactRoot = (key) => key.startsWith('__reactContainer$') || key.startsWith('_reactListening');

/**
 * @param {string | null | undefined} text
 * @param {number} [most]
 */
export function tidy(text, most = 300) {
  if (!text || (text.length <= most && /^[!-~]+( [!-~]+)*$/.test(text))) return text ?? '';
  return text.slice(0, most * 20).replace(/[\s\p{Cc}\p{Co}]+/gu, ' ').trim().slice(0, most).toWellFormed();
}
