// What Chromium has and TypeScript's DOM library lacks.

interface NavigateEvent extends Event {
  destination: { url: string };
  readonly formData: FormData | null;
  readonly downloadRequest: string | null;
}

interface OpenFilePickerOptions {
  multiple?: boolean;
  types?: { accept?: Record<string, string | string[]> }[];
}

interface Window {
  navigation?: EventTarget;
  showOpenFilePicker(options?: OpenFilePickerOptions): Promise<unknown[]>;
  showSaveFilePicker(): Promise<unknown>;
  showDirectoryPicker(): Promise<unknown>;
}

interface WindowEventMap {
  beforetoggle: ToggleEvent;
  visibilitychange: Event;
}

interface DataTransferItem {
  getAsFileSystemHandle(): Promise<FileSystemHandle | null>;
}
