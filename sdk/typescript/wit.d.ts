// Generated from the WIT. A function that can fail throws an Error.

/** What a check learnt about the app. Types only. */
declare module 'scout:plugin/atlas' {
  import type { Extra } from 'scout:plugin/observation';
  import type { Move } from 'scout:plugin/observation';
  import type { Rect } from 'scout:plugin/observation';
  /** A screen as one context meets it. */
  export interface Screen {
    id: string;
    context: string;
    title: string;
    /** The actions that led here from a clean start. */
    way: Move[];
    /** Whether actions lead here from the entry. */
    reachable: boolean;
    /** Whether every control that could be walked was: no budget ran out here. */
    complete: boolean;
    extras: Extra[];
  }
  export interface KnownControl {
    id: string;
    role: string;
    name: string;
    /** The same for all rows of a list, whatever their data. */
    family: string;
    bounds: Rect;
    /** The actions on its screen that reveal it. */
    behind: Move[];
    /** Why it was not walked. */
    skipped: string | null;
    /** `row` is there if it stands for the rows of a list. */
    extras: Extra[];
  }
  export interface Edge {
    context: string;
    from: string;
    action: Move;
    to: string;
    /** `METHOD ROUTE` of each API call. */
    api: string[];
    /** Whether the screen changed only after the first look. */
    delayed: boolean;
    /** `safe`, `mutating` or `destructive`. */
    safety: string;
    extras: Extra[];
  }
}

/** Hands files to a page. The bytes stay in the host. Grant: `attach`. */
declare module 'scout:plugin/attach' {
  import type { FileInfo } from 'scout:plugin/observation';
  import type { FileInput } from 'scout:plugin/observation';
  import type { Outcome } from 'scout:plugin/observation';
  import type { Tab } from 'scout:plugin/page';
  export class File {
    /** From a fixture plugin. */
    static generate(kind: string, seed: bigint, size: bigint | null): File;
    /** A file or folder inside the project or an upload root. */
    static open(path: string): File;
    /** Like `generate`. `options` is a JSON object, which goes over those of the config. */
    static generateWith(kind: string, seed: bigint, size: bigint | null, options: string): File;
    /** In UTF-8. */
    static ofText(text: string): File;
    info(): FileInfo;
    isFolder(): boolean;
    /** The same bytes under another name. Without a type, the page is told the one that the
     * name implies. */
    relabel(name: string, mimeType: string | null): File;
    /** The first bytes alone. */
    truncate(size: bigint): File;
    private constructor();
  }
  /** A file chooser or `showOpenFilePicker` call that waits for an answer. */
  export class Chooser {
    input(): FileInput;
    answer(files: File[]): Outcome;
    private constructor();
  }
  /** Sets the files of a file input, with no mouse or key. */
  export function setFiles(tab: Tab, control: number, files: File[]): Outcome;
  /** Clicks a control and catches the chooser that it opens. The click cannot submit a form or
   * leave the page. */
  export function clickForChooser(tab: Tab, control: number): Chooser | null;
  /** None if the page did not take the files. */
  export function dropFiles(tab: Tab, control: number, files: File[]): Outcome | null;
  /** None if the page did not take the files. */
  export function pasteFiles(tab: Tab, control: number, files: File[]): Outcome | null;
}

/** Reads text files in the project, except dotfiles and key files. Grant: `files`. */
declare module 'scout:plugin/files' {
  /** The paths that match a glob, sorted, from the folder where rules are sought and outside
   * ignored folders. */
  export function find(glob: string): string[];
  /** A file of up to 1 MiB, by its path from the project's folder. */
  export function read(path: string): string;
}

/** What a fixture plugin exports. */
declare module 'scout:plugin/fixture' {
  import type { Kind } from 'scout:plugin/fixture-types';
}

/** Types only. */
declare module 'scout:plugin/fixture-types' {
  export interface Kind {
    name: string;
    /** Without the dot. The first is the usual one. */
    extensions: string[];
    /** The first is the usual one. */
    mimeTypes: string[];
    /** Where several kinds fit a wildcard, the lowest rank is taken. */
    rank: number;
  }
}

/** The fixture kinds that are loaded. Grant: `fixtures`. */
declare module 'scout:plugin/fixtures' {
  import type { Kind } from 'scout:plugin/fixture-types';
  /** By rank, then by name. */
  export function kinds(): Kind[];
}

