// Gets fields ready for the host's keyboard, and sets those that no typing could set.

import type { Prepared } from '../generated/types.ts';
import { hearsKeys } from '../scan/listeners.ts';
import { CODE_EDITORS } from '../scan/roles.ts';
import { announceChange, enabledOptions, hasTag } from '../shared/dom.ts';
import { Refused } from '../shared/errors.ts';
import { connectedElementOf, elementOf } from '../shared/numbers.ts';
import { tidy } from '../shared/text.ts';

const PICKED_TYPES = new Set(['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range']);
const MOST_OFFERED = 20;

type Editable = HTMLElement & Partial<Pick<HTMLInputElement, 'type' | 'select'>>;

export function focus(number: number): void {
  connectedElementOf(number).focus();
}

/** Ends the editing of a field, which is when many forms validate it. */
export function blur(): void {
  const focused: (Element & Partial<HTMLOrSVGElement>) | null = document.activeElement;
  focused?.blur?.();
}

/** Clicks a checkbox or a radio button, which may be hidden behind its label. */
export function tick(number: number): void {
  elementOf(number).click();
}

/** Focuses a field and selects its text; or, where no typing could set it, sets its value. */
export function prepareField(number: number, text: string): Prepared {
  const field = connectedElementOf<Editable>(number);
  // The browser would drop the letters without a word.
  if (field.type === 'number' && !Number.isFinite(Number(text))) {
    throw new Refused({ reason: 'not-a-number' });
  }
  field.focus();
  if (hasTag(field, 'select')) {
    chooseOption(field, text);
  } else if (hasTag(field, 'input') && PICKED_TYPES.has(field.type)) {
    setValue(field, text);
  } else {
    selectContent(field);
    return wayOfTyping(field);
  }
  announceChange(field);
  return 'done';
}

/**
 * The text area of such an editor holds only a scrap of its text, so the editor itself has to select
 * all. It indents what is typed and leaves alone what is pasted.
 */
export function replaceCode(number: number, text: string): boolean {
  const field = connectedElementOf(number);
  if (!field.closest(CODE_EDITORS)) return false;
  field.focus();
  const common = { bubbles: true, cancelable: true };
  const press = (key: KeyboardEventInit) =>
    field.dispatchEvent(new KeyboardEvent('keydown', { ...common, ...key }));
  const isMac = navigator.userAgent.includes('Macintosh');
  press({ key: 'a', code: 'KeyA', keyCode: 65, ctrlKey: !isMac, metaKey: isMac });
  if (!text) return !press({ key: 'Backspace', code: 'Backspace', keyCode: 8 });
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  return !field.dispatchEvent(new ClipboardEvent('paste', { ...common, clipboardData }));
}

function wayOfTyping(field: HTMLElement): Prepared {
  // An editor would close brackets and indent lines by itself.
  if (!hasTag(field, 'input')) return 'needs-typing';
  if (field.maxLength === 1) return 'needs-slow-keys';
  // A search box listens for keys too, and would send a request for each.
  const suggests = field.type === 'search' || field.getAttribute('role') === 'combobox';
  return hearsKeys(field) && !suggests ? 'needs-keys' : 'takes-keys';
}

function chooseOption(select: HTMLSelectElement, text: string): void {
  const options = enabledOptions(select);
  const option =
    options.find(({ label }) => tidy(label) === tidy(text)) ??
    options.find(({ value }) => value === text);
  if (!option) {
    const offered = options.slice(0, MOST_OFFERED).map(({ label }) => tidy(label, 40));
    throw new Refused({ reason: 'no-such-option', offered });
  }
  select.selectedIndex = option.index;
}

function setValue(input: HTMLInputElement, text: string): void {
  // Frameworks watch the element's own setter, and must not see the value coming.
  const set = (value: string) => Reflect.set(HTMLInputElement.prototype, 'value', value, input);
  const before = input.value;
  set(text);
  if (text && !input.value) {
    set(before);
    throw new Refused({ reason: 'bad-format', kind: input.type });
  }
}

function selectContent(field: Editable): void {
  if (field.select) field.select();
  else getSelection()?.selectAllChildren(field);
}
