// Describes one control for the host.

import type { Detail, Flag, Role, ScannedControl } from '../generated/types.ts';
import { type AnyElement, elementAt, enabledOptions, holds, parentOf } from '../shared/dom.ts';
import { Refused, isNamed } from '../shared/errors.ts';
import { numberOf } from '../shared/numbers.ts';
import { isFirstEdition, settings } from '../shared/realm.ts';
import { tidy, tidyLines } from '../shared/text.ts';
import { noteForm } from './forms.ts';
import { type Rectangle, SPECK_AREA, areaOf } from './geometry.ts';
import { hrefOf, linkMethod, submitTarget } from './links.ts';
import { hearsDrops } from './listeners.ts';
import { formOf, isField, isWidget } from './membership.ts';
import { nameOf, spokenText } from './names.ts';
import { isFieldTag } from './roles.ts';
import { isForAgent } from './sight.ts';
import type { Surroundings } from './surroundings.ts';

export const MOST_OPTIONS = 200;
/** How many of a row's text nodes are searched for the data in a control's name. */
const MOST_ROW_TEXTS = 20;
/** A transform can take a box further than the host's 32-bit integers reach. */
const MOST_PIXELS = 1e9;
const MOST_PICTURES = 3;
const TALLEST_HEADER = 100;
const LONGEST_EDITED_TEXT = 2000;
const ICON_ATTRIBUTES = ['data-testid', 'data-icon', 'class', 'href', 'xlink:href', 'src'];
/** What frameworks make up, which differs from one render to the next. */
const GENERATED_ID = /^[:«_]_?r|^(radix|headlessui|mui|react-aria|reka|v)-|[\da-f]{8}/i;
const SELECTED_CLASS = /(^|[\s_-])(active|selected|current)($|\s)/;
const DISABLED_CLASS = /(^|[\s_-])(disabled|inactive)($|\s)/i;
const TEXT_ROLES = new Set<Role>(['textbox', 'searchbox', 'spinbutton']);
const CHOICE_ROLES = new Set<Role>(['checkbox', 'radio', 'switch', 'slider']);

/** What both a control's flags and its detail are worked out from. */
interface Control {
  /** What a person sees and clicks. */
  element: Element;
  /** What holds the state: the element itself, or the hidden input that a label stands in for. */
  input: AnyElement;
  /** The tag of `input`. */
  tag: string;
  role: Role;
  name: string;
  form: Element | null;
  takesTyping: boolean;
  isPassword: boolean;
  submits: boolean;
  surroundings: Surroundings;
  /** From the corner of the document. */
  bounds: Rectangle;
}

export function describeControl(
  element: Element,
  role: Role,
  surroundings: Surroundings,
  bounds: Rectangle,
): ScannedControl {
  const input = inputBehind(element, role);
  const tag = input.localName;
  const type = tag === 'input' || tag === 'button' ? input.type : undefined;
  const form = formOf(input);
  if (form) noteForm(form);
  const control: Control = {
    element,
    input,
    tag,
    role,
    name: nameOf(element),
    form,
    takesTyping: takesTyping(input, tag, role),
    isPassword: type === 'password',
    submits: form !== null && submits(input, form, type),
    surroundings,
    bounds,
  };
  const flags: Flag[] = [];
  addStateFlags(control, flags);
  addKindFlags(control, flags);
  addPlacementFlags(control, flags);
  const detail = detailOf(control);
  const caption = captionAround(control);
  if (caption) flags.push('plain');
  const testId = element.getAttribute('data-testid') || input.getAttribute('data-testid');
  return {
    element: numberOf(element),
    role,
    name: control.name || caption,
    flags,
    testId: testId || undefined,
    detail,
  };
}

/** A form with no `form` element has no other buttons than those that send it. */
function submits(input: Element, form: Element, type: string | undefined): boolean {
  if (!(form instanceof HTMLFormElement)) return !isField(input);
  // A custom select is often a button that says nothing about its type.
  return (type === 'submit' || type === 'image') && (isFirstEdition || !isWidget(input));
}

/** The words of the styled button that an invisible file input lies over. A screen reader has none. */
function captionAround({ element, role, name, surroundings }: Control): string {
  if (role !== 'file' || name || !surroundings.transparent || !isForAgent()) return '';
  const button = parentOf(element);
  return button ? tidy(spokenText(button), 80) : '';
}

/** A label stands in for the checkbox or radio button that it hides. */
function inputBehind(element: Element, role: Role): AnyElement {
  if (role === 'label' || element.localName !== 'label') return element;
  return (element as HTMLLabelElement).control ?? element;
}

function takesTyping(input: AnyElement, tag: string, role: Role): boolean {
  if (tag === 'input' || tag === 'textarea') return TEXT_ROLES.has(role) || role === 'combobox';
  return TEXT_ROLES.has(role) && Boolean(input.isContentEditable);
}

