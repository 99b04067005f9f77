// Generated from the Rust types in host/browser/src/script and host/model. Do not edit.
// To update it, run `WRITE_REFERENCE=1 cargo test -p scout-browser`.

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
  scan(sight: Sight): Scan | Promise<Scan>;
  holdLink(element: number, listeners: Listeners): boolean | Promise<boolean>;
  releaseLink(): LinkTarget | null | Promise<LinkTarget | null>;
  advance(request: Advance): Progress | Promise<Progress>;
  aim(element: number): Aim | Promise<Aim>;
  aimAndGuard(element: number): Aim | Promise<Aim>;
  scroll(element: number | null, motion: Motion): ScrollPosition | Promise<ScrollPosition>;
  setOnline(is_online: boolean): void | Promise<void>;
  expectFrame(): void | Promise<void>;
  aimThrough(element: number, point: Point): Aim | Promise<Aim>;
  focus(element: number): void | Promise<void>;
  blur(): void | Promise<void>;
  tick(element: number): void | Promise<void>;
  reveal(element: number): [number, number, number, number] | Promise<[number, number, number, number]>;
  prepareField(element: number, text: string): Prepared | Promise<Prepared>;
  replaceCode(element: number, text: string): boolean | Promise<boolean>;
  readField(element: number): Field | Promise<Field>;
  readForm(element: number): Form | Promise<Form>;
  firstValid(trials: Array<Trial>): Array<number | null> | Promise<Array<number | null>>;
  waitFor(selector: string, ms: number): Readiness | Promise<Readiness>;
  endDelivery(): Delivered | Promise<Delivered>;
  answerPicker(): void | Promise<void>;
  dropCarried(element: number): void | Promise<void>;
  receiveChunk(index: number, base64: string): void | Promise<void>;
  adoptInput(element: number): AdoptedInput | Promise<AdoptedInput>;
  releaseMessage(number: number, is_allowed: boolean): void | Promise<void>;
  readStorage(): WebStorage | Promise<WebStorage>;
  readDatabases(): Databases | Promise<Databases>;
  writeDatabases(databases: Databases): void | Promise<void>;
  isWaiting(): boolean | Promise<boolean>;
  findWaiting(): Clue | null | Promise<Clue | null>;
  retire(storage: WebStorage): void | Promise<void>;
  runAxe(source: string): Array<AxeViolation> | Promise<Array<AxeViolation>>;
  findElement(clue: Clue): number | null | Promise<number | null>;
  readMarkup(element: number): Markup | Promise<Markup>;
  markElement(element: number): void | Promise<void>;
  listTexts(): Array<string> | Promise<Array<string>>;
  coverTexts(indices: Array<number>): void | Promise<void>;
  clearDrawings(): void | Promise<void>;
  fetchText(url: string, most_bytes: number): Fetched | null | Promise<Fetched | null>;
  textOfHtml(html: string): string | Promise<string>;
  numberOf(element: Element): number | Promise<number>;
  giveReceived(element: HTMLInputElement, files: Array<ReceivedFile>): void | Promise<void>;
}

export interface HandleApi {
  elementOf(element: number): Element;
  expectFiles(input: number | null, labels: Array<FileLabel | null>): Element;
}

/**
 * A file input that a scan may not have listed.
 */
export type AdoptedInput = { element: number, input: FileInput, };

/**
 * How far to run a document's timers and animations.
 */
export type Advance = {
/**
 * Counted from the step's action.
 */
horizonMs: number, clock: ClockMode, arrivals: Arrivals, };

/**
 * Where a click reaches an element, or what is in the way.
 */
export type Aim = { "kind": "at" } & Point | { "kind": "covered", by: string, };

/**
 * What has come over the network that the page may not have taken in yet.
 */
export type Arrivals = {
/**
 * A script, which may still be compiling.
 */
script: boolean,
/**
 * The answer to a `fetch` of the step's.
 */
answer: boolean,
/**
 * How many of the step's other fetches have no answer.
 */
unanswered: number, };

/**
 * What the project's copy of axe-core found.
 */
export type AxeViolation = { rule: string, help: string,
/**
 * `minor`, `moderate`, `serious` or `critical`.
 */
impact: string | null, targets: Array<string>, };

export type ClockMode = "fast" | "real";

/**
 * How to find an element that is no control.
 */
export type Clue = { "text": string } | { "selector": string };

/**
 * An origin's IndexedDB databases, as Playwright's state files have them. Only the page script
 * looks inside.
 */
export type Databases = unknown[];

/**
 * How the handing over of files ended.
 */
export type Delivered = {
/**
 * Whether the app emptied the input afterwards.
 */
cleared: boolean, };

