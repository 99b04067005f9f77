// Reads scripts, source maps and error pages, in a tab in which the app does not run.

import type { Fetched } from '../generated/types.ts';

const LONGEST_WAIT_MS = 10_000;
const BLOCKS = 'br, dd, div, dt, h1, h2, h3, h4, h5, h6, li, p, pre, textarea, title, tr';

export async function fetchText(url: string, mostBytes: number): Promise<Fetched | null> {
  const read = async () => {
    const answer = await fetch(url, { signal: AbortSignal.timeout(LONGEST_WAIT_MS) });
    if (!answer.ok || Number(answer.headers.get('content-length')) > mostBytes) return null;
    const text = await answer.text();
    const mapUrl = answer.headers.get('sourcemap') ?? answer.headers.get('x-sourcemap');
    return text.length > mostBytes ? null : { text, mapUrl };
  };
  // Whatever keeps a file from being read costs only the mapping.
  return read().catch(() => null);
}

export function textOfHtml(html: string): string {
  const page = new DOMParser().parseFromString(html, 'text/html');
  // Next.js has its script draw the error, from this.
  const data = page.getElementById('__NEXT_DATA__')?.textContent ?? '';
  const stack = /"stack":"((?:[^"\\]|\\.)*)"/.exec(data)?.[1].replaceAll('\\n', '\n') ?? '';
  for (const unseen of page.querySelectorAll('script, style, svg, noscript')) unseen.remove();
  for (const block of page.querySelectorAll(BLOCKS)) block.after('\n');
  for (const cell of page.querySelectorAll('td, th')) cell.after(' ');
  const lines = `${stack}\n${page.documentElement.textContent}`.split('\n');
  const tidied = lines.map((line) => line.replace(/\s+/g, ' ').trim());
  return tidied.filter(Boolean).join('\n').toWellFormed();
}
