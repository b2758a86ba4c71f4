/** Read an object's `#private` fields, which only the inspector can see. */
'use strict';

const GROUP = 'thetalab';
/** Objects pass to the inspector and back through a global of this name. */
const EXCHANGE = 'thetalabExchange';

/** @type {WeakMap<object, boolean>} */
const verdicts = new WeakMap();

/**
 * The inspector is slow, so it is asked only about classes with a `#` in their source.
 * @param {object | null} prototype
 * @returns {boolean}
 */
function mayHaveAny(prototype) {
  if (prototype === null) return false;
  const verdict =
    verdicts.get(prototype) ??
    (String(prototype.constructor).includes('#') || mayHaveAny(Object.getPrototypeOf(prototype)));
  verdicts.set(prototype, verdict);
  return verdict;
}

/**
 * @param {object} object
 * @returns {[string, unknown][]}
 */
function privateFields(object) {
  if (!mayHaveAny(Object.getPrototypeOf(object))) return [];
  const { ask } = require('./inspector.cjs');
  const exchange = { object, values: [] };
  Reflect.set(globalThis, EXCHANGE, exchange);
  const { objectId } = ask('Runtime.evaluate', {
    expression: `${EXCHANGE}.object`,
    objectGroup: GROUP,
  }).result;
  /** @type {{name: string, value?: object}[]} */
  const properties =
    ask('Runtime.getProperties', { objectId, ownProperties: true }).privateProperties ?? [];
  const fields = properties.filter(it => it.value);
  ask('Runtime.callFunctionOn', {
    objectId,
    functionDeclaration: `(...values) => { ${EXCHANGE}.values = values; }`,
    arguments: fields.map(it => it.value),
  });
  ask('Runtime.releaseObjectGroup', { objectGroup: GROUP });
  Reflect.deleteProperty(globalThis, EXCHANGE);
  return fields.map(({ name }, index) => [name, exchange.values[index]]);
}

module.exports = { privateFields };
