/** Drive the worker through its protocol, as thetalab does. */
'use strict';

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const MAIN = path.join(__dirname, '..', 'main.cjs');
const MARK = 'thetalab-reply ';
/** With these flags of thetalab's, the worker makes its calls in one process, as under valgrind. */
const COUNTED = ['--jitless', '--predictable', '--expose-gc', '--expose-internals'];
const TINY = [{ size: 1, seed: 1 }];

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'thetalab-test-'));
process.on('exit', () => fs.rmSync(root, { recursive: true }));

/** A new folder with these files. */
function folderWith(files) {
  const folder = fs.mkdtempSync(path.join(root, 'case-'));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

/** The replies to a load and to the requests after it. `command` is what runs the worker. */
function converse(folder, load, requests = [], command = [process.execPath]) {
  const messages = [load, ...requests.map(it => ({ measure: 'marked', size: 3, seed: 1, ...it }))];
  // Node would give the worker sockets, where thetalab gives it pipes.
  const { stdout, stderr } = spawnSync('sh', ['-c', 'cat | "$@" | cat', 'sh', ...command, MAIN], {
    cwd: folder,
    // Reading extra certificates would be most of the cost of each start.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    input: messages.map(it => `${JSON.stringify(it)}\n`).join(''),
    encoding: 'utf8',
  });
  const lines = stdout.split('\n').filter(line => line.startsWith(MARK));
  assert.equal(lines.length, messages.length, stderr);
  return lines.map(line => JSON.parse(line.slice(MARK.length)));
}

/** The same, in the one process that is used for counting. It is also the quicker way. */
function converseCounted(folder, load, requests) {
  return converse(folder, load, requests, [process.execPath, ...COUNTED]);
}

/** In how many processes three calls are counted. None of them may fail. */
function countProcesses(folder, load) {
  const [, ...replies] = converseCounted(folder, load, [{}, {}, {}]);
  return new Set(replies.map(reply => reply.process ?? assert.fail(reply.error))).size;
}

/** The readable answer of one call. */
function answerOf(folder, load, request = {}, talk = converseCounted) {
  const output = path.join(folder, 'answer.txt');
  const replies = talk(folder, load, [{ output, ...request }]);
  for (const reply of replies) assert.equal(reply.error, undefined);
  return fs.readFileSync(output, 'utf8');
}

/** The answer of a call that returns a value with this text, and does nothing else. */
function returning(text) {
  return `result:\n  ${text}\nprinted:\n`;
}

module.exports = {
  COUNTED,
  TINY,
  answerOf,
  converse,
  converseCounted,
  countProcesses,
  folderWith,
  returning,
};
