/** Put an error into words for the user: its stack, without our frames, and with repeats folded. */
'use strict';

const { inspect } = require('node:util');

/** Enough frames to see a recursion of several functions repeat. */
const MOST_FRAMES = 40;
const LONGEST_CYCLE = 8;
const LEAST_REPEATS = 3;
const MOST_CAUSES = 4;
const LONGEST_LINE = 2000;

/** An error whose message is all that the user needs. */
class Failure extends Error {}

/** @param {string} line */
function isHidden(line) {
  if (/^(\s+at |- )/.test(line) && line.includes(__dirname)) return true;
  return /^\s+at (.*\()?(async )?node:/.test(line);
}

/**
 * How often the `length` lines from `start` come in a row.
 * @param {string[]} lines
 * @param {number} start
 * @param {number} length
 */
function countRepeats(lines, start, length) {
  let end = start + length;
  while (end < lines.length && lines[end] === lines[end - length]) end++;
  return Math.floor((end - start) / length);
}

/** @param {string[]} lines */
function fold(lines) {
  const lengths = Array.from({ length: LONGEST_CYCLE }, (_, index) => index + 1);
  const folded = [];
  for (let start = 0; start < lines.length;) {
    const length = lengths.find(it => countRepeats(lines, start, it) >= LEAST_REPEATS);
    if (length) {
      const what = length === 1 ? 'line above repeats' : `${length} lines above repeat`;
      folded.push(...lines.slice(start, start + length), `    [the ${what}]`);
      start += length * countRepeats(lines, start, length);
    } else {
      folded.push(lines[start++]);
    }
  }
  return folded;
}

/**
 * @param {any} error Anything can be thrown.
 * @returns {string}
 */
function describe(error, causes = MOST_CAUSES) {
  if (error instanceof Failure) return error.message;
  if (typeof error?.stack !== 'string') return `it threw ${inspect(error)}`;
  const lines = String(error.stack)
    .split('\n')
    .filter(line => !isHidden(line));
  const text = fold(lines.map(line => line.slice(0, LONGEST_LINE))).join('\n');
  return error.cause && causes ? `${text}\nCaused by: ${describe(error.cause, causes - 1)}` : text;
}

Error.stackTraceLimit = MOST_FRAMES;

module.exports = { Failure, describe };
