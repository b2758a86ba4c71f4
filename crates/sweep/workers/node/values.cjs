/** Take one value apart, so that equal values have equal parts. */
'use strict';

const { types } = require('node:util');

/**
 * @typedef {object} Parts
 * @property {string} label
 * @property {unknown[]} members
 * @property {boolean} [isUnordered]
 * @property {boolean} [isInstance] An iterator that an instance keeps is its state, and is not run.
 */

/** Writing a longer integer in decimal is slow. */
const LARGEST_DECIMAL = 2n ** 2000n;

/** A key of a map or an object, with its value. */
class Entry {
  /** @param {[unknown, unknown]} pair */
  constructor(pair) {
    this.pair = pair;
  }
}

/**
 * Whole numbers are equal whether or not they are BigInts. So are 0 and -0, and any two NaNs.
 * @param {unknown} value
 * @returns {string}
 */
function writePrimitive(value) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'number' && Number.isInteger(value) && !Number.isSafeInteger(value)) {
    return writePrimitive(BigInt(value));
  }
  const isLong = typeof value === 'bigint' && (value > LARGEST_DECIMAL || value < -LARGEST_DECIMAL);
  return isLong ? `hexadecimal ${value.toString(16)}` : String(value);
}

/**
 * @param {any} object
 * @param {(string | symbol)[]} keys
 */
function entriesOf(object, keys) {
  const enumerable = keys.filter(key => Object.prototype.propertyIsEnumerable.call(object, key));
  return enumerable.map(key => new Entry([key, object[key]]));
}

/**
 * An array may have named properties too, as the result of a match has.
 * @param {unknown[]} array
 */
function membersOf(array) {
  const names = Object.keys(array).filter(key => !/^\d+$/.test(key));
  return [...array, ...entriesOf(array, names.sort())];
}

/**
 * @param {any} value
 * @returns {string | Parts} The text of a value that has no parts.
 */
function takeApart(value) {
  if (typeof value === 'function') return 'function';
  if (typeof value !== 'object' || value === null) return writePrimitive(value);
  if (value instanceof Entry) return { label: 'entry', members: value.pair };
  if (Array.isArray(value)) return { label: 'array', members: membersOf(value) };
  if (types.isTypedArray(value)) return { label: 'array', members: [...value] };
  if (types.isAnyArrayBuffer(value)) return takeApart(new Uint8Array(value));
  if (types.isDataView(value))
    return takeApart(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  if (types.isSet(value)) return { label: 'set', members: [...value], isUnordered: true };
  if (types.isMap(value))
    return { label: 'map', members: [...value].map(it => new Entry(it)), isUnordered: true };
  if (types.isBoxedPrimitive(value)) return writePrimitive(value.valueOf());
  if (types.isDate(value)) return `date ${value.getTime()}`;
  if (types.isRegExp(value)) return String(value);

  const members = entriesOf(value, Reflect.ownKeys(value));
  const prototype = Object.getPrototypeOf(value);
  if (prototype === null || prototype === Object.prototype)
    return { label: 'object', members, isUnordered: true };
  if (types.isNativeError(value)) members.push(new Entry(['message', value.message]));
  members.push(
    ...require('./private_fields.cjs')
      .privateFields(value)
      .map(it => new Entry(it)),
  );
  return {
    label: prototype.constructor?.name || 'object',
    members,
    isUnordered: true,
    isInstance: true,
  };
}

module.exports = { takeApart };