/** Reads the stored map of the app. Grant: `graph`. */
declare module 'scout:plugin/graph' {
  import type { Finding } from 'scout:plugin/observation';
  import type { Screen } from 'scout:plugin/atlas';
  import type { KnownControl } from 'scout:plugin/atlas';
  import type { Edge } from 'scout:plugin/atlas';
  export type Source =
    | 'run'
    | 'baseline'
  export interface Uncovered {
    reason: string;
    screen: string;
    element: string;
  }
  /** A screen in all of its contexts. */
  export interface Outline {
    id: string;
    /** How many of the edges that start here lead to another screen, and how many do not. */
    exits: number;
    loops: number;
    reachable: boolean;
  }
  export class AppMap {
    /** With no source: the last run if there is one, else the baseline. */
    static open(source: Source | null): AppMap;
    source(): Source;
    entry(): string;
    /** One record for each screen and context; with `id`, for that screen. */
    screens(id: string | null): Screen[];
    /** One for each ID, sorted. On a large map this is far quicker than `screens` and `edges`. */
    outlines(): Outline[];
    controls(screen: string, context: string): KnownControl[];
    /** The edges that were walked; with `screen`, those that start or end there. */
    edges(screen: string | null): Edge[];
    findings(): Finding[];
    uncovered(): Uncovered[];
    /** The fewest actions between two screens within one context, those that reveal a control
     * included. */
    shortest(from: string, to: string): Edge[] | null;
    private constructor();
  }
  /** A Playwright test that fails while the defect of the finding with this ID is there, or
   * that takes the adopted flow of this name. */
  export function exportTest(finding: string): string;
}

/** The text, the geometry and the images of the judged pages, and the answers that they got.
 * Nothing here is a defect yet. It needs no grant, and costs nothing to a rule that does not ask.
 *
 * Outside `judge`, and for a page that was stored, every answer is empty. */
declare module 'scout:plugin/layout' {
  /** A page of the step that is being judged. */
  export type Moment =
    /** Before the action. A first load has no such page. */
    | 'before'
    /** The last look. */
    | 'after'
  /** CSS pixels from the corner of the viewport. */
  export interface Edges {
    left: number;
    top: number;
    right: number;
    bottom: number;
  }
  /** A main document that is wider than the viewport. */
  export interface WideDocument {
    clientWidth: number;
    scrollWidth: number;
    /** The computed `overflow-x` of the root element. */
    rootOverflow: string;
    /** The computed `overflow-x` of the body. */
    bodyOverflow: string;
    /** The first element that reaches the far edge, such as `table.prices`. */
    widest: string | null;
  }
  export interface TextRun {
    /** Its first 60 characters. */
    text: string;
    edges: Edges;
  }
  /** An element that can be seen, whose `overflow` is not `visible`, and whose content is larger
   * than it is. The strings after `tag` are computed styles. */
  export interface OverflowingBox {
    tag: string;
    edges: Edges;
    clientWidth: number;
    clientHeight: number;
    scrollWidth: number;
    scrollHeight: number;
    overflowX: string;
    overflowY: string;
    textOverflow: string;
    lineClamp: string;
    textIndent: string;
    hasMask: boolean;
    fontSize: number;
    /** Its own text and that of its inline children, where that passes its right or bottom
     * edge. */
    texts: TextRun[];
  }
  /** An image that can be seen, is no part of a control, and is not hidden from screen readers. */
  export interface Image {
    /** The last part of its path, cut to 60 characters; none for a `data:` or `blob:` URL. */
    file: string | null;
    width: number;
    height: number;
    /** Its `role` attribute. */
    role: string | null;
    /** Those of `alt`, `aria-label`, `aria-labelledby` and `title` that it has. */
    namingAttributes: string[];
  }
  /** The visible text of one block. */
  export interface Paragraph {
    /** Its first 300 characters. */
    text: string;
    /** Whether it is not the app's own words: it holds code or a quotation, or lies in an editor,
     * a frame or a region that the config ignores. */
    quoted: boolean;
  }
  export function paragraphs(at: Moment): Paragraph[];
  /** How many images, drawings, videos and frames the main document shows. */
  export function pictureCount(at: Moment): number;
  /** None if the document fits the viewport. */
  export function documentOverflow(at: Moment): WideDocument | null;
  export function overflowingBoxes(at: Moment): OverflowingBox[];
  /** Those without an `alt` attribute come first. */
  export function images(at: Moment): Image[];
  /** All the text that shows, with a line for each block. `step` counts in the path that `judge`
   * was given, and `look` in that step's looks. None for a page that was stored. */
  export function text(step: number, look: number): string | null;
  /** Called in `configure`, it has Scout keep the answers to calls and to the loads of documents.
   * A page then gets none of an answer before its end, unless its type says that it is a stream. */
  export function keepAnswers(): void;
  /** The redacted body of an answer that was kept, if it is text. `request` counts in the step's
   * requests. An error says why a body is missing. */
  export function answer(step: number, request: number): string | null;
}

