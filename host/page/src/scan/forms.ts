// What each form held when the scan first met it, by which the host tells a new record's form from
// an old one's, and an untouched form from a changed one.

import { tidy } from '../shared/text.ts';
import { fieldsOf, picks } from './membership.ts';
import { isFieldTag } from './roles.ts';

/** Widgets keep their state in these, where a field keeps it in its value. */
const STATE_ATTRIBUTES = ['aria-checked', 'aria-pressed', 'aria-valuenow'];
/** What a custom select says while nothing is chosen. */
const INVITATION = /^(choose|select|pick|please|search|none\b|-|—|…)/i;

interface Snapshot {
  values: Map<Element, string>;
  /** Differs when anything in the form does that a save could send. */
  signature: string;
}

const firstSeen = new WeakMap<Element, Snapshot>();

export function noteForm(form: Element): Snapshot {
  let snapshot = firstSeen.get(form);
  if (!snapshot) {
    const fields = fieldsOf(form);
    const values = new Map(fields.map((field) => [field, contentOf(field)]));
    snapshot = { values, signature: signatureOf(form, fields) };
    firstSeen.set(form, snapshot);
  }
  return snapshot;
}

/** Nothing for a field that came into its form later. */
export function loadedValueOf(field: Element, form: Element): string {
  return noteForm(form).values.get(field) ?? '';
}

export function isAsLoaded(form: Element): boolean {
  return noteForm(form).signature === signatureOf(form, fieldsOf(form));
}

/** What a field, an editor or a custom select holds. */
export function contentOf(field: HTMLElement): string {
  if (isFieldTag(field.localName)) return (field as HTMLInputElement).value;
  // An empty line is kept open with a space of no width.
  const text = tidy(field.textContent.replaceAll(/[\u200b\ufeff]/g, ''));
  if (!picks(field)) return text && field.textContent;
  const hint = '[data-placeholder], [class*=placeholder i]';
  const showsHint = field.matches(hint) || field.querySelector(hint) !== null;
  return showsHint || INVITATION.test(text) || !/[\p{L}\d]/u.test(text) ? '' : text;
}

function signatureOf(form: Element, fields: HTMLElement[]): string {
  const parts = fields.map(stateOf);
  for (const name of STATE_ATTRIBUTES) {
    const widgets = Element.prototype.querySelectorAll.call(form, `[${name}]`);
    for (const widget of widgets) parts.push(widget.getAttribute(name) ?? '');
  }
  parts.push(Reflect.get(Node.prototype, 'textContent', form) ?? '');
  return parts.join('\n');
}

function stateOf(
  field: HTMLElement & Partial<HTMLInputElement & Pick<HTMLSelectElement, 'selectedOptions'>>,
): string {
  const chosen = Array.from(field.selectedOptions ?? [], (option) => option.value);
  return [field.name, field.value, field.checked, field.disabled, ...chosen].join();
}
