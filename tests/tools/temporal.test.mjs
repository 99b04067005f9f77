// The evaluator of `scout/rules` against one that follows the definitions and nothing else.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';

const source = readFileSync(
  new URL('../../plugins/rules/typescript/src/library.js', import.meta.url),
  'utf8',
);
const load = new Function(
  'globalThis',
  `${source.replaceAll(/^export /gm, '')}; return { always, eventually, when, state, judge }`,
);

const key = fc.constantFrom('a', 'b');
const { formula } = fc.letrec((tie) => ({
  claim: fc.oneof({ maxDepth: 3 }, fc.record({ kind: fc.constant('read'), key }), tie('formula')),
  formula: fc.record({
    kind: fc.constantFrom('always', 'when', 'eventually'),
    key,
    ms: fc.constantFrom(0, 1, 2, 4, Infinity),
    claim: tie('claim'),
  }),
}));
const look = fc.record({ a: fc.boolean(), b: fc.boolean(), gap: fc.nat(3) });
const steps = fc.array(fc.array(look, { minLength: 1, maxLength: 3 }), {
  minLength: 1,
  maxLength: 4,
});

function build(library, { kind, key, ms, claim }) {
  const read = () => library.state.read(key);
  if (kind === 'read') return read;
  const inner = build(library, claim);
  if (kind === 'always') return library.always(inner);
  if (kind === 'when') return library.when(read).then(inner);
  return ms === Infinity ? library.eventually(inner) : library.eventually(inner).within(ms, 'ms');
}

// Whether these looks already show the claim, made at the first of them, to be false.
function isFalse({ kind, key, ms, claim }, looks) {
  if (kind === 'read') return !looks[0][key];
  if (kind === 'when') return looks[0][key] && isFalse(claim, looks);
  const fails = looks.map((_, index) => isFalse(claim, looks.slice(index)));
  if (kind === 'always') return fails.includes(true);
  const due = looks.findIndex(({ time }) => time >= looks[0].time + ms);
  return due >= 0 && !fails.slice(0, due + 1).includes(false);
}

test('a rule first breaks at the step at which its definition says so', () => {
  const seen = new Set();
  const property = fc.property(formula, steps, (rule, path) => {
    const looks = [];
    const verdicts = path.map((step) => {
      const first = looks.length;
      for (const next of step) looks.push({ ...next, time: (looks.at(-1)?.time ?? 0) + next.gap });
      const library = load({
        __scoutRead: (index) =>
          JSON.stringify({ time: looks[index].time, exposed: JSON.stringify(looks[index]) }),
      });
      return [
        JSON.parse(library.judge(build(library, rule), looks.length, first)).broken,
        isFalse(rule, looks),
      ];
    });
    const [reported, expected] = [0, 1].map((side) =>
      verdicts.findIndex((verdict) => verdict[side]),
    );
    assert.equal(reported, expected);
    seen.add(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  assert.deepEqual([...seen].sort(), [-1, 0, 1, 2, 3]);
});
