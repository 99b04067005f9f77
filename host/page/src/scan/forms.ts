// What each form held when the scan first met it, by which the host tells a new record's form from
// an old one's, and an untouched form from a changed one.

import { isFieldTag } from './roles.ts';

/** Widgets keep their state in these, where a field keeps it in its value. */
const STATE_ATTRIBUTES = ['aria-checked', 'aria-pressed', 'aria-valuenow'];

interface Snapshot {
  values: Map<Element, string>;
  /** Differs when anything in the form does that a save could send. */
  signature: string;
}

const firstSeen = new WeakMap<HTMLFormElement, Snapshot>();

export function noteForm(form: HTMLFormElement): Snapshot {
  let snapshot = firstSeen.get(form);
  if (!snapshot) {
    const values = new Map(fieldsOf(form).map((field) => [field, field.value]));
    snapshot = { values, signature: signatureOf(form) };
    firstSeen.set(form, snapshot);
  }
  return snapshot;
}

/** Nothing for a field that came into its form later. */
export function loadedValueOf(field: Element, form: HTMLFormElement): string {
  return noteForm(form).values.get(field) ?? '';
}

export function isAsLoaded(form: HTMLFormElement): boolean {
  return noteForm(form).signature === signatureOf(form);
}

/** Every input, select and textarea of a form, in order. */
export function fieldsOf(form: HTMLFormElement): HTMLInputElement[] {
  // A field named `elements` would shadow the form's own property.
  const members = Array.from(Reflect.get(HTMLFormElement.prototype, 'elements', form));
  return members.filter((member) => isFieldTag(member.localName)) as HTMLInputElement[];
}

function signatureOf(form: HTMLFormElement): string {
  const parts = fieldsOf(form).map(stateOf);
  for (const name of STATE_ATTRIBUTES) {
    const widgets = Element.prototype.querySelectorAll.call(form, `[${name}]`);
    for (const widget of widgets) parts.push(widget.getAttribute(name) ?? '');
  }
  parts.push(Reflect.get(Node.prototype, 'textContent', form) ?? '');
  return parts.join('\n');
}

function stateOf(
  field: HTMLInputElement & Partial<Pick<HTMLSelectElement, 'selectedOptions'>>,
): string {
  const chosen = Array.from(field.selectedOptions ?? [], (option) => option.value);
  return [field.name, field.value, field.checked, field.disabled, ...chosen].join();
}
