// The document as it is rendered: through slots, and through shadow roots, open or closed.

import { after } from './hooks.ts';

type InputProperty = 'type' | 'value' | 'checked' | 'required' | 'readOnly' | 'multiple' | 'labels';
type HtmlProperty = 'inert' | 'isContentEditable' | 'onclick' | 'ondrop';

/**
 * An element of any kind, with the properties that only some kinds have. A custom element can have
 * them too, so they are read without asking for the element's class.
 */
export type AnyElement = Element &
  Partial<Pick<HTMLInputElement, InputProperty | HtmlProperty>> & { form?: unknown };

const rootsByHost = new WeakMap<Element, ShadowRoot>();
const allRoots = new Set<WeakRef<ShadowRoot>>();
let onShadowRoot: ((root: ShadowRoot) => void) | undefined;

// A form's fields shadow its properties by name, so these getters come from the prototype.
const firstChildOf = nodeGetter('firstChild');
const nextSiblingOf = nodeGetter('nextSibling');
const parentNodeOf = nodeGetter('parentNode');

function nodeGetter<Name extends keyof Node>(name: Name): (node: Node) => Node[Name] {
  const getter = Object.getOwnPropertyDescriptor(Node.prototype, name)?.get;
  return Function.prototype.call.bind(getter as () => Node[Name]);
}

/** Keeps track of shadow roots from now on, and passes each new one to `listener`. */
export function hookShadowRoots(listener: (root: ShadowRoot) => void): void {
  onShadowRoot = listener;
  after(Element.prototype, ['attachShadow'], (host, _args, root) => adoptRoot(host, root));
}

function adoptRoot(host: Element, root: ShadowRoot): ShadowRoot {
  rootsByHost.set(host, root);
  allRoots.add(new WeakRef(root));
  onShadowRoot?.(root);
  return root;
}

export function shadowOf(element: Element): ShadowRoot | null {
  const known = rootsByHost.get(element);
  if (known) return known;
  // A root that is declared in HTML never passes through `attachShadow`.
  const declared = element.shadowRoot;
  return declared && adoptRoot(element, declared);
}

/** The shadow roots that are in the document. */
export function shadowRoots(): ShadowRoot[] {
  const roots = [];
  for (const reference of allRoots) {
    const root = reference.deref();
    if (!root) allRoots.delete(reference);
    else if (root.host.isConnected) roots.push(root);
  }
  return roots;
}

export function hasTag<Tag extends keyof HTMLElementTagNameMap>(
  element: Element,
  tag: Tag,
): element is HTMLElementTagNameMap[Tag] {
  return element.localName === tag;
}

export function childrenOf(element: Element): Node[] {
  const children = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (children.length > 0) return children;
  const parent = shadowOf(element) ?? element;
  for (let child = firstChildOf(parent); child; child = nextSiblingOf(child)) {
    children.push(child);
  }
  return children;
}

export function parentOf(element: Element): Element | null {
  const parent = element.assignedSlot ?? parentNodeOf(element);
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** Whether `inner` is `outer`, or is rendered inside it. */
export function holds(outer: Element, inner: Element): boolean {
  let ancestor: Element | null = inner;
  while (ancestor && ancestor !== outer) ancestor = parentOf(ancestor);
  return ancestor === outer;
}

/** The innermost element that a click at this point of the viewport would hit. */
export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

/** The options of a select that can be chosen. */
export function enabledOptions(select: HTMLSelectElement): HTMLOptionElement[] {
  return Array.from(select.options).filter((option) => !option.disabled);
}

/** Sends the events that follow a person's change to a field. */
export function announceChange(field: Element): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}
