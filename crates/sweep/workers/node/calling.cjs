/** The file that tells thetalab, after a timeout, that the call was under way. */
'use strict';

const { existsSync, unlinkSync, writeFileSync } = require('node:fs');

/** @param {string | undefined} file */
function endCalling(file) {
  if (file && existsSync(file)) unlinkSync(file);
}

/**
 * @template Outcome
 * @param {string | undefined} file
 * @param {() => Promise<Outcome>} work
 */
async function whileCalling(file, work) {
  if (file) writeFileSync(file, '');
  const outcome = await work();
  endCalling(file);
  return outcome;
}

module.exports = { endCalling, whileCalling };
