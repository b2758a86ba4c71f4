'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { answerOf, converse, converseCounted, folderWith, returning } = require('./support.cjs');

const folder = folderWith({
  'common.js': `exports.double = n => 2 * n;
    exports.tools = { factor: 2, scale(n) { return this.factor * n; } };
    let shared;
    exports.make = n => { shared = n; return n; };
    exports.addShared = n => n + shared;
    exports.options = (n, options) => options;
    exports.seeded = (n, { seed } = {}) => seed;
    exports.defaulted = (n, factor = 2) => n * factor;
    exports.same = value => value;`,
  'whole.cjs': 'module.exports = function twice(n) { return 2 * n; };',
  'module.mjs': 'const two = await 2; export default n => two * n;',
  'typed/package.json': '{"type": "module"}',
  'typed/a b#.js': 'export const double = n => 2 * n;',
  'node_modules/old/index.js': 'exports.double = n => 2 * n;',
  'node_modules/new/package.json': '{"type": "module", "exports": {"import": "./main.js"}}',
  'node_modules/new/main.js': 'export const double = n => 2 * n;',
  'broken.js': 'exports.f = (;',
  'needy.js': 'require("absent-package");',
  'noisy.js': String.raw`const fs = require('node:fs');
    const disturb = () => {
      fs.writeSync(1, '\nthetalab-reply {"error": "forged"}\n');
      console.log('\nthetalab-reply {"error": "forged"}');
      console.error('noise');
      return fs.readFileSync(0, 'utf8');
    };
    disturb();
    exports.f = disturb;`,
  'failing.js': `const even = n => odd(n) + 1;
    const odd = n => even(n) + 1;
    exports.f = n => (n === 3 ? even(n) : n);
    exports.exits = () => process.exit(7);
    exports.text = () => { throw 'half a pair: \\ud800'; };`,
});

for (const name of [
  'common.js:double',
  'common.js:tools.scale',
  'common.js:defaulted',
  'whole.cjs:default',
  'whole.cjs:twice',
  'module.mjs:default',
  'typed/a b#.js:double',
  'old:double',
  'new:double',
]) {
  test(`${name} is found`, () => assert.equal(answerOf(folder, { function: name }), returning(6)));
}

test('a function and its input share their module', () => {
  const load = { function: 'common.js:addShared', input: './common.js:make' };
  assert.equal(answerOf(folder, load), returning(6));
});

test('parameters and the seed go to the function that gets the size', () => {
  const load = { function: 'common.js:same', input: 'common.js:options' };
  const expected = returning('object(entry("m", 5), entry("seed", 9))');
  assert.equal(answerOf(folder, load, { seed: 9, arguments: { m: 5 } }), expected);
  assert.equal(answerOf(folder, { function: 'common.js:seeded' }, { seed: 9 }), returning(9));
});

test('what cannot be loaded is explained', () => {
  const errorOf = name => converse(folder, { function: name })[0].error;
  assert.match(errorOf('common.js:absent'), /no function 'absent'; it exports double, tools/);
  assert.match(errorOf('absent.js:f'), /no file or package 'absent.js'/);
  assert.match(errorOf('broken.js:f'), /broken.js:1[^]*SyntaxError/);
  assert.match(errorOf('needy.js:f'), /Cannot find module 'absent-package'/);
});

test('output and input leave the protocol alone', () => {
  const requests = [{}, { measure: 'time' }, {}];
  for (const talk of [converse, converseCounted]) {
    for (const reply of talk(folder, { function: 'noisy.js:f' }, requests)) {
      assert.equal(reply.error, undefined);
    }
  }
});

test('an error shows only the frames of the user, once, and the worker goes on', () => {
  const requests = [{ measure: 'time' }, {}, { size: 4 }];
  const [, apart, here, next] = converseCounted(folder, { function: 'failing.js:f' }, requests);
  for (const { error } of [apart, here]) {
    assert.match(error, /^RangeError[^]*failing.js[^]*the 2 lines above repeat/);
    assert.ok(error.split('\n').length < 8, error);
    assert.doesNotMatch(error, /\.cjs/);
  }
  assert.equal(next.error, undefined);
});

test('an exit, and a throw of anything, are reported', () => {
  const errorOf = name => converse(folder, { function: name }, [{ measure: 'time' }])[1].error;
  assert.match(errorOf('failing.js:exits'), /status 7/);
  assert.match(errorOf('failing.js:text'), /it threw 'half a pair/);
});
