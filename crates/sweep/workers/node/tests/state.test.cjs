'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { TINY, converse, converseCounted, countProcesses, folderWith } = require('./support.cjs');

/** The source of a function that fails if it meets the same size twice in this memo. */
const once = memo => `n => {
  const memo = ${memo};
  if (n > 1 && memo[n]) throw new Error('remembered');
  memo[n] = true;
}`;

const folder = folderWith({
  'store.cjs': 'exports.store = {};',
  'store.mjs': 'export const store = {};',
  'memos.cjs': `const own = {};
    const input = {};
    exports.module = ${once('own')};
    exports.required = ${once('require("./store.cjs").store')};
    exports.imported = async ${once('(await import("./store.mjs")).store')};
    exports.global = ${once('(globalThis[Symbol.for("memo")] ??= {})')};
    exports.prototype = ${once('(Function.prototype.memo ??= {})')};
    exports.process = ${once('(process.memo ??= {})')};
    exports.make = () => input;
    exports.input = value => { if (value.seen) throw new Error('remembered'); value.seen = true; };`,
  'memos.mjs': `import { store } from './store.mjs';
    import common from './store.cjs';
    export const imported = ${once('store')};
    export const required = ${once('common.store')};`,
  'fixed.cjs': `Object.defineProperty(globalThis, 'memo', { value: {} });
    exports.f = ${once('globalThis.memo')};`,
  'warm.cjs': `const log = text => require('node:fs').writeFileSync('sizes.txt', text);
    const sizes = [];
    const note = n => log(sizes.concat(n).join(' ')) ?? sizes.push(n);
    exports.picky = n => { if (n < 2) throw new Error('too small'); note(n); };
    exports.hangs = n => { while (n < 2); note(n); };
    let kept;
    exports.keyless = n => { note(n); return (kept ??= n); };`,
});

const names = ['module', 'required', 'imported', 'global', 'prototype', 'process'];
for (const name of [
  ...names.map(it => `memos.cjs:${it}`),
  'memos.mjs:imported',
  'memos.mjs:required',
]) {
  test(`one process forgets the memo of ${name}`, () => {
    assert.equal(countProcesses(folder, { function: name, warm_ups: TINY }), 1);
  });
}

test('every measure gets an input of its own', () => {
  const requests = ['time', 'time', 'memory', 'profile', 'marked'].map(measure => ({ measure }));
  const load = { function: 'memos.cjs:input', input: 'memos.cjs:make', warm_ups: TINY };
  for (const reply of converseCounted(folder, load, requests)) assert.equal(reply.error, undefined);
});

test('a worker that cannot forget gives each call a process', () => {
  assert.equal(countProcesses(folder, { function: 'fixed.cjs:f', warm_ups: TINY }), 3);
});

/** The sizes that the module of the last call has seen. */
function sizesSeen(name, talk, more) {
  const load = { function: `warm.cjs:${name}`, warm_ups: [{ size: 1 }, { size: 2 }], ...more };
  talk(folder, load, [{ size: 50 }]);
  return fs.readFileSync(path.join(folder, 'sizes.txt'), 'utf8');
}

test('the first warm-up that works is made', () => {
  assert.equal(sizesSeen('picky', converse), '2 50');
  assert.equal(sizesSeen('hangs', converseCounted, { warm_up_seconds: 12 }), '2 50');
});

test('a warm-up that would answer for every size is not made', () => {
  assert.equal(sizesSeen('keyless', converse), '50');
  assert.equal(sizesSeen('keyless', converseCounted), '50');
});
