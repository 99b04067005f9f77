// A screen's screenshot, with the controls of its findings outlined.

import { count, make } from './elements.ts';
import type { ShownFinding, ShownSighting } from './generated/types.ts';
import { findingsOn, run } from './run.ts';

/** One control of one finding. */
interface Mark {
  box: ShownSighting['boxes'][number];
  finding: ShownFinding;
}

const [WIDTH, HEIGHT] = run.viewport;

export function pictureOf(screen: number): HTMLElement {
  const { id, picture } = run.screens[screen];
  if (!picture) return make('figure.faint', ['No screenshot was taken.']);
  const marks = marksOn(screen);
  const inside = marks.filter(({ box: [x, y] }) => x < WIDTH && y < HEIGHT);
  const outlined = inside.length > 0 ? `, with ${count(inside.length, 'fault')} outlined` : '';
  const image = make('img', [], {
    src: `data:image/jpeg;base64,${picture}`,
    alt: `Screenshot of ${id}${outlined}`,
    style: `aspect-ratio:${WIDTH}/${HEIGHT}`,
  });
  const beyond = marks.length - inside.length;
  return make('figure', [
    make('div.picture', [image, ...inside.map(outline)]),
    beyond > 0 &&
      make('figcaption.faint', [`Beyond the picture's edge: ${count(beyond, 'fault')}.`]),
  ]);
}

function marksOn(screen: number): Mark[] {
  return findingsOn(screen).flatMap((finding) => {
    const here = finding.sightings.find((sighting) => sighting.screen === screen);
    return here?.boxes.map((box) => ({ box, finding })) ?? [];
  });
}

/** It is placed in percentages, so that it scales with the picture. */
function outline({ box: [x, y, width, height], finding }: Mark): HTMLElement {
  const across = (length: number) => `${(100 * length) / WIDTH}%`;
  const down = (length: number) => `${(100 * length) / HEIGHT}%`;
  return make(`span.${finding.severity}`, [], {
    title: finding.message,
    style: `left:${across(x)};top:${down(y)};width:${across(width)};height:${down(height)}`,
  });
}
