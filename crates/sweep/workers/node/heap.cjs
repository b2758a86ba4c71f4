/**
 * Find the most that a call holds on the heap at once. Garbage does not count, and only a full
 * collection tells it from the rest. So V8 is made to collect each time a little has been allocated.
 */
'use strict';

const v8 = require('node:v8');
const { whileCalling } = require('./call.cjs');
const { Failure } = require('./errors.cjs');

/** @typedef {{before: number, after: number}} Collection The bytes in use on either side of one. */

const MEGABYTE = 2 ** 20;
/** A full collection takes some milliseconds, so a call gets about twice this many. */
const STEPS = 32;
const LARGEST_YOUNG_MEGABYTES = 64;
/** V8 collects when the young generation is up to this many percent full, until it is told otherwise. */
const FIRST_PERCENT = 50;
/** A loop goes on for a few turns after a collection is due. */
const LATE_BYTES = 4 * 1024;

const collectGarbage = /** @type {() => void} */ (globalThis.gc);

/** Returns a function that gives the collections since now. The first is now, and the last is then. */
function record() {
  if (!v8.GCProfiler) throw new Failure('measuring space needs Node 18.15 or later');
  const profiler = new v8.GCProfiler();
  /** @param {import('node:v8').GCProfilerResult['statistics'][0]['afterGC']} state */
  const bytes = ({ heapStatistics }) => heapStatistics.usedHeapSize + heapStatistics.externalMemory;
  // Some garbage is freed only by the collection after the one that finds it.
  collectGarbage();
  collectGarbage();
  profiler.start();
  collectGarbage();
  return () => {
    collectGarbage();
    return profiler.stop().statistics.map(it => ({ before: bytes(it.beforeGC), after: bytes(it.afterGC) }));
  };
}

/** @param {Collection[]} collections */
function allocated(collections) {
  return collections.slice(1).reduce((sum, it, index) => sum + it.before - collections[index].after, 0);
}

/**
 * The flags and the setting that spread the collections over a call.
 * @param {number} allocatedBytes
 */
function samplingFor(allocatedBytes) {
  const step = allocatedBytes / STEPS;
  const megabytes = Math.min(LARGEST_YOUNG_MEGABYTES, 2 ** Math.ceil(Math.log2(Math.max(1, (2 * step) / MEGABYTE))));
  const percent = Math.min(FIRST_PERCENT, Math.round((100 * step) / (megabytes * MEGABYTE) + 0.4));
  const flags = [`--min-semi-space-size=${megabytes}`, `--max-semi-space-size=${megabytes}`];
  return { percent, flags: [...flags, `--stress-scavenge=${FIRST_PERCENT}`, '--fuzzer-random-seed=1'] };
}

/**
 * What is left after a collection was needed. So was an allocation too large to be the garbage of
 * one step, even if the call has dropped it by the time the collection comes.
 * @param {Collection[]} collections
 * @param {number} stepBytes
 */
function peak(collections, stepBytes) {
  const needed = collections.slice(1).map(({ before, after }, index) => {
    const isLarge = before - collections[index].after > 2 * stepBytes + LATE_BYTES;
    return isLarge ? before : after;
  });
  return needed.reduce((most, it) => Math.max(most, it - collections[0].after), 0);
}

/** @type {import('./job.cjs').Meter} */
async function sample(subject, { point, calling, percent = 0 }) {
  const call = await subject.prepare(point);
  const young = v8.getHeapSpaceStatistics().find(it => it.space_name === 'new_space');
  const capacity = young ? young.space_used_size + young.space_available_size : MEGABYTE;
  // V8 reads its new setting at the next collection that it forces. Making strings of numbers
  // brings that about, and also grows V8's cache of them, which would be charged to the call.
  v8.setFlagsFromString(`--stress-scavenge=${Math.max(percent, 1)}`);
  for (let count = 0; count < 1000; count++) Array(Math.ceil(capacity / 8000)).fill(String(count + 0.5));
  return whileCalling(calling, async () => {
    const stop = record();
    v8.setFlagsFromString('--gc-global');
    v8.setFlagsFromString(`--stress-scavenge=${percent}`);
    await call.run(() => {});
    const collections = stop();
    if (process.env.DBG) require('fs').appendFileSync(process.env.DBG, `${percent} ${capacity} ${collections.length} `+collections.slice(0,30).map(c=>`${c.before-collections[0].after}/${c.after-collections[0].after}`).join(' ')+'\n');
    return { heapBytes: peak(collections, (capacity * percent) / 100) };
  });
}

/** Loops look for a collection that is due only now and then. This makes them look often. */
function start() {
  const [major, minor] = process.versions.v8.split('.').map(Number);
  const isOld = major < 11 || (major === 11 && minor < 4);
  v8.setFlagsFromString(isOld ? '--interrupt-budget=500' : '--invocation-count-for-turbofan=1');
  return sample;
}

module.exports = { allocated, record, samplingFor, start };
