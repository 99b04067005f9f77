// Fixed values that pass a field's own validation.

import { elementOf, numberOf } from './dom.js';
import { nameOf } from './names.js';

/** @type {Record<string, string | undefined>} */
const BY_TYPE = {
  email: 'scout@example.com', url: 'https://example.com/', tel: '2025550142', password: 'Scout-pass-2468!', color: '#336699',
  date: '2030-01-15', time: '10:30', 'datetime-local': '2030-01-15T10:30', month: '2030-01', week: '2030-W03', number: '1',
};
/** @type {[RegExp, string][]} */
const BY_NAME = [
  [/e-?mail/, 'scout@example.com'], [/phone|mobile|\btel\b/, '2025550142'], [/\burl\b|website|homepage/, 'https://example.com/'],
  [/\bzip|postal|post.?code/, '12345'], [/card.?n|cc-number/, '4242424242424242'], [/cvc|cvv|csc/, '123'], [/expir|cc-exp/, '12/34'],
  [/birth|\bdob\b|bday/, '1990-01-15'], [/\bdate\b/, '2030-01-15'], [/\btime\b/, '10:30'], [/\byear\b/, '2020'], [/\bage\b/, '30'],
  [/quantity|\bqty\b|amount|price|\bcount\b/, '1'],
];

/**
 * @param {number} number
 * @param {string} text What a field gets that asks for nothing in particular.
 * @returns {string} A field that holds something keeps it, since it may be part of a record.
 */
export function valueFor(number, text) {
  const field = elementOf(number);
  if (field.value ?? field.textContent.trim()) return field.value ?? field.textContent;
  if (field.isContentEditable) return text;
  const hints = [field.name, field.id, field.autocomplete, nameOf(field)].join(' ').replace(/([a-z])([A-Z])|_/g, '$1 $2').toLowerCase();
  const named = field.type === 'search' ? undefined : BY_NAME.find(([hint]) => hint.test(hints))?.[1];
  const typed = field.type === 'date' ? (named ?? BY_TYPE.date) : (BY_TYPE[field.type] ?? named);
  const usual = typed ?? (/numeric|decimal/.test(field.inputMode) ? '1' : text);
  const longest = field.maxLength < 0 ? Infinity : field.maxLength;
  const fitted = usual.padEnd(field.minLength, /^\d+$/.test(usual) ? '1' : 'x').slice(0, longest);
  const samples = field.pattern ? [1, 3, 8, field.minLength].map((length) => sample(field.pattern, length)) : [];
  const candidates = [fitted, BY_TYPE[field.type], field.min, field.max, field.step, field.placeholder, ...samples, BY_TYPE.password];
  const trial = field.cloneNode();
  const isValid = (/** @type {string | undefined} */ value) => {
    trial.value = value ?? '';
    return value && trial.value && trial.validity.valid && value.length >= field.minLength && value.length <= longest;
  };
  return candidates.find(isValid) ?? fitted;
}

/**
 * What to do to the empty fields of a control's form.
 * @param {number} number
 * @param {string} text
 * @returns {{number: number, action: 'type' | 'tick' | 'attach', text: string}[]}
 */
export function formPlan(number, text) {
  /** @type {any[]} */
  const all = Array.from(Reflect.get(HTMLFormElement.prototype, 'elements', elementOf(number).form ?? document.createElement('form')));
  const isReachable = (/** @type {any} */ field) => /file|checkbox|radio/.test(field.type) || (field.checkVisibility({ visibilityProperty: true }) && field.getBoundingClientRect().right > 0);
  const fields = all.filter((field) => field.matches('input, select, textarea') && !field.matches(':disabled, [readonly]') && isReachable(field));
  const written = fields.filter((field) => /^(text|email|textarea|url|tel)$/.test(field.type));
  // A form that is mostly filled in edits a record, whose optional blanks are part of its data.
  const editsRecord = written.filter((field) => field.value).length * 2 > written.length;
  return fields.flatMap((field) => {
    /** @type {(action: 'type' | 'tick' | 'attach', text?: string) => ReturnType<typeof formPlan>} */
    const step = (action, value = '') => [{ number: numberOf(field), action, text: value }];
    if (field.type === 'checkbox') return field.required && !field.checked ? step('tick') : [];
    if (editsRecord && !field.required && field.getAttribute('aria-required') !== 'true') return [];
    if (field.type === 'radio') {
      const group = all.filter((other) => other.type === 'radio' && other.name === field.name);
      return group[0] === field && !group.some((other) => other.checked) ? step('tick') : [];
    }
    if (field.value || /^(submit|button|reset|image)$/.test(field.type)) return [];
    if (field.type === 'file') return step('attach');
    if (field.localName !== 'select') return step('type', valueFor(numberOf(field), text));
    const option = Array.from(/** @type {HTMLSelectElement} */ (field).options).find(({ value, disabled }) => value && !disabled);
    return option ? step('type', option.label) : [];
  });
}

/** @param {number} number */
export function tick(number) {
  elementOf(number).click();
}

/**
 * A string that the common kinds of `pattern` match. The caller checks it.
 * @param {string} pattern
 * @param {number} length How often to repeat what may repeat freely.
 */
function sample(pattern, length) {
  const tokens = pattern.match(/\\[pP]\{[^}]*\}|\\.|\[(?:\\.|[^\]])*\]|\(\?(?:<?[=!]|:|<\w+>)|\{\d+,?\d*\}\??|[*+?]\??|./gs) ?? [];
  /** @returns {string} */
  function sequence() {
    /** @type {string[]} */
    const parts = [];
    for (let token; (token = tokens.shift()) && token !== ')'; ) {
      if (token === '|') {
        sequence();
        break;
      }
      const counted = /^\{(\d+)(,?)(\d*)\}/.exec(token);
      if (counted || /^[*+?]/.test(token)) {
        const [least, most] = counted ? [Number(counted[1]), Number(counted[2] ? counted[3] || Infinity : counted[1])] : [0, token[0] === '?' ? 0 : Infinity];
        parts.push((parts.pop() ?? '').repeat(Math.min(Math.max(least, length), most, 200)));
      } else if (token[0] === '(') {
        const group = sequence();
        parts.push(/[=!]$/.test(token) ? '' : group);
      } else if (!/^(\^|\$|\\b)$/.test(token)) parts.push(token.length === 1 && token !== '.' ? token : member(token));
    }
    return parts.join('');
  }
  return sequence();
}

/** @param {string} set A character class or an escape. */
function member(set) {
  const letters = ['a', 'A', '1', ...Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index))];
  try {
    const matcher = new RegExp(set, /\\p/i.test(set) ? 'u' : '');
    return letters.find((letter) => matcher.test(letter)) ?? '';
  } catch {
    // The browser ignores a pattern that it cannot compile.
    return '';
  }
}