function addStateFlags({ input, tag, takesTyping }: Control, flags: Flag[]): void {
  const says = (attribute: string) => input.getAttribute(attribute) === 'true';
  const isOpenSummary = tag === 'summary' && (input.parentElement as HTMLDetailsElement)?.open;
  if (says('aria-disabled') || input.matches(':disabled')) flags.push('disabled');
  if (looksDisabled(input)) flags.push('looksDisabled');
  if (says('aria-checked') || (tag === 'input' && input.checked)) flags.push('checked');
  if (says('aria-expanded') || isOpenSummary) flags.push('expanded');
  if (says('aria-selected') || isCurrent(input)) flags.push('selected');
  if (says('aria-pressed')) flags.push('pressed');
  if (says('aria-required') || (isFieldTag(tag) && input.required)) flags.push('required');
  if (says('aria-readonly') || (takesTyping && input.readOnly)) flags.push('readonly');
  if ((input.getRootNode() as Document).activeElement === input) flags.push('focused');
}

function looksDisabled(element: Element): boolean {
  const hasClass = (one: Element | null) => DISABLED_CLASS.test(one?.getAttribute('class') ?? '');
  if (hasClass(element) || hasClass(parentOf(element)) || element.hasAttribute('disabled'))
    return true;
  const style = getComputedStyle(element);
  const { cursor } = style;
  // A link cannot be disabled, so an app fades it and takes its pointer away.
  const isFadedLink =
    element.localName === 'a' && cursor === 'default' && Number(style.opacity) < 1;
  return cursor === 'not-allowed' || isFadedLink;
}

function isCurrent(element: Element): boolean {
  const current = element.getAttribute('aria-current');
  if (current && current !== 'false') return true;
  return hasSelectedClass(element) || hasSelectedClass(parentOf(element));
}

function hasSelectedClass(element: Element | null): boolean {
  return SELECTED_CLASS.test(element?.getAttribute('class') ?? '');
}

function addKindFlags(control: Control, flags: Flag[]): void {
  const { input, tag, role } = control;
  const isNativeField = isFieldTag(tag) && role !== 'button';
  if (isNativeField || control.takesTyping || CHOICE_ROLES.has(role)) flags.push('field');
  if (control.takesTyping) flags.push('text');
  if (control.isPassword) flags.push('password');
  if (control.submits) flags.push('submits');
  if (isFieldTag(tag) && input.multiple) flags.push('multiple');
  if (role === 'file' && (input as HTMLInputElement).webkitdirectory) flags.push('directory');
  if (hearsDrops(control.element)) flags.push('takesDrop');
  if (tag === 'a' && (input as HTMLAnchorElement).target === '_blank') flags.push('newTab');
  if (tag === 'a' && input.hasAttribute('download')) flags.push('download');
}

function addPlacementFlags({ element, surroundings, bounds }: Control, flags: Flag[]): void {
  const isOutOfSight = surroundings.transparent || surroundings.clippedAway;
  if (isOutOfSight || areaOf(bounds) <= SPECK_AREA) flags.push('transparent');
  if (mayOverlap(element)) flags.push('mayOverlap');
  if (surroundings.floating && !surroundings.shell && isUnderHeader(element, bounds))
    flags.push('looksDisabled');
  // A sidebar's links and groups are the same on every screen, where its buttons may not be.
  const navigates = element.hasAttribute('href') || element.hasAttribute('aria-expanded');
  if (surroundings.shell || (surroundings.sidebar && navigates)) flags.push('shell');
  if (surroundings.ignored) flags.push('ignored');
  if (surroundings.ariaHidden) flags.push('ariaHidden');
}

/** A folded drawer keeps the button that folds it under the app's bar, where no scrolling helps. */
function isUnderHeader(element: Element, { x, y, width, height }: Rectangle): boolean {
  if (y - scrollY + height > TALLEST_HEADER || y < scrollY) return false;
  const hit = elementAt(x - scrollX + width / 2, y - scrollY + height / 2);
  const header = hit?.closest('header, [role=banner]');
  if (!header || holds(header, element) || !isFixed(header)) return false;
  for (let panel = parentOf(element); panel; panel = parentOf(panel)) {
    if (isFixed(panel))
      return panel.clientHeight * 2 > innerHeight && !panel.closest('dialog, [role=dialog]');
  }
  return false;
}

function isFixed(element: Element): boolean {
  return getComputedStyle(element).position === 'fixed';
}

function mayOverlap(element: Element): boolean {
  const selector = settings.allowOverlap;
  if (!selector) return false;
  try {
    return element.closest(selector) !== null;
  } catch (error) {
    if (!isNamed(error, 'SyntaxError')) throw error;
    throw new Refused({ reason: 'bad-overlap-selector', selector });
  }
}

