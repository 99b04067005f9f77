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

  findings: byId('findings', HTMLElement),
  findingFilters: byId('finding-filters', HTMLElement),
  findingSearch: byId('finding-search', HTMLInputElement),
  severity: byId('severity', HTMLSelectElement),
  oracle: byId('oracle', HTMLSelectElement),
  status: byId('status', HTMLSelectElement),
  findingsShown: byId('findings-shown', HTMLOutputElement),
  findingList: byId('finding-list', HTMLElement),

  map: byId('map', HTMLElement),
  screenSearch: byId('screen-search', HTMLInputElement),
  context: byId('context', HTMLSelectElement),
  notable: byId('notable', HTMLInputElement),
  fold: byId('fold', HTMLButtonElement),
  screensShown: byId('screens-shown', HTMLOutputElement),
  groups: byId('groups', HTMLElement),
  screen: byId('screen', HTMLElement),

  changes: byId('changes', HTMLElement),
  gaps: byId('gaps', HTMLElement),
  intent: byId('intent', HTMLElement),
  caveats: byId('caveats', HTMLElement),
};
