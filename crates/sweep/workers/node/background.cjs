/**
 * Wait for the timers, promises and other work that a call leaves pending. That work is done when
 * Node would exit, which it announces with the event `beforeExit`.
 */
'use strict';

const { createHook } = require('node:async_hooks');
const { Failure } = require('./errors.cjs');

// The user's code may replace the globals.
const { setImmediate, setInterval, clearInterval } = require('node:timers');

/** Pending work that hardly uses the processor between two checks is taken to last for ever. */
const CHECK_MS = 1000;
const IDLE_SHARE = 0.05;
const STDERR = 2;
const MICROSECONDS_PER_MS = 1000;

/**
 * The timers, servers and threads that loading or making an input has left open.
 * @type {any[]}
 */
let standing = [];
/**
 * Ends the present job with an error.
 * @type {(error: unknown) => void}
 */
let fail = () => {};
/**
 * Resumes the job, if it is waiting for the event loop to run empty.
 * @type {(() => void) | undefined}
 */
let resume;
/** @type {NodeJS.Timeout | undefined} */
let watchdog;
let hasStarted = false;

// Hooks slow promises down, so this one ends when the function returns. If it ended itself any
// earlier, Node would leave its own hooks on promises in place.
const notice = () => (hasStarted = true);
const watcher = createHook({ init: notice, promiseResolve: notice });

/** Returns a function that tells whether anything asynchronous has been started since. */
function watch() {
  hasStarted = false;
  watcher.enable();
  return () => {
    watcher.disable();
    return hasStarted;
  };
}

function onIdle() {
  if (resume) resume();
  else fail(new Failure('it waits for a promise that nothing is left to settle'));
  // Node exits after this event unless the loop has something to do.
  setImmediate(() => {});
}

/**
 * Run a job, and fail it if any of its work throws, even in the background.
 * @template Outcome
 * @param {() => Promise<Outcome>} job
 * @returns {Promise<Outcome>}
 */
function guard(job) {
  const outcome = new Promise((resolve, reject) => {
    fail = reject;
    process.on('beforeExit', onIdle).on('uncaughtException', fail).on('unhandledRejection', fail);
    job().then(resolve, reject);
  });
  return outcome.finally(() => {
    process
      .off('beforeExit', onIdle)
      .off('uncaughtException', fail)
      .off('unhandledRejection', fail);
    watcher.disable();
    clearInterval(watchdog);
    resume = undefined;
  });
}

/** @param {any} resource A timer, or a handle such as a socket. Node opens standard error itself. */
function isOpen(resource) {
  return isTimer(resource) ? !resource._destroyed : resource.hasRef?.() && resource.fd !== STDERR;
}

/** @param {object} resource */
function isTimer(resource) {
  return resource.constructor.name === 'Timeout';
}

/**
 * Do work that is not measured. What it leaves open does not keep a later call from ending.
 * @template Outcome
 * @param {() => Promise<Outcome>} work
 */
async function setUp(work) {
  /** @type {any[]} */
  const opened = [];
  const collector = createHook({
    init(_id, type, _trigger, resource) {
      if (type !== 'PROMISE' && type !== 'Immediate' && 'unref' in resource) opened.push(resource);
    },
  }).enable();
  try {
    return await work();
  } finally {
    collector.disable();
    for (const resource of opened.filter(isOpen)) {
      resource.unref();
      standing.push(resource);
    }
  }
}

/**
 * Wait for a result, which may come from something that `setUp` left open.
 * @param {unknown} result
 */
async function waitFor(result) {
  const keepAlive = standing.length > 0 ? setInterval(() => {}, CHECK_MS) : undefined;
  try {
    return await result;
  } finally {
    clearInterval(keepAlive);
  }
}

/** Wait until nothing is pending, or refuse work that has no end. */
async function waitUntilIdle() {
  /** @type {NodeJS.CpuUsage | undefined} */
  let last;
  const check = () => {
    const { user, system } = process.cpuUsage(last);
    const isIdle = last && user + system < IDLE_SHARE * CHECK_MS * MICROSECONDS_PER_MS;
    last = process.cpuUsage();
    if (!isIdle) return;
    fail(
      new Failure(
        'the call left a timer, a socket or a process waiting, so its work has no clear end; ' +
          'await it or stop it before the function returns',
      ),
    );
  };
  watchdog = setInterval(check, CHECK_MS).unref();
  await new Promise(resolve => (resume = () => resolve(undefined)));
  resume = undefined;
  clearInterval(watchdog);
}

/** Stop the timers that `setUp` left open, and say whether there was nothing else. */
function stopStanding() {
  const timers = standing.filter(isTimer);
  timers.forEach(timer => clearInterval(timer));
  const isAll = timers.length === standing.length;
  standing = [];
  return isAll;
}

module.exports = { guard, setUp, stopStanding, waitFor, waitUntilIdle, watch };
