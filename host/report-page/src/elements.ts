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
  const items = steps.map((step) => make('li', [code(step)]));
  return make('ol.steps', items);
}
