// Builds files from bytes, for a browser that cannot see the host's disk.

import type { ReceivedFile } from '../generated/types.ts';
import { announceChange } from '../shared/dom.ts';

/** The chunks so far of each file, by its index. */
let chunks: Uint8Array<ArrayBuffer>[][] = [];

export function receiveChunk(index: number, base64: string): void {
  chunks[index] ??= [];
  chunks[index].push(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
}

/** Puts the received files on an input, as a person's choice would. */
export function giveReceived(input: HTMLInputElement, files: ReceivedFile[]): void {
  const transfer = new DataTransfer();
  for (const [index, { name, mimeType, path }] of files.entries()) {
    const file = new File(chunks[index] ?? [], name, { type: mimeType });
    Object.defineProperty(file, 'webkitRelativePath', { value: path });
    transfer.items.add(file);
  }
  chunks = [];
  input.files = transfer.files;
  announceChange(input);
}