/**
 * What the page script reads from a control's element, besides its role, name and flags.
 */
export type Detail = { tag: string,
/**
 * The part of it that no scrolling ancestor hides.
 */
bounds: [number, number, number, number],
/**
 * A password's value is never read.
 */
value?: string,
/**
 * The label and the value of each option of a select that can be chosen.
 */
options?: Array<[string, string]>, accept?: string,
/**
 * A link's absolute URL, without a fragment that only names an element.
 */
href?: string,
/**
 * The method override and action of a submit button's or a text field's form, or
 * a link's `data-method`.
 */
sendsTo?: string,
/**
 * The same for all controls of one form.
 */
form?: number,
/**
 * The number of the nearest control around it.
 */
parent?: number,
/**
 * For a label, the number of its input.
 */
labelFor?: number,
/**
 * The same for controls that scroll and stack together.
 */
layer?: number,
/**
 * The landmarks around it, the outermost first and joined by `/`.
 */
landmarks?: string,
/**
 * The heading above it.
 */
section?: string,
/**
 * Its `name` or `id` attribute, unless a framework made that up.
 */
handle?: string, placeholder?: string,
/**
 * Its title and classes, if its name has no letters.
 */
classes?: string,
/**
 * What the markup calls the picture in it, if its name has no letters: `DeleteIcon`.
 */
icon?: string,
/**
 * The same for all controls in the rows of one list.
 */
list?: number,
/**
 * Its name without its row's data: "Edit" for "Edit Alice".
 */
stem?: string,
/**
 * Whether it says that it shows and hides something.
 */
discloses?: boolean, };

/**
 * CSS pixels from the corner of the viewport.
 */
export type Edges = { left: number, top: number, right: number, bottom: number, };

/**
 * A stored map that names no edition is of the first.
 */
export type Edition = "first" | "second";

/**
 * Something that an action brought about.
 */
export type Effect = { "kind": "dom" } | { "kind": "navigation" } | { "kind": "history-move" } | { "kind": "dialog", "detail": string } | { "kind": "chooser" } | { "kind": "download", "detail": string } | { "kind": "popup", "detail": string } | { "kind": "focus" } | { "kind": "scroll" } | { "kind": "storage" } | { "kind": "clipboard" } | { "kind": "value" } | { "kind": "invalid", "detail": string } | { "kind": "media" } | { "kind": "socket" } | { "kind": "file-read", "detail": string } | { "kind": "file-sent", "detail": string } | { "kind": "reply", "detail": string } | { "kind": "covered", "detail": string };

export type Fetched = { text: string,
/**
 * Its `SourceMap` header.
 */
mapUrl: string | null, };

/**
 * An `input`, `select` or `textarea`, an editor or a widget. Attributes that it lacks are empty.
 */
export type Field = {
/**
 * The element's number in its document.
 */
element: number, kind: FieldKind,
/**
 * Its accessible name.
 */
label: string, name: string, id: string, autocomplete: string, inputMode: string, placeholder: string,
/**
 * All that it holds. For an editor that holds only white space, nothing.
 */
value: string,
/**
 * What it held when Scout first saw its form.
 */
loadedValue: string, checked: boolean, required: boolean, ariaRequired: boolean,
/**
 * Whether it is neither disabled nor read-only.
 */
editable: boolean,
/**
 * Whether it is rendered, and not pushed off the page as a trap for robots is.
 */
visible: boolean, minLength: number | null, maxLength: number | null, min: string, max: string, step: string, pattern: string,
/**
 * The label and the value of each option of a select that can be chosen.
 */
options: Array<[string, string]>,
/**
 * Whether a click on it, or typing, opens a list or a calendar to pick from.
 */
picks: boolean,
/**
 * What the app says is wrong with it.
 */
complaint: string, };

/**
 * An input's `type`, or what else the field is.
 */
export type FieldKind = "checkbox" | "color" | "date" | "datetime-local" | "email" | "file" | "hidden" | "month" | "number" | "password" | "radio" | "range" | "search" | "tel" | "text" | "time" | "url" | "week" | "button" | "select" | "textarea" | "editor" | "widget";

export type FileInfo = { name: string, mimeType: string, size: number, };

/**
 * A control that takes files.
 */
export type FileInput = { name: string, accept?: string, multiple: boolean, directory: boolean, };

/**
 * What the page is told about a file, where the file on disk cannot say it.
 */
export type FileLabel = { name: string, mimeType: string, };

/**
 * A fact that is true of a control or not.
 */
