// Delivers files by a drop or a paste.

import { after, afterGet, listen, listenFirst } from '../shared/hooks.ts';
import { elementOf } from '../shared/numbers.ts';
import { realm } from '../shared/realm.ts';
import { trackCallback } from '../time/work.ts';
import {
  carriedFiles,
  isDeliveringWithoutInput,
  needsRelabelling,
  noteTaken,
  relabel,
} from './delivery.ts';

const nativeGetEntry = DataTransferItem.prototype.webkitGetAsEntry;

/** What the last drop or paste of a delivery offered to the page. */
let offer: { transfer: DataTransfer; files: File[] } | undefined;
let hasHookedEntries = false;

export function hookDropAndPaste(): void {
  listenFirst(['drop'], offerDrop);
  listenFirst(['paste'], offerPaste);
  // Many apps cancel every drop, so only reading the files shows that they were taken.
  afterGet(DataTransfer.prototype, 'files', (transfer) => {
    if (transfer === offer?.transfer) noteOfferTaken();
  });
  after(
    DataTransferItem.prototype,
    ['getAsFile', 'webkitGetAsEntry', 'getAsFileSystemHandle'],
    noteOfferTaken,
  );
}

function offerDrop(event: DragEvent): void {
  let transfer = event.dataTransfer;
  if (!isDeliveringWithoutInput() || !transfer) return;
  if (needsRelabelling()) {
    transfer = relabel(transfer.files);
    Object.defineProperty(event, 'dataTransfer', { value: transfer });
  }
  if (event.isTrusted) hookEntries(transfer);
  makeOffer(event, transfer);
}

function offerPaste(event: ClipboardEvent): void {
  if (!isDeliveringWithoutInput()) return;
  const transfer = carriedFiles();
  Object.defineProperty(event, 'clipboardData', { value: transfer });
  makeOffer(event, transfer);
}

function makeOffer(event: Event, transfer: DataTransfer): void {
  offer = { transfer, files: Array.from(transfer.files) };
  // Unhandled, a drop would open the file in the tab, and a paste would insert the real clipboard.
  listen(realm, [event.type], (bubbled) => bubbled.preventDefault(), { once: true });
}

function noteOfferTaken(): void {
  if (offer) noteTaken(offer.files);
}

/** Entries have no global constructor, so their prototypes can be reached only through one. */
function hookEntries(transfer: DataTransfer): void {
  if (hasHookedEntries) return;
  const entry = Array.from(transfer.items, (item) => nativeGetEntry.call(item)).find(Boolean);
  if (!entry) return;
  hasHookedEntries = true;
  if (entry.isFile) {
    trackCallback<FileSystemFileEntry>(Object.getPrototypeOf(entry), 'file');
  } else {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    trackCallback<FileSystemDirectoryReader>(Object.getPrototypeOf(reader), 'readEntries');
  }
}

/** Drops the carried files on an element, where the browser cannot do it. */
export function dropCarried(number: number): void {
  const target = elementOf(number);
  const init = { dataTransfer: carriedFiles(), bubbles: true, cancelable: true, composed: true };
  for (const type of ['dragenter', 'dragover', 'drop']) {
    target.dispatchEvent(new DragEvent(type, init));
  }
}
