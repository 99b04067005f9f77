// What an agent can drag, hover over, scroll or drop on, although a check would not click it.

import type { Flag } from '../generated/types.ts';
import { parentOf } from '../shared/dom.ts';
import { isNamed } from '../shared/errors.ts';
import { scrolls } from './geometry.ts';
import { hearsClicks, hearsDrops, hearsMouse } from './listeners.ts';
import type { Rendered } from './rendered.ts';

const DRAG_CURSOR = /^(grab|move|all-scroll|\w+-resize)$/;
/** The part of a selector before `:hover`, where the rule is for another element than that one. */
const HOVERED_ANCESTOR = /([^\s,>+~()]+):hover(?:[\s>+~]+[^\s,)]|\s\*\))/g;
const TAILWIND_GROUP = /:where\((\.(?:group|peer)[^)]*)\):hover/g;
const REVEALING_PROPERTIES = ['display', 'visibility', 'opacity', 'max-height'];

const revealersBySheet = new WeakMap<CSSStyleSheet, { rules: number; selectors: string[] }>();
let revealers: Set<Element> | undefined;

export function forgetRevealers(): void {
  revealers = undefined;
}

/** Whether the element's `:hover` makes a style sheet show another. */
export function isRevealer(element: Element): boolean {
  return (revealers ??= findRevealers()).has(element);
}

function findRevealers(): Set<Element> {
  const selectors = new Set(Array.from(document.styleSheets).flatMap(revealersIn));
  const valid = [...selectors].filter((selector) => CSS.supports(`selector(${selector})`));
  return new Set(valid.flatMap((selector) => Array.from(document.querySelectorAll(selector))));
}

export function handleFlag(rendered: Rendered): Flag | undefined {
  if (isDraggable(rendered)) return 'draggable';
  // A data grid listens on each of its cells.
  const isCell = rendered.tag === 'td' || rendered.ariaRole?.endsWith('cell');
  const reacts = isRevealer(rendered.element) || (hearsMouse(rendered.element) && !isCell);
  return reacts ? 'hoverable' : undefined;
}

export function hasOwnScrollBar({ element, style, isBlock }: Rendered): boolean {
  return isBlock && scrolls(style.overflowY) && element.scrollHeight > element.clientHeight + 1;
}

function isDraggable({ element, style, surroundings }: Rendered): boolean {
  if (element.getAttribute('draggable') === 'true') return true;
  const parent = parentOf(element);
  if (!parent) return false;
  if (DRAG_CURSOR.test(style.cursor)) return getComputedStyle(parent).cursor !== style.cursor;
  // A sortable list marks an item as draggable only once the button is down on it.
  return surroundings.row === element && hearsDrops(parent) && hearsClicks(parent);
}

function revealersIn(sheet: CSSStyleSheet): string[] {
  let rules;
  try {
    rules = sheet.cssRules;
  } catch (error) {
    if (!isNamed(error, 'SecurityError')) throw error;
    // The sheets of other origins cannot be read.
    return [];
  }
  const known = revealersBySheet.get(sheet);
  if (known?.rules === rules.length) return known.selectors;
  const selectors = revealersAmong(rules, '');
  revealersBySheet.set(sheet, { rules: rules.length, selectors });
  return selectors;
}

/** `outer` is the selector of the rule that these are nested in. */
function revealersAmong(rules: CSSRuleList, outer: string): string[] {
  return Array.from(rules).flatMap((rule: CSSRule & Partial<CSSStyleRule>) => {
    const selector = rule.selectorText ?? outer;
    const nested = rule.cssRules?.length ? revealersAmong(rule.cssRules, selector) : [];
    const reveals = (property: string) => rule.style?.getPropertyValue(property);
    if (!selector.includes(':hover') || !REVEALING_PROPERTIES.some(reveals)) return nested;
    const matches = [...selector.matchAll(HOVERED_ANCESTOR), ...selector.matchAll(TAILWIND_GROUP)];
    return [...nested, ...matches.map((match) => lastSelectorOf(selector, match))];
  });
}

/** The whole of the comma-separated selector that the match is in, up to its `:hover`. */
function lastSelectorOf(list: string, match: RegExpExecArray): string {
  if (match[0].startsWith(':where')) return match[1];
  return list.slice(list.lastIndexOf(',', match.index) + 1, match.index) + match[1];
}
