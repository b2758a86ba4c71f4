/** Choose the tiny call that comes before each measured one, if one is safe to make. */
'use strict';

/** @typedef {import('./call.cjs').Point} Point */
/** @typedef {{point: Point}} WarmUp */
/** @typedef {(task: Omit<import('./job.cjs').Job, 'function'>) => Promise<any>} Run */

/** At this size, the answer is unlikely to be that of the warm-up by chance. */
const CHECK_SIZE = 9;
/** The check may be far too slow to wait for, so it gets this share of a warm-up's time. */
const CHECK_SHARE = 1 / 6;

/**
 * The answer at a small size, or null if there is none. The job has made the warm-up by now.
 * @type {import('./job.cjs').Meter}
 */
async function trial(subject, { point }) {
  subject.seconds &&= subject.seconds * CHECK_SHARE;
  const { answerLines } = require('./answer.cjs');
  const lines = await answerLines(subject, point).catch(() => null);
  return { text: lines && lines.join('\n') };
}

/**
 * The first candidate that works. There is none if it changes a larger call's answer, as a memo
 * does whose key leaves out part of the input: the warm-up would then answer for every size.
 * @param {Run} run
 * @param {Point[]} candidates
 * @param {number} seconds
 * @returns {Promise<WarmUp | undefined>}
 */
async function chooseWarmUp(run, candidates, seconds) {
  for (const point of candidates) {
    const larger = { ...point, size: Math.max(CHECK_SIZE, 2 * point.size) };
    /** @param {WarmUp} [warmUp] */
    const answer = async warmUp =>
      (await run({ meter: 'trial', point: larger, warmUp, seconds })).text;
    try {
      const warm = await answer({ point });
      const cold = await answer();
      // An answer that differs from run to run shows nothing.
      const isChanged = warm !== cold && cold === (await answer());
      return isChanged ? undefined : { point };
    } catch (error) {
      // A function that hangs at one tiny size may well hang at all of them.
      if (/timed out/.test(String(error))) seconds /= 4;
      if (/SIGKILL/.test(String(error))) break;
    }
  }
  return undefined;
}

module.exports = { chooseWarmUp, trial };
