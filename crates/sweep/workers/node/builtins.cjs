/** Tell from a line's text which built-in does its work. V8's profiler does not show most of them. */
'use strict';

/** @type {(prefix: string, names: string) => [string, string][]} */
const methods = (prefix, names) => names.split(' ').map(name => [`.${name}(`, prefix + name]);
/** @type {(names: string) => [string, string][]} */
const functions = names => names.split(' ').map(name => [`${name}(`, name]);

/** How each built-in whose cost grows with its operand is written, and its name. */
const BUILTINS = [
  ...methods('Array.prototype.', 'shift unshift splice reverse sort join fill flat'),
  ...methods('String.prototype.', 'split replace replaceAll repeat'),
  // Arrays and strings both have these, and the text does not say which is meant.
  ...methods('', 'indexOf lastIndexOf includes slice concat'),
  ...functions('Array.from Object.assign Object.keys Object.values Object.entries'),
  ...functions('JSON.parse JSON.stringify Buffer.concat structuredClone'),
];

/** Three dots in an array, an object or a push. Elsewhere they mostly pass a few arguments on. */
const SPREAD = /(\[[^\]()]*|\{[^}()]*|\.push\()\.\.\./;

/**
 * The built-in on a line, if there is just one.
 * @param {string} line
 */
function builtinIn(line) {
  const code = line.replace(/(["'`]).*?\1|\/\/.*/g, '');
  const found = BUILTINS.filter(([text]) => code.includes(text));
  // `Buffer.concat(` is one built-in, though it also ends as a method does.
  const whole = found.filter(
    ([text]) => !found.some(([other]) => other !== text && other.endsWith(text)),
  );
  const names = whole.map(([, name]) => name);
  if (SPREAD.test(code)) names.push('spread syntax (...)');
  return names.length === 1 ? names[0] : undefined;
}

module.exports = { builtinIn };
