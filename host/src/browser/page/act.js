// Gets controls ready for the host's mouse and keyboard.

import { elementAt, elementOf, holds, parentOf, shadowRoots, tidy } from './dom.js';
import { activity, scrollIntoView } from './effects.js';
import { atMost, realNow } from './host.js';
import { describe } from './names.js';

/** @typedef {{x: number, y: number} | {covered: string}} Aim */

const SPOTS = [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.15], [0.5, 0.85], [0.08, 0.15], [0.92, 0.85]];

/** @param {number} number */
function connected(number) {
  const element = elementOf(number);
  if (!element.isConnected) throw new Error('it is no longer on the page');
  return element;
}

/**
 * A point at which a click reaches the control, scrolling as a person would to get it out from under a sticky bar.
 * @param {number} number
 * @returns {Aim}
 */
export function aim(number) {
  const element = connected(number);
  const targets = [element, ...(element.labels ?? [])];
  /** @type {Element | null} */
  let cover = null;
  for (const block of /** @type {const} */ ([undefined, 'center', 'end', 'start'])) {
    if (block) {
      scrollIntoView.call(element, { block, inline: 'center', behavior: 'instant' });
      activity.needsFrame = true;
    }
    const boxes = targets.flatMap((target) => [...target.getClientRects(), ...(target.firstElementChild?.getClientRects() ?? [])]);
    for (const box of boxes.slice(0, 6)) {
      for (const [across, down] of SPOTS) {
        const [x, y] = [box.x + box.width * across, box.y + box.height * down];
        const hit = elementAt(x, y);
        const inner = hit?.closest('a[href], button, input, select, textarea');
        // A control inside this one, such as a row's Delete button, must not take the click.
        const isOther = inner && !targets.includes(inner) && !holds(inner, element) && !inner.matches('[type=file]');
        if (hit && !isOther && targets.some((target) => holds(target, hit) || hostsText(hit, target))) return { x, y };
        if (block && hit && !holds(element, hit)) cover ??= hit;
      }
    }
  }
  if (!cover || holds(cover, element)) throw new Error('no part of it takes a click');
  return { covered: describe(outermost(cover, element)) };
}

/**
 * A hit on slotted text is reported on the shadow host, not on the control that shows the text.
 * @param {Element} hit
 * @param {Element} target
 */
const hostsText = (hit, target) => /** @type {ShadowRoot} */ (target.getRootNode()).host === hit;

/**
 * The banner, and not the word in it that happens to lie over the control.
 * @param {Element} cover
 * @param {Element} covered
 */
function outermost(cover, covered) {
  let panel = cover;
  for (let up = /** @type {Element | null} */ (cover); up && !holds(up, covered); up = parentOf(up)) {
    if (getComputedStyle(up).position !== 'static') panel = up;
  }
  return panel;
}

/**
 * Turns a point in a frame into a point in this document.
 * @param {number} number The frame's element.
 * @param {number} x
 * @param {number} y
 * @returns {Aim}
 */
export function aimThrough(number, x, y) {
  const frame = connected(number);
  const style = getComputedStyle(frame);
  const locate = () => {
    const box = frame.getBoundingClientRect();
    const [left, top] = [frame.clientLeft + parseFloat(style.paddingLeft) + x, frame.clientTop + parseFloat(style.paddingTop) + y];
    // A preview is often drawn scaled.
    return { x: box.x + (left * box.width) / frame.offsetWidth, y: box.y + (top * box.height) / frame.offsetHeight };
  };
  let point = locate();
  if (elementAt(point.x, point.y) !== frame) scrollIntoView.call(frame, { block: 'center', behavior: 'instant' });
  point = locate();
  const hit = elementAt(point.x, point.y);
  return hit && hit !== frame ? { covered: describe(outermost(hit, frame)) } : point;
}

/** @param {number} number */
export function focus(number) {
  connected(number).focus();
}

/**
 * Focuses a field and selects its text; or, where no typing could set it, sets its value.
 * @param {number} number
 * @param {string} text
 * @returns {boolean} Whether the text is still to be typed.
 */
export function prepareField(number, text) {
  const field = connected(number);
  // The browser would drop the letters without a word.
  if (field.type === 'number' && !Number.isFinite(Number(text))) throw new Error('a number field takes only a number, such as 12.5');
  field.focus();
  if (field.localName === 'select') chooseOption(field, text);
  else if (field.localName === 'input' && /^(date|time|datetime-local|month|week|color|range)$/.test(field.type)) {
    // Frameworks watch the element's own setter, and must not see the value coming.
    const set = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')?.set;
    const before = field.value;
    set?.call(field, text);
    if (text && !field.value) {
      set?.call(field, before);
      throw new Error(`a ${field.type} field does not take that text; dates are written 2030-01-31 and times 14:30`);
    }
  } else {
    if (field.select) field.select();
    else getSelection()?.selectAllChildren(field);
    return true;
  }
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
  return false;
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} text
 */
function chooseOption(select, text) {
  const options = Array.from(select.options).filter((option) => !option.disabled);
  const option = options.find(({ label }) => tidy(label) === tidy(text)) ?? options.find(({ value }) => value === text);
  if (!option) throw new Error(`it has no such option; it offers ${options.slice(0, 20).map(({ label }) => `"${tidy(label, 40)}"`).join(', ')}`);
  select.selectedIndex = option.index;
}

/**
 * @param {number} number
 * @returns {number[]} The control's box in the viewport, once scrolled into it.
 */
export function reveal(number) {
  const element = connected(number);
  scrollIntoView.call(element, { block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x, y, width, height];
}

/**
 * Watches for a visible match. Styles can change with no event to hear, so it looks every frame's length.
 * @param {string} selector
 * @param {number} ms
 */
export async function waitFor(selector, ms) {
  const isVisible = (/** @type {Element} */ element) => {
    const { width, height } = element.getBoundingClientRect();
    return width * height > 0 && element.checkVisibility({ visibilityProperty: true });
  };
  for (const end = realNow() + ms; ; await atMost(16)) {
    const roots = [document, ...shadowRoots().filter((root) => root.mode === 'open')];
    const met = roots.some((root) => Array.from(root.querySelectorAll(selector)).some(isVisible));
    if (met || realNow() >= end) return { met, frames: roots.flatMap((root) => Array.from(root.querySelectorAll('iframe, frame'))).filter(isVisible).length };
  }
}

/** Ends the editing of a field, which is when many forms validate it. */
export function blur() {
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur?.();
}
