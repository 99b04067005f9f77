// How a plugin says that it cannot do something.

/** The plugin's `options` from the project's config. */
export type Options = Record<string, unknown>;

/** Throw one to name a cause, and what to do next. */
export class Refusal extends Error {
  constructor(cause: string, nextStep?: string) {
    super(nextStep ? `${cause}\nhint: ${nextStep}` : cause);
  }
}
