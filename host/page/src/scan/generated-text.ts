// The text that a style sheet puts before and after an element's own.

import { parentOf } from '../shared/dom.ts';

/** A quoted string, or the slash after which the text for screen readers follows. */
const CONTENT_PART = /url\("(?:\\.|[^"\\])*"\)|"((?:\\.|[^"\\])*)"|(\/)/g;

/** The kinds of element that had none. Reading a pseudo-element's style is slow. */
const kindsWithout = new Set<string>();

/** A page's style sheets may change, so what is known lasts for one scan. */
export function forgetGeneratedText(): void {
  kindsWithout.clear();
}

export function generatedText(element: Element): [before: string, after: string] {
  const parentClass = parentOf(element)?.getAttribute('class');
  const kind = `${element.localName} ${element.getAttributeNames()} ${element.getAttribute('class')} ${element.getAttribute('id')} ${parentClass}`;
  if (kindsWithout.has(kind)) return ['', ''];
  const before = contentOf(element, '::before');
  const after = contentOf(element, '::after');
  if (!before && !after) kindsWithout.add(kind);
  return [before, after];
}

function contentOf(element: Element, pseudo: string): string {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (!content.includes('"') || style.display === 'none' || style.visibility !== 'visible') {
    return '';
  }
  let text = '';
  for (const [, quoted, slash] of content.matchAll(CONTENT_PART)) {
    text = slash
      ? ''
      : text + (quoted ?? '').replace(/\\(["\\])/g, '$1').replace(/\\[\da-f]+ ?/g, ' ');
  }
  return style.display === 'inline' || !text ? text : ` ${text} `;
}
