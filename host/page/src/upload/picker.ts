// Stands in for the pickers of the File System Access API, which the protocol cannot answer.

import { runHook } from '../shared/errors.ts';
import { wrap } from '../shared/hooks.ts';
import { tell } from '../shared/host.ts';
import { realm } from '../shared/realm.ts';
import { noteEffect } from '../time/activity.ts';
import { carriedFiles, noteTaken } from './delivery.ts';

/** Resolves the promise that the app got from `showOpenFilePicker`. */
let resolvePicker: ((handles: unknown[]) => void) | undefined;

export function hookPickers(): void {
  wrap(realm, 'showOpenFilePicker', (_proceed, _self, [options]) => {
    runHook('showOpenFilePicker', () => announcePicker(options));
    return new Promise((resolve) => {
      resolvePicker = resolve;
    });
  });
  for (const name of ['showSaveFilePicker', 'showDirectoryPicker'] as const) {
    wrap(realm, name, () => {
      runHook(name, () => noteEffect('chooser'));
      // To the app, this is a picker that nobody answers.
      return new Promise(() => {});
    });
  }
}

function announcePicker(options: OpenFilePickerOptions | undefined): void {
  const types = options?.types ?? [];
  const accepted = types.flatMap(({ accept }) => Object.entries(accept ?? {}).flat(2));
  const input = {
    name: '',
    accept: accepted.join() || undefined,
    multiple: Boolean(options?.multiple),
    directory: false,
  };
  tell({ kind: 'picker', detail: input });
}

/** Answers the open picker with the carried files. */
export function answerPicker(): void {
  const files = Array.from(carriedFiles().files);
  noteTaken(files);
  resolvePicker?.(files.map(handleFor));
  resolvePicker = undefined;
}

/** As much of a `FileSystemFileHandle` as an app needs to read the file. */
function handleFor(file: File) {
  const grant = async () => 'granted';
  return {
    kind: 'file',
    name: file.name,
    getFile: async () => file,
    queryPermission: grant,
    requestPermission: grant,
  };
}