/** Messages for the person running Scout, on its standard error. Needs no grant. */
declare module 'scout:plugin/log' {
  export type Level =
    | 'debug'
    | 'info'
    | 'warn'
    /** Shown only if the call then traps: the last such message becomes part of its error. */
    | 'panic'
  /** A call may write 200 messages of 2,000 characters; the rest is dropped. */
  export function write(level: Level, message: string): void;
}

/** What Scout saw in the browser. Types only. */
declare module 'scout:plugin/observation' {
  /** A fact that a record has no field for. Each side ignores the names that it does not know. */
  export interface Extra {
    name: string;
    value: string;
  }
  /** CSS pixels from the top left of the element's document. */
  export interface Rect {
    x: number;
    y: number;
    width: number;
    height: number;
  }
  export interface ControlFlags {
    disabled?: boolean;
    checked?: boolean;
    expanded?: boolean;
    /** The current tab, page or option of its group. */
    selected?: boolean;
    pressed?: boolean;
    required?: boolean;
    readonly?: boolean;
    focused?: boolean;
    /** Not rendered. Only file inputs are listed while hidden. */
    hidden?: boolean;
    /** Takes a value: text, a choice, a tick or a file. */
    field?: boolean;
    multiple?: boolean;
    /** A file input that takes a folder. */
    directory?: boolean;
    /** Submits its form. */
    submits?: boolean;
    /** Outside the dialog or menu that is on top. */
    behind?: boolean;
    /** Its name, test ID or target says that it deletes, pays, sends or signs out. */
    destructive?: boolean;
    /** Takes clicks but cannot be seen, like the input under a styled checkbox. */
    transparent?: boolean;
    /** Matches the config's `allowOverlap`. */
    mayOverlap?: boolean;
    /** Listens for dropped files. */
    takesDrop?: boolean;
    /** Has no role of its own; it counts as a control because it handles clicks. */
    plain?: boolean;
  }
  /** Something that a person can act on. */
  export interface Control {
    /** Belongs to this element for the life of its document. */
    number: number;
    /** Stable across runs: the `data-testid`, else `SCREEN.ROLE:NAME@LANDMARKS`. */
    id: string;
    testId: string | null;
    /** An ARIA role, or `file`, `label` or `dropzone`. */
    role: string;
    /** The accessible name; empty where there is none. */
    name: string;
    tag: string;
    flags: ControlFlags;
    /** A password's value is never given. */
    value: string | null;
    /** The labels of a select's options. */
    options: string[];
    accept: string | null;
    /** The screen that a link points at, if it is one of the app's. */
    leadsTo: string | null;
    /** The same for all controls of one form. */
    form: number | null;
    /** The number of the nearest control around this one. */
    parent: number | null;
    /** For a label, the number of its input. */
    labelFor: number | null;
    /** The same for controls that scroll and stack together. Frames, sticky bars and popups
     * each differ. */
    layer: number;
    /** The part of the control that no scrolling ancestor hides. */
    bounds: Rect;
    /** `aria-hidden` is there if the app hides it from screen readers.
     * Since 1.1.0, a control with no name has `short-id`: its ID without its screen. A link has
     * `href`, its absolute URL. `looks-disabled` is there if its class or cursor says so,
     * `ignored` if it lies in a region that the config ignores, and `shell` if it is in the
     * navigation, header or footer. An agent's tabs also have `draggable` and `hoverable`. */
    extras: Extra[];
  }
  /** An element with a `data-testid`, interactive or not. */
  export interface Marked {
    testId: string;
    name: string;
    visible: boolean;
    disabled: boolean;
  }
  /** Something measured on the page. */
  export interface Measurement {
    /** `clipped-text`, `sideways-scroll` or `unnamed-image`. */
    kind: string;
    /** The text, element or file that it concerns. */
    subject: string;
  }
  /** A tab at one moment, through all of its frames and shadow roots. */
  export interface Page {
    screen: string;
    url: string;
    title: string;
    lang: string;
    /** False for an image, a PDF, plain text or an error page of the browser's. */
    isHtml: boolean;
    /** Whether a modal dialog keeps the controls `behind` it from use. */
    modal: boolean;
    headings: string[];
    /** The text of alerts, status lines and other live regions. */
    messages: string[];
    controls: Control[];
    marked: Marked[];
    /** At most 50. The `layout` interface has the facts that they are drawn from. */
    measurements: Measurement[];
    /** JSON from the app's `window.__scout.read()`. */
    exposed: string | null;
    /** Since 1.1.0, `dev-error` is what a development server's error overlay says. */
    extras: Extra[];
  }
  export interface Look {
    /** The page's clock, counted from the start of the path. */
    timeMs: bigint;
    page: Page;
  }
  export interface Request {
    method: string;
    /** Path and query on the app's first origin, else the whole URL. */
    url: string;
    /** The URL without port and query, and with `:id` for identifiers: the same in every run. */
    route: string;
    /** The browser's resource type in lower case: `document`, `fetch`, `xhr`, `script`,
     * `image`... */
    kind: string;
    /** Whether it went to one of the app's origins. */
    ownOrigin: boolean;
    /** Whether it asks the server to change something. GraphQL queries and beacons do not. */
    write: boolean;
    /** Whether a timer from before the action sent it. */
    background: boolean;
    status: number | null;
    /** Why no answer came. Absent if the app or a navigation cancelled it. */
    failure: string | null;
    /** Why Scout kept it from leaving: `delete`, `write`, `block`, `sealed`, `origin`,
     * `not-recorded` or `overload`. */
    blocked: string | null;
    /** Equal for equal bodies. */
    bodyDigest: string | null;
    /** When it ended, on one scale with the `order` of console entries. */
    order: number;
    /** Since 1.1.0:
     * - `inner-error` is a failure that GraphQL, tRPC or JSON-RPC reports inside the answer, and
     *   `inner-status` the HTTP status that its code stands for.
     * - `cancelled`: the app or a navigation called it off.
     * - `mocked`: Scout made up its answer or its failure, as an agent or a flow asked.
     * - `hides-body`: it has a body that the browser does not show, such as a file or a stream.
     * - `carries-input`: it holds a file, or a text that the step typed.
     * - `follows-second-click`: it began with the second half of a double click.
     * - `answer`: in a hunt, the JSON that a read got, if that is at most 64 KiB. */
    extras: Extra[];
  }
  export interface ConsoleEntry {
    /** `exception`, `rejection`, `error`, `warning` or `crash`. */
    kind: string;
    /** Ports, times and identifiers are replaced by placeholders. */
    text: string;
    /** Whether the code came from one of the app's origins. */
    ownOrigin: boolean;
    order: number;
    /** Since 1.1.0, `while-leaving` is there if the tab was on its way to another document. */
    extras: Extra[];
  }
  /** Something that the action brought about. */
  export interface Effect {
    /** `dom`, `navigation`, `dialog`, `chooser`, `download`, `popup`, `focus`, `scroll`,
     * `storage`, `clipboard`, `value`, `invalid`, `media`, `socket`, `file-read`, `file-sent`;
     * or `covered`, where the click could not land. Since 1.1.0, `reply` is text that the page
     * wrote after it was given files, whether or not that stood there before. */
    kind: string;
    detail: string;
  }
  export interface FileInfo {
    name: string;
    mimeType: string;
    size: bigint;
  }
  /** The control that takes files. */
  export interface FileInput {
    name: string;
    accept: string | null;
    multiple: boolean;
    directory: boolean;
  }
  /** Files that were handed to the page. */
  export interface Attachment {
    /** `input`, `chooser`, `drop`, `paste` or `picker`. */
    via: string;
    input: FileInput;
    /** The files as the page saw them. */
    files: FileInfo[];
    /** Whether the app emptied the input afterwards. */
    cleared: boolean;
    /** Whether an earlier step on this document attached them. */
    earlier: boolean;
    extras: Extra[];
  }
  /** A serious or critical violation that axe-core found. */
  export interface AxeViolation {
    rule: string;
    help: string;
    targets: string[];
  }
  /** An action, in a form that can be stored and replayed. */
  export interface Move {
    /** `load`, `click`, `fill`, `type`, `select`, `slide`, `upload`, `submit`, `complete`,
     * `press` or `history`. Since 1.1.0, also `hover`, `drag`, `scroll`, `emulate`, `mock` or
     * `expect`. */
    verb: string;
    /** An element ID; for `load`, a path. */
    target: string;
    /** The option, key or direction, where the verb needs one. */
    value: string | null;
  }
  /** One action and everything that followed from it. */
  export interface Step {
    context: string;
    action: Move;
    /** The control that was acted on. */
    control: Control | null;
    /** The name of a probe's trial, where Scout took the action differently on purpose. Before
     * 1.1.0 that was `wrong-type` or `double-click`. */
    probe: string | null;
    /** None for a first load, and in a path with history, where it is the previous step's last
     * look. */
    before: Page | null;
    /** The page once it settled, and again at later times. Never empty. */
    looks: Look[];
    /** Text that was not there before. */
    newText: string[];
    requests: Request[];
    console: ConsoleEntry[];
    effects: Effect[];
    attachments: Attachment[];
    axe: AxeViolation[];
    /** Where the same action leads in the baseline. */
    baselineTo: string | null;
    /** False if the page was still busy when Scout stopped waiting. */
    settled: boolean;
    /** `setup-failure` says which step of the context's set-up failed after this load.
     * Since 1.1.0, each `script-failure` is an error in the script that Scout runs in the
     * page, because of which Scout may have missed something. `cut-short` is there if Scout held
     * the write that the action was for. `unsettled` says why the step is inconclusive. Each
     * `baseline-saved` and `baseline-saved-and-redirected` is `METHOD ROUTE` of a write that the
     * app took from this action in the baseline.
     * `flow-failure` says how a flow broke on this page. `scroll-top` and `scroll-end` are how
     * far a scroll went and could go, in pixels. Each `saved-download` is a path in the project.
     * Each `passing-text` is one of `new-text` that was gone again by the end.
     * `button-was-guarded`: the button stayed disabled until its write was answered.
     * Of a trial, `varied-input` and `varied-text` say which input got what; `fault-request`
     * and `fault` which request `fails`, comes `late` or is `altered`; and `reloaded` is there
     * if the last look follows a fresh load.
     * In a hunt, `roaming` marks the steps of a walk, and `waiting-text` or `waiting-selector`
     * is what makes the page look as if it were still loading. */
    extras: Extra[];
  }
  export type Severity =
    | 'info'
    | 'warning'
    | 'error'
  /** A defect, with where it shows and how to get there. */
  export interface Finding {
    oracle: string;
    severity: Severity;
    message: string;
    at: string[];
    steps: string[];
    /** Since 1.1.0, `id` names it in every run, and `known` is there if the team has accepted it.
     * `screen` is where it shows, and `evidence` is JSON. */
    extras: Extra[];
  }
  /** A step and what the rules made of it. */
  export interface Outcome {
    step: Step;
    findings: Finding[];
  }
}

