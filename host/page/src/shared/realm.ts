// The window, and its functions as they were before Scout's hooks or the app replaced them.

import type { ScriptSettings } from '../generated/types.ts';

/** The object on which an app can offer values to its rules. */
interface AppExports {
  read?: () => unknown;
}

interface ScoutGlobals {
  __scoutTell?: (json: string) => void;
  __scout?: AppExports;
  __uiscout?: AppExports;
}

/** The host runs the bundle as the body of a function with this parameter. */
declare const __scoutSettings: ScriptSettings;

export const settings = __scoutSettings;
export const isFirstEdition = settings.edition === 'first';
export const realm: typeof window & ScoutGlobals = window;

export const nativeSetTimeout = realm.setTimeout.bind(realm) as Window['setTimeout'];
export const nativeClearTimeout = realm.clearTimeout.bind(realm) as Window['clearTimeout'];
export const nativeRequestFrame = requestAnimationFrame.bind(realm);
export const nativeCancelFrame = cancelAnimationFrame.bind(realm);
export const nativeQueueMicrotask = queueMicrotask.bind(realm);
export const nativeAddListener = EventTarget.prototype.addEventListener;
export const nativeScrollIntoView = Element.prototype.scrollIntoView;
export const realNow = performance.now.bind(performance);
