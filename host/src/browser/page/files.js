// The page's side of an upload: what it is given, under which names, and whether it reads or sends it.

import { followAnimations } from './clock.js';
import { elementOf, numberOf, tidy } from './dom.js';
import { effect } from './effects.js';
import { after, afterAccess, first, listen, realm, stringify, tell, wrap } from './host.js';
import { nameOf } from './names.js';
import { startWork, trackCallback } from './work.js';

/** @typedef {{name: string, mimeType: string} | null} Label What the page is told, where the file on disk cannot say it. */

/** @type {{input: HTMLInputElement | null, labels: Label[], seen: boolean, end?: () => void} | null} */
let delivery = null;
/** @type {{resolve: (handles: unknown[]) => void} | null} */
let picker = null;
let isGuarding = false;
/** Holds the files for a paste or a picker, which the host can only give to an input. */
const carrier = Object.assign(document.createElementNS('http://www.w3.org/1999/xhtml', 'input'), { type: 'file', multiple: true });
const carried = () => /** @type {HTMLInputElement} */ (/** @type {unknown} */ (carrier));

/**
 * @param {number | null} number The file input, or nothing for a drop, a paste or a picker.
 * @param {Label[]} labels
 * @returns {HTMLInputElement} Where the host is to put the files.
 */
export function expectFiles(number, labels) {
  followAnimations();
  const input = number === null ? null : elementOf(number);
  // The browser lists a folder in the background.
  delivery = { input, labels, seen: false, end: input ? startWork(3000) : undefined };
  // An input that is in no document sends its events nowhere else.
  if (input) for (const type of ['input', 'change']) listen.call(input, type, onInput, { capture: true, once: true });
  return input ?? carried();
}

/** @returns {{taken: boolean, cleared: boolean}} */
export function endDelivery() {
  const { input, seen } = delivery ?? {};
  delivery = null;
  carried().value = '';
  return { taken: Boolean(seen), cleared: Boolean(seen && input && !input.files?.length) };
}

/**
 * @param {Iterable<File>} files
 * @returns {DataTransfer}
 */
function relabel(files) {
  const transfer = new DataTransfer();
  for (const [index, file] of Array.from(files).entries()) {
    const label = delivery?.labels[index];
    transfer.items.add(label ? new File([file], label.name, { type: label.mimeType, lastModified: file.lastModified }) : file);
  }
  return transfer;
}

/** @param {Iterable<File>} files */
function record(files) {
  if (!delivery || delivery.seen) return;
  delivery.seen = true;
  delivery.end?.();
  for (const { name, type, size } of Array.from(files).slice(0, 1000)) tell('file', stringify({ name, mimeType: type, size }));
}

function onInput() {
  const input = delivery?.input;
  if (!input?.files?.length || delivery?.seen) return;
  if (delivery?.labels.some(Boolean)) input.files = relabel(input.files).files;
  record(input.files);
}
first('input', onInput);

/** @type {WeakMap<DataTransfer, File[]>} */
const offered = new WeakMap();
first('drop paste', (event) => {
  if (!delivery || delivery.input) return;
  const side = event.type === 'drop' ? 'dataTransfer' : 'clipboardData';
  let transfer = event[side];
  if (event.type === 'paste' || delivery.labels.some(Boolean)) {
    transfer = relabel(event.type === 'drop' ? transfer.files : (carried().files ?? []));
    Object.defineProperty(event, side, { value: transfer });
  }
  offered.set(transfer, Array.from(transfer.files));
  // Entries have no global constructor, so their prototypes can only be reached through one.
  const entry = event.type === 'drop' && !hasHookedEntries && event.isTrusted && Array.from(transfer.items, getEntry).find(Boolean);
  if (entry) hookEntries(entry);
  armed = transfer;
  // Unhandled, a drop would open the file in the tab, and a paste would insert the real clipboard.
  listen.call(realm, event.type, (last) => last.preventDefault(), { once: true });
});

/** @type {DataTransfer | null} */
let armed = null;
let hasHookedEntries = false;
const nativeGetEntry = DataTransferItem.prototype.webkitGetAsEntry;
const getEntry = (/** @type {DataTransferItem} */ item) => nativeGetEntry.call(item);

/** @param {any} entry */
function hookEntries(entry) {
  hasHookedEntries = true;
  if (entry.isFile) trackCallback(Object.getPrototypeOf(entry), 'file');
  else trackCallback(Object.getPrototypeOf(entry.createReader()), 'readEntries');
}

// Many apps cancel every drop, so only reading the files shows that they were taken.
function noteTaken() {
  const files = armed && offered.get(armed);
  if (files) record(files);
}
afterAccess(DataTransfer.prototype, 'files', 'get', (transfer) => transfer === armed && noteTaken());
after(DataTransferItem.prototype, 'getAsFile webkitGetAsEntry getAsFileSystemHandle', noteTaken);

