// What an app says is wrong with a field.

import { parentOf } from '../shared/dom.ts';
import { tidy } from '../shared/text.ts';

const MESSAGES = '[class*=error i], [class*=invalid i], [class*=danger i], [role=alert]';
const FIELDS = 'input:not([type=hidden]), select, textarea';
const MOST_LEVELS = 4;
/** A date and its time share one message. */
const MOST_FIELDS_OF_A_ROW = 2;

export function complaintAbout(field: Element): string {
  const isMarked = field.getAttribute('aria-invalid') === 'true';
  const referenced = [
    ...referencesOf(field, 'aria-errormessage'),
    ...referencesOf(field, 'aria-describedby'),
  ].filter(saysSomething);
  const message =
    referenced.find((one) => one.matches(MESSAGES) || /error/i.test(one.id)) ??
    messageBeside(field) ??
    (isMarked ? referenced.at(-1) : undefined);
  if (message) return tidy(message.textContent);
  return isMarked ? 'invalid' : '';
}

function referencesOf(field: Element, attribute: string): Element[] {
  const root = field.getRootNode() as Document;
  const ids = field.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => root.getElementById?.(id) ?? []);
}

function messageBeside(field: Element): Element | undefined {
  let row = parentOf(field);
  for (let level = 0; row && level < MOST_LEVELS; level++) {
    const find = (selector: string) =>
      Array.from(Element.prototype.querySelectorAll.call(row, selector));
    const fields = find(FIELDS);
    const isWholeForm = row.localName === 'form' && fields.length > 1;
    if (fields.length > MOST_FIELDS_OF_A_ROW || isWholeForm) break;
    const message = find(MESSAGES).find(
      (one) => !one.matches('label, a, button') && !one.querySelector(FIELDS) && saysSomething(one),
    );
    if (message) return message;
    row = row.localName === 'form' ? null : parentOf(row);
  }
  return undefined;
}

/** A red star says only that its field is required. */
function saysSomething(element: Element): boolean {
  const options = { opacityProperty: true, visibilityProperty: true };
  return /\p{L}{2}/u.test(element.textContent) && element.checkVisibility(options);
}
