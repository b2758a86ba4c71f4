/** Find what each JavaScript function costs in one call. Built-ins count as their caller. */
'use strict';

const { fileURLToPath } = require('node:url');
const { builtinIn } = require('./builtins.cjs');
const { whileCalling } = require('./calling.cjs');
const { ask } = require('./inspector.cjs');
const { Sources } = require('./sources.cjs');

/** @typedef {import('node:inspector').Profiler.ProfileNode} Node */

/**
 * @typedef {object} Cost
 * @property {number} place Its place in the profile.
 * @property {Node['callFrame']} frame
 * @property {number} own In samples.
 * @property {number} inclusive
 * @property {Set<number>} callees
 * @property {Map<number, number>} lines The samples on each line.
 * @property {Map<string, number>} builtins The samples in each built-in that it calls.
 */

const SAMPLE_MICROSECONDS = 50;
/** The script of a function that is part of V8. */
const NATIVE = '0';

/**
 * @template Key
 * @param {Map<Key, number>} counts
 * @param {Key} key
 * @param {number} count
 */
function add(counts, key, count) {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

/**
 * Sum V8's tree of calls by function.
 * @param {Node[]} nodes
 */
function sumByFunction(nodes) {
  const byId = new Map(nodes.map(node => [node.id, node]));
  /** @type {Map<string, Cost>} */
  const costs = new Map();

  /** @param {Node['callFrame']} frame */
  function costOf(frame) {
    const key = `${frame.url}:${frame.lineNumber}:${frame.columnNumber}`;
    const empty = {
      own: 0,
      inclusive: 0,
      callees: new Set(),
      lines: new Map(),
      builtins: new Map(),
    };
    const cost = costs.get(key) ?? { place: costs.size, frame, ...empty };
    costs.set(key, cost);
    return cost;
  }

  /**
   * V8 keeps only the innermost 255 frames of a sample, so this recursion is shallow.
   * @param {Node} node
   * @param {Cost[]} callers
   */
  function visit({ callFrame, hitCount = 0, positionTicks = [], children = [] }, callers) {
    let stack = callers;
    if (callFrame.url) {
      const cost = costOf(callFrame);
      callers.at(-1)?.callees.add(cost.place);
      for (const { line, ticks } of positionTicks) add(cost.lines, line, ticks);
      stack = [...callers, cost];
    }
    const innermost = stack.at(-1);
    if (innermost) innermost.own += hitCount;
    if (innermost && callFrame.scriptId === NATIVE)
      add(innermost.builtins, callFrame.functionName, hitCount);
    for (const cost of new Set(stack)) cost.inclusive += hitCount;
    for (const id of children) visit(/** @type {Node} */ (byId.get(id)), stack);
  }

  visit(nodes[0], []);
  return [...costs.values()];
}

/**
 * @template Key
 * @param {Map<Key, number>} counts
 * @returns {[Key, number] | []}
 */
function largest(counts) {
  return [...counts].sort(([, a], [, b]) => b - a)[0] ?? [];
}

/**
 * A function's dearest line, and the built-in that does the work if that is known.
 * @param {Cost} cost
 * @param {(line: number) => string} textOf
 */
function dearestLine({ own, lines, builtins }, textOf) {
  const [number, samples = 0] = largest(lines);
  const [sampled, builtinSamples = 0] = largest(builtins);
  if (number === undefined) return undefined;
  if (builtinSamples > own / 2) return { number, builtin: sampled };
  return { number, builtin: samples > own / 2 ? builtinIn(textOf(number)) : undefined };
}

/**
 * @param {Cost} cost
 * @param {Sources} sources
 * @param {number} secondsPerSample
 */
function describeCost(cost, sources, secondsPerSample) {
  const { frame, own, inclusive, callees } = cost;
  const file = frame.url.startsWith('file:') ? fileURLToPath(frame.url) : frame.url;
  const system = file.startsWith('node:') || file.startsWith(__dirname);
  const source = system ? undefined : sources.find(frame, file);
  return {
    function: source?.name || frame.functionName || '<anonymous>',
    location: `${file}:${frame.lineNumber + 1}`,
    system,
    calls: source?.calls ?? 0,
    own: own * secondsPerSample,
    inclusive: inclusive * secondsPerSample,
    callees: [...callees],
    line: source && dearestLine(cost, source.textOf),
  };
}

/** @type {import('./job.cjs').Meter} */
async function profile(subject, { point, calling }) {
  const call = await subject.prepare(point);
  /** @type {() => void} */ (globalThis.gc)();
  // Taking the counts sets them to zero.
  ask('Profiler.takePreciseCoverage');
  ask('Profiler.setSamplingInterval', { interval: SAMPLE_MICROSECONDS });
  const { nodes, timeDeltas } = await whileCalling(calling, async () => {
    ask('Profiler.start');
    await call.run(() => {});
    return ask('Profiler.stop').profile;
  });
  const sources = new Sources(ask('Profiler.takePreciseCoverage').result);
  // The median gap between samples leaves out the times when another program had the processor.
  const gaps = Float64Array.from(timeDeltas).sort();
  const secondsPerSample = (gaps[gaps.length >> 1] ?? SAMPLE_MICROSECONDS) / 1e6;
  return {
    functions: sumByFunction(nodes).map(cost => describeCost(cost, sources, secondsPerSample)),
    metrics: { samples: Math.max(timeDeltas.length, 1) },
  };
}

/** V8 counts the calls only of functions that it compiles after this. */
function start() {
  ask('Profiler.enable');
  ask('Profiler.startPreciseCoverage', { callCount: true, detailed: false });
  return profile;
}

module.exports = { start };
