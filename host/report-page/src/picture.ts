// Screenshots: of a finding's moment, and of a screen with controls outlined on it.

import { count, make } from './elements.ts';
import type { ShownFinding, ShownSighting } from './generated/types.ts';
import { findingsOn, run } from './run.ts';

/** One control that is outlined. */
export interface Mark {
  box: ShownSighting['boxes'][number];
  /** The class that colours it. */
  tone: string;
  title: string;
}

const [WIDTH, HEIGHT] = run.viewport;

/** A finding that came from a comparison has no moment of its own, and gets its screen's picture. */
export function pictureOfFinding(finding: ShownFinding): HTMLElement | undefined {
  const { picture, screen } = finding;
  if (picture) return make('div.picture', [image(picture, 'The page as the defect showed')]);
  return screen === null ? undefined : pictureOf(screen, marksOf(finding, screen));
}

export function pictureOfScreen(screen: number): HTMLElement | undefined {
  const marks = findingsOn(screen).flatMap((finding) => marksOf(finding, screen));
  return pictureOf(screen, marks);
}

export function pictureOf(screen: number, marks: Mark[]): HTMLElement | undefined {
  const { id, picture } = run.screens[screen];
  if (!picture) return undefined;
  const inside = marks.filter(({ box: [x, y] }) => x < WIDTH && y < HEIGHT);
  const outlined = inside.length > 0 ? `, with ${count(inside.length, 'control')} outlined` : '';
  const shown = image(picture, `Screenshot of ${id}${outlined}`);
  shown.style.aspectRatio = `${WIDTH}/${HEIGHT}`;
  const beyond = marks.length - inside.length;
  return make('figure', [
    make('div.picture.scaled', [shown, ...inside.map(outline)]),
    beyond > 0 &&
      make('figcaption.faint', [`Beyond the picture's edge: ${count(beyond, 'control')}.`]),
  ]);
}

function image(base64: string, alt: string): HTMLElement {
  return make('img', [], { src: `data:image/jpeg;base64,${base64}`, alt });
}

function marksOf({ sightings, severity, message }: ShownFinding, screen: number): Mark[] {
  const here = sightings.find((sighting) => sighting.screen === screen);
  return here?.boxes.map((box) => ({ box, tone: severity, title: message })) ?? [];
}

/** It is placed in percentages, so that it scales with the picture. */
function outline({ box: [x, y, width, height], tone, title }: Mark): HTMLElement {
  const across = (length: number) => `${(100 * length) / WIDTH}%`;
  const down = (length: number) => `${(100 * length) / HEIGHT}%`;
  return make(`span.${tone}`, [], {
    title,
    style: `left:${across(x)};top:${down(y)};width:${across(width)};height:${down(height)}`,
  });
}
