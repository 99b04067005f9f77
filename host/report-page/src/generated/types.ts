// Generated from host/src/report/formats/html/data.rs by `make reference`.

/**
 * All that the page shows.
 */
export type ShownRun = { 
/**
 * The ID of the screen where the walk began.
 */
entry: string, 
/**
 * The width and the height of each picture, in CSS pixels.
 */
viewport: [number, number], steps: number, caveats: Array<string>, partial: boolean, 
/**
 * One for each ID and context.
 */
screens: Array<ShownScreen>, 
/**
 * The worst comes first.
 */
findings: Array<ShownFinding>, 
/**
 * Nothing if the run was not compared with a baseline.
 */
changes: Array<ShownChange> | null, intent: Array<IntentLine>, uncovered: Array<UncoveredGroup>, };

export type ShownScreen = { id: string, context: string, title: string, way: Array<string>, 
/**
 * A JPEG in base64.
 */
picture: string | null, actions: Array<ShownAction>, 
/**
 * The IDs of the screens that its shared links led to, when they were walked elsewhere.
 */
links: Array<string>, };

export type ShownAction = { label: string, 
/**
 * The ID of the screen that it led to.
 */
to: string, api: Array<string>, 
/**
 * What sets it apart: `mutating`, `destructive`, `delayed`.
 */
tags: Array<string>, };

export type ShownFinding = { oracle: string, severity: Severity, message: string, 
/**
 * Its places in words, which need not be on the map.
 */
at: Array<string>, steps: Array<string>, 
/**
 * At most one for each screen.
 */
sightings: Array<ShownSighting>, };

/**
 * A screen on which a finding is to be seen.
 */
export type ShownSighting = { 
/**
 * Its index in the run's screens.
 */
screen: number, 
/**
 * `[x, y, width, height]` of each of the finding's controls that the picture can show.
 */
boxes: Array<[number, number, number, number]>, };

export type ShownChange = { change: string, kind: string, what: string, };

/**
 * The controls that were not walked for one reason.
 */
export type UncoveredGroup = { reason: string, 
/**
 * Completes "controls that".
 */
meaning: string, controls: Array<string>, };

/**
 * One bullet of an intent file.
 */
export type IntentLine = { file: string, line: number, text: string, 
/**
 * `pending`, `stale`, `failing`, `linked` or `unchecked`.
 */
state: string, };

export type Severity = "info" | "warning" | "error";