export type Flag = "disabled" | "checked" | "expanded" | "selected" | "pressed" | "required" | "readonly" | "focused" | "hidden" | "field" | "multiple" | "directory" | "submits" | "behind" | "destructive" | "transparent" | "mayOverlap" | "takesDrop" | "plain" | "text" | "shell" | "ariaHidden" | "newTab" | "download" | "password" | "external" | "row" | "framed" | "leadsToRecord" | "looksDisabled" | "ignored" | "hasTwin" | "draggable" | "hoverable" | "opensOnHover" | "day" | "advances";

/**
 * A form as it is now. For a control that is in none, it has no fields.
 */
export type Form = {
/**
 * In order, with the disabled and hidden ones.
 */
fields: Array<Field>,
/**
 * Whether its fields and its text are as they were when Scout first saw it.
 */
isAsLoaded: boolean,
/**
 * What it says, besides the captions of its controls.
 */
prose: string, };

export type Group = "table" | "row" | "cell" | "item";

export type Image = {
/**
 * The last part of its path, cut to 60 characters; nothing for a `data:` or `blob:` URL.
 */
file: string | null, width: number, height: number,
/**
 * Its `role` attribute.
 */
role: string | null,
/**
 * Those of `alt`, `aria-label`, `aria-labelledby` and `title` that it has.
 */
namingAttributes: Array<string>, };

/**
 * What a step has caused that is due after the horizon.
 */
export type Later = "nothing" | "intervals" | "more";

export type Layout = {
/**
 * The main document, if it is wider than the viewport.
 */
wideDocument: WideDocument | null, overflowingBoxes: Array<OverflowingBox>,
/**
 * The images that can be seen, are no part of a control, and are not hidden from screen
 * readers. Those without an `alt` attribute come first.
 */
images: Array<Image>, };

/**
 * What following a link loads. Neither address is redacted.
 */
export type LinkTarget = { url: string, referrer: string, };

/**
 * What is known of the click listeners around a page's links.
 */
export type Listeners = "mayRoute" | "letLoad";

/**
 * An element with a `data-testid`, interactive or not.
 */
export type Marked = { testId: string, name: string, visible: boolean, disabled: boolean, };

/**
 * An element of a page.
 */
export type Markup = {
/**
 * In CSS, from the element's own document or shadow root.
 */
selector: string, html: string,
/**
 * A link's `href`, as it is written.
 */
href?: string, };

/**
 * What the script tells the host at once, since its document may be gone before the host could
 * ask. A page can forge any of it.
 */
export type Message = { "kind": "effect", "detail": Effect } | { "kind": "background", "detail": string } | { "kind": "file", "detail": FileInfo } | { "kind": "guarded" } | { "kind": "missed" } | { "kind": "download-asked" } | { "kind": "deep-storage" } | { "kind": "picker", "detail": FileInput } | { "kind": "blocked-socket", "detail": string } | { "kind": "socket", "detail": SocketMessage } | { "kind": "failure", "detail": string };

/**
 * How far to scroll.
 */
export type Motion = "top" | "bottom" | "one-screen" | "into-view" | number;

/**
 * An element that can be seen, whose `overflow` is not `visible`, and whose content is larger
 * than it is. The strings are computed styles.
 */
export type OverflowingBox = { tag: string, edges: Edges, clientWidth: number, clientHeight: number, scrollWidth: number, scrollHeight: number, overflowX: string, overflowY: string, textOverflow: string, lineClamp: string, textIndent: string, hasMask: boolean, fontSize: number,
/**
 * Its own text and that of its inline children, where that passes its right or bottom edge.
 */
texts: Array<TextRun>, };

/**
 * The page script gives the numbers of elements, and the host makes them those of controls.
 */
export type Piece = { "kind": "passage", text: string, style: TextStyle,
/**
 * The control that it is in.
 */
within?: number, } | { "kind": "control", number: number, } | { "kind": "open", group: Group, } | { "kind": "close" };

/**
 * CSS pixels from the corner of a document's viewport.
 */
export type Point = { x: number, y: number, };

/**
 * What is left to do after a field has been made ready for a value.
 */
export type Prepared = "needs-typing" | "takes-keys" | "needs-keys" | "needs-slow-keys" | "done";

/**
 * How far a document got towards the horizon.
 */
export type Progress = {
/**
 * Whether nothing more is due before the horizon.
 */
rested: boolean, later: Later,
/**
 * By how much the document's clock was moved on.
 */
skippedMs: number,
/**
 * The text that shows now, which a timer may be about to take away.
 */
passing: Array<string>, };

/**
 * How the wait for a selector ended.
 */
export type Readiness = { met: boolean,
/**
 * How many frames can be seen. The selector was not looked for in those.
 */
frames: number, };

/**
 * A file whose bytes the script has received in chunks.
 */
export type ReceivedFile = { name: string, mimeType: string,
/**
 * Its path in the folder that it came with, or else nothing.
 */
path: string, };

