// The run that `html.rs` embeds, and the one way in which it becomes elements: as text, never as markup.

/** @typedef {'error' | 'warning' | 'info'} Severity */
/** @typedef {{label: string, to: string, api: string[], safety: string, delayed: boolean}} Action */
/**
 * @typedef {object} Screen
 * @property {string} id
 * @property {string} context
 * @property {string} title
 * @property {string[]} way
 * @property {string | null} picture A JPEG in base64.
 * @property {Action[]} actions
 * @property {string[]} links
 */
/**
 * @typedef {object} Finding
 * @property {string} oracle
 * @property {Severity} severity
 * @property {string} message
 * @property {string[]} at
 * @property {string[]} steps
 * @property {{screen: number, boxes: number[][]}[]} places
 */
/**
 * @typedef {object} Run
 * @property {string} entry
 * @property {number[]} viewport
 * @property {number} steps
 * @property {string[]} caveats
 * @property {boolean} partial
 * @property {Screen[]} screens One for each ID and context.
 * @property {Finding[]} findings Worst first.
 * @property {{change: string, kind: string, what: string}[] | null} changes
 * @property {{file: string, line: number, text: string, state: string}[]} intent
 * @property {{reason: string, screen: string, element: string}[]} uncovered
 */

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

/** @type {Run} */
export const run = JSON.parse(byId('data').textContent);
export const contexts = [...new Set(run.screens.map(({ context }) => context))];

/** @type {Finding[][]} For each screen. */
export const findingsOn = run.screens.map(() => []);
for (const finding of run.findings) for (const { screen } of finding.places) findingsOn[screen].push(finding);

/**
 * @param {string} tag With any classes after dots.
 * @param {(Node | string | false | undefined)[]} children
 * @param {Record<string, string>} [attributes]
 */
export function make(tag, children, attributes = {}) {
  const [name, ...classes] = tag.split('.');
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** @type {(tone: string, text?: string) => HTMLElement} */
export const chip = (tone, text = tone) => make(`span.chip.${tone}`, [text]);

/** @type {(text: string) => HTMLElement} */
export const code = (text) => make('code', [text]);

/** @type {(steps: string[]) => HTMLElement} */
export const stepList = (steps) => make('ol.steps', steps.map((step) => make('li', [code(step)])));

/** @type {(index: number) => string} */
export const addressOf = (index) => `#/screen/${index}`;

/** @type {(index: number, label?: string) => HTMLElement} */
export const screenLink = (index, label = run.screens[index].id) => make('a', [code(label)], { href: addressOf(index) });