/** The tabs of the session that the call names in `session_id`. No other session can be reached.
 * Grant: `page`. */
declare module 'scout:plugin/page' {
  import type { Page } from 'scout:plugin/observation';
  import type { Outcome } from 'scout:plugin/observation';
  export type Direction =
    | 'back'
    | 'forward'
    | 'reload'
  export interface Readiness {
    met: boolean;
    /** Visible frames, which were not searched. */
    frames: number;
  }
  export type TextStyle =
    | 'plain'
    | 'heading'
    /** In an alert, a status line or another live region. */
    | 'message'
  /** Text that no block or control interrupts. */
  export interface Passage {
    text: string;
    style: TextStyle;
    /** The number of the control that it is in. */
    within: number | null;
  }
  export type Group =
    | 'table'
    | 'row'
    | 'cell'
    /** A list item or a card. */
    | 'item'
  /** A part of a page as it reads. Groups nest. */
  export type Piece =
    | { tag: 'passage'; val: Passage }
    /** The number of one of the page's controls. */
    | { tag: 'control'; val: number }
    | { tag: 'open'; val: Group }
    /** Ends the group that was opened last. */
    | { tag: 'close' }
  /** A request in a tab's log. */
  export interface Exchange {
    number: number;
    method: string;
    url: string;
    kind: string;
    status: number | null;
    failure: string | null;
    /** As for an observed request. */
    blocked: string | null;
    mocked: boolean;
  }
  export type Body =
    | { tag: 'text'; val: string }
    /** Its size in bytes. */
    | { tag: 'binary'; val: bigint }
    /** The browser did not show it, or Scout has not kept it. */
    | { tag: 'unknown' }
  /** One half of an exchange, redacted. */
  export interface Message {
    headers: [string, string][];
    body: Body;
  }
  export interface ConsoleLine {
    /** `debug`, `info`, `warning` or `error`. */
    level: string;
    text: string;
    /** `FILE:LINE:COLUMN`, in the project's own code where a source map leads there. */
    source: string | null;
  }
  /** Each action settles, is judged and is written to the action log. */
  export class Tab {
    /** `url` is a path or a URL on the app's origins; by default the entry. */
    static open(url: string | null, context: string | null): [Tab, Outcome];
    /** By default the latest tab. */
    static find(id: number | null): Tab;
    static all(): Tab[];
    id(): number;
    look(): Page;
    navigate(url: string): Outcome;
    travel(direction: Direction): Outcome;
    click(control: number, clicks: number, acceptDialog: boolean): Outcome;
    /** Replaces a field's text, or chooses an option by label or value; then presses Enter if
     * asked. */
    fill(control: number, text: string, enter: boolean): Outcome;
    /** Fills the empty fields of a button's form with valid values, file inputs excepted, and
     * clicks it. */
    submit(control: number): Outcome;
    /** A key such as `Enter` or `Control+a`. */
    press(key: string): Outcome;
    /** Waits for a visible match, in open shadow roots too. */
    waitFor(selector: string, timeoutMs: number): Readiness;
    screenshot(control: number | null): Uint8Array;
    /** A scratch tab with the same cookies, at the same URL, in which the actions since the URL
     * last changed are done again, unless they wrote. It closes when dropped. */
    fork(): Tab;
    close(): void;
    /** The page, with its text among its controls in the order of the document. */
    read(): [Page, Piece[]];
    /** Takes a step, which is JSON as in a flow's file. It may also name a control by its
     * number. Most steps are one action, and none is no action. */
    follow(step: string): Outcome[];
    screenshotOfDocument(): Uint8Array;
    /** The latest 1,000, oldest first. */
    requests(): Exchange[];
    /** What was sent, and what came back. */
    messages(request: number): [Message, Message];
    /** The latest 1,000, oldest first. */
    console(): ConsoleLine[];
    /** The project's paths of the files that the tab has downloaded. */
    downloads(): string[];
    private constructor();
  }
  /** What the agent is doing, which labels the session's entries in the action log. */
  export function task(): string | null;
  export function setTask(task: string): void;
  /** A step in words, or why it is none. */
  export function describeStep(step: string): string;
  /** The session's actions as a flow: JSON with `context` and `steps`, and without secrets. */
  export function recordedFlow(): string;
  /** Tells the client how far the call has come. */
  export function progress(done: number, total: number): void;
}

