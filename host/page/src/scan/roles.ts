// Which elements are controls by their tag or their `role` attribute, and of which kind.

import type { Role } from '../generated/types.ts';
import type { AnyElement } from '../shared/dom.ts';
import { isFirstEdition } from '../shared/realm.ts';
import { SPECK_AREA, areaOf } from './geometry.ts';

export const CODE_EDITORS = '.monaco-editor, .ace_editor, .CodeMirror';

const ARIA_ROLES: ReadonlySet<string | undefined> = new Set<Role>([
  'button',
  'checkbox',
  'combobox',
  'link',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'option',
  'radio',
  'searchbox',
  'slider',
  'spinbutton',
  'switch',
  'tab',
  'textbox',
  'treeitem',
]);

const ROLES_OF_NO_CONTROL = new Set(['none', 'presentation', 'img', 'heading', 'group', 'region']);

/** An element, with the tag and the `role` that have been read from it. */
interface Tagged {
  element: Element;
  tag: string;
  ariaRole: string | null;
}

export function roleOf(element: AnyElement): Role | undefined {
  const tag = element.localName;
  const inputType = tag === 'input' ? element.type : undefined;
  if (inputType === 'file') return 'file';
  if (inputType === 'hidden') return undefined;
  const given = givenRole(element);
  if (ARIA_ROLES.has(given)) return given as Role;
  switch (tag) {
    case 'input':
      return roleOfInput(inputType);
    case 'a':
    case 'area':
      return element.hasAttribute('href') ? 'link' : undefined;
    case 'button':
    case 'summary':
      return 'button';
    case 'select':
      return roleOfSelect(element as HTMLSelectElement);
    case 'textarea':
      return 'textbox';
    default:
      return isEditorRoot(element) ? 'textbox' : undefined;
  }
}

/** A `role` may list several, of which the first that the browser knows counts. */
function givenRole(element: Element): string | undefined {
  const roles = element.getAttribute('role')?.split(' ');
  if (isFirstEdition || !roles || roles.length === 1) return roles?.[0];
  return roles.find((role) => ARIA_ROLES.has(role) || ROLES_OF_NO_CONTROL.has(role));
}

export function roleOfInput(type: string | undefined): Role {
  switch (type) {
    case 'button':
    case 'submit':
    case 'reset':
    case 'image':
      return 'button';
    case 'checkbox':
    case 'radio':
      return type;
    case 'range':
      return 'slider';
    case 'number':
      return 'spinbutton';
    case 'search':
      return 'searchbox';
    default:
      return 'textbox';
  }
}

function roleOfSelect(select: HTMLSelectElement): Role {
  return select.multiple || select.size > 1 ? 'listbox' : 'combobox';
}

function isEditorRoot(element: AnyElement): boolean {
  return element.hasAttribute('contenteditable') && Boolean(element.isContentEditable);
}

/** A label is a control of its own where the input that it labels cannot be seen. */
export function roleOfLabel(label: HTMLLabelElement): Role | undefined {
  const input: AnyElement | null = label.control;
  const type = input?.type;
  if (!input || (type !== 'file' && type !== 'checkbox' && type !== 'radio')) return undefined;
  const area = areaOf(input.getBoundingClientRect());
  const isRendered = input.checkVisibility({ visibilityProperty: true });
  if (type === 'file') return isRendered && area > SPECK_AREA ? undefined : 'label';
  return isRendered && area > 0 && !isFadedOut(getComputedStyle(input)) ? undefined : type;
}

/** Whether an element can be neither seen nor clicked, although it is rendered. */
export function isFadedOut(style: CSSStyleDeclaration): boolean {
  return style.opacity === '0' && style.pointerEvents === 'none';
}

/** Whether a tag is that of one of the browser's own fields. */
export function isFieldTag(tag: string): boolean {
  return tag === 'input' || tag === 'select' || tag === 'textarea';
}

export function isHeading({ tag, ariaRole }: Tagged): boolean {
  return ariaRole === 'heading' || /^h[1-6]$/.test(tag);
}

export function isLiveRegion({ element, tag, ariaRole }: Tagged): boolean {
  if (ariaRole === 'alert' || ariaRole === 'status' || tag === 'output') return true;
  const politeness = element.getAttribute('aria-live');
  return politeness !== null && /polite|assertive/.test(politeness);
}