/** @param {boolean} on While on, a click can neither submit a form nor leave the page. */
export function guard(on) {
  isGuarding = on;
}
first('submit', (event) => {
  if (!isGuarding) return;
  event.preventDefault();
  event.stopImmediatePropagation();
});
first('invalid', (event) => isGuarding && event.preventDefault());
first('click', (event) => {
  const target = event.composedPath().find((/** @type {any} */ node) => node.matches?.('a[href], button, input'));
  // A submit event does not leave its shadow root, so there the click itself is cancelled.
  if (isGuarding && target && (target.localName === 'a' || (target.form && /submit|image|reset/.test(target.type)))) event.preventDefault();
});
wrap(HTMLFormElement.prototype, 'submit', (proceed, form) => {
  if (isGuarding) return;
  noteSent(new FormData(form));
  proceed();
});
realm.navigation?.addEventListener('navigate', (/** @type {Event} */ event) => isGuarding && event.preventDefault());

/** @param {HTMLInputElement} input The input behind a chooser. */
export function adoptInput(input) {
  const { accept, multiple, webkitdirectory: directory } = input;
  return { number: numberOf(input), input: { name: nameOf(input) || tidy(input.name), accept: accept || undefined, multiple, directory } };
}

// The protocol has no way to answer this picker.
wrap(realm, 'showOpenFilePicker', (_, _self, [options]) => {
  const accept = (options?.types ?? []).flatMap((/** @type {any} */ type) => Object.entries(type.accept ?? {}).flat(2)).join();
  tell('picker', stringify({ name: '', accept: accept || undefined, multiple: Boolean(options?.multiple), directory: false }));
  return new Promise((resolve) => (picker = { resolve }));
});
for (const name of ['showSaveFilePicker', 'showDirectoryPicker']) {
  wrap(realm, name, () => {
    effect('chooser');
    return new Promise(() => {});
  });
}

export function answerPicker() {
  const files = Array.from(relabel(carried().files ?? []).files);
  record(files);
  const granted = async () => 'granted';
  picker?.resolve(files.map((file) => ({ kind: 'file', name: file.name, getFile: async () => file, queryPermission: granted, requestPermission: granted })));
  picker = null;
}

/** @type {WeakMap<Blob, string>} */
const sliceNames = new WeakMap();
const fileNameOf = (/** @type {any} */ blob) => (blob instanceof File && !sliceNames.has(blob) ? blob.name : sliceNames.get(blob));
after(Blob.prototype, 'slice', (blob, _, slice) => sliceNames.set(slice, fileNameOf(blob) ?? ''));
// A form wraps what it is given in a new file, perhaps under another name.
/** @type {WeakMap<FormData, Blob[]>} */
const formBlobs = new WeakMap();
after(FormData.prototype, 'append set', (form, [, value]) => value instanceof Blob && formBlobs.set(form, [...(formBlobs.get(form) ?? []), value]));

/** @param {unknown} body */
function noteSent(body) {
  const parts = body instanceof FormData ? [...body.values(), ...(formBlobs.get(body) ?? [])] : [body];
  for (const name of parts.map(fileNameOf)) if (name) effect('file-sent', name);
}
/** @param {unknown} blob */
function noteRead(blob) {
  const name = fileNameOf(blob);
  if (name) effect('file-read', name);
}
after(realm, 'fetch', (_, [, options]) => noteSent(options?.body));
after(XMLHttpRequest.prototype, 'send', (_, [body]) => noteSent(body));
after(Navigator.prototype, 'sendBeacon', (_, [, body]) => noteSent(body));
realm.Request = new Proxy(Request, {
  construct(target, args, subclass) {
    noteSent(args[1]?.body);
    return Reflect.construct(target, args, subclass);
  },
});
realm.navigation?.addEventListener('navigate', (/** @type {any} */ event) => {
  noteSent(event.formData);
  effect(event.downloadRequest === null ? 'navigation' : 'download', event.downloadRequest ?? '');
});
after(FileReader.prototype, 'readAsText readAsDataURL readAsArrayBuffer readAsBinaryString', (_, [blob]) => noteRead(blob));
after(Blob.prototype, 'text arrayBuffer bytes stream', noteRead);

/**
 * Builds files from bytes, for a browser that cannot see the host's disk.
 * @type {Uint8Array<ArrayBuffer>[][]}
 */
let chunks = [];

/**
 * @param {number} index
 * @param {string} base64
 */
export function receiveChunk(index, base64) {
  (chunks[index] ??= []).push(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
}

/**
 * @param {HTMLInputElement} input
 * @param {{name: string, mimeType: string, path: string}[]} files
 */
export function giveReceived(input, files) {
  const transfer = new DataTransfer();
  for (const [index, { name, mimeType, path }] of files.entries()) {
    const file = new File(chunks[index] ?? [], name, { type: mimeType });
    transfer.items.add(Object.defineProperty(file, 'webkitRelativePath', { value: path }));
  }
  chunks = [];
  input.files = transfer.files;
  for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
}

/** @param {number} number The element on which to drop the carried files, where the browser cannot do it. */
export function dropCarried(number) {
  const dataTransfer = relabel(carried().files ?? []);
  for (const type of ['dragenter', 'dragover', 'drop']) {
    elementOf(number).dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true, composed: true }));
  }
}
