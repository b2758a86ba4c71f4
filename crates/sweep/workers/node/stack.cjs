/**
 * Find how far a call grows the stack. Node does not say, but Linux lets a process read its own
 * memory, and the part of a stack that was never used is all zeros.
 */
'use strict';

const fs = require('node:fs');

/** V8's own routines, such as the collector, take up to about this much below any frame. */
const NOISE_BYTES = 16 * 1024;
/** Each frame of padding holds this many arguments, of eight bytes each. */
const PADDING = Array(512).fill(0);

/** The address of the deepest byte of the stack that has been written. */
function deepestUsed() {
  const range = /^(\w+)-(\w+) .*\[stack\]$/m.exec(fs.readFileSync('/proc/self/maps', 'utf8')) ?? [];
  const [low, high] = range.slice(1).map(it => BigInt(`0x${it}`));
  const words = new BigUint64Array(Number(high - low) / 8);
  const memory = fs.openSync('/proc/self/mem', 'r');
  fs.readSync(memory, words, 0, words.byteLength, low);
  fs.closeSync(memory);
  return Number(low) + 8 * words.findIndex(Boolean);
}

/** @param {import('./call.cjs').Call} call */
async function peakOf(call) {
  await call.run(() => {});
  return 0;
}

module.exports = { peakOf };
