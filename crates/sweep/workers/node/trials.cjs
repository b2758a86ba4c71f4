/**
 * Make many quick calls in one process, for the search for the worst case. The calls share their
 * state and are not repeated, so their times only guide the search.
 */
'use strict';

const { appendFileSync } = require('node:fs');
const { Call, within } = require('./call.cjs');
const { describe } = require('./errors.cjs');

/** @typedef {{generator: string, size: number, seconds: number}} Trial */
/** @typedef {{trials: Trial[], seconds: number, outcomes: string}} Batch */

const { cpuUsage, uptime } = process;

/** The time that has passed, or the processor's if that is less. V8's helper threads add to that. */
function startClock() {
  const [wall, used] = [uptime(), cpuUsage()];
  return () => {
    const { user, system } = cpuUsage(used);
    return Math.min(uptime() - wall, (user + system) / 1e6);
  };
}

/**
 * @param {import('./loading.cjs').Method} measured
 * @param {Trial} trial
 * @param {number | undefined} seed
 */
async function runTrial({ method, owner }, { generator, size, seconds }, seed) {
  /** @type {any} */
  const exported = {};
  new Function('exports', generator)(exported);
  const argument = exported.make(size, { seed });
  const started = uptime();
  let elapsed = startClock();
  // The clock starts inside the time limit, which takes a while to set up.
  const invoke = () => {
    elapsed = startClock();
    return Reflect.apply(method, owner, [argument]);
  };
  try {
    const [, taken] = await new Call(() => within(seconds, invoke), argument).run(() => elapsed());
    return { ending: 'finished', seconds: taken };
  } catch (error) {
    if (uptime() - started >= seconds) return { ending: 'stopped' };
    if (!exported.make.mayBeRejected) return { ending: 'crashed' };
    return {
      ending: 'rejected',
      seconds: elapsed(),
      error: Buffer.from(describe(error)).toString(),
    };
  }
}

/**
 * Each outcome is written as it comes, so that thetalab can tell which trial killed the process.
 * @type {import('./job.cjs').Meter}
 */
async function runBatch(subject, { batch, point }) {
  if (!batch) return {};
  const deadline = uptime() + batch.seconds;
  for (const trial of batch.trials) {
    const outcome = await runTrial(subject.strict, trial, point.seed);
    appendFileSync(batch.outcomes, `${JSON.stringify(outcome)}\n`);
    // A call that was interrupted may have left the program in any state.
    if (outcome.ending === 'stopped' || uptime() > deadline) break;
  }
  return {};
}

module.exports = { runBatch };
