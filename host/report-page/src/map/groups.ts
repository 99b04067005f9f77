// Sorts screens into groups by the start of their paths.

export interface Group {
  /** What all of its IDs start with. */
  prefix: string;
  /** Sorted. */
  ids: string[];
}

/** A larger group is split by the next segment, as an app that lies under `/admin` needs. */
const LARGEST_GROUP = 14;

export function groupScreens(ids: string[]): Group[] {
  return split({ prefix: '', ids: ids.toSorted() });
}

/** A screen with no relatives stays in the group that is being split. */
function split(group: Group): Group[] {
  const { prefix, ids } = group;
  if (prefix && ids.length <= LARGEST_GROUP) return [group];
  const nextPrefix = (id: string) =>
    prefix + (/^[/#]+[^/# ]+/.exec(id.slice(prefix.length))?.[0] ?? '');
  const own: string[] = [];
  const inner: Group[] = [];
  for (const [next, members] of Map.groupBy(ids, nextPrefix)) {
    if (next === prefix || members.length === 1) own.push(...members);
    else inner.push(...split({ prefix: next, ids: members }));
  }
  return own.length > 0 ? [{ prefix, ids: own }, ...inner] : inner;
}
