/**
 * Find the peak memory of a call: its stack, and its heap with typed arrays and buffers.
 *
 * A first call finds the stack, and how much is allocated in all. From that, a second is given
 * enough garbage collections to see the peak of its heap, and not so many that it takes minutes.
 */
'use strict';

const { whileCalling } = require('./calling.cjs');
const heap = require('./heap.cjs');
const stack = require('./stack.cjs');

/** The heap is sampled every 10 KiB at best, so every smaller peak is given as this. */
const LEAST_BYTES = 16 * 1024;

/** @type {import('./job.cjs').Meter} */
async function survey(subject, { point, calling }) {
  const call = await subject.prepare(point);
  return whileCalling(calling, async () => {
    const stopStack = stack.record();
    const stopHeap = heap.record();
    await call.run(() => {});
    return { allocated: heap.allocated(stopHeap()), stackBytes: stopStack() };
  });
}

/** @param {(part: Pick<import('./job.cjs').Job, 'meter' | 'flags' | 'sampling'>) => Promise<any>} run */
async function measure(run) {
  const { stackBytes, allocated } = await run({ meter: 'survey' });
  const { heapBytes } = await run({ meter: 'heap', ...heap.samplingFor(allocated) });
  // The larger of two costs grows as their sum does, and leaves out the noise of the smaller.
  return { bytes: Math.max(LEAST_BYTES, heapBytes, stackBytes) };
}

module.exports = { measure, survey };
