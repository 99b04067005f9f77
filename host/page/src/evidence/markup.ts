// Finds and describes the element that a defect is about.

import type { Clue, Markup } from '../generated/types.ts';
import { isNamed } from '../shared/errors.ts';
import { elementOf, numberOf } from '../shared/numbers.ts';
import { shownTextNodes } from './drawings.ts';

/** Far more than is shown, so that a secret is still whole when the host redacts it. */
const LONGEST_HTML = 4000;
const MOST_ANCESTORS = 12;
const UNSEEN_VALUES = 'input[type=hidden], input[type=password]';
const SECRET_NAME = /token|secret|nonce|csrf|xsrf|password|api-?key/i;

export function findElement(clue: Clue): number | null {
  const element = 'text' in clue ? holderOf(clue.text) : firstMatch(clue.selector);
  return element ? numberOf(element) : null;
}

function holderOf(text: string): Element | null | undefined {
  return shownTextNodes().find((node) => node.data.includes(text))?.parentElement;
}

function firstMatch(selector: string): Element | null {
  try {
    return document.body?.querySelector(selector);
  } catch (error) {
    if (!isNamed(error, 'SyntaxError')) throw error;
    return null;
  }
}

export function readMarkup(number: number): Markup {
  const element = elementOf(number);
  const href = element.getAttribute('href')?.slice(0, LONGEST_HTML).toWellFormed();
  return { selector: selectorOf(element), html: htmlOf(element), href };
}

/** The shortest chain of children that matches only this element. */
function selectorOf(element: Element): string {
  const root = element.getRootNode() as ParentNode;
  const parts: string[] = [];
  let link: Element | null = element;
  while (link && parts.length < MOST_ANCESTORS) {
    parts.unshift(partFor(link));
    if (root.querySelectorAll(parts.join(' > ')).length === 1) break;
    link = link.parentElement;
  }
  return parts.join(' > ');
}

/** What tells an element from its siblings, without names that a tool seems to have made up. */
function partFor(element: Element): string {
  const isLasting = (name: string) => /^[a-z][a-z_-]*$/i.test(name) && !/^(css|sc)-/.test(name);
  const id = element.getAttribute('id') ?? '';
  const className = [...element.classList].find(isLasting);
  let part = CSS.escape(element.localName);
  if (isLasting(id)) part += `#${id}`;
  else if (className) part += `.${className}`;
  for (const attribute of ['data-testid', 'name']) {
    const value = element.getAttribute(attribute);
    if (value && /^[\w.-]+$/.test(value)) part += `[${attribute}="${value}"]`;
  }
  const siblings = [...(element.parentNode?.children ?? [])];
  if (siblings.filter((sibling) => sibling.matches(part)).length < 2) return part;
  const ofType = siblings.filter((sibling) => sibling.localName === element.localName);
  return `${part}:nth-of-type(${ofType.indexOf(element) + 1})`;
}

function htmlOf(element: Element): string {
  // A copy in a document without a window loads nothing, and runs no code of a custom element.
  const copy = document.implementation.createHTMLDocument().importNode(element, true);
  for (const part of [copy, ...copy.querySelectorAll('*')]) {
    if (part.matches('script, style, svg')) part.replaceChildren();
    for (const { name } of part.attributes) {
      const isUnseenValue = name === 'value' && part.matches(UNSEEN_VALUES);
      if (isUnseenValue || SECRET_NAME.test(name)) part.setAttribute(name, 'REDACTED');
    }
  }
  return copy.outerHTML.slice(0, LONGEST_HTML).replace(/\s+/g, ' ').toWellFormed();
}