/**
 * Why the page script cannot do what it was asked to.
 */
export type Refusal = { "reason": "detached" } | { "reason": "unclickable" } | { "reason": "not-a-number" } | { "reason": "bad-format", kind: string, } | { "reason": "no-such-option", offered: Array<string>, } | { "reason": "bad-overlap-selector", selector: string, } | { "reason": "bad-ignored-selector", selector: string, } | { "reason": "bad-selector", message: string, };

/**
 * How a call ended.
 */
export type Reply<T> = { "value": T } | { "refusal": Refusal } | { "failure": string };

/**
 * An ARIA role, or one of Scout's three for what takes files.
 */
export type Role = "button" | "checkbox" | "combobox" | "link" | "listbox" | "menuitem" | "menuitemcheckbox" | "menuitemradio" | "option" | "radio" | "searchbox" | "slider" | "spinbutton" | "switch" | "tab" | "textbox" | "treeitem" | "file" | "label" | "dropzone";

/**
 * One document, as it is rendered.
 */
export type Scan = { url: string,
/**
 * The URL without a fragment that only names an element.
 */
route: string,
/**
 * The name of the dialog or menu on top.
 */
overlay?: string,
/**
 * What that says, besides the captions of its controls.
 */
overlayProse?: string, title: string, lang: string, isHtml: boolean, modal: boolean, mayLoadMore: boolean, controls: Array<ScannedControl>, texts: Array<string>,
/**
 * The indices of those that are not the app's own words.
 */
quoted: Array<number>,
/**
 * The whole of each text that is cut short, with its index.
 */
longTexts: Array<[number, string]>, pictures: number,
/**
 * What a development server's error overlay says.
 */
devError?: string, headings: Array<string>, messages: Array<string>, marked: Array<Marked>, layout: Layout,
/**
 * JSON from the app's `window.__scout.read()`.
 */
exposed?: string,
/**
 * Differs when the document's storage or cookies do.
 */
storage: string,
/**
 * The URL of each style sheet, or the file that a development server made it from.
 */
sheets: Array<string>, frames: Array<VisibleFrame>, outline: Array<Piece>, };

export type ScannedControl = {
/**
 * The element's number in its document.
 */
element: number, role: Role, name: string, flags: Array<Flag>, testId?: string, detail: Detail, };

/**
 * What the script is told before it starts.
 */
export type ScriptSettings = {
/**
 * What `Date.now()` gave when the browser started, if the config fixes it.
 */
now: number | null,
/**
 * The real time at that moment.
 */
startedAt: number,
/**
 * A CSS selector for the controls that may lie over others.
 */
allowOverlap: string | null,
/**
 * CSS selectors for the regions that are neither walked nor compared.
 */
ignored: Array<string>, edition: Edition,
/**
 * Parts of the paths of the WebSockets over which development servers reload their pages.
 */
devSockets: Array<string>, sockets: Sockets,
/**
 * The hosts of the app's origins, each with its port.
 */
hosts: Array<string>, };

/**
 * Where scrolling has ended, in CSS pixels.
 */
export type ScrollPosition = { top: number,
/**
 * The greatest that `top` can be.
 */
end: number, };

/**
 * How much a scan takes in.
 */
export type Sight = "check" | "agent" | "reader";

export type SocketMessage = {
/**
 * Its number in its document.
 */
number: number,
/**
 * The socket's, with `http` for `ws`, so that it has the origin of the app's pages.
 */
url: string,
/**
 * Its first MiB, read as UTF-8.
 */
text: string,
/**
 * Whether a timer from before the step sent it.
 */
background: boolean, };

/**
 * Which WebSockets may connect.
 */
export type Sockets = "all" | "own" | "none";

export type TextRun = {
/**
 * Its first 60 characters.
 */
text: string, edges: Edges, };

export type TextStyle = "plain" | "heading" | "message";

/**
 * Values to try on a copy of a field.
 */
export type Trial = { element: number, values: Array<string>, };

/**
 * An `iframe` element that can be seen.
 */
export type VisibleFrame = { element: number, landmarks: string,
/**
 * Whether it is outside the dialog or menu that is on top.
 */
behind: boolean, };

/**
 * The keys and values in an origin's `localStorage` and `sessionStorage`.
 */
export type WebStorage = { local: Array<[string, string]>, session: Array<[string, string]>, };

export type WideDocument = { clientWidth: number, scrollWidth: number,
/**
 * The computed `overflow-x` of the root element.
 */
rootOverflow: string,
/**
 * The computed `overflow-x` of the body.
 */
bodyOverflow: string,
/**
 * The first element that reaches the far edge, such as `table.prices`.
 */
widest: string | null, };
