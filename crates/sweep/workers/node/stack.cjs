/**
 * Find how far a call grows the stack. Node does not say, so the free stack is painted with a
 * pattern, and Linux lets the process read how much of the paint is left afterwards.
 */
'use strict';

const fs = require('node:fs');

const WORD_BYTES = 8;
/** Node's stack of 984 KiB has room for this many more words. */
const PAINTED_WORDS = 120_000;
/** V8's own routines, such as the collector, take up to 36 KiB. A peak below this may be theirs. */
const NOISE_BYTES = 48 * 1024;
const PAINT = 0x2b5a17c3;
/** V8 keeps a small integer in the upper half of a word. */
const PAINT_WORD = BigInt(PAINT) << 32n;

/** The arguments of a call are pushed on the stack, and stay there after it returns. */
function paint() {
  Reflect.apply(() => {}, undefined, Array(PAINTED_WORDS).fill(PAINT));
}

/** The words of the stack, the deepest first. */
function readStack() {
  const range = /^(\w+)-(\w+) .*\[stack\]$/m.exec(fs.readFileSync('/proc/self/maps', 'utf8')) ?? [];
  const [low, high] = range.slice(1).map(it => BigInt(`0x${it}`));
  const words = new BigUint64Array(Number(high - low) / WORD_BYTES);
  const memory = fs.openSync('/proc/self/mem', 'r');
  fs.readSync(memory, words, 0, words.byteLength, low);
  fs.closeSync(memory);
  return words;
}

/** Returns a function that gives the most bytes of stack used since, or zero if that cannot be had. */
function record() {
  if (process.platform !== 'linux') return () => 0;
  paint();
  const painted = readStack();
  const deepest = painted.findIndex(
    (word, index) => word === PAINT_WORD && painted[index + 1] === PAINT_WORD,
  );
  if (deepest < 0) return () => 0;
  // The stack's memory may grow at its deep end, so places are counted from the other.
  const depth = painted.length - deepest;
  return () => {
    const untouched = readStack()
      .subarray(-depth)
      .findIndex(word => word !== PAINT_WORD);
    const bytes = WORD_BYTES * (PAINTED_WORDS - untouched);
    return bytes > NOISE_BYTES ? bytes : 0;
  };
}

module.exports = { record };
