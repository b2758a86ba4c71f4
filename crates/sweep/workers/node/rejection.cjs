/** Let a function reject a text. That is no fault, but the time that it took counts. */
'use strict';

const { kindOf } = require('./lazy.cjs');

/** The answer of any call that rejects its text, so that two parsers agree whatever they throw. */
const REJECTED = '(the input was rejected)';

/** @param {Iterable<unknown>} items */
function* itemsUntilRejected(items) {
  try {
    yield* items;
  } catch {
    yield REJECTED;
  }
}

/**
 * The same function, but it answers REJECTED where it would throw.
 * @param {import('./loading.cjs').Method} measured
 * @returns {import('./loading.cjs').Method}
 */
function tolerate({ method, owner }) {
  /** @param {unknown} text */
  const tolerant = text => {
    try {
      const result = Reflect.apply(method, owner, [text]);
      const kind = kindOf(result);
      if (kind === 'iterator') return itemsUntilRejected(result);
      return kind === 'thenable' ? Promise.resolve(result).catch(() => REJECTED) : result;
    } catch {
      return REJECTED;
    }
  };
  return { method: tolerant, owner: undefined };
}

module.exports = { tolerate };