/** What is not set is left `undefined`, which keeps it out of a large page's JSON. */
function detailOf(control: Control): Detail {
  const { element, input, tag, role, name, form, surroundings } = control;
  const { row } = surroundings;
  const hasWords = /\p{L}/u.test(name);
  const canSendForm = form && (control.submits || control.takesTyping);
  const { x, y, width, height } = control.bounds;
  return {
    tag,
    bounds: [wholePixels(x), wholePixels(y), wholePixels(width), wholePixels(height)],
    layer: surroundings.layer || undefined,
    landmarks: surroundings.landmarks || undefined,
    section: surroundings.section.name || undefined,
    parent: surroundings.control || undefined,
    list: row ? numberOf(parentOf(row) ?? row) : undefined,
    stem: row ? stemOf(control, row) : undefined,
    handle: handleOf(input),
    placeholder: (control.takesTyping && tidy(input.getAttribute('placeholder'))) || undefined,
    classes: hasWords ? undefined : classesOf(element),
    icon: hasWords ? undefined : iconOf(element),
    value: valueOf(control),
    accept: (role === 'file' && (input as HTMLInputElement).accept) || undefined,
    options: tag === 'select' ? optionsOf(input as HTMLSelectElement) : undefined,
    labelFor: role === 'label' ? labelledNumber(element as HTMLLabelElement) : undefined,
    form: form ? numberOf(form) : undefined,
    href: role === 'link' || tag === 'a' ? hrefOf(input) : undefined,
    sendsTo: canSendForm ? submitTarget(input, form) : linkMethod(input),
    discloses: tag === 'summary' || input.hasAttribute('aria-expanded') || undefined,
  };
}

function wholePixels(length: number): number {
  return Math.round(Math.max(-MOST_PIXELS, Math.min(length, MOST_PIXELS)));
}

/** The control's name without its row's data: "Edit" for "Edit Alice". */
function stemOf({ element, name }: Control, row: Element): string | undefined {
  if (!name.includes(' ')) return undefined;
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  let stem = name;
  for (let count = 0; count < MOST_ROW_TEXTS; count++) {
    const node = texts.nextNode();
    if (!node) break;
    const data = tidy(node.textContent);
    if (data.length > 1 && data !== stem && !element.contains(node)) stem = stem.replace(data, '');
  }
  return stem === name ? undefined : tidy(stem);
}

function handleOf(input: Element): string | undefined {
  const candidates = [input.getAttribute('name'), input.getAttribute('id')];
  const handle = candidates.find((candidate) => candidate && !GENERATED_ID.test(candidate));
  return tidy(handle, 60) || undefined;
}

/** All that an icon button says about itself is in its title and its classes. */
function classesOf(element: Element): string {
  const parts = [
    element.getAttribute('title'),
    element.getAttribute('class'),
    element.firstElementChild?.getAttribute('class'),
  ];
  return tidy(parts.join(' '), 120);
}

/** Icon libraries leave a picture's name in one of a few attributes. */
function iconOf(element: Element): string | undefined {
  const pictures = Array.from(element.querySelectorAll('svg, use, img, i')).slice(0, MOST_PICTURES);
  const names = pictures.flatMap((picture) =>
    ICON_ATTRIBUTES.map((name) => picture.getAttribute(name)),
  );
  return tidy(names.filter((name) => !name?.startsWith('data:')).join(' '), 200) || undefined;
}

function valueOf({ input, tag, role, name, isPassword, takesTyping }: Control): string | undefined {
  if (isPassword) return input.value && '•••';
  if (role === 'file') {
    const files = (input as HTMLInputElement).files ?? [];
    return tidy(Array.from(files, (file) => file.name).join(', '));
  }
  if (tag === 'select') {
    const options = (input as HTMLSelectElement).selectedOptions;
    return tidy(Array.from(options, (option) => option.label).join(', '));
  }
  if (role === 'slider') return String(input.value ?? input.getAttribute('aria-valuenow') ?? '');
  if (isForAgent() && takesTyping && tag !== 'input') {
    return tidyLines(String(input.value ?? (input as HTMLElement).innerText), LONGEST_EDITED_TEXT);
  }
  if (isForAgent() && !takesTyping && isCustomSelect(input, role)) {
    const shown = tidy(spokenText(input));
    return shown === name ? undefined : shown;
  }
  return takesTyping ? tidy(String(input.value ?? input.textContent)) : undefined;
}

function isCustomSelect(element: Element, role: Role): boolean {
  return role === 'combobox' || element.getAttribute('aria-haspopup') === 'listbox';
}

function optionsOf(select: HTMLSelectElement): [string, string][] {
  const options = enabledOptions(select).slice(0, MOST_OPTIONS);
  return options.map((option) => [tidy(option.label), tidy(option.value)]);
}

function labelledNumber({ control }: HTMLLabelElement): number | undefined {
  return control ? numberOf(control) : undefined;
}
