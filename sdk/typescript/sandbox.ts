// What the engine lacks, or would stop the plugin for. Equal calls must give equal results.

import { type Level, write } from 'scout:plugin/log';

type Logging = (...parts: unknown[]) => void;

declare global {
  /** Writes to Scout's standard error. `log` and `info` show with `-v`, and `debug` with `-vv`. */
  // oxlint-disable-next-line no-var
  var console: Record<'debug' | 'log' | 'info' | 'warn' | 'error', Logging>;
}

function logAt(level: Level): Logging {
  const shown = (part: unknown) =>
    typeof part === 'object' && !(part instanceof Error)
      ? JSON.stringify(part, (_key, value) => (typeof value === 'bigint' ? Number(value) : value))
      : String(part);
  return (...parts) => write(level, parts.map(shown).join(' '));
}

globalThis.console = {
  debug: logAt('debug'),
  log: logAt('info'),
  info: logAt('info'),
  warn: logAt('warn'),
  error: logAt('warn'),
};

// It is always the start of 1970.
Date.now = () => 0;
globalThis.Date = new Proxy(Date, {
  construct: (target, parts, subclass) =>
    Reflect.construct(target, parts.length > 0 ? parts : [0], subclass),
  apply: (target) => new target(0).toString(),
});
Object.assign(globalThis, { performance: { now: () => 0 } });

let randomState = 1;
Math.random = () => {
  randomState = (randomState * 48_271) % 2_147_483_647;
  return randomState / 2_147_483_647;
};
