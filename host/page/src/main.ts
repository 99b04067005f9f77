// The script that runs in every document before the app does.
//
// Each folder imports only from those above it in this list:
//
//   shared/  the line to the host, errors, hooks, and the rendered tree
//   time/    the page's clock, and what a step waits for
//   scan/    reading the document
//   act/     getting controls ready for the host's mouse and keyboard
//   upload/  handing files to the page, and seeing what it does with them

import { hookClicks } from './act/guard.ts';
import { hookUnloading } from './act/storage.ts';
import { runner } from './runner.ts';
import { hookListeners } from './scan/listeners.ts';
import { hookShadowRoots } from './shared/dom.ts';
import { runHook } from './shared/errors.ts';
import { realm } from './shared/realm.ts';
import { hookClock } from './time/clock-hooks.ts';
import { hookEffects, watchMutations } from './time/effect-hooks.ts';
import { hookButtonPresses } from './time/guarded-button.ts';
import { hookRequests } from './time/request-hooks.ts';
import { hookWebSockets } from './time/socket-hooks.ts';
import { hookWork } from './time/work-hooks.ts';
import { hookFileInputs } from './upload/delivery.ts';
import { hookDropAndPaste } from './upload/drop.ts';
import { hookLeaving } from './upload/leaving.ts';
import { hookPickers } from './upload/picker.ts';
import { hookFileUsage } from './upload/usage.ts';

// After a failure there is no runner, so the host cannot act on a document that is half hooked.
runHook('start', start);

function start(): void {
  // The order matters. Listeners for one event run in it, and a later hook on a method wraps an
  // earlier one. Every module has taken the native functions that it needs before the first hook.
  hookClicks();
  hookClock();
  hookEffects();
  hookButtonPresses();
  hookRequests();
  hookWebSockets();
  hookWork();
  hookShadowRoots(watchMutations);
  hookListeners();
  hookFileInputs();
  hookDropAndPaste();
  hookLeaving();
  hookPickers();
  hookFileUsage();
  hookUnloading();

  // An app can offer values to its rules by setting `read` on this, under either name.
  realm.__scout = realm.__uiscout = {};

  Object.defineProperty(realm, '__scoutRunner', { value: runner });
}
