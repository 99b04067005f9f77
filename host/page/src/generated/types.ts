// Generated from the Rust types in host/browser/src/script and host/model. Do not edit.

/**
 * The script's last act is to define `globalThis.__scoutRunner` as this. The host takes a document
 * that lacks it for one without the script.
 *
 * The script gets its `ScriptSettings` as the parameter `__scoutSettings`, and sends a `Message`
 * by passing its JSON to `globalThis.__scoutTell`.
 */
export interface Runner {
  /**
   * Runs `Api[name](...args)`, and gives the JSON of a `Reply`. It never rejects. The JSON is one
   * of `{"value": ...}` (with `null` for no value), `{"refusal": {"reason": "detached"}}` and
   * `{"failure": "TypeError: ..."}`.
   */
  call(name: keyof Api, args: unknown[]): Promise<string>;
  /**
   * Runs `HandleApi[name](...args)`, and gives the element itself. It never throws: for a refusal
   * or a failure it gives the JSON of that `Reply`.
   */
  handle(name: keyof HandleApi, args: unknown[]): Element | string;
}

export interface Api {
  beginStep(): void | Promise<void>;
  continueStep(): void | Promise<void>;
  forbidLeaving(): void | Promise<void>;
  allowLeaving(): void | Promise<void>;
  scan(): Scan | Promise<Scan>;
  advance(request: Advance): Progress | Promise<Progress>;
  aim(element: number): Aim | Promise<Aim>;
  aimThrough(element: number, point: Point): Aim | Promise<Aim>;
  focus(element: number): void | Promise<void>;
  blur(): void | Promise<void>;
  tick(element: number): void | Promise<void>;
  reveal(element: number): [number, number, number, number] | Promise<[number, number, number, number]>;
  prepareField(element: number, text: string): Prepared | Promise<Prepared>;
  readField(element: number): Field | Promise<Field>;
  readForm(element: number): Array<Field> | Promise<Array<Field>>;
  firstValid(trials: Array<Trial>): Array<number | null> | Promise<Array<number | null>>;
  waitFor(selector: string, ms: number): Readiness | Promise<Readiness>;
  endDelivery(): Delivered | Promise<Delivered>;
  answerPicker(): void | Promise<void>;
  dropCarried(element: number): void | Promise<void>;
  receiveChunk(index: number, base64: string): void | Promise<void>;
  adoptInput(element: number): AdoptedInput | Promise<AdoptedInput>;
  readStorage(): WebStorage | Promise<WebStorage>;
  retire(storage: WebStorage): void | Promise<void>;
  runAxe(source: string): Array<AxeViolation> | Promise<Array<AxeViolation>>;
  numberOf(element: Element): number | Promise<number>;
  giveReceived(input: HTMLInputElement, files: Array<ReceivedFile>): void | Promise<void>;
}

export interface HandleApi {
  elementOf(element: number): Element;
  expectFiles(input: number | null, labels: Array<FileLabel | null>): Element;
}

