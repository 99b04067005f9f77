// Notices when the app reads a file or sends it.

import { runHook } from '../shared/errors.ts';
import { after } from '../shared/hooks.ts';
import { realm } from '../shared/realm.ts';
import { noteDetailedEffect } from '../time/activity.ts';
import { FILE_READER_METHODS } from '../time/work-hooks.ts';

/** For each slice, the name of the file that it was cut from, if any. */
const sliceNames = new WeakMap<object, string>();
/** A form wraps what it is given in a new file, perhaps under another name. */
const blobsByForm = new WeakMap<FormData, Blob[]>();

export function hookFileUsage(): void {
  after(Blob.prototype, ['slice'], (blob, _args, slice) => sliceNames.set(slice, fileNameOf(blob)));
  after(FormData.prototype, ['append', 'set'], (form, [, value]) => {
    if (value instanceof Blob) blobsByForm.set(form, [...(blobsByForm.get(form) ?? []), value]);
  });

  after(realm, ['fetch'], (_window, [, options]) => noteSent(options?.body));
  after(XMLHttpRequest.prototype, ['send'], (_request, [body]) => noteSent(body));
  after(Navigator.prototype, ['sendBeacon'], (_navigator, [, body]) => noteSent(body));
  realm.Request = new Proxy(Request, {
    construct(target, args, subclass) {
      runHook('Request', () => noteSent(args[1]?.body));
      return Reflect.construct(target, args, subclass);
    },
  });

  after(FileReader.prototype, FILE_READER_METHODS, (_reader, [blob]) => noteRead(blob));
  after(Blob.prototype, ['text', 'arrayBuffer', 'bytes', 'stream'], noteRead);
}

/** Notes each file in the body of a request. */
export function noteSent(body: unknown): void {
  const isForm = body instanceof FormData;
  const parts = isForm ? [...body.values(), ...(blobsByForm.get(body) ?? [])] : [body];
  for (const name of parts.map(fileNameOf)) {
    if (name) noteDetailedEffect('file-sent', name);
  }
}

function noteRead(blob: Blob): void {
  const name = fileNameOf(blob);
  if (name) noteDetailedEffect('file-read', name);
}

/** The name is empty for what is neither a file nor a slice of one. */
function fileNameOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return '';
  return sliceNames.get(value) ?? (value instanceof File ? value.name : '');
}
