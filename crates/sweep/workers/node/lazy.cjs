/** Run lazy results to their end: iterators, asynchronous iterators, promises and other thenables. */
'use strict';

/** The search for lazy values inside containers is bounded, so its cost does not grow with n. */
const WIDTH = 16;
const DEPTH = 3;

/** @typedef {'plain' | 'container' | 'iterator' | 'async iterator' | 'thenable'} Kind */

/**
 * @param {any} value
 * @returns {Kind}
 */
function kindOf(value) {
  if (typeof value !== 'object' || value === null) return 'plain';
  if (Array.isArray(value)) return 'container';
  if (typeof value.then === 'function') return 'thenable';
  if (typeof value[Symbol.asyncIterator] === 'function') return 'async iterator';
  const isIterable = typeof value[Symbol.iterator] === 'function';
  if (isIterable && typeof value.next === 'function') return 'iterator';
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== null) return 'plain';
  // A class that can be iterated is a collection, but an object with nothing else is a lazy sequence.
  return isIterable && Object.keys(value).length === 0 ? 'iterator' : 'container';
}

/** @param {unknown} value */
function isLazy(value) {
  const kind = kindOf(value);
  return kind !== 'plain' && kind !== 'container';
}

/**
 * @param {any} container
 * @param {number} most
 * @returns {unknown[]}
 */
function members(container, most = Infinity) {
  if (Array.isArray(container)) return Array.prototype.slice.call(container, 0, most);
  // A getter is not run, since that would be work of our own making.
  const keys = Object.keys(container).slice(0, most);
  return keys.map(key => Object.getOwnPropertyDescriptor(container, key)?.value);
}

/**
 * Whether the value is lazy, or has a lazy value among its first few members. The call's own
 * argument is no work of the call's, even if it is an iterator.
 * @param {unknown} value
 * @param {unknown} argument
 * @returns {boolean}
 */
function holdsWork(value, argument, depth = DEPTH) {
  const kind = kindOf(value);
  if (kind === 'plain' || value === argument) return false;
  if (kind !== 'container') return true;
  return depth > 0 && members(value, WIDTH).some(member => holdsWork(member, argument, depth - 1));
}

/**
 * Do the work that the value holds, and keep none of the items.
 * @param {any} value
 * @param {unknown} argument
 * @returns {Promise<void>}
 */
async function finish(value, argument, depth = DEPTH) {
  if (!holdsWork(value, argument, depth)) return;
  const kind = kindOf(value);
  if (kind === 'thenable') return finish(await value, argument);
  if (kind === 'container') {
    for (const member of members(value)) await finish(member, argument, depth - 1);
    return;
  }
  // Items are mostly alike, so once a container holds no work, no other is searched.
  let itemDepth = DEPTH;
  /** @param {unknown} item */
  const needsFinishing = item => {
    if (holdsWork(item, argument, itemDepth)) return true;
    if (itemDepth && kindOf(item) === 'container') itemDepth = 0;
    return false;
  };
  if (kind === 'iterator') {
    for (const item of value) if (needsFinishing(item)) await finish(item, argument);
  } else {
    for await (const item of value) if (needsFinishing(item)) await finish(item, argument);
  }
}

/**
 * What a lazy value comes to: its outcome, or the list of its items.
 * @param {any} value
 * @returns {Promise<unknown>}
 */
async function collect(value) {
  if (!isLazy(value)) return value;
  if (kindOf(value) === 'thenable') return collect(await value);
  const items = [];
  if (kindOf(value) === 'iterator') for (const item of value) items.push(snapshot(item));
  else for await (const item of value) items.push(snapshot(item));
  return items;
}

/**
 * An item as it is now. A generator may change an array and yield it again.
 * @param {any} item
 * @returns {unknown}
 */
function snapshot(item, depth = DEPTH) {
  if (item instanceof Set) return new Set(item);
  if (item instanceof Map) return new Map(item);
  if (ArrayBuffer.isView(item) && 'length' in item) return Array.from(/** @type {any} */ (item));
  if (depth === 0 || kindOf(item) !== 'container') return item;
  if (Array.isArray(item)) return item.map(member => snapshot(member, depth - 1));
  return Object.fromEntries(
    Object.entries(item).map(([key, it]) => [key, snapshot(it, depth - 1)]),
  );
}

module.exports = { collect, finish, holdsWork, isLazy, kindOf };
