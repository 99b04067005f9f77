// A rule plugin in JavaScript: values that were never filled in must not reach the page.

const LEAK = /\b(undefined|NaN)\b|\[object Object\]/;

export const rule = {
  describe: () => ({ oracle: 'no-leaks', sources: [], history: false, probes: false, extras: [] }),

  configure: () => ({ rules: ['no-leaks'], diagnostics: [], missing: [] }),

  /**
   * @param {unknown} _setup
   * @param {{newText: string[]}[]} path
   */
  judge(_setup, path) {
    const leaks = path[path.length - 1].newText.flatMap((text) => LEAK.exec(text)?.[0] ?? []);
    return {
      defects: leaks.map((leak) => ({
        severity: 'error',
        message: `The page shows "${leak}"`,
        extras: [],
      })),
      triggered: ['no-leaks'],
    };
  },

  review: () => [],
};
