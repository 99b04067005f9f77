// Measurements of layout and images, for the rules to judge.

import { tidy } from './dom.js';
import { describe } from './names.js';

/** @typedef {{kind: string, subject: string}} Measurement */

/**
 * @param {Element} element An element that hides its overflow.
 * @param {CSSStyleDeclaration} style
 * @returns {Measurement | undefined}
 */
export function clippedText(element, style) {
  const { clientWidth, clientHeight, scrollWidth, scrollHeight } = element;
  const isWide = scrollWidth > clientWidth + 2 && /hidden|clip/.test(style.overflowX) && style.textOverflow === 'clip';
  const isTall = scrollHeight > clientHeight + 2 && /hidden|clip/.test(style.overflowY) && style.webkitLineClamp === 'none';
  // Text for screen readers, text that an image replaces and text that fades out are hidden on purpose.
  const isDeliberate = clientWidth < 8 || clientHeight < 8 || style.textIndent !== '0px' || style.maskImage !== 'none';
  if (!(isWide || isTall) || isDeliberate || /^(input|textarea|select)$/.test(element.localName)) return undefined;
  const box = element.getBoundingClientRect();
  const range = document.createRange();
  const isInline = (/** @type {Element} */ child) => getComputedStyle(child).display === 'inline';
  const nodes = Array.from(element.childNodes).flatMap((node) => (node instanceof Element && isInline(node) ? Array.from(node.childNodes) : [node]));
  const cut = nodes.find((node) => {
    if (!(node instanceof Text) || !/[\p{L}\d]/u.test(node.data)) return false;
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    const isPartlyShown = text.left < box.right && text.top < box.bottom;
    const line = parseFloat(style.fontSize);
    return isPartlyShown && ((isWide && text.right > box.right + 2) || (isTall && text.bottom > box.bottom + line / 2));
  });
  return cut && { kind: 'clipped-text', subject: tidy(cut.textContent, 60).replace(/\d+/g, '#') };
}

/** @returns {Measurement | undefined} */
export function sidewaysScroll() {
  const root = document.scrollingElement;
  if (!root || !document.body || root.scrollWidth <= root.clientWidth + 1 || self !== top) return undefined;
  if ([document.documentElement, document.body].some((element) => /hidden|clip/.test(getComputedStyle(element).overflowX))) return undefined;
  const reach = (/** @type {Element} */ element) => element.getBoundingClientRect().right + scrollX;
  const culprit = Array.from(document.body.querySelectorAll('*')).find((element) => Math.abs(reach(element) - root.scrollWidth) < 2);
  return { kind: 'sideways-scroll', subject: culprit ? describe(culprit).split(' "')[0] : 'its content' };
}

/**
 * @param {HTMLImageElement} image
 * @returns {Measurement | undefined}
 */
export function unnamedImage(image) {
  const isExplained = ['alt', 'aria-label', 'aria-labelledby', 'title'].some((name) => image.hasAttribute(name));
  if (isExplained || /^(none|presentation)$/.test(image.getAttribute('role') ?? '') || image.width * image.height <= 4) return undefined;
  const file = /^(data|blob):/.test(image.src) ? 'an inline image' : (image.src.split(/[?#]/)[0].split('/').pop() ?? '');
  return { kind: 'unnamed-image', subject: tidy(file, 60).replace(/[\da-f-]{8,}|\d+/gi, '#') };
}
