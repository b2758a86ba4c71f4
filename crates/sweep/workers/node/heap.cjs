/**
 * Find the most that a call holds on the heap at once. Garbage does not count, and only a full
 * collection tells it from the rest. So V8 is made to collect each time a little has been allocated.
 */
'use strict';

const v8 = require('node:v8');
const { whileCalling } = require('./calling.cjs');
const { Failure } = require('./errors.cjs');

/**
 * @typedef {object} Step The time from one collection to the next.
 * @property {number} small The bytes allocated in small objects. Only these bring a collection on.
 * @property {number} all Those, with the bytes of large objects and of buffers.
 * @property {number} start The bytes in use at its start, above those before the call.
 * @property {number} end The same at its end, once the garbage is gone.
 */

/**
 * @typedef {object} Sampling
 * @property {number} percent V8 collects at random, before the young generation is this full.
 * @property {number} mostGarbage A step that allocates more than this has made something large.
 */

/** @typedef {import('node:v8').GCProfilerResult['statistics'][0]['afterGC']} State */

const MEGABYTE = 2 ** 20;
/** A full collection takes some milliseconds, so a call gets about twice this many. */
const STEPS = 32;
const LARGEST_YOUNG_MEGABYTES = 64;
const LARGEST_PERCENT = 90;
/** A loop goes on for a few turns after a collection is due. */
const LATE_BYTES = 6 * 1024;

const collectGarbage = /** @type {() => void} */ (globalThis.gc);

/**
 * @param {State} state
 * @param {RegExp} names
 */
function bytesIn({ heapSpaceStatistics }, names) {
  const spaces = heapSpaceStatistics.filter(it => names.test(it.spaceName));
  return spaces.reduce((sum, it) => sum + it.spaceUsedSize, 0);
}

/** @param {State} state */
function measureState(state) {
  const { usedHeapSize, externalMemory } = state.heapStatistics;
  const small = bytesIn(state, /^new_space/);
  const large = bytesIn(state, /^(new_)?large_object_space/) + externalMemory;
  return { small, all: small + large, inUse: usedHeapSize + externalMemory };
}

/**
 * Returns a function that gives the steps since now.
 * @returns {() => Step[]}
 */
function record() {
  if (!v8.GCProfiler) throw new Failure('measuring space needs Node 18.15 or later');
  const profiler = new v8.GCProfiler();
  // Some garbage is freed only by the collection after the one that finds it.
  collectGarbage();
  collectGarbage();
  profiler.start();
  collectGarbage();
  return () => {
    collectGarbage();
    // Forced collections would slow down all that follows.
    v8.setFlagsFromString(`--stress-scavenge=${LARGEST_PERCENT}`);
    const { statistics } = profiler.stop();
    const cleaned = statistics.map(it => measureState(it.afterGC));
    return statistics.slice(1).map((collection, index) => {
      const full = measureState(collection.beforeGC);
      return {
        small: full.small - cleaned[index].small,
        all: full.all - cleaned[index].all,
        start: cleaned[index].inUse - cleaned[0].inUse,
        end: cleaned[index + 1].inUse - cleaned[0].inUse,
      };
    });
  };
}

/** @param {Step[]} steps */
function allocated(steps) {
  return {
    small: steps.reduce((sum, step) => sum + step.small, 0),
    all: steps.reduce((sum, step) => sum + step.all, 0),
  };
}

/**
 * Spread the collections over a call that allocates this much.
 * @param {{small: number, all: number}} bytes
 */
function samplingFor({ small, all }) {
  // Large objects bring on a collection only by filling the young generation, so it is one step's size.
  const wanted = Math.max(1, all / STEPS / MEGABYTE);
  const megabytes = Math.min(LARGEST_YOUNG_MEGABYTES, 2 ** Math.ceil(Math.log2(wanted)));
  const onePercent = (megabytes * MEGABYTE) / 100;
  const percent = Math.min(LARGEST_PERCENT, Math.ceil(small / STEPS / onePercent) || 1);
  // Garbage that is made evenly gives each step its share of the whole, and twice that is allowed.
  const share = Math.max(1 / STEPS, (percent * onePercent) / Math.max(1, small));
  const mostGarbage = LATE_BYTES + Math.max(MEGABYTE / 100, all * Math.min(2 * share, 1 / 2));
  const flags = [
    `--min-semi-space-size=${megabytes}`,
    `--max-semi-space-size=${megabytes}`,
    `--stress-scavenge=${LARGEST_PERCENT}`,
    '--fuzzer-random-seed=1',
  ];
  return { flags, sampling: { percent, mostGarbage } };
}

/**
 * What is left after a collection was needed. So was something large, even if the call has dropped
 * it by the time that the collection comes.
 * @param {Step[]} steps
 * @param {number} mostGarbage
 */
function peak(steps, mostGarbage) {
  const needed = steps.map(({ small, all, start, end }) => {
    const isLarge = small > mostGarbage || all - small > mostGarbage;
    return isLarge ? start + all : end;
  });
  return needed.reduce((most, bytes) => Math.max(most, bytes), 0);
}

/** V8 grows its cache of the texts of numbers once, and that would be charged to the call. */
function growNumberCache() {
  return Array.from({ length: 2000 }, (_, index) => `${index}${index + 0.5}`).length;
}

/** V8 reads its setting anew only at a collection that it has forced, so this brings one on. */
function fillYoungGeneration() {
  const young = v8.getHeapSpaceStatistics().find(it => it.space_name === 'new_space');
  const words = 8192;
  for (let left = young?.space_size ?? 0; left > 0; left -= 8 * words) Array(words);
}

/** @type {import('./job.cjs').Meter} */
async function sample(subject, { point, calling, sampling }) {
  const { percent, mostGarbage } = /** @type {Sampling} */ (sampling);
  const call = await subject.prepare(point);
  growNumberCache();
  return whileCalling(calling, async () => {
    v8.setFlagsFromString(`--stress-scavenge=${percent}`);
    fillYoungGeneration();
    const stop = record();
    v8.setFlagsFromString('--gc-global');
    await call.run(() => {});
    return { heapBytes: peak(stop(), mostGarbage) };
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
