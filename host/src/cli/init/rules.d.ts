/** Export one from a `*.rules.ts` file to make it a rule of that name. */
export interface Formula {
  readonly kind: string;
}

/** A formula, or a function that gives a truth value or a formula. */
export type Claim = Formula | (() => unknown);

/** The claim holds at every look from now on. */
export function always(claim: Claim): Formula;

/** The claim holds at this look or a later one. Without `within`, this can never fail. */
export function eventually(claim: Claim): Formula & {
  /** By the page's clock. */
  within(amount: number, unit: 'ms' | 'seconds' | 'minutes'): Formula;
};

/** The claim is made only where the condition holds. */
export function when(condition: () => unknown): { then(claim: Claim): Formula };

export interface Request {
  readonly method: string;
  /** The path and the query on the app's first origin, and else the whole URL. */
  readonly url: string;
  /** `null` if no answer came. */
  readonly status: number | null;
  /** The answer to a call or to the load of a document: parsed if it is JSON, or text, or `null`. */
  readonly body: any;
}

/** The page at the look that is being judged. Read it inside functions only. */
export const state: {
  readonly context: { is(name: string): boolean };
  /** The screen. A trailing `*` matches a prefix. */
  readonly node: { readonly id: string; is(id: string): boolean };
  readonly url: string;
  /** All the text that shows, with a line for each block. */
  readonly text: string;
  /** The requests of the step that the look belongs to. */
  readonly requests: readonly Request[];
  /** A value from the app's `window.__scout.read()`. */
  read(key: string): unknown;
  /** By element ID or `data-testid`. */
  element(id: string): { exists: boolean; visible: boolean; disabled: boolean; name: string };
};
