// One rendered element, as the scan passes it.
//
// Each read of a style or a position costs microseconds, which a large page multiplies by ten
// thousand. So each is read only when it is needed, and then only once.

import type { Edges } from '../generated/types.ts';
import type { AnyElement } from '../shared/dom.ts';
import { type Size, areaOf, intersects } from './geometry.ts';
import { isFadedOut } from './roles.ts';
import { type Styled, type Surroundings, enter } from './surroundings.ts';

export class Rendered implements Styled {
  readonly element: AnyElement;
  readonly tag: string;
  readonly ariaRole: string | null;
  readonly style: CSSStyleDeclaration;
  readonly display: string;
  readonly surroundings: Surroundings;
  private knownBox: (Edges & Size) | undefined;
  private knownVisibility: string | undefined;

  /** Gives nothing for an element that is hidden together with all that is inside it. */
  static of(element: AnyElement, outer: Surroundings): Rendered | undefined {
    const style = getComputedStyle(element);
    const { display } = style;
    // A form's `inert` can be a field of that name.
    if (display === 'none' || isFadedOut(style) || element.inert === true) return undefined;
    if (display !== 'contents' && !element.checkVisibility()) return undefined;
    return new Rendered(element, style, display, outer);
  }

  private constructor(
    element: AnyElement,
    style: CSSStyleDeclaration,
    display: string,
    outer: Surroundings,
  ) {
    this.element = element;
    this.tag = element.localName;
    this.ariaRole = element.getAttribute('role');
    this.style = style;
    this.display = display;
    this.surroundings = enter(this, outer);
  }

  /** Whether it has a box of its own, and so does not run on in its parent's text. */
  get isBlock(): boolean {
    return this.display !== 'inline' && this.display !== 'contents';
  }

  /** Whether it is the `html` or the `body` element. */
  get isPage(): boolean {
    return this.tag === 'html' || this.tag === 'body';
  }

  box(): Edges & Size {
    return (this.knownBox ??= this.measure());
  }

  area(): number {
    return areaOf(this.box());
  }

  /** Whether its `visibility` style lets it be painted. Its children have their own. */
  isPainted(): boolean {
    return (this.knownVisibility ??= this.style.visibility) === 'visible';
  }

  /** Whether it is painted somewhere that a person can scroll to. It may still be transparent. */
  isShown(): boolean {
    return this.isPainted() && intersects(this.box(), this.surroundings.clip);
  }

  canBeSeen(): boolean {
    return !this.surroundings.transparent && this.isShown();
  }

  /** A wrapped inline has no one box, and one around a floated or block child has an empty one. */
  private measure(): Edges & Size {
    const own = this.firstLine() ?? this.element.getBoundingClientRect();
    const child = areaOf(own) > 0 ? null : this.element.firstElementChild;
    const { x, y, width, height } = child?.getBoundingClientRect() ?? own;
    return { left: x, top: y, right: x + width, bottom: y + height, width, height };
  }

  private firstLine(): DOMRect | undefined {
    if (this.display !== 'inline') return undefined;
    return Array.from(this.element.getClientRects()).find((line) => line.width > 0);
  }
}
