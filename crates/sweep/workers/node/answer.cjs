/**
 * Reduce what one call does to a digest, by which two functions are compared.
 *
 * The answer is the result, what was printed, and what the call has made of its input. An input
 * that has become the result is told only once, so a sort may work in place or on a copy.
 */
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { buildGraph, digest, linesOf } = require('./canonical.cjs');
const lazy = require('./lazy.cjs');
const { NOWHERE, STDOUT, redirect } = require('./streams.cjs');

const MOST_OUTPUT_BYTES = 64 * 2 ** 20;

/**
 * The lines that are printed during some work.
 * @param {() => Promise<unknown>} work
 */
async function printedDuring(work) {
  const folder = fs.mkdtempSync(path.join(require('node:os').tmpdir(), 'thetalab-'));
  const file = path.join(folder, 'printed');
  redirect(STDOUT, file);
  // The file loses its name at once, so that nothing is left if this process is killed.
  const reader = fs.openSync(file, 'r');
  fs.unlinkSync(file);
  fs.rmdirSync(folder);
  try {
    await work();
    const lines = fs
      .readFileSync(reader, 'utf8')
      .split('\n')
      .map(line => `  ${line}`);
    const last = lines.pop();
    return last === '  ' ? lines : [...lines, `${last}\n(no line end)`];
  } finally {
    fs.closeSync(reader);
    redirect(STDOUT, NOWHERE);
  }
}

/**
 * @param {string[]} lines
 * @param {string[]} others
 */
function areEqual(lines, others) {
  return lines.length === others.length && lines.every((line, index) => line === others[index]);
}

/**
 * @param {import('./call.cjs').Subject} subject
 * @param {import('./call.cjs').Point} point
 */
async function answerLines(subject, point) {
  const call = await subject.prepare(point);
  const inputLines = async () => linesOf(await buildGraph(call.argument, { runsLazy: false }));
  const before = await inputLines();
  /** @type {string[]} */
  let result = [];
  const printed = await printedDuring(async () => {
    await call.run(() => {}, lazy.collect);
    // Lazy values inside the result run here, and may print too.
    result = linesOf(await buildGraph(call.outcome, { runsLazy: true }));
  });
  const after = await inputLines();
  const isTold = areEqual(after, before) || areEqual(after, result);
  return [
    'result:',
    ...result,
    ...(isTold ? [] : ['input after the call:', ...after]),
    'printed:',
    ...printed,
  ];
}

/** @type {import('./job.cjs').Meter} */
async function answer(subject, { point, output }) {
  const text = `${(await answerLines(subject, point)).join('\n')}\n`;
  if (output) fs.writeFileSync(output, Buffer.from(text).subarray(0, MOST_OUTPUT_BYTES));
  return { answer: digest(text) };
}

module.exports = { answer, answerLines };
