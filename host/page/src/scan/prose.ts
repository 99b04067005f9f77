// What a dialog or a form says to the person who is about to agree to it.

import { childrenOf } from '../shared/dom.ts';
import { tidy } from '../shared/text.ts';

const LONGEST_PROSE = 4000;
/** A "Delete" button beside "Save" says nothing about saving, and nor does a field's content. */
const NOT_PROSE =
  'a, button, select, textarea, script, style, [contenteditable], [role=button], [role=menuitem], ' +
  '[role=option], [role=tab]';

/** The rendered text inside an element, without that of its controls. */
export function proseOf(element: Element): string {
  let prose = '';
  const read = (parent: Element): void => {
    for (const node of childrenOf(parent)) {
      if (prose.length > LONGEST_PROSE) return;
      if (node instanceof Text) prose += ` ${node.data.trim()}`;
      else if (node instanceof Element && isProse(node)) read(node);
    }
  };
  read(element);
  return tidy(prose, LONGEST_PROSE);
}

function isProse(element: Element): boolean {
  if (Element.prototype.matches.call(element, NOT_PROSE)) return false;
  return getComputedStyle(element).display !== 'none';
}
