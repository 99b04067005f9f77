// Hands files to the page under the names that they should have, and tells the host what it took.
//
// A delivery runs from `expectFiles` to `endDelivery`. In between, the host puts the files on the
// input that `expectFiles` gave it, or drops them with the mouse.

import type { AdoptedInput, Delivered, FileLabel } from '../generated/types.ts';
import { nameOf } from '../scan/names.ts';
import { listen, listenFirst } from '../shared/hooks.ts';
import { tell } from '../shared/host.ts';
import { elementOf } from '../shared/numbers.ts';
import { tidy } from '../shared/text.ts';
import { noteDetailedEffect } from '../time/activity.ts';
import { onMutations } from '../time/effect-hooks.ts';
import { followAnimations } from '../time/frames.ts';
import { SURE_MS, startWork } from '../time/work.ts';

const MOST_TOLD_FILES = 1000;
const MOST_REPLIES = 10;
const HTML_NAMESPACE = 'http://www.w3.org/1999/xhtml';

interface Delivery {
  /** There is none for a drop, a paste or a picker. */
  input: HTMLInputElement | null;
  /** For each file, what the page is told where the file on disk cannot say it. */
  labels: (FileLabel | null)[];
  isTaken: boolean;
  /** How many of the texts that followed have been told. */
  replies: number;
  endWork?: () => void;
}

let delivery: Delivery | undefined;

/** Holds the files for a paste or a picker, since the host can give files only to an input. */
const carrier = document.createElementNS(HTML_NAMESPACE, 'input') as HTMLInputElement;
carrier.type = 'file';
carrier.multiple = true;

export function hookFileInputs(): void {
  listenFirst(['input'], takeFromInput);
  onMutations(noteReplies);
}

/** A page that refuses two files in the same words shows no new text the second time. */
function noteReplies(records: MutationRecord[]): void {
  if (!delivery?.isTaken || delivery.replies >= MOST_REPLIES) return;
  for (const { type, target, addedNodes } of records) {
    for (const node of type === 'characterData' ? [target] : addedNodes) {
      const shownIn = node instanceof Element ? node : node.parentElement;
      const text = tidy(node.textContent);
      if (!text || !shownIn?.checkVisibility() || delivery.replies >= MOST_REPLIES) continue;
      delivery.replies++;
      noteDetailedEffect('reply', text);
    }
  }
}

/** Starts a delivery, and gives the input on which the host is to put the files. */
export function expectFiles(number: number | null, labels: Delivery['labels']): HTMLInputElement {
  followAnimations();
  if (number === null) {
    delivery = { input: null, labels, isTaken: false, replies: 0 };
    return carrier;
  }
  const input = elementOf<HTMLInputElement>(number);
  // The browser lists a folder in the background.
  delivery = { input, labels, isTaken: false, replies: 0, endWork: startWork(SURE_MS) };
  // An input that is in no document sends its events nowhere else.
  listen(input, ['input', 'change'], takeFromInput, { capture: true, once: true });
  return input;
}

export function endDelivery(): Delivered {
  const takenBy = delivery?.isTaken ? delivery.input : null;
  delivery = undefined;
  carrier.value = '';
  return { cleared: takenBy !== null && !takenBy.files?.length };
}

/** Whether files are on their way by a drop, a paste or a picker. */
export function isDeliveringWithoutInput(): boolean {
  return delivery?.input === null;
}

export function needsRelabelling(): boolean {
  return delivery?.labels.some(Boolean) ?? false;
}

/** The files with the names and types that the page is to see. */
export function relabel(files: FileList | null): DataTransfer {
  const transfer = new DataTransfer();
  for (const [index, file] of Array.from(files ?? []).entries()) {
    const label = delivery?.labels[index];
    transfer.items.add(label ? withLabel(file, label) : file);
  }
  return transfer;
}

function withLabel(file: File, { name, mimeType }: FileLabel): File {
  return new File([file], name, { type: mimeType, lastModified: file.lastModified });
}

/** The files that the host has put on the carrier, relabelled. */
export function carriedFiles(): DataTransfer {
  return relabel(carrier.files);
}

/** Tells the host, once in each delivery, which files the page has received. */
export function noteTaken(files: File[]): void {
  if (!delivery || delivery.isTaken) return;
  delivery.isTaken = true;
  delivery.endWork?.();
  for (const { name, type, size } of files.slice(0, MOST_TOLD_FILES)) {
    tell({ kind: 'file', detail: { name, mimeType: type, size } });
  }
}

function takeFromInput(): void {
  const input = delivery?.input;
  if (!input?.files?.length || delivery?.isTaken) return;
  if (needsRelabelling()) input.files = relabel(input.files).files;
  noteTaken(Array.from(input.files));
}

/** Describes the input behind a file chooser, which a scan may not have listed. */
export function adoptInput(number: number): AdoptedInput {
  const input = elementOf<HTMLInputElement>(number);
  return {
    element: number,
    input: {
      name: nameOf(input) || tidy(input.name),
      accept: input.accept || undefined,
      multiple: input.multiple,
      directory: input.webkitdirectory,
    },
  };
}
