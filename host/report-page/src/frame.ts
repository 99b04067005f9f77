// The elements of frame.html that the script fills or listens to.

function byId<T extends Element>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`frame.html has no ${kind.name} with the ID ${id}`);
}

export const frame = {
  data: byId('data', HTMLScriptElement),
  totals: byId('totals', HTMLElement),
  theme: byId('theme', HTMLButtonElement),
  explorer: byId('explorer', HTMLElement),
  screen: byId('screen', HTMLElement),

  search: byId('search', HTMLInputElement),
  context: byId('context', HTMLSelectElement),
  faulty: byId('faulty', HTMLInputElement),
  shown: byId('shown', HTMLOutputElement),
  smaller: byId('smaller', HTMLButtonElement),
  fit: byId('fit', HTMLButtonElement),
  larger: byId('larger', HTMLButtonElement),

  viewport: byId('viewport', HTMLElement),
  canvas: byId('canvas', HTMLElement),
  columns: byId('columns', HTMLElement),
  branches: byId('branches', SVGPathElement),
  exits: byId('exits', SVGPathElement),
  nodes: byId('nodes', HTMLElement),

  findings: byId('findings', HTMLElement),
  changes: byId('changes', HTMLElement),
  intent: byId('intent', HTMLElement),
  uncovered: byId('uncovered', HTMLElement),
  caveats: byId('caveats', HTMLElement),
};