export type ScriptSettings = { now: number | null, startedAt: number, allowOverlap: string | null, sockets: Sockets, hosts: Array<string> };
export type Sockets = "all" | "own" | "none";
export type Reply<T> = { value: T } | { refusal: Refusal } | { failure: string };
export type Refusal = { reason: "detached" } | { reason: "unclickable" } | { reason: "not-a-number" } | { reason: "bad-format", kind: string } | { reason: "no-such-option", offered: Array<string> } | { reason: "bad-overlap-selector", selector: string } | { reason: "bad-selector", message: string };
export type Message = { kind: "effect", detail: Effect } | { kind: "background", detail: string } | { kind: "file", detail: FileInfo } | { kind: "guarded" } | { kind: "deep-storage" } | { kind: "picker", detail: FileInput } | { kind: "blocked-socket", detail: string } | { kind: "failure", detail: string };
export type Scan = { url: string, route: string, overlay?: string, title: string, lang: string, isHtml: boolean, modal: boolean, controls: Array<ScannedControl>, texts: Array<string>, headings: Array<string>, messages: Array<string>, marked: Array<Marked>, layout: Layout, exposed?: string, storage: string, frames: Array<VisibleFrame> };
export type ScannedControl = { element: number, role: Role, name: string, flags: Array<Flag>, testId?: string, detail: Detail };
export type VisibleFrame = { element: number, landmarks: string, behind: boolean };
export type Advance = { horizonMs: number, clock: ClockMode, arrivals: Arrivals };
export type ClockMode = "fast" | "real";
export type Arrivals = { script: boolean, answer: boolean, unanswered: number };
export type Progress = { rested: boolean, later: Later, skippedMs: number, passing: Array<string> };
export type Later = "nothing" | "intervals" | "more";
export type Point = { x: number, y: number };
export type Aim = { kind: "at" } & Point | { kind: "covered", by: string };
export type Prepared = "needs-typing" | "done";
export type Trial = { element: number, values: Array<string> };
export type Readiness = { met: boolean, frames: number };
export type FileLabel = { name: string, mimeType: string };
export type Delivered = { cleared: boolean };
export type AdoptedInput = { element: number, input: FileInput };
export type ReceivedFile = { name: string, mimeType: string, path: string };
export type WebStorage = { local: Array<[string, string]>, session: Array<[string, string]> };
export type Effect = { kind: "dom" | "navigation" | "history-move" | "chooser" | "focus" | "scroll" | "storage" | "clipboard" | "value" | "media" | "socket" } | { kind: "dialog" | "download" | "popup" | "invalid" | "file-read" | "file-sent" | "covered", detail: string };
export type FileInfo = { name: string, mimeType: string, size: number };
export type FileInput = { name: string, accept?: string, multiple: boolean, directory: boolean };
export type Marked = { testId: string, name: string, visible: boolean, disabled: boolean };
export type AxeViolation = { rule: string, help: string, impact: string | null, targets: Array<string> };
export type Role = "button" | "checkbox" | "combobox" | "link" | "listbox" | "menuitem" | "menuitemcheckbox" | "menuitemradio" | "option" | "radio" | "searchbox" | "slider" | "spinbutton" | "switch" | "tab" | "textbox" | "treeitem" | "file" | "label" | "dropzone";
export type Flag = "disabled" | "checked" | "expanded" | "selected" | "pressed" | "required" | "readonly" | "focused" | "hidden" | "field" | "multiple" | "directory" | "submits" | "behind" | "destructive" | "transparent" | "mayOverlap" | "takesDrop" | "plain" | "text" | "shell" | "ariaHidden" | "newTab" | "download" | "password" | "external" | "row" | "framed";
export type Detail = { tag: string, bounds: [number, number, number, number], value?: string, options?: Array<[string, string]>, accept?: string, href?: string, sendsTo?: string, form?: number, parent?: number, labelFor?: number, layer?: number, landmarks?: string, section?: string, handle?: string, placeholder?: string, classes?: string, list?: number, stem?: string, discloses?: boolean };
export type Layout = { wideDocument: WideDocument | null, overflowingBoxes: Array<OverflowingBox>, images: Array<Image> };
export type WideDocument = { clientWidth: number, scrollWidth: number, rootOverflow: string, bodyOverflow: string, widest: string | null };
export type OverflowingBox = { tag: string, edges: Edges, clientWidth: number, clientHeight: number, scrollWidth: number, scrollHeight: number, overflowX: string, overflowY: string, textOverflow: string, lineClamp: string, textIndent: string, hasMask: boolean, fontSize: number, texts: Array<TextRun> };
export type TextRun = { text: string, edges: Edges };
export type Edges = { left: number, top: number, right: number, bottom: number };
export type Image = { file: string | null, width: number, height: number, role: string | null, namingAttributes: Array<string> };
export type Field = { element: number, kind: FieldKind, label: string, name: string, id: string, autocomplete: string, inputMode: string, placeholder: string, value: string, checked: boolean, required: boolean, ariaRequired: boolean, editable: boolean, visible: boolean, minLength: number | null, maxLength: number | null, min: string, max: string, step: string, pattern: string, options: Array<[string, string]> };
export type FieldKind = "checkbox" | "color" | "date" | "datetime-local" | "email" | "file" | "hidden" | "month" | "number" | "password" | "radio" | "range" | "search" | "tel" | "text" | "time" | "url" | "week" | "button" | "select" | "textarea" | "editor";
