/** Make a call between two marks, at each of which valgrind writes down its counts. */
'use strict';

const { whileCalling } = require('./calling.cjs');

/** @type {import('./job.cjs').Meter} */
async function mark(subject, { point, calling }) {
  // With the young generation empty, only a call that fills it is charged for a collection.
  /** @type {any} */ (globalThis).gc?.({ type: 'minor' });
  const call = await subject.prepare(point);
  // Each reading of this property calls `getppid`.
  await whileCalling(calling, () => call.run(() => process.ppid));
  return { process: process.pid };
}

module.exports = { mark };
