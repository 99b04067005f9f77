export interface Limit {
  least: number;
}

export const limit = { least: 0 } satisfies Limit;
