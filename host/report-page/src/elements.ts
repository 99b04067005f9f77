// The one way in which the run's data becomes elements: as text, never as markup.

/** `false` and `undefined` stand for a child that is left out. */
type Child = Node | string | false | undefined;

/** `tag` may have classes after dots: `p.row.faint`. */
export function make(tag: string, children: Child[], attributes: Record<string, string> = {}) {
  const [name, ...classes] = tag.split('.');
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

/** `1 screen`, `2 screens`. */
export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

/** A rounded label. `tone` is the class that colours it. */
export function chip(tone: string, text = tone): HTMLElement {
  return make(`span.chip.${tone}`, [text]);
}

export function code(text: string): HTMLElement {
  return make('code', [text]);
}

export function stepList(steps: string[]): HTMLElement {
  const items = steps.map((step) => make('li', [step]));
  return make('ol.steps', items);
}

/** Content under a heading, or nothing if there is none. */
export function part(heading: string, ...content: Child[]): HTMLElement[] {
  const shown = make('div', content);
  return shown.textContent ? [make('h3', [heading]), shown] : [];
}

/** One click selects all of it. */
export function command(text: string): HTMLElement {
  return make('pre.command', [text]);
}

/** The first of the items, and how many more there are. */
export function someOf(items: HTMLElement[], most: number): Child[] {
  const more = items.length - most;
  return [...items.slice(0, most), more > 0 && make('span.faint', [`and ${more} more`])];
}

/** Adds a card to a section, which holds the items or says that there are none. */
export function fill(section: HTMLElement, items: HTMLElement[], ifEmpty: string): void {
  section.append(items.length > 0 ? make('ul.card', items) : make('p.card.faint', [ifEmpty]));
}

/** Whether the text has each word of a search. */
export function matches(text: string, search: string): boolean {
  const lowered = text.toLowerCase();
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => lowered.includes(word));
}
