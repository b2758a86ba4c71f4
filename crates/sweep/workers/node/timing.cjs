/**
 * Time one call. It is never repeated on its input, since nothing shows that a closure kept no memo.
 *
 * - Tiny calls come first, so that V8 has begun to compile the function.
 * - Making a large input empties the processor's caches, and making a small one does not. So they
 *   are emptied at every size, and a call of constant cost reads the same at all of them.
 *
 * Nothing is subtracted. The figure is the time of a whole call.
 */
'use strict';

const { whileCalling } = require('./calling.cjs');

/** V8 optimises a small function after some thousands of calls. */
const MOST_REHEARSALS = 3000;
const REHEARSAL_NANOSECONDS = 20_000_000n;
/** This is more than the caches of most processors hold for one core. */
const CACHE_BYTES = 32 * 2 ** 20;
/** One reading of a shorter call is mostly cache misses, which vary severalfold. */
const SHORTEST_SECONDS = 20e-6;

const now = process.hrtime.bigint;
const { cpuUsage, memoryUsage } = process;
const collectGarbage = /** @type {() => void} */ (globalThis.gc);

/**
 * @param {import('./call.cjs').Subject} subject
 * @param {import('./call.cjs').Point} point
 */
async function rehearse(subject, point) {
  const deadline = now() + REHEARSAL_NANOSECONDS;
  for (let count = 0; count < MOST_REHEARSALS && now() < deadline; count++) {
    await subject.warmUp(point);
  }
}

/**
 * The system's accounts are read outside the time that is measured.
 * @param {boolean} isStart
 */
function readClocks(isStart) {
  return isStart ? { used: cpuUsage(), wall: now() } : { wall: now(), used: cpuUsage() };
}

function bytesInUse() {
  const { heapUsed, external } = memoryUsage();
  return heapUsed + external;
}

/** @type {import('./job.cjs').Meter} */
async function time(subject, { point, warmUp, calling }) {
  if (warmUp) await rehearse(subject, warmUp.point);
  readClocks(true);
  readClocks(false);
  const filler = new Uint8Array(CACHE_BYTES);
  collectGarbage();
  const bytesBefore = bytesInUse();
  const call = await subject.prepare(point);
  // The call does not pay for collecting what its input left behind.
  collectGarbage();
  const inputBytes = bytesInUse() - bytesBefore;

  return whileCalling(calling, async () => {
    filler.fill(1);
    const [start, end] = await call.run(readClocks);
    return {
      seconds: Math.max(Number(end.wall - start.wall) / 1e9, SHORTEST_SECONDS),
      metrics: {
        cpu_seconds: (end.used.user - start.used.user) / 1e6,
        kernel_seconds: (end.used.system - start.used.system) / 1e6,
        working_set_bytes: Math.max(0, inputBytes, bytesInUse() - bytesBefore),
      },
    };
  });
}

module.exports = { time };