/** What a probe plugin exports. It reads a step that Scout has taken, and says how to take that
 * step differently. Scout does so under the config's `writes`, and rules judge what comes of it. */
declare module 'scout:plugin/probe' {
  import type { Extra } from 'scout:plugin/observation';
  import type { Step } from 'scout:plugin/observation';
  /** When a probe is asked. */
  export type Phase =
    /** After each step of a check. At most 8 of its trials are taken there. */
    | 'check'
    /** In that phase of `scout fuzz`, about each step of the map. */
    | 'values'
    | 'faults'
  export interface ProbeInfo {
    /** Up to 64 letters, digits, `_` and `-`. */
    name: string;
    phase: Phase;
    extras: Extra[];
  }
  /** A field that the step filled or could have, or a parameter of the page that it led to. */
  export interface Input {
    /** The field's label or else its name, or the parameter's name. */
    name: string;
    /** `parameter`, `select`, `textarea`, `editor`, or the `type` of an `input`. */
    kind: string;
    /** What it held when the step sent it: for a select a label, and for a checkbox or a radio
     * button `true` or `false`. */
    value: string;
    required: boolean;
    /** Empty where it has no such attribute. */
    min: string;
    max: string;
    maxLength: number | null;
    /** The labels of a select's options. */
    options: string[];
    extras: Extra[];
  }
  export interface Subject {
    step: Step;
    inputs: Input[];
    /** The config's `fillText`. Put it into what may be stored, so that Scout knows its own. */
    usualText: string;
    extras: Extra[];
  }
  export interface Entry {
    /** That of an input. */
    name: string;
    /** At most 100,000 bytes. */
    text: string;
  }
  export interface MadeUpAnswer {
    status: number;
    body: string;
  }
  export type Answer =
    /** The request does not leave, and gets this. */
    | { tag: 'made-up'; val: MadeUpAnswer }
    /** It does not leave, and its connection breaks. */
    | { tag: 'broken' }
    /** It leaves after this many milliseconds, at most 20,000. */
    | { tag: 'late'; val: number }
  export interface Fault {
    /** `METHOD ROUTE` */
    request: string;
    answer: Answer;
  }
  export type Variation =
    /** Click again after this many milliseconds, while the first click's write is unanswered. */
    | { tag: 'repeat-click'; val: number }
    /** Give a file that the control's `accept` rules out, and send it. */
    | { tag: 'misfit-file' }
    /** Enter this into one field. The others get their usual values. */
    | { tag: 'enter'; val: Entry }
    /** Load the page that the step led to, with this value for a parameter. */
    | { tag: 'set-parameter'; val: Entry }
    | { tag: 'answer'; val: Fault }
    /** Afterwards, load the page on which the step began. That is the step's last look. */
    | { tag: 'reload' }
  export interface Trial {
    /** What rules see as the step's `probe`. */
    name: string;
    variations: Variation[];
    /** A hunt takes the trials of rank 0 of all steps first, then those of rank 1, and so on. */
    rank: number;
  }
}

