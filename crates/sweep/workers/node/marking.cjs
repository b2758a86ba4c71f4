/** Make a call between two marks, at each of which valgrind writes down its counts. */
'use strict';

const { setTimeout } = require('node:timers');
const { whileCalling } = require('./calling.cjs');

/** @type {import('./job.cjs').Meter} */
async function mark(subject, { point, calling }) {
  // Node compiles its code for timers when the first one fires, which must not be in the call.
  await new Promise(resolve => setTimeout(resolve));
  // This empties V8's own caches, such as that of the texts of numbers. It also empties the young
  // generation, so that only a call that fills it is charged for a collection.
  globalThis.gc?.();
  const call = await subject.prepare(point);
  // Each reading of this property calls `getppid`.
  await whileCalling(calling, () => call.run(() => process.ppid));
  return { process: process.pid };
}

module.exports = { mark };
