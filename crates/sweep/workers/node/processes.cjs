/** Perform a job in a new process. This file is also that process's program. */
'use strict';

const fs = require('node:fs');
const { Failure, describe } = require('./errors.cjs');

/** @typedef {import('./job.cjs').Job} Job */

/** The reading comes back on this descriptor, so that nothing the user prints can mix with it. */
const READING = 3;
const LAST_WORDS = 2000;
/** With a limit on the call, loading gets this long on top. */
const LOADING_SECONDS = 10;

/** When a collection falls is luck, so most calls get room to finish without one. */
const ROOMY = ['--min-semi-space-size=64', '--max-semi-space-size=64'];
/** Node 18 has only one optimising compiler, and refuses the flag of the other. */
const UNOPTIMISED = [
  '--no-opt',
  ...(process.versions.node.startsWith('18.') ? [] : ['--no-maglev']),
];
/** Whatever V8 would compile, discard or move in mid-call would be taken for the call's memory. */
const STEADY = [
  ...UNOPTIMISED,
  '--no-sparkplug',
  '--predictable',
  '--no-flush-bytecode',
  '--no-lazy-feedback-allocation',
  '--no-allocation-site-pretenuring',
];

/** @type {Partial<Record<Job['meter'], string[]>>} */
const FLAGS = {
  time: ROOMY,
  trials: ROOMY,
  // An optimised function takes over the work of those that it calls.
  profile: [...UNOPTIMISED, ...ROOMY],
  survey: STEADY,
  heap: STEADY,
};

/** @param {Job} job */
function flagsFor({ meter, point, flags = [] }) {
  // `Math.random` follows the seed, so that two functions get the same input. Zero means no seed.
  const seed = ((point?.seed ?? 0) % (2 ** 31 - 1)) + 1;
  return ['--expose-gc', ...(FLAGS[meter] ?? []), ...flags, `--random-seed=${seed}`];
}

/**
 * @param {Job} job
 * @returns {Promise<any>}
 */
async function performApart(job) {
  const { spawn } = require('node:child_process');
  const { once } = require('node:events');
  const child = spawn(process.execPath, [...flagsFor(job), __filename], {
    stdio: ['pipe', 'ignore', 'pipe', 'pipe'],
    timeout: job.seconds && Math.ceil(1000 * (job.seconds + LOADING_SECONDS)),
    killSignal: 'SIGKILL',
  });
  const readings = /** @type {import('node:stream').Readable} */ (child.stdio[READING]);
  let text = '';
  let stderr = '';
  readings.setEncoding('utf8').on('data', chunk => (text += chunk));
  child.stderr
    ?.setEncoding('utf8')
    .on('data', chunk => (stderr = (stderr + chunk).slice(-LAST_WORDS)));
  // A process that ends before it reads its job is reported below.
  child.stdin?.on('error', () => {}).end(JSON.stringify(job));

  const [[status, signal]] = await Promise.all([once(child, 'exit'), once(readings, 'close')]);
  if (!text) {
    const ending = signal ? `signal ${signal}` : `status ${status}`;
    const words = stderr.match(/^FATAL ERROR.*/m)?.[0] ?? stderr;
    throw new Failure(`Node ended with ${ending} before the call was done\n${words}`.trim());
  }
  const { reading, error } = JSON.parse(text);
  if (error !== undefined) throw new Failure(error);
  return reading;
}

async function main() {
  const job = JSON.parse(fs.readFileSync(0, 'utf8'));
  const { exit } = process;
  const outcome = await require('./job.cjs')
    .perform(job)
    .then(
      reading => ({ reading }),
      error => ({ error: describe(error) }),
    );
  fs.writeFileSync(READING, JSON.stringify(outcome));
  exit(0);
}

module.exports = { performApart };

if (require.main === module) main();
