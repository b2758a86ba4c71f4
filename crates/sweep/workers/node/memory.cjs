/**
 * Find the peak memory of a call: its stack, and its heap with typed arrays and buffers.
 *
 * A first call finds the stack, and how much is allocated in all. From that, a second is given
 * enough garbage collections to see the peak of its heap, and not so many that it takes minutes.
 */
'use strict';

const { whileCalling } = require('./call.cjs');
const heap = require('./heap.cjs');
const stack = require('./stack.cjs');

/** V8 allocates a few kilobytes for itself as a function runs, so less than this is not told. */
const LEAST_BYTES = 8 * 1024;

/** @type {import('./job.cjs').Meter} */
async function survey(subject, { point, calling }) {
  const call = await subject.prepare(point);
  return whileCalling(calling, async () => {
    const stop = heap.record();
    const stackBytes = await stack.peakOf(call);
    return { stackBytes, allocatedBytes: heap.allocated(stop()) };
  });
}

/** @param {(part: Pick<import('./job.cjs').Job, 'meter' | 'flags' | 'percent'>) => Promise<any>} run */
async function measure(run) {
  const { stackBytes, allocatedBytes } = await run({ meter: 'survey' });
  const { heapBytes } = await run({ meter: 'heap', ...heap.samplingFor(allocatedBytes) });
  return { bytes: Math.max(LEAST_BYTES, heapBytes + stackBytes), debug: {stackBytes, allocatedBytes, heapBytes} };
}

module.exports = { measure, survey };
