// Reports the facts about fields from which the host chooses what to enter.

import type { Field, FieldKind, Form, Trial } from '../generated/types.ts';
import { MOST_OPTIONS } from '../scan/control.ts';
import { contentOf, isAsLoaded, loadedValueOf } from '../scan/forms.ts';
import { fieldsOf, formOf, picks } from '../scan/membership.ts';
import { nameOf } from '../scan/names.ts';
import { proseOf } from '../scan/prose.ts';
import { isFieldTag, roleOfInput } from '../scan/roles.ts';
import { enabledOptions, hasTag } from '../shared/dom.ts';
import { elementOf, numberOf } from '../shared/numbers.ts';
import { isFirstEdition } from '../shared/realm.ts';
import { complaintAbout } from './complaints.ts';

export function readField(number: number): Field {
  return describeField(elementOf(number));
}

export function readForm(number: number): Form {
  const form = formOf(elementOf(number));
  if (!form) return { fields: [], isAsLoaded: true, prose: '' };
  const fields = fieldsOf(form).map(describeField);
  return { fields, isAsLoaded: isAsLoaded(form), prose: proseOf(form) };
}

function describeField(element: HTMLElement): Field {
  const isNative = isFieldTag(element.localName);
  // A select or a textarea lacks some of an input's properties, and an editor lacks them all.
  const native: Partial<HTMLInputElement> = isNative ? element : {};
  const value = contentOf(element);
  const isPicker = !isFirstEdition && picks(element);
  const form = formOf(element);
  return {
    element: numberOf(element),
    kind: kindOf(element),
    label: nameOf(element),
    name: native.name ?? '',
    id: element.id,
    autocomplete: native.autocomplete ?? '',
    inputMode: element.inputMode ?? '',
    placeholder: native.placeholder ?? '',
    value,
    loadedValue: form ? loadedValueOf(element, form) : value,
    checked: native.checked ?? false,
    required: native.required ?? false,
    ariaRequired: element.getAttribute('aria-required') === 'true',
    editable: !element.matches(
      isPicker ? ':disabled, [aria-disabled=true]' : ':disabled, [readonly]',
    ),
    visible: isVisible(element),
    minLength: lengthLimit(native.minLength),
    maxLength: lengthLimit(native.maxLength),
    min: native.min ?? '',
    max: native.max ?? '',
    step: native.step ?? '',
    pattern: native.pattern ?? '',
    options: hasTag(element, 'select') ? optionsOf(element) : [],
    picks: isPicker,
    complaint: complaintAbout(element),
  };
}

function kindOf(element: Element): FieldKind {
  if (hasTag(element, 'input')) {
    // The browser gives `text` for a type that it does not know.
    return roleOfInput(element.type) === 'button' ? 'button' : (element.type as FieldKind);
  }
  const tag = element.localName;
  if (tag === 'select' || tag === 'textarea') return tag;
  return picks(element) && !element.matches(':read-write') ? 'widget' : 'editor';
}

/** A trap for robots is rendered, but pushed off the left of the page. */
function isVisible(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  return element.getBoundingClientRect().right > 0;
}

/** The browser gives -1 where there is no limit. */
function lengthLimit(limit: number | undefined): number | null {
  return limit === undefined || limit < 0 ? null : limit;
}

function optionsOf(select: HTMLSelectElement): [string, string][] {
  const options = enabledOptions(select).slice(0, MOST_OPTIONS);
  return options.map(({ label, value }) => [label, value]);
}

/**
 * For each field, the index of the first value that passes the browser's own validation. That
 * checks `minlength` and `maxlength` only for typed text, so the host must check those itself.
 */
export function firstValid(trials: Trial[]): (number | null)[] {
  return trials.map(({ element, values }) => {
    const field = elementOf(element);
    if (!isFieldTag(field.localName)) return null;
    const copy = field.cloneNode() as HTMLInputElement;
    const index = values.findIndex((value) => accepts(copy, value));
    return index < 0 ? null : index;
  });
}

function accepts(field: HTMLInputElement, value: string): boolean {
  field.value = value;
  return value !== '' && field.value !== '' && field.validity.valid;
}
