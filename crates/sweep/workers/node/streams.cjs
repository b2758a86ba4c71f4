/** Keep the protocol's streams apart from those that the user's code sees. */
'use strict';

const fs = require('node:fs');

const MARK = 'thetalab-reply ';
const STDIN = 0;
const STDOUT = 1;
const LINE_END = 10;
const NOWHERE = process.platform === 'win32' ? '\\\\.\\nul' : '/dev/null';

/**
 * Node has no `dup2`, but a file that is opened gets the lowest free descriptor.
 * @param {number} descriptor
 * @param {string} path
 */
function redirect(descriptor, path) {
  fs.closeSync(descriptor);
  fs.openSync(path, descriptor === STDIN ? 'r' : 'w');
}

/**
 * Move a pipe to a descriptor that the user's code does not know. Only Linux can, and only there
 * is valgrind a reason to run that code in this process.
 * @param {number} descriptor
 */
function hide(descriptor) {
  if (process.platform !== 'linux' || !fs.fstatSync(descriptor).isFIFO()) return descriptor;
  const copy = fs.openSync(`/proc/self/fd/${descriptor}`, descriptor === STDIN ? 'r' : 'w');
  redirect(descriptor, NOWHERE);
  return copy;
}

/**
 * Reading blocks, so that the event loop holds nothing but the user's work.
 * @param {number} descriptor
 */
function* readLines(descriptor) {
  const chunk = Buffer.alloc(2 ** 16);
  let unread = Buffer.alloc(0);
  for (let length; (length = fs.readSync(descriptor, chunk)) > 0;) {
    unread = Buffer.concat([unread, chunk.subarray(0, length)]);
    for (let end; (end = unread.indexOf(LINE_END)) >= 0; unread = unread.subarray(end + 1)) {
      yield unread.toString('utf8', 0, end);
    }
  }
}

/**
 * JSON for Rust must be valid Unicode, which a JavaScript string need not be.
 * @param {string} _key
 * @param {unknown} value
 */
function wellFormed(_key, value) {
  return typeof value === 'string' ? Buffer.from(value).toString() : value;
}

/** Return the requests and a way to reply, and leave the user's code with neither. */
function takeOverStreams() {
  const requests = readLines(hide(STDIN));
  const replies = hide(STDOUT);
  /** @param {object} reply */
  const send = reply =>
    fs.writeFileSync(replies, `\n${MARK}${JSON.stringify(reply, wellFormed)}\n`);
  return { requests, send };
}

module.exports = { NOWHERE, STDOUT, redirect, takeOverStreams };
