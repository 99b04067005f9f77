// The module `scout/rules`, and the evaluation of its formulas over a path of looks.

/** @typedef {{context: string, step: number, text?: string, time: number, screen: string, url: string, exposed: string | null, values?: any}} Look */
/** @typedef {Formula | (() => unknown)} Claim */

/** @type {(index: number, id?: string) => string} */
const readJson = /** @type {any} */ (globalThis).__scoutRead;
/** @type {(index: number) => string} */
const readText = /** @type {any} */ (globalThis).__scoutText;
/** @type {(index: number) => string} */
const readRequests = /** @type {any} */ (globalThis).__scoutRequests;
/** @type {(index: number, request: number) => string | null} */
const readBody = /** @type {any} */ (globalThis).__scoutBody;
/** @type {object[][]} */
const requestsByStep = [];
/** @type {Look[]} */
const looks = [];
let now = -1;

/** @param {number} index */
const lookAt = (index) => (looks[index] ??= JSON.parse(readJson(index)));

/**
 * Each body is fetched and parsed when it is first read.
 * @param {number} index
 * @returns {object[]}
 */
function requestsAt(index) {
  /** @type {object[]} */
  const requests = JSON.parse(readRequests(index));
  return requests.map((request, number) => {
    /** @type {unknown} */
    let body;
    const get = () => (body ??= parsed(readBody(index, number)));
    return Object.defineProperty(request, 'body', { get, enumerable: true });
  });
}

/** @param {string | null} body */
function parsed(body) {
  try {
    return body && JSON.parse(body);
  } catch {
    return body;
  }
}

export const state = {
  context: { is: (/** @type {string} */ name) => lookAt(now).context === name },
  node: {
    get id() {
      return lookAt(now).screen;
    },
    is: (/** @type {string} */ id) =>
      id.endsWith('*') ? state.node.id.startsWith(id.slice(0, -1)) : state.node.id === id,
  },
  get url() {
    return lookAt(now).url;
  },
  get text() {
    return (lookAt(now).text ??= readText(now));
  },
  get requests() {
    return (requestsByStep[lookAt(now).step] ??= requestsAt(now));
  },
  read: (/** @type {string} */ key) =>
    (lookAt(now).values ??= JSON.parse(lookAt(now).exposed ?? '{}'))?.[key],
  element: (/** @type {string} */ id) => JSON.parse(readJson(now, String(id))),
};

class Formula {
  /**
   * @param {'always' | 'when' | 'eventually'} kind
   * @param {Claim} claim
   * @param {{condition?: () => unknown, ms?: number}} [more]
   */
  constructor(kind, claim, { condition, ms = Infinity } = {}) {
    if (typeof claim !== 'function' && !(claim instanceof Formula))
      throw new TypeError(`${kind} takes a function, as in () => ...`);
    this.kind = kind;
    this.claim = claim;
    this.condition = condition;
    this.ms = ms;
  }

  /**
   * @param {number} amount
   * @param {string} [unit]
   */
  within(amount, unit = 'ms') {
    const scale = new Map([
      ['ms', 1],
      ['milliseconds', 1],
      ['seconds', 1000],
      ['minutes', 60_000],
    ]).get(unit);
    if (this.kind !== 'eventually' || !scale || !(amount >= 0)) {
      throw new TypeError(
        "within follows eventually, and takes a number and 'ms', 'seconds' or 'minutes'",
      );
    }
    return new Formula('eventually', this.claim, { ms: Math.round(amount * scale) });
  }
}

export const always = (/** @type {Claim} */ claim) => new Formula('always', claim);
export const eventually = (/** @type {Claim} */ claim) => new Formula('eventually', claim);

/** @param {() => unknown} condition */
export function when(condition) {
  if (typeof condition !== 'function')
    throw new TypeError('when takes a function, as in () => ...');
  // oxlint-disable-next-line unicorn/no-thenable
  return { then: (/** @type {Claim} */ claim) => new Formula('when', claim, { condition }) };
}

export const isRule = (/** @type {unknown} */ value) => value instanceof Formula;

/** @type {(claim: Claim) => boolean} */
export const isUnbounded = (claim) =>
  claim instanceof Formula &&
  ((claim.kind === 'eventually' && claim.ms === Infinity) || isUnbounded(claim.claim));

/**
 * @param {Formula} rule
 * @param {number} count How many looks the path has.
 * @param {number} first The first look of its last step. What broke before that has been reported.
 */
export function judge(rule, count, first) {
  let triggered = false;
  let deadline = Infinity;

  /** @type {(test: () => unknown, index: number) => unknown} */
  const ask = (test, index) => {
    now = index;
    return test();
  };

  /**
   * @param {Claim} claim
   * @param {number} index
   * @returns {number} The latest look at which the claim, made at `index`, is known to be false; else -1.
   */
  function breach(claim, index) {
    if (!(claim instanceof Formula)) {
      const answer = ask(claim, index);
      if (answer instanceof Formula) return breach(answer, index);
      if (answer instanceof Promise) throw new TypeError('a rule cannot be async');
      triggered = true;
      return answer ? -1 : index;
    }
    if (claim.condition) return ask(claim.condition, index) ? breach(claim.claim, index) : -1;
    let latest = -1;
    const end = lookAt(index).time + claim.ms;
    for (let later = index; later < count; later++) {
      const found = breach(claim.claim, later);
      latest = Math.max(latest, found);
      if (claim.kind === 'eventually' && found < 0) return -1;
      if (claim.kind === 'eventually' && lookAt(later).time >= end) return latest;
    }
    if (claim.kind === 'always') return latest;
    // A path that ends before the deadline proves nothing.
    deadline = Math.min(deadline, end);
    return -1;
  }

  const broken = breach(rule, 0) >= first;
  return JSON.stringify({ broken, triggered, deadline });
}
