// Generated from host/src/report/formats/html/data.rs by `make reference`.

/**
 * All that the page shows. A screen is named by its index in `screens`.
 */
export type ShownRun = { 
/**
 * The ID of the screen where the walk began.
 */
entry: string, 
/**
 * The width and the height of each screen's picture, in CSS pixels.
 */
viewport: [number, number], steps: number, caveats: Array<string>, partial: boolean, 
/**
 * One for each ID and context. Those that only the baseline has come last.
 */
screens: Array<ShownScreen>, 
/**
 * The new come before the known, and the worst first.
 */
findings: Array<ShownFinding>, 
/**
 * Nothing if the run was not compared with a baseline.
 */
changes: Array<ShownChange> | null, updateCommand: string, intent: Array<IntentLine>, 
/**
 * How many controls were walked, and how many found.
 */
coverage: [number, number], gaps: Array<Gap>, };

export type ShownScreen = { id: string, context: string, title: string, standing: Standing, way: Array<string>, 
/**
 * A JPEG in base64.
 */
picture: string | null, actions: Array<ShownAction>, };

export type ShownAction = { label: string, 
/**
 * The ID of the screen that it led to.
 */
to: string, api: Array<string>, 
/**
 * What sets it apart: `mutating`, `destructive`, `delayed`, `held`.
 */
tags: Array<string>, };

export type ShownFinding = { id: string, oracle: string, severity: Severity, known: boolean, 
/**
 * The ID of its cause.
 */
follows: string | null, message: string, 
/**
 * Its line of code, or else its screen.
 */
place: string, 
/**
 * Where it shows.
 */
screen: number | null, 
/**
 * Its places in words, which need not be on the map.
 */
at: Array<string>, steps: Array<string>, 
/**
 * At most one for each screen.
 */
sightings: Array<ShownSighting>, evidence: Evidence, 
/**
 * A JPEG of the moment, in base64.
 */
picture: string | null, reproCommand: string, canBeExported: boolean, };

/**
 * A screen on which a finding or a change is to be seen.
 */
export type ShownSighting = { screen: number, 
/**
 * `[x, y, width, height]` of each of its controls that the picture can show.
 */
boxes: Array<[number, number, number, number]>, };

/**
 * One change to the app, with all that follows from it.
 */
export type ShownChange = { 
/**
 * `added`, `removed`, `renamed` or `changed`.
 */
change: string, subject: string, before: string, after: string, sightings: Array<ShownSighting>, 
/**
 * The screens, controls and actions that came or went with it.
 */
consequences: Array<Mention>, 
/**
 * The IDs of the findings about any of that.
 */
findings: Array<string>, };

/**
 * How a screen stands to the baseline.
 */
export type Standing = "same" | "new" | "changed" | "gone";

/**
 * What was not walked or not judged, for one reason.
 */
export type Gap = { 
/**
 * `3 destructive`
 */
title: string, meaning: string, remedy: string, 
/**
 * Only the first, of many.
 */
items: Array<Mention>, more: number, };

/**
 * Something in words, with the screen that it is on.
 */
export type Mention = { text: string, screen: number | null, };

/**
 * For whoever mends the defect. Each part is there where it applies, redacted and bounded.
 */
export type Evidence = { 
/**
 * The innermost line of the project's that threw, logged or made the request.
 */
source?: SourceLine, 
/**
 * The line that the server's error page names.
 */
serverSource?: SourceLine, 
/**
 * The innermost frame comes first.
 */
stack?: Array<string>, request?: Exchange, element?: Markup, 
/**
 * A path from the project's folder.
 */
screenshot?: string, };

/**
 * Lines and columns count from 1.
 */
export type SourceLine = { 
/**
 * From the project's folder.
 */
file: string, line: number, column: number, 
/**
 * What the line says.
 */
text: string, };

/**
 * A request and its answer.
 */
export type Exchange = { method: string, url: string, status?: number, 
/**
 * Why it got no answer.
 */
failure?: string, sent?: string, 
/**
 * Of an HTML page, only the start of what it says.
 */
body?: string, };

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
 * One bullet of an intent file.
 */
export type IntentLine = { file: string, line: number, text: string, 
/**
 * `pending`, `stale`, `failing`, `linked` or `unchecked`.
 */
state: string, };

export type Severity = "info" | "warning" | "error";
