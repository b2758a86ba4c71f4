/** Put this process back as it was before the user's code was loaded, or say that it cannot be. */
'use strict';

const { stopStanding } = require('./background.cjs');

/** @typedef {Map<string | symbol, PropertyDescriptor>} Properties */

/** An ES module that is loaded twice to see whether it was forgotten in between. */
const PROBE = 'data:text/javascript,';

/** @type {Map<object, Properties> | undefined} */
let original;

/** @param {object} object */
function propertiesOf(object) {
  /** @type {Properties} */
  const properties = new Map();
  for (const key of Reflect.ownKeys(object)) {
    // Node itself changes the values on `process`, and even to describe its `ppid` sets a mark.
    const descriptor =
      object === process ? undefined : Reflect.getOwnPropertyDescriptor(object, key);
    properties.set(key, descriptor ?? {});
  }
  return properties;
}

/** The objects that outlive a module, and on which it could leave a memo. */
function sharedObjects() {
  const globals = [...propertiesOf(globalThis).values()].map(it => it.value);
  const objects = [process, process.env, ...globals, ...globals.map(it => it?.prototype)];
  return objects.filter(it => Object(it) === it);
}

/**
 * @param {object} object
 * @param {Properties} properties
 */
function restore(object, properties) {
  return Reflect.ownKeys(object).every(key => {
    const old = properties.get(key);
    if (!old) return Reflect.deleteProperty(object, key);
    // Node replaces its lazy getters with their values.
    if (!('value' in old)) return true;
    return (
      Object.is(Reflect.get(object, key), old.value) || Reflect.defineProperty(object, key, old)
    );
  });
}

/** Node has no public way to its cache of ES modules, and has moved it between versions. */
function moduleCache() {
  const load = /** @type {(name: string) => any} */ (require);
  const loader =
    load('internal/modules/esm/loader').getOrInitializeCascadedLoader?.() ??
    load('internal/process/esm_loader').esmLoader;
  return loader.loadCache ?? loader.moduleMap;
}

async function forgetEsModules() {
  try {
    const cache = moduleCache();
    if (cache.size === 0) return true;
    const first = await import(PROBE);
    Map.prototype.clear.call(cache);
    const second = await import(PROBE);
    Map.prototype.clear.call(cache);
    return first !== second;
  } catch {
    return false;
  }
}

function forgetCommonJs() {
  const files = Object.keys(require.cache).filter(file => !file.startsWith(__dirname));
  for (const file of files) delete require.cache[file];
  // A native addon keeps its state for as long as the process lives.
  return !files.some(file => file.endsWith('.node'));
}

/** Note the present state. Returns a function that goes back to it, and says whether it could. */
function remember() {
  const objects = (original ??= new Map(sharedObjects().map(it => [it, propertiesOf(it)])));
  const folder = process.cwd();
  return async () => {
    if (process.cwd() !== folder) process.chdir(folder);
    const steps = [
      [...objects].every(([object, properties]) => restore(object, properties)),
      stopStanding(),
      forgetCommonJs(),
      await forgetEsModules(),
      // A call that failed may have left work pending.
      process
        .getActiveResourcesInfo()
        .every(kind => kind === 'Immediate' || /Pipe|TTY|Close/.test(kind)),
    ];
    return steps.every(Boolean);
  };
}

module.exports = { remember };