/** The quarantine for an agent's guesses. Nothing here reaches the graph or the findings. Grant:
 * `proposals`. */
declare module 'scout:plugin/proposals' {
  export interface EdgeClaim {
    from: string;
    element: string;
    expectTo: string | null;
  }
  export interface RuleClaim {
    name: string;
    code: string;
    intentLine: string | null;
  }
  export type Claim =
    | { tag: 'edge'; val: EdgeClaim }
    | { tag: 'rule'; val: RuleClaim }
  export type Status =
    | 'proposed'
    | 'verified'
    | 'refuted'
  export interface Transition {
    to: string;
    action: string;
    api: string[];
  }
  /** What the browser showed about an edge, or a trial about a rule. */
  export interface Evidence {
    outcome: string;
    summary: string;
    observed: Transition[];
    steps: string[];
    line: number | null;
    column: number | null;
  }
  export interface Proposal {
    id: string;
    claim: Claim;
    note: string | null;
    status: Status;
    evidence: Evidence | null;
  }
  /** `all` leaves these out. */
  export interface FlowProposal {
    id: string;
    name: string;
    /** JSON with `context` and `steps`. */
    flow: string;
    /** Each step in words. */
    steps: string[];
    status: Status;
    evidence: Evidence | null;
  }
  export function all(): Proposal[];
  /** Stores a claim. One that is stored already keeps its ID and status. */
  export function add(claim: Claim, note: string | null): Proposal;
  export function conclude(id: string, status: Status, evidence: Evidence): Proposal;
  /** Like `add`, for an edge that types or chooses a given text. */
  export function addWithText(claim: EdgeClaim, text: string, note: string | null): Proposal;
  export function textOf(id: string): string | null;
  export function flows(): FlowProposal[];
  export function addFlow(name: string, flow: string): FlowProposal;
  export function concludeFlow(id: string, status: Status, evidence: Evidence): FlowProposal;
}

