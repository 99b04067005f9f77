// Makes the page's text fit for a name or a message.

export const LONGEST_LINE = 300;

/** Most text is printable ASCII with single spaces, and needs no work. */
const ALREADY_TIDY = /^[!-~]+( [!-~]+)*$/;
/** Icon fonts draw their glyphs at private-use code points. */
const SPACE_OR_UNREADABLE = /[\s\p{Cc}\p{Co}]+/gu;
const UNREADABLE = /[\s\p{Cc}\p{Co}]/gu;

/** Gives one line with single spaces, of at most `longest` UTF-16 units. */
export function tidy(text: string | null | undefined, longest = LONGEST_LINE): string {
  if (!text) return '';
  if (text.length <= longest && ALREADY_TIDY.test(text)) return text;
  const start = text.slice(0, longest * 20);
  return start.replace(SPACE_OR_UNREADABLE, ' ').trim().slice(0, longest).toWellFormed();
}

/** Like `tidy`, but keeps the line breaks and the indents. */
export function tidyLines(text: string, longest: number): string {
  const lines = text.slice(0, longest * 20).split('\n');
  const kept = lines.map((line) => line.replace(UNREADABLE, ' ').trimEnd());
  return kept.join('\n').trim().slice(0, longest).toWellFormed();
}
