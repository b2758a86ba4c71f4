'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { TINY, converse, folderWith } = require('./support.cjs');

const folder = folderWith({
  'f.js': `exports.keys = n => Array.from({ length: n }, (_, index) => index);
    exports.garbage = values => { for (const value of values) [{ value }, String(value)]; };
    exports.buffers = values => { for (const value of values) new Float64Array(100); };
    exports.generator = function* (values) { for (const value of values) yield [value]; };
    exports.array = values => new Array(values.length).fill(0).length;
    exports.typed = values => new Float64Array(values.length).length;
    exports.chain = values => { let head; for (const value of values) head = { value, head }; };
    exports.recursion = (values, index = 0) => index < values.length && !exports.recursion(values, index + 1);`,
});

function bytesOf(name, sizes) {
  const load = { function: `f.js:${name}`, input: 'f.js:keys', warm_ups: TINY };
  const [, ...replies] = converse(
    folder,
    load,
    sizes.map(size => ({ measure: 'memory', size })),
  );
  return replies.map(reply => reply.bytes ?? assert.fail(reply.error));
}

for (const name of ['garbage', 'buffers', 'generator']) {
  test(`the space of ${name} is flat`, () =>
    assert.deepEqual(bytesOf(name, [1000, 50000]), [16384, 16384]));
}

for (const [name, bytesPerItem] of [
  ['array', 8],
  ['typed', 8],
  ['chain', 40],
]) {
  test(`a dropped ${name} takes ${bytesPerItem} bytes an item`, () => {
    const [bytes] = bytesOf(name, [50000]);
    assert.ok(Math.abs(bytes / 50000 / bytesPerItem - 1) < 0.1, `${bytes}`);
  });
}

test('recursion takes space', { skip: process.platform !== 'linux' }, () => {
  const [shallow, deep] = bytesOf('recursion', [1000, 4000]);
  assert.ok(Math.abs(deep / shallow - 4) < 0.2, `${shallow}, then ${deep}`);
});
