// The panel that shows one screen.
import { byId, chip, code, contexts, count, findingsOn, make, run, screenLink, stepList } from './data.js';

/** @param {number} index */
export function showScreen(index) {
  const { id, context, title, way, actions } = run.screens[index];
  const twins = [...run.screens.keys()].filter((other) => run.screens[other].id === id);
  const as = (/** @type {number} */ other) => (other === index ? chip('info', context) : screenLink(other, run.screens[other].context));
  const summary = (/** @type {import('./data.js').Finding} */ { severity, message }) => make('li', [chip(severity), ' ', message]);
  /** @type {(heading: string, list: HTMLElement) => HTMLElement[]} */
  const part = (heading, list) => (list.childElementCount ? [make('h3', [heading]), list] : []);

  byId('screen').replaceChildren(
    make('h2', [id]),
    make('p.row.faint', [make('span', [title]), ...(contexts.length > 1 ? twins.map(as) : [])]),
    pictureOf(index),
    ...part('Findings', make('ul', findingsOn[index].map(summary))),
    ...part('The way here', stepList(way)),
    ...part('Actions', make('ul', actions.map((action) => actionItem(action, run.screens[index])))),
  );
  byId('screen').scrollTop = 0;
}

/** @param {number} index */
function pictureOf(index) {
  const { id, picture } = run.screens[index];
  if (!picture) return make('figure.faint', ['No screenshot was taken.']);
  const [width, height] = run.viewport;
  const marks = findingsOn[index].flatMap(({ severity, message, places }) =>
    places.filter(({ screen }) => screen === index).flatMap(({ boxes }) => boxes.map((box) => ({ box, severity, message }))),
  );
  const inside = marks.filter(({ box: [x, y] }) => x < width && y < height);
  const outlines = inside.map(({ box, severity, message }) => {
    const [left, top, across, down] = box.map((length, side) => `${(100 * length) / run.viewport[side % 2]}%`);
    return make(`span.${severity}`, [], { title: message, style: `left:${left};top:${top};width:${across};height:${down}` });
  });
  const alt = `Screenshot of ${id}${inside.length ? `, with ${count(inside.length, 'fault')} outlined` : ''}`;
  const image = make('img', [], { src: `data:image/jpeg;base64,${picture}`, alt, style: `aspect-ratio:${width}/${height}` });
  const beyond = marks.length - inside.length;
  return make('figure', [
    make('div.picture', [image, ...outlines]),
    beyond > 0 && make('figcaption.faint', [`Beyond the picture's edge: ${count(beyond, 'fault')}.`]),
  ]);
}

/**
 * @param {import('./data.js').Action} action
 * @param {import('./data.js').Screen} from
 */
function actionItem({ label, to, api, safety, delayed }, from) {
  const target = run.screens.findIndex(({ id, context }) => id === to && context === from.context);
  const outcome = to === from.id ? make('span.faint', ['stays here']) : make('span', ['→ ', target < 0 ? code(to) : screenLink(target)]);
  return make('li', [
    make('p.row', [make('span', [label]), outcome, safety !== 'safe' && chip(safety), delayed && chip('delayed')]),
    ...api.map((call) => make('p.faint', [code(call)])),
  ]);
}
