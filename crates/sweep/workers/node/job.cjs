/** One job: load the user's code, warm it up, and measure one call with one meter. */
'use strict';

const { guard } = require('./background.cjs');
const { Subject } = require('./call.cjs');
const { endCalling } = require('./calling.cjs');

/**
 * @typedef {object} Job
 * @property {string} function
 * @property {string | null} [input]
 * @property {keyof typeof METERS} meter
 * @property {import('./call.cjs').Point} [point]
 * @property {import('./warm_up.cjs').WarmUp} [warmUp]
 * @property {string} [calling] A file that exists while the call is under way.
 * @property {string | null} [output] A file for the text of the answer.
 * @property {number} [seconds] A limit for each call.
 * @property {import('./trials.cjs').Batch} [batch] The quick calls of a search.
 * @property {string[]} [flags] More flags for Node.
 * @property {import('./heap.cjs').Sampling} [sampling] How often the heap is sampled.
 */

/** @typedef {Job & {point: import('./call.cjs').Point}} Measurement */
/** @typedef {(subject: Subject, job: Measurement) => Promise<object>} Meter */

/** Each meter is loaded only if it is used, and before the user's code is. */
const METERS = {
  load: () => async () => ({}),
  trial: () => require('./warm_up.cjs').trial,
  time: () => require('./timing.cjs').time,
  marked: () => require('./marking.cjs').mark,
  survey: () => require('./memory.cjs').survey,
  heap: () => require('./heap.cjs').start(),
  profile: () => require('./profiling.cjs').start(),
  trials: () => require('./trials.cjs').runBatch,
  answer: () => require('./answer.cjs').answer,
};

/**
 * @param {Job} job
 * @returns {Promise<any>}
 */
function perform(job) {
  /** @type {Meter} */
  const meter = METERS[job.meter]();
  return guard(async () => {
    const subject = await Subject.load(job.function, job.input, job.seconds);
    if (job.warmUp) await subject.warmUp(job.warmUp.point);
    return meter(subject, /** @type {Measurement} */ (job));
  }).finally(() => endCalling(job.calling));
}

module.exports = { perform };
