// Describes one control for the host.

import { hearsDrops, numberOf, parentOf, tidy } from './dom.js';
import { settings } from './host.js';
import { TEXT_ROLES, nameOf } from './names.js';

const MOST_OPTIONS = 200;
/** What frameworks make up, which differs from one render to the next. */
const GENERATED_ID = /^[:«_]_?r|^(radix|headlessui|mui|react-aria|reka|v)-|[\da-f]{8}/i;
const SELECTED_CLASS = /(^|[\s_-])(active|selected|current)($|\s)/;

/**
 * @param {any} element
 * @param {string} role
 * @param {import('./scan.js').Place} place
 * @param {import('./scan.js').Area} rect From the document's corner.
 * @returns {Record<string, any>} Only what is set, to keep a large page's scan small.
 */
export function describeControl(element, role, place, rect) {
  // A label stands in for the checkbox or radio button that it hides.
  const input = element.localName === 'label' && role !== 'label' ? (element.control ?? element) : element;
  const tag = input.localName;
  const name = nameOf(element);
  const isNative = tag === 'input' || tag === 'select' || tag === 'textarea';
  const isText = (isNative && tag !== 'select' && (TEXT_ROLES.has(role) || role === 'combobox')) || (TEXT_ROLES.has(role) && input.isContentEditable);
  const form = input.form instanceof HTMLFormElement ? input.form : null;
  const submits = form && (tag === 'button' || tag === 'input') && (input.type === 'submit' || input.type === 'image');
  const aria = (/** @type {string} */ state) => input.getAttribute(`aria-${state}`) === 'true';
  const current = input.getAttribute('aria-current');
  const flags = {
    disabled: aria('disabled') || input.matches(':disabled'),
    checked: aria('checked') || (tag === 'input' && input.checked),
    expanded: aria('expanded') || (tag === 'summary' && input.parentElement?.open),
    selected: aria('selected') || (current && current !== 'false') || [input, parentOf(input)].some(looksSelected),
    pressed: aria('pressed'),
    required: aria('required') || (isNative && input.required),
    readonly: aria('readonly') || (isText && input.readOnly),
    focused: input.getRootNode().activeElement === input,
    field: (isNative && role !== 'button') || isText || /^(checkbox|radio|switch|slider)$/.test(role),
    text: isText,
    multiple: isNative && input.multiple,
    directory: role === 'file' && input.webkitdirectory,
    submits,
    transparent: place.transparent || rect.width * rect.height <= 4,
    may_overlap: settings.allowOverlap && mayOverlap(element),
    takes_drop: hearsDrops(element),
    shell: place.shell,
    aria_hidden: place.ariaHidden,
    new_tab: tag === 'a' && input.target === '_blank',
    download: tag === 'a' && input.hasAttribute('download'),
    password: tag === 'input' && input.type === 'password',
  };
  const row = place.row && rowOf(place.row, element, name);
  const text = isText && !flags.password ? (input.value ?? input.textContent) : undefined;
  const detail = {
    tag,
    bounds: [rect.x, rect.y, rect.width, rect.height].map(Math.round),
    layer: place.layer || undefined,
    landmarks: place.landmarks || undefined,
    section: place.section.name || undefined,
    parent: place.control || undefined,
    handle: tidy([input.getAttribute('name'), input.getAttribute('id')].find((given) => given && !GENERATED_ID.test(given)), 60) || undefined,
    placeholder: (isText && tidy(input.getAttribute('placeholder'))) || undefined,
    classes: /\p{L}/u.test(name) ? undefined : classesOf(element),
    value: flags.password ? input.value && '•••' : valueOf(input, role, text),
    accept: (role === 'file' && input.accept) || undefined,
    options: tag === 'select' ? optionsOf(input) : undefined,
    labelFor: role === 'label' ? numberOf(element.control) : undefined,
    form: form ? numberOf(form) : undefined,
    href: role === 'link' || tag === 'a' ? hrefOf(input) : undefined,
    sendsTo: submits ? formTarget(input, form) : (input.getAttribute('data-method') ?? input.getAttribute('data-turbo-method') ?? undefined),
    row: row?.list,
    stem: row?.stem,
    discloses: tag === 'summary' || input.hasAttribute('aria-expanded') || undefined,
  };
  return {
    number: numberOf(element),
    role,
    name,
    flags: Object.keys(flags).filter((flag) => flags[/** @type {keyof typeof flags} */ (flag)]).join(' '),
    testId: element.getAttribute('data-testid') || input.getAttribute('data-testid') || undefined,
    detail,
  };
}

