'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { answerOf, converse, converseCounted, folderWith } = require('./support.cjs');

const HELPERS = `class Box { #value; constructor(value) { this.#value = value; } }
  const chain = last => { let head = last; for (let i = 0; i < 30000; i++) head = { head }; return head; };
  const ring = value => { const node = { value }; node.links = new Set([node, 1]); return node; };`;

/** Pairs of function bodies. Each gets `input`, which is [3, 1, 2]. */
const EQUAL = [
  ['return new Set([1, 2, [3]])', 'return new Set([[3], 2, 1])'],
  ['return new Map([[1, 2], [3, 4]])', 'return new Map([[3, 4], [1, 2]])'],
  ['return { a: 1, b: NaN }', 'return { b: 0 / 0, a: 1 }'],
  ['return Int32Array.of(1, 2)', 'return [1, 2]'],
  ['return [2n ** 70n, -0]', 'return [2 ** 70, 0]'],
  ['return input.sort()', 'return [...input].sort()'],
  [
    'return (function* () { const row = [1]; yield row; row[0] = 2; yield row; })()',
    'return [[1], [2]]',
  ],
  ['return Promise.resolve({ a: [1].values() })', 'return { a: [1] }'],
  ['return ring(1)', 'return ring(1)'],
  ['return new Box([1, 2n, NaN])', 'return new Box([1, 2, NaN])'],
  ['console.log("a")', 'require("fs").writeSync(1, "a\\n")'],
];

const DIFFERENT = [
  ['return [1, 2]', 'return [2, 1]'],
  ['return 1', 'return "1"'],
  ['return null', 'return undefined'],
  ['return 7n ** 5000n', 'return 7n ** 5000n + 1n'],
  ['input.sort()', 'input.reverse()'],
  ['return ring(1)', 'return ring(2)'],
  ['return chain(1)', 'return chain(2)'],
  ['return new Box(1)', 'return new Box(2)'],
  ['return new Date(1)', 'return new Date(2)'],
  ['setTimeout(() => console.log(1))', 'setTimeout(() => console.log(2))'],
];

/** The digest for each body. The size picks the body, so that one worker serves for all. */
function digestsOf(bodies) {
  const folder = folderWith({
    'f.js': `${HELPERS}
      const bodies = [${bodies.map(body => `input => { ${body} }`)}];
      let chosen;
      exports.make = n => { chosen = bodies[n]; return [3, 1, 2]; };
      exports.f = input => chosen(input);`,
  });
  const requests = bodies.map((_, size) => ({ size, answer: true }));
  const [, ...replies] = converseCounted(
    folder,
    { function: 'f.js:f', input: 'f.js:make' },
    requests,
  );
  return replies.map(reply => reply.answer ?? assert.fail(reply.error));
}

test('equal values have one answer', () => {
  const digests = digestsOf(EQUAL.flat());
  EQUAL.forEach((pair, index) =>
    assert.equal(digests[2 * index], digests[2 * index + 1], `${pair}`),
  );
});

test('different values have different answers', () => {
  const digests = digestsOf(DIFFERENT.flat());
  DIFFERENT.forEach((pair, index) =>
    assert.notEqual(digests[2 * index], digests[2 * index + 1], `${pair}`),
  );
});

const folder = folderWith({
  'f.js': `exports.make = () => [2, 1];
    exports.f = values => { values.sort(); console.log('done'); return true; };
    exports.random = () => Math.random();`,
});

test('the text has the result, the input and what was printed', () => {
  const text = answerOf(
    folder,
    { function: 'f.js:f', input: 'f.js:make' },
    { measure: 'time' },
    converse,
  );
  assert.equal(text, 'result:\n  true\ninput after the call:\n  array(1, 2)\nprinted:\n  done\n');
});

test('Math.random follows the seed', () => {
  const requests = [1, 1, 2].map(seed => ({ seed, answer: true }));
  const [, first, again, other] = converse(folder, { function: 'f.js:random' }, requests);
  assert.equal(first.answer, again.answer);
  assert.notEqual(first.answer, other.answer);
});
