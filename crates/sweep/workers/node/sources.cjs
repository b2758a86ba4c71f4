/** Join V8's counts of calls, which go by offset, to its samples, which go by line and column. */
'use strict';

const fs = require('node:fs');

/** @typedef {import('node:inspector').Profiler.ScriptCoverage} Script */

class Sources {
  /** @type {Map<string, string[]>} */
  #lines = new Map();

  /** @param {Script[]} scripts */
  constructor(scripts) {
    this.scripts = new Map(scripts.map(script => [script.scriptId, script]));
  }

  /**
   * The lines of a file, each with its line end. Code that was made at run time has none.
   * @param {string} file
   */
  linesOf(file) {
    const read = () => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split(/(?<=\n)/) : []);
    const lines = this.#lines.get(file) ?? read();
    this.#lines.set(file, lines);
    return lines;
  }

  /**
   * A function's calls, name and text. One without a name is called after the function around it.
   * @param {import('node:inspector').Runtime.CallFrame} frame
   * @param {string} file
   */
  find({ scriptId, functionName, lineNumber, columnNumber }, file) {
    const lines = this.linesOf(file);
    /** @param {number} index */
    const startOf = index => lines.slice(0, index).reduce((sum, line) => sum + line.length, 0);
    const offset = startOf(lineNumber) + columnNumber;
    // The list is in the order of the source, so the innermost function comes last.
    const around = (this.scripts.get(scriptId)?.functions ?? []).filter(
      ({ ranges: [range] }) => range.startOffset <= offset && offset < range.endOffset,
    );
    const outer = around
      .map(it => it.functionName)
      .filter(Boolean)
      .at(-1);
    const name = functionName || (outer ? `${outer}.<anonymous>` : '<anonymous>');
    const { count = 0, endOffset = 0 } = around.at(-1)?.ranges[0] ?? {};

    /** @param {number} number The line, of which only the function's own part is wanted. */
    const textOf = number => {
      const start = startOf(number - 1);
      return (lines[number - 1] ?? '').slice(
        Math.max(0, offset - start),
        Math.max(0, endOffset - start),
      );
    };
    return { name, calls: count, textOf };
  }
}

module.exports = { Sources };
