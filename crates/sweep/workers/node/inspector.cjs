/** Ask V8's inspector about this same thread. It answers at once, and opens no port. */
'use strict';

const { Session } = require('node:inspector');

const session = new Session();
session.connect();

/**
 * @param {string} method
 * @param {object} [parameters]
 * @returns {any}
 */
function ask(method, parameters) {
  let failure;
  let answer;
  session.post(method, parameters, (error, result) => ([failure, answer] = [error, result]));
  if (failure) throw failure;
  return answer;
}

module.exports = { ask };
