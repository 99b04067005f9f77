// Which form a control belongs to, and which fields a form has.
//
// The browser knows only of the native fields of a `form` element. A person also counts editors,
// custom selects and what lies in shadow roots, and takes some fields with a "Save" for a form.

import { type AnyElement, parentOf, shadowOf, shadowRoots } from '../shared/dom.ts';
import { isFirstEdition } from '../shared/realm.ts';
import { tidy } from '../shared/text.ts';
import { isFieldTag } from './roles.ts';

const EDITORS = '[contenteditable=""], [contenteditable=true], [contenteditable=plaintext-only]';
const PICKERS = '[role=combobox], [aria-haspopup=listbox]';
const DATE_BUTTONS = 'button[aria-haspopup=dialog], button[aria-haspopup=grid]';
const FIELDS = 'input, select, textarea';
const FIELDS_AND_WIDGETS = [FIELDS, EDITORS, PICKERS, DATE_BUTTONS].join();
const WRITTEN_FIELDS =
  'textarea, input:not([type]), input:is([type=text], [type=email], [type=number], [type=url], [type=tel], [type=date])';
const BUTTONS = 'button, [role=button], input[type=button], input[type=submit]';
const SAVES = /^(save|submit|create|add|register|sign up|finish)\b/i;
const ADVANCES = /^(next|continue)\b/i;
/** How far above its button the element lies that holds a form with no `form` element. */
const MOST_LEVELS = 5;
/** With more, they are the cells of a table, or the whole page's. */
const MOST_LOOSE_FIELDS = 30;

/** The elements that act as forms without being one. */
let looseForms = new Set<Element>();
let looseButtons = new Map<Element, Element>();

export function formOf(control: AnyElement): Element | null {
  if (control.form instanceof HTMLFormElement) return control.form;
  if (isFirstEdition) return null;
  const isInShadow = control.getRootNode() instanceof ShadowRoot;
  const isMember = isField(control) || (isInShadow && control.localName === 'button');
  return looseButtons.get(control) ?? (isMember ? formAround(control) : null);
}

/** In order, but for those in shadow roots, which come last. */
export function fieldsOf(form: Element): HTMLElement[] {
  // A field named `elements` would shadow the form's own property.
  const listed: Element[] =
    form instanceof HTMLFormElement
      ? Array.from(Reflect.get(HTMLFormElement.prototype, 'elements', form))
      : [];
  const native = listed.filter((member) => isFieldTag(member.localName));
  if (isFirstEdition) return native as HTMLElement[];
  const inside = fieldsInside(form).filter((field) => formOf(field) === form);
  return [...new Set([...inside, ...native])] as HTMLElement[];
}

/** Whether a click on it, or typing, opens a list or a calendar to pick from. */
export function picks(field: Element & Partial<HTMLInputElement>): boolean {
  if (field.localName === 'select') return false;
  if (field.localName !== 'input') return isWidget(field);
  if (field.type === 'search') return false;
  const words = [field.name, field.id, field.className, field.placeholder].join();
  return field.closest(PICKERS) !== null || (Boolean(field.readOnly) && /date|picker/i.test(words));
}

/** Looks afresh for fields outside any form that have a button of their own. */
export function findLooseForms(): void {
  looseForms = new Set();
  looseButtons = new Map();
  const fields = loose(WRITTEN_FIELDS);
  if (fields.length === 0) return;
  for (const button of loose(BUTTONS)) {
    const name = tidy(button.textContent || button.getAttribute('value'));
    if (!SAVES.test(name) && !ADVANCES.test(name)) continue;
    const group = groupAround(button, fields);
    // Enter sends a field that stands alone.
    const fewest = ADVANCES.test(name) || button.closest('dialog, [role=dialog]') ? 1 : 2;
    if (!group || group.size < fewest || group.size > MOST_LOOSE_FIELDS) continue;
    looseForms.add(group.holder);
    looseButtons.set(button, group.holder);
  }
}

function loose(selector: string): Element[] {
  const all: AnyElement[] = Array.from(document.querySelectorAll(selector));
  return all.filter((one) => !one.form && !one.closest('form') && one.checkVisibility());
}

function groupAround(button: Element, fields: Element[]): { holder: Element; size: number } | null {
  let ancestor = button.parentElement;
  for (let level = 0; ancestor && ancestor !== document.body && level < MOST_LEVELS; level++) {
    const holder = ancestor;
    const size = fields.filter((field) => holder.contains(field)).length;
    if (size > 0) return { holder, size };
    if (holder.matches('dialog, [role=dialog], li, tr')) break;
    ancestor = holder.parentElement;
  }
  return null;
}

function formAround(control: Element): Element | null {
  for (let outer = parentOf(control); outer; outer = parentOf(outer)) {
    if (outer instanceof HTMLFormElement || looseForms.has(outer)) return outer;
  }
  return null;
}

function fieldsInside(holder: Element | ShadowRoot): Element[] {
  const owner = holder instanceof ShadowRoot ? DocumentFragment : Element;
  const find = (selector: string): Element[] =>
    Array.from(owner.prototype.querySelectorAll.call(holder, selector));
  const roots = shadowRoots().length > 0 ? find('*').flatMap((one) => shadowOf(one) ?? []) : [];
  return [...find(FIELDS_AND_WIDGETS).filter(isField), ...roots.flatMap(fieldsInside)];
}

export function isField(element: Element): boolean {
  if (isFieldTag(element.localName)) return !looseButtons.has(element);
  if (!element.matches(FIELDS_AND_WIDGETS)) return false;
  return element.matches(EDITORS) || isWidget(element);
}

export function isWidget(element: Element): boolean {
  if (element.matches(DATE_BUTTONS) && /\bdate\b/i.test(element.textContent)) return true;
  return element.matches(PICKERS) && !element.querySelector(WRITTEN_FIELDS);
}
