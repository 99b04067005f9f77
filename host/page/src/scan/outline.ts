// The document as it reads: its text among its controls, with its rows and cells marked.

import type { Group, Piece, TextStyle } from '../generated/types.ts';
import { tidy, tidyLines } from '../shared/text.ts';
import type { Rendered } from './rendered.ts';
import { isHeading, isLiveRegion } from './roles.ts';

const MOST_CHARACTERS = 2_000_000;
const LONGEST_PASSAGE = 100_000;
const CUT_NOTE = 'Scout stopped reading here: the page has too much text.';

const GROUPS = new Map<string, Group>([
  ['table', 'table'],
  ['grid', 'table'],
  ['treegrid', 'table'],
  ['tr', 'row'],
  ['row', 'row'],
  ['td', 'cell'],
  ['th', 'cell'],
  ['cell', 'cell'],
  ['gridcell', 'cell'],
  ['columnheader', 'cell'],
  ['rowheader', 'cell'],
]);

/** What the ancestors of a text say about it. */
interface Setting {
  style: TextStyle;
  within?: number;
  isInCell: boolean;
  keepsLines: boolean;
  /** What a field holds is its value, which its own line shows. */
  isValue: boolean;
}

/** What `leave` needs to know about an element. */
export interface Entered {
  outer: Setting;
  group: Group | undefined;
  start: number;
}

export class Outline {
  private readonly pieces: Piece[] = [];
  /** Where the pieces of each dialog begin and end. */
  private readonly dialogs = new Map<Element, [number, number]>();
  private setting: Setting = { style: 'plain', isInCell: false, keepsLines: false, isValue: false };
  private pending = '';
  private characters = 0;

  enter(rendered: Rendered): Entered {
    const { element, tag, ariaRole, surroundings } = rendered;
    const outer = this.setting;
    const group =
      GROUPS.get(ariaRole ?? tag) ?? (surroundings.row === element ? 'item' : undefined);
    const style = styleOf(rendered) ?? outer.style;
    if (rendered.isBlock || group || style !== outer.style) this.endPassage();
    const start = this.pieces.length;
    if (group) this.pieces.push({ kind: 'open', group });
    if (group === 'cell' || style !== outer.style || tag === 'pre') {
      const isInCell = outer.isInCell || group === 'cell';
      this.setting = { ...outer, style, isInCell, keepsLines: outer.keepsLines || tag === 'pre' };
    }
    // A table often says yes and no with a picture.
    if (tag === 'img' && outer.isInCell) this.addText(` ${element.getAttribute('alt') ?? ''} `);
    if (tag === 'br') this.addText('\n');
    return { outer, group, start };
  }

  /** The control is the element that was entered last. */
  addControl(number: number, { takesText }: { takesText: boolean }): void {
    this.endPassage();
    this.pieces.push({ kind: 'control', number });
    this.setting = { ...this.setting, within: number, isValue: this.setting.isValue || takesText };
  }

  addHiddenControl(number: number): void {
    this.endPassage();
    this.pieces.push({ kind: 'control', number });
  }

  addText(text: string): void {
    if (!this.setting.isValue) this.pending += text;
  }

  leave(rendered: Rendered, { outer, group, start }: Entered): void {
    if (rendered.isBlock || group || this.setting !== outer) this.endPassage();
    if (group) this.pieces.push({ kind: 'close' });
    if (rendered.tag === 'dialog' || rendered.ariaRole?.endsWith('dialog')) {
      this.dialogs.set(rendered.element, [start, this.pieces.length]);
    }
    this.setting = outer;
  }

  /** Behind a modal dialog, only messages can still be read. */
  finish(modal: Element | undefined): Piece[] {
    this.endPassage();
    const [start, end] = (modal && this.dialogs.get(modal)) ?? [0, this.pieces.length];
    return this.pieces.filter(
      (piece, index) =>
        (index >= start && index < end) || (piece.kind === 'passage' && piece.style === 'message'),
    );
  }

  private endPassage(): void {
    if (!this.pending) return;
    const { style, within, keepsLines } = this.setting;
    const text = (keepsLines ? tidyLines : tidy)(this.pending, LONGEST_PASSAGE);
    this.pending = '';
    if (!text || this.characters > MOST_CHARACTERS) return;
    this.pieces.push({ kind: 'passage', text, style, within });
    this.characters += text.length;
    if (text.length === LONGEST_PASSAGE || this.characters > MOST_CHARACTERS) {
      this.pieces.push({ kind: 'passage', text: CUT_NOTE, style: 'plain' });
    }
  }
}

function styleOf(rendered: Rendered): TextStyle | undefined {
  if (isHeading(rendered)) return 'heading';
  return isLiveRegion(rendered) ? 'message' : undefined;
}
