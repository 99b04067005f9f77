// What a development server adds to a page. It is no part of the app, but its errors are the app's.

import { tidy } from '../shared/text.ts';

export const DEV_TOOLS = [
  'nextjs-portal',
  'vite-error-overlay',
  'vite-plugin-checker-error-overlay',
  '#webpack-dev-server-client-overlay',
  '#react-refresh-overlay',
  '#nuxt-devtools-container',
  'nuxt-devtools-inspect-panel',
  'nuxt-error-overlay',
  'astro-dev-toolbar',
  '#__vue-devtools-container__',
  '#svelte-inspector-host',
  '.tsqd-parent-container',
  '.TanStackRouterDevtools',
  '#djDebugRoot',
  '#djDebug',
  '#flDebug',
  '.sf-toolbar',
  '.phpdebugbar',
  '.profiler-results',
].join();

/** Each error overlay, and what in it holds the message. */
const ERROR_OVERLAYS = [
  ['vite-error-overlay', '.message-body'],
  ['nextjs-portal', '#nextjs__container_errors_desc, [data-nextjs-dialog] [data-nextjs-terminal]'],
  ['#webpack-dev-server-client-overlay', 'body'],
  ['#react-refresh-overlay', 'body'],
  ['nuxt-error-overlay', 'iframe'],
];

// It is made before any hook, which would take it for the app's doing.
const hidingSheet = new CSSStyleSheet();
hidingSheet.replaceSync(`${DEV_TOOLS} { display: none !important }`);

/** Takes them out of sight, and out of the mouse's way. */
export function hideDevTools(): void {
  if (document.querySelector(DEV_TOOLS) && !document.adoptedStyleSheets.includes(hidingSheet)) {
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, hidingSheet];
  }
}

/** What an error overlay says, if one is open. */
export function devError(): string | undefined {
  for (const [overlay, message] of ERROR_OVERLAYS) {
    const element = document.querySelector<HTMLIFrameElement>(overlay);
    const inside = element?.shadowRoot ?? element?.contentDocument;
    const found = inside?.querySelector(message);
    if (found) return tidy(found.textContent, 200) || 'an error';
  }
  return undefined;
}
