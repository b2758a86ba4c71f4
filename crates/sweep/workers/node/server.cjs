/**
 * Turn each request into jobs. A job loads the user's code afresh and measures one call, so no
 * call gains from an earlier one. It gets a process of its own, unless valgrind is counting:
 * there a start takes many seconds, so this process forgets the user's code and loads it again.
 * Only if it cannot forget does it pay for a process there too.
 */
'use strict';

const { Failure } = require('./errors.cjs');
const { perform } = require('./job.cjs');
const { chooseWarmUp } = require('./warm_up.cjs');

/** @typedef {import('./job.cjs').Job} Job */
/** @typedef {Omit<Job, 'function' | 'input'>} Task */
/** @typedef {import('./call.cjs').Point} Point */
/** @typedef {Point & {measure: string, calling?: string, answer?: boolean, output?: string | null, batch?: Job['batch']}} Request */

const WARM_UP_SECONDS = 3;
/** Thetalab gives this flag under valgrind only. */
const IS_COUNTED = process.execArgv.includes('--jitless');

class Server {
  /** Whether this process holds state of the user's that it could not forget. */
  isTainted = false;
  /** @type {Pick<Job, 'function' | 'input'> | undefined} */
  #names;
  /** @type {import('./warm_up.cjs').WarmUp | undefined} */
  #warmUp;

  /** @param {any} request */
  reply(request) {
    return this.#names ? this.#measure(request) : this.#load(request);
  }

  /** @param {{function: string, input?: string, warm_ups?: Point[], warm_up_seconds?: number}} request */
  async #load(request) {
    this.#names = { function: request.function, input: request.input };
    const seconds = request.warm_up_seconds ?? WARM_UP_SECONDS;
    this.#warmUp = await chooseWarmUp(task => this.#run(task), request.warm_ups ?? [], seconds);
    if (!this.#warmUp) await this.#run({ meter: 'load' });
    return {};
  }

  /** @param {Request} request */
  async #measure(request) {
    const { size, seed, calling, output, batch } = request;
    const point = { size, seed, arguments: request.arguments };
    const reply = await this.#read(request.measure, {
      point,
      calling,
      batch,
      warmUp: this.#warmUp,
    });
    if (!request.answer && !output) return reply;
    return { ...reply, ...(await this.#run({ meter: 'answer', point, output })) };
  }

  /**
   * @param {string} measure
   * @param {Omit<Task, 'meter'>} task
   */
  #read(measure, task) {
    switch (measure) {
      case 'time':
      case 'profile':
      case 'trials':
        return this.#runApart({ ...task, meter: measure });
      case 'memory':
        return require('./memory.cjs').measure(part => this.#runApart({ ...task, ...part }));
      case 'marked':
        return this.#runHere({ ...task, meter: measure });
      default:
        throw new Failure(`the JavaScript worker cannot measure '${measure}'`);
    }
  }

  /** @param {Task} task */
  #run(task) {
    return IS_COUNTED ? this.#runHere(task) : this.#runApart(task);
  }

  /** @param {Task} task */
  #runApart(task) {
    return require('./processes.cjs').performApart(this.#job(task));
  }

  /** @param {Task} task */
  async #runHere(task) {
    if (this.isTainted) return this.#runApart({ ...task, flags: process.execArgv });
    const forget = require('./forgetting.cjs').remember();
    try {
      return await perform(this.#job(task));
    } finally {
      this.isTainted = !(await forget());
    }
  }

  /** @param {Task} task */
  #job(task) {
    return /** @type {Job} */ ({ ...this.#names, ...task });
  }
}

module.exports = { Server };
