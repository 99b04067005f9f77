// Recognises the days of a calendar, which are one control however they are named.

import type { ScannedControl } from '../generated/types.ts';
import { numberOf } from '../shared/numbers.ts';

const CALENDARS = '[role=grid], table, [class*=calendar i], [class*=datepicker i]';
const DAY = /^\s*([1-9]|[12]\d|3[01])\s*$/;
const FEWEST_DAYS = 20;

export function markDays(controls: { element: Element; control: ScannedControl }[]): void {
  const numbered = controls.filter(
    ({ element, control }) => /\d/.test(control.name) && DAY.test(element.textContent),
  );
  if (numbered.length < FEWEST_DAYS) return;
  for (const [calendar, days] of Map.groupBy(numbered, ({ element }) => calendarOf(element))) {
    // A table's rows may well be numbered, but they do not lie side by side.
    const columns = new Set(days.map(({ control }) => control.detail.bounds[0]));
    if (!calendar || days.length < FEWEST_DAYS || columns.size < 5) continue;
    for (const { control } of days) {
      control.flags.push('day');
      if (control.flags.includes('looksDisabled')) control.flags.push('disabled');
      control.detail.list = numberOf(calendar);
      control.detail.stem = 'day';
    }
  }
}

/** A day and its week may have such a class too. */
function calendarOf(day: Element): Element | null {
  let holder = day.parentElement?.closest(CALENDARS) ?? null;
  while (holder && holder.textContent.length < FEWEST_DAYS * 2) {
    holder = holder.parentElement?.closest(CALENDARS) ?? null;
  }
  return holder;
}
