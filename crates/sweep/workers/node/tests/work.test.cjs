'use strict';

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const {
  COUNTED,
  TINY,
  converse,
  converseCounted,
  countProcesses,
  folderWith,
} = require('./support.cjs');

/** Each of these puts off a call of `last`, which throws an error that tells if it was measured. */
const PUT_OFF = {
  generator: 'function* () { yield 1; last(); }',
  'async generator': 'async function* () { yield 1; await null; last(); }',
  thenable: '() => ({ then: last })',
  'promise of a generator': 'async () => (function* () { last(); })()',
  'generator in an object': '() => ({ rows: [1, (function* () { last(); })()] })',
  'generator of generators': 'function* () { yield 1; yield (function* () { last(); })(); }',
  'bare iterable': '() => ({ *[Symbol.iterator]() { last(); } })',
  timer: '() => { setTimeout(() => setImmediate(last), 5); }',
  'dropped promise': '() => { Promise.resolve().then(() => process.nextTick(last)); }',
  'promise from loading': '() => { open(); }',
};

for (const [name, source] of Object.entries(PUT_OFF)) {
  test(`the work of a ${name} is done inside the measurement`, () => {
    const folder = folderWith({
      'f.js': `const last = () => { throw new Error('calling: ' + require('fs').existsSync('calling')); };
        let open;
        new Promise(resolve => (open = resolve)).then(last);
        exports.f = ${source};`,
    });
    const calling = path.join(folder, 'calling');
    const [, reply] = converseCounted(folder, { function: 'f.js:f' }, [{ calling }]);
    assert.match(reply.error, /calling: true/);
    assert.ok(!fs.existsSync(calling));
  });
}

const folder = folderWith({
  'f.js': `exports.endless = () => { setInterval(() => {}, 200); };
    exports.never = () => new Promise(() => {});
    exports.keys = n => Array.from({ length: n }, (_, index) => index);
    function search(values) {
      let found = 0;
      for (const value of values) {
        found += values.lastIndexOf(-value);
      }
      return found;
    }
    exports.searches = values => [values].map(it => search(it));
    exports.sum = values => { let sum = 0; for (const value of values) sum += value; return sum; };`,
  'ticking.js': 'setInterval(() => {}, 200); console.error(); exports.f = async n => n;',
});

test('work with no end is refused', () => {
  const errorOf = name => converse(folder, { function: name }, [{ measure: 'time' }])[1].error;
  assert.match(errorOf('f.js:endless'), /no clear end/);
  assert.match(errorOf('f.js:never'), /nothing is left to settle/);
});

test('a timer that the module starts is no work of the call', () => {
  const load = { function: 'ticking.js:f' };
  assert.equal(converse(folder, load, [{ measure: 'time' }])[1].error, undefined);
  assert.equal(countProcesses(folder, load), 1);
});

test('a time comes with its metrics', () => {
  const load = { function: 'f.js:sum', input: 'f.js:keys', warm_ups: TINY };
  const [, { seconds, metrics }] = converse(folder, load, [{ measure: 'time', size: 1e6 }]);
  assert.ok(seconds > 0 && metrics.cpu_seconds >= 0 && metrics.kernel_seconds >= 0);
  assert.ok(metrics.working_set_bytes > 7e6, `${metrics.working_set_bytes}`);
});

test('a profile names the function, its line and the built-in', () => {
  const load = { function: 'f.js:searches', input: 'f.js:keys', warm_ups: TINY };
  const [, { functions }] = converse(folder, load, [{ measure: 'profile', size: 15000 }]);
  const users = functions.filter(it => !it.system);
  const [dearest] = users.sort((a, b) => b.own - a.own);
  assert.deepEqual([dearest.function, dearest.calls], ['search', 1]);
  assert.match(dearest.location, /f.js:4$/);
  assert.equal(dearest.line.number, 7);
  assert.match(dearest.line.builtin, /lastIndexOf$/);
  const caller = users.find(it => it.callees.includes(functions.indexOf(dearest)));
  assert.equal(caller.function, 'exports.searches.<anonymous>');
  assert.ok(caller.inclusive >= dearest.inclusive);
  assert.ok(users.every(it => it.location.includes('f.js')));
});

const skip =
  spawnSync('valgrind', ['--version']).status !== 0 && !process.env.THETALAB_SKIP_NO_TEST;

test('each call lies between two marks, and its count is linear and repeatable', { skip }, () => {
  const options = ['--tool=callgrind', '--dump-before=getppid', '--callgrind-out-file=counts.%p'];
  const command = [
    'valgrind',
    ...options,
    process.execPath,
    ...COUNTED,
    '--min-semi-space-size=16',
  ];
  const load = { function: 'f.js:sum', input: 'f.js:keys', warm_ups: TINY };
  const [, ...replies] = converse(
    folder,
    load,
    [2000, 4000, 2000].map(size => ({ size })),
    command,
  );
  const part = number => path.join(folder, `counts.${replies[0].process}.${number}`);
  assert.ok(!fs.existsSync(part(7)));
  const total = number => Number(/^totals: (\d+)/m.exec(fs.readFileSync(part(number), 'utf8'))[1]);
  assert.ok(Math.abs(total(4) / total(2) - 2) < 0.05, `${total(2)}, then ${total(4)}`);
  assert.ok(Math.abs(total(6) / total(2) - 1) < 0.01, `${total(2)}, then ${total(6)}`);
});