/** What a rule plugin exports. Every call runs in a fresh instance, so each one is given the
 * set-up. */
declare module 'scout:plugin/rule' {
  import type { Extra } from 'scout:plugin/observation';
  import type { Step } from 'scout:plugin/observation';
  import type { Screen } from 'scout:plugin/atlas';
  import type { KnownControl } from 'scout:plugin/atlas';
  import type { Source } from 'scout:plugin/rule-types';
  import type { Diagnostic } from 'scout:plugin/rule-types';
  import type { Verdict } from 'scout:plugin/rule-types';
  import type { Defect } from 'scout:plugin/rule-types';
  export interface RuleInfo {
    /** Names the plugin's findings. */
    oracle: string;
    /** Globs for the project files that it reads. If there are globs and no file matches, it is
     * not run. */
    sources: string[];
    /** Whether `judge` needs the whole path, and not just its last step. */
    history: boolean;
    /** Whether it also judges probes. */
    probes: boolean;
    /** Since 1.1.0:
     * - `switch` names a key of the config. Where that is `false`, the rule is not run.
     * - Each `setting` names a key of the config, whose value the rule gets as an option.
     * - `subject` is `page` if its defects are about the page that an action led to. They are
     *   otherwise about the action.
     * - `nature` is `change` if its defects are differences from the baseline, which may be
     *   meant. They are otherwise faults. */
    extras: Extra[];
  }
  export interface Setup {
    sources: Source[];
    /** A JSON object. */
    options: string;
  }
  export interface Configuration {
    /** The names that intent lines can link to. */
    rules: string[];
    diagnostics: Diagnostic[];
    /** Further project files that the sources refer to. Scout adds those that exist and calls
     * again. */
    missing: string[];
  }
  export interface Surveyed {
    screen: Screen;
    controls: KnownControl[];
  }
  export interface Placed {
    context: string;
    screen: string;
    defect: Defect;
  }
}

/** Types only. */
declare module 'scout:plugin/rule-types' {
  import type { Extra } from 'scout:plugin/observation';
  import type { Severity } from 'scout:plugin/observation';
  export interface Source {
    /** From the project's folder, with `/`. */
    path: string;
    text: string;
  }
  /** A fault in a source. Lines and columns count from 1; 0 means unknown. */
  export interface Diagnostic {
    severity: Severity;
    path: string;
    line: number;
    column: number;
    message: string;
  }
  export interface Defect {
    severity: Severity;
    /** The same in every run: findings with equal messages are one finding. */
    message: string;
    /** The named rule that broke. */
    rule: string | null;
    /** Since 1.1.0:
     * - Each `control` is the ID of a control that it concerns. A defect with any is about
     *   the page.
     * - `request` or `console-entry` is the `order` of the one that it is about, from which
     *   Scout takes its evidence.
     * - `expect` is what a test of it asserts, as the JSON of the SDK's `Expectation`. */
    extras: Extra[];
  }
  export interface Verdict {
    defects: Defect[];
    /** The named rules whose condition was met. */
    triggered: string[];
    /** A time on the path's clock at which the rule wants another look. */
    deadlineMs: bigint | null;
  }
}

