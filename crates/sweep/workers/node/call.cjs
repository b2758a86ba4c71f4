/** The user's function, and one call of it. */
'use strict';

const vm = require('node:vm');
const background = require('./background.cjs');
const lazy = require('./lazy.cjs');
const { loadFunction } = require('./loading.cjs');
const { tolerate } = require('./rejection.cjs');

/** @typedef {{size: number, seed?: number, arguments?: Record<string, unknown>}} Point */
/** @typedef {import('./loading.cjs').Method} Method */

/** A function with its input, ready to be run once. */
class Call {
  /** @type {unknown} What the function returned. It is kept, since it counts as memory. */
  result;
  /** @type {unknown} The result, or what `finish` made of it if it was lazy. */
  outcome;

  /**
   * @param {() => unknown} invoke
   * @param {unknown} argument
   */
  constructor(invoke, argument) {
    this.invoke = invoke;
    this.argument = argument;
  }

  /**
   * Do all of the work between two readings of a meter, such as the clock.
   * @template Reading
   * @param {(isStart: boolean) => Reading} read
   * @param {(result: unknown, argument: unknown) => unknown} [finish] Runs a lazy result to its end.
   * @returns {Promise<[Reading, Reading]>}
   */
  async run(read, finish = lazy.finish) {
    const { invoke, argument } = this;
    const hasStartedWork = background.watch();
    const before = read(true);
    const result = invoke();
    const after = read(false);
    this.result = this.outcome = result;
    // Most calls are done by now, and then looking for more work is not counted.
    if (!hasStartedWork() && !lazy.holdsWork(result, argument)) return [before, after];
    this.outcome = await background.waitFor(finish(result, argument));
    await background.waitUntilIdle();
    return [before, read(false)];
  }
}

/** The function, and the one that makes its input, if there is one. */
class Subject {
  /**
   * @param {Method} measured
   * @param {Method} [maker]
   * @param {number} [seconds] A limit for each call.
   */
  constructor(measured, maker, seconds) {
    this.strict = measured;
    const mayBeRejected = maker && Reflect.get(maker.method, 'mayBeRejected');
    this.measured = mayBeRejected ? tolerate(measured) : measured;
    this.maker = maker;
    this.seconds = seconds;
    const sized = (maker ?? measured).method;
    this.takesOptions =
      sized.length > 1 || /\bseed\b/.test(Function.prototype.toString.call(sized));
  }

  /**
   * @param {string} name
   * @param {string | null} [inputName]
   * @param {number} [seconds]
   */
  static load(name, inputName, seconds) {
    return background.setUp(async () => {
      const measured = await loadFunction(name);
      return new Subject(measured, inputName ? await loadFunction(inputName) : undefined, seconds);
    });
  }

  /**
   * Make the input for one call.
   * @param {Point} point
   */
  async prepare({ size, seed = 0, arguments: parameters = {} }) {
    // A second parameter with a default, as in `fib(n, memo = new Map())`, is not for us to fill.
    const hasOptions = this.takesOptions || Object.keys(parameters).length > 0;
    const sized = hasOptions ? [size, { seed, ...parameters }] : [size];
    if (!this.maker) return new Call(this.#bind(this.measured, sized), size);
    const make = this.#bind(this.maker, sized);
    const argument = await background.setUp(async () => make());
    return new Call(this.#bind(this.measured, [argument]), argument);
  }

  /**
   * Make a tiny call, which does any set-up that the function puts off until its first use.
   * @param {Point} point
   */
  async warmUp(point) {
    const call = await this.prepare(point);
    await call.run(() => {});
  }

  /**
   * @param {Method} target
   * @param {unknown[]} values
   * @returns {() => unknown}
   */
  #bind({ method, owner }, values) {
    const invoke = () => Reflect.apply(method, owner, values);
    const { seconds } = this;
    return seconds ? () => within(seconds, invoke) : invoke;
  }
}

/**
 * Only a script can be interrupted, and it can reach nothing but globals.
 * @param {number} seconds
 * @param {() => unknown} invoke
 */
function within(seconds, invoke) {
  Reflect.set(globalThis, 'thetalabInvoke', invoke);
  const options = {
    timeout: Math.ceil(1000 * seconds),
    filename: __filename,
    displayErrors: false,
  };
  return vm.runInThisContext('thetalabInvoke()', options);
}

module.exports = { Call, Subject, within };
