/** Find the function that `FILE:NAME` or `PACKAGE:NAME` means, as Node would load it from here. */
'use strict';

const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { Failure } = require('./errors.cjs');

/** @typedef {{method: Function, owner: unknown}} Method A function, with its `this`. */

const FOLDER = process.cwd();
const MOST_LISTED = 30;
/** How `require` says that only `import` can load a module. */
const NEEDS_IMPORT = ['ERR_REQUIRE_ESM', 'ERR_REQUIRE_ASYNC_MODULE'];

/** The place from which names are resolved. No such file needs to exist. */
const ORIGIN = path.join(FOLDER, '[thetalab]');
const requireHere = createRequire(ORIGIN);

/**
 * `import` resolves a name from the module that it is written in, so that module is made here.
 * @param {string} specifier
 */
function importHere(specifier) {
  const importer = new /** @type {any} */ (require('node:module'))(ORIGIN);
  importer._compile('module.exports = specifier => import(specifier);', ORIGIN);
  return importer.exports(specifier);
}

/** @param {string} file */
async function loadFile(file) {
  try {
    if (!file.endsWith('.mjs')) return requireHere(file);
  } catch (error) {
    if (!NEEDS_IMPORT.includes(/** @type {any} */ (error)?.code)) throw error;
  }
  return importHere(require('node:url').pathToFileURL(file).href);
}

/** @param {string} name */
async function loadModule(name) {
  const file = path.resolve(FOLDER, name);
  if (fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return loadFile(file);
  for (const candidate of [name, file]) {
    let found;
    try {
      found = requireHere.resolve(candidate);
    } catch (error) {
      // A package may export its modules to `import` alone.
      if (/** @type {any} */ (error).code !== 'MODULE_NOT_FOUND') return importHere(name);
      continue;
    }
    return loadFile(found);
  }
  throw new Failure(`there is no file or package '${name}'`);
}

/**
 * @param {any} root
 * @param {string} name Its parts are joined by dots.
 * @returns {Method | undefined}
 */
function lookUp(root, name) {
  let owner;
  let method = root;
  for (const part of name.split('.')) [owner, method] = [method, method?.[part]];
  return typeof method === 'function' ? { method, owner } : undefined;
}

/** @param {any} exported */
function listExports(exported) {
  const names = Object.keys(exported ?? {});
  if (typeof exported === 'function') names.unshift('default');
  if (names.length === 0) return 'it exports nothing';
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
  return `it exports ${names.slice(0, MOST_LISTED).join(', ')}${more}`;
}

/** @param {string} target */
async function loadFunction(target) {
  const colon = target.lastIndexOf(':');
  if (colon < 1) throw new Failure(`'${target}' is not FILE:FUNCTION`);
  const [moduleName, name] = [target.slice(0, colon), target.slice(colon + 1)];
  const exported = await loadModule(moduleName);
  // To `import`, the default of a CommonJS module is the whole of its exports.
  const found =
    lookUp(exported, name) ??
    lookUp({ default: exported }, name) ??
    lookUp(exported?.default, name);
  if (found) return found;
  // `module.exports = function sort() {}` may be asked for by its name.
  const only = [exported, exported?.default].find(
    it => typeof it === 'function' && it.name === name,
  );
  if (only) return { method: only, owner: undefined };
  throw new Failure(`${moduleName} has no function '${name}'; ${listExports(exported)}`);
}

module.exports = { loadFunction };