/** The project's rules, and trials of drafts. Grant: `rules`. */
declare module 'scout:plugin/rules' {
  import type { Source } from 'scout:plugin/rule-types';
  import type { Diagnostic } from 'scout:plugin/rule-types';
  import type { Verdict } from 'scout:plugin/rule-types';
  /** A named rule of the project's, with how it fared in the last run. */
  export interface Standing {
    name: string;
    triggered: boolean;
    broken: boolean;
  }
  /** A source that the rule plugins have compiled. It is never run by a check. */
  export class Draft {
    /** The plugin whose globs match the source's path compiles it. */
    static compile(source: Source): Draft;
    rules(): string[];
    diagnostics(): Diagnostic[];
    /** Runs the draft over one recorded path. */
    judge(path: number): Verdict;
    /** Whether any recorded page has an element with this test ID, or a control with this ID. */
    hasElement(id: string): boolean;
    private constructor();
  }
  export function standings(): Standing[];
  /** The steps of each path that the last run recorded, shortest first; none where there is no
   * run. */
  export function recordedPaths(): string[][] | null;
}

/** What a tool plugin exports. */
declare module 'scout:plugin/tool' {
  import type { Extra } from 'scout:plugin/observation';
  /** The MCP annotation hints. */
  export interface Hints {
    readOnly?: boolean;
    destructive?: boolean;
    idempotent?: boolean;
    openWorld?: boolean;
  }
  export interface ToolInfo {
    /** Up to 64 letters, digits, `_` and `-`. */
    name: string;
    description: string;
    /** A flat JSON Schema object. Scout lists the loaded fixture kinds as the `enum` of any
     * property whose `format` is `scout-fixture-kind`. */
    inputSchema: string;
    hints: Hints;
    /** Since 1.1.0, with `takes-long` a call that has not ended in 42 s is answered with
     * `{"status": "running"}`. It goes on, and the same call rejoins it. */
    extras: Extra[];
  }
  export type Reply =
    /** A JSON object. */
    | { tag: 'json'; val: string }
    | { tag: 'text'; val: string }
    | { tag: 'png'; val: Uint8Array }
}

/** Drives the configured app as `scout check` does, under the same safety rules. Grant: `walker`. */
declare module 'scout:plugin/walker' {
  import type { Move } from 'scout:plugin/observation';
  import type { Page } from 'scout:plugin/observation';
  import type { Outcome } from 'scout:plugin/observation';
  import type { Finding } from 'scout:plugin/observation';
  import type { Tab } from 'scout:plugin/page';
  /** A signed-in tab of its own, standing at the end of a way. */
  export class Walk {
    /** Replays `way` from a clean start. An empty way loads the entry. */
    static start(context: string | null, way: Move[]): Walk;
    page(): Page;
    /** The actions that a check takes on a control, or the reason why it takes none. */
    moves(control: number): Move[];
    /** Takes one action from the end of the way. */
    take(action: Move): Outcome;
    /** A scratch tab at the end of the way, for the `page` and `attach` interfaces. Its forks
     * replay the way. */
    tab(): Tab;
    private constructor();
  }
  export interface CheckState {
    finished: boolean;
    screens: number;
    edges: number;
    steps: number;
    /** Empty until it has finished. */
    findings: Finding[];
    /** What kept the run from being whole: a budget, an interruption. */
    notes: string[];
  }
  export interface Repetition {
    /** Whether the finding's own defect is gone. */
    fixed: boolean;
    /** All that its last step shows now. */
    findings: Finding[];
  }
  export interface FlowTrial {
    /** At which step the flow broke and why, if it did. */
    failure: string | null;
    /** The errors that its steps showed. */
    findings: Finding[];
  }
  /** Starts a check, or joins the one that is running, and waits up to `wait-ms` for its end. */
  export function check(depth: number | null, maxSteps: number | null, waitMs: number): CheckState;
  /** Likewise for only what the files that differ from the commit `since` can reach. */
  export function checkAffected(since: string, depth: number | null, maxSteps: number | null, waitMs: number): CheckState;
  /** Likewise for a hunt, which takes `seconds` at the most. */
  export function fuzz(seconds: number | null, seed: number | null, waitMs: number): CheckState;
  /** Takes the steps of a finding of a check or of `take` again. An error if they cannot be taken. */
  export function repeat(finding: string): Repetition;
  /** Runs a flow from a clean start, and stores nothing. Its writes pass as an agent's do. An
   * error means that it could not be put to the test. */
  export function tryFlow(name: string, flow: string): FlowTrial;
}