/** @param {Element} element */
function mayOverlap(element) {
  try {
    return element.closest(settings.allowOverlap);
  } catch {
    throw new Error(`"${settings.allowOverlap}" in allowOverlap or --allow-overlap is not a CSS selector`);
  }
}

/** @param {Element | null} element */
const looksSelected = (element) => SELECTED_CLASS.test(element?.getAttribute('class') ?? '');

/** @param {Element} element All that an icon button says about itself is in its title and its classes. */
const classesOf = (element) =>
  tidy([element.getAttribute('title'), ...[element, element.firstElementChild].map((part) => part?.getAttribute('class'))].join(' '), 120);

/**
 * @param {any} input
 * @param {string} role
 * @param {string | undefined} text
 */
function valueOf(input, role, text) {
  if (role === 'file') return tidy(Array.from(input.files ?? [], (/** @type {File} */ file) => file.name).join(', '));
  if (input.localName === 'select') return tidy(Array.from(input.selectedOptions, (/** @type {any} */ option) => option.label).join(', '));
  if (role === 'slider') return String(input.value ?? input.getAttribute('aria-valuenow') ?? '');
  return text === undefined ? undefined : tidy(String(text));
}

/** @param {HTMLSelectElement} select */
function optionsOf(select) {
  const options = Array.from(select.options).filter((option) => !option.disabled).slice(0, MOST_OPTIONS);
  return options.map((option) => [tidy(option.label), tidy(option.value)]);
}

/**
 * @param {Element} link
 * @returns {string | undefined} Nothing for a link that is a button in disguise.
 */
function hrefOf(link) {
  const href = link.getAttribute('href')?.trim();
  if (href === undefined || /^(#!?$|javascript:)/i.test(href)) return undefined;
  const url = URL.parse(href, document.baseURI);
  return url ? withoutAnchor(url) : undefined;
}

/**
 * Drops a fragment that names an element, and keeps one that may be a route.
 * @param {URL} url
 */
export function withoutAnchor(url) {
  let name = url.hash.slice(1);
  try {
    name = decodeURIComponent(name);
  } catch {
    // The browser, too, then looks for the name as it is written.
  }
  if (!name) return url.href.split('#')[0];
  const isHere = url.pathname === location.pathname;
  const isAnchor = isHere ? name === 'top' || document.getElementById(name) || document.getElementsByName(name).length : !/^!?\//.test(name);
  return isAnchor ? url.href.split('#')[0] : url.href;
}

/**
 * @param {Element} button
 * @param {HTMLFormElement} form
 */
function formTarget(button, form) {
  const override = /** @type {HTMLInputElement | null} */ (form.querySelector('input[name=_method]'))?.value ?? '';
  return `${override} ${(button.getAttribute('formaction') ?? form.getAttribute('action') ?? '').split('?')[0]}`.trim();
}

/**
 * The list that a row is in, and the control's name without the row's data: "Edit" for "Edit Alice".
 * @param {Element} row
 * @param {Element} element
 * @param {string} name
 */
function rowOf(row, element, name) {
  const list = numberOf(parentOf(row) ?? row);
  if (!name.includes(' ')) return { list, stem: undefined };
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  let stem = name;
  for (let left = 20, node; left-- > 0 && (node = texts.nextNode()); ) {
    const data = tidy(node.textContent);
    if (data.length > 1 && data !== stem && !element.contains(node)) stem = stem.replace(data, '');
  }
  return { list, stem: stem === name ? undefined : tidy(stem) };
}
