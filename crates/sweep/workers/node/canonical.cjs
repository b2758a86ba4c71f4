/**
 * Write a value as lines that depend on nothing but the value.
 *
 * The value becomes a graph, each node gets a summary by which sets can be sorted, and the graph is
 * written out. No step recurses or visits a node twice, so long chains and cycles are cheap.
 */
'use strict';

const lazy = require('./lazy.cjs');
const { takeApart } = require('./values.cjs');

/** A value whose text is at most this long is written on one line. */
const LONGEST_INLINE = 72;
const DEEPEST_INDENT = 8;
/** Nodes on cycles are told apart by what lies within this many steps of them. */
const CYCLE_ROUNDS = 8;

/** @typedef {string | Node} Child */

/** @param {string} text */
function digest(text) {
  return require('node:crypto').createHash('sha256').update(text).digest('hex').slice(0, 32);
}

/** @param {Child} child */
function summaryOf(child) {
  return typeof child === 'string' ? child : child.summary;
}

class Node {
  /** @type {Child[]} */
  children = [];
  isInline = false;
  /** This stays true unless all the children are finished before the node is. */
  reachesCycle = true;

  /** @param {import('./values.cjs').Parts} parts */
  constructor({ label, isUnordered }) {
    this.label = label;
    this.isUnordered = isUnordered;
    /** @type {string} The node's whole text if that is short, and otherwise a digest of it. */
    this.summary = label;
  }

  /** @returns {string} */
  summarize() {
    if (this.isUnordered) {
      this.children.sort(
        (a, b) => Number(summaryOf(a) > summaryOf(b)) - Number(summaryOf(a) < summaryOf(b)),
      );
    }
    return `${this.label}(${this.children.map(summaryOf).join(', ')})`;
  }

  finish() {
    const nodes = this.children.filter(child => typeof child !== 'string');
    this.reachesCycle = nodes.some(node => node.reachesCycle);
    if (this.reachesCycle) return;
    const text = this.summarize();
    this.isInline = text.length <= LONGEST_INLINE && nodes.every(node => node.isInline);
    this.summary = this.isInline ? text : `#${digest(text)}`;
  }
}

/**
 * @param {unknown} value
 * @param {{runsLazy: boolean}} options
 * @returns {Promise<Child>}
 */
async function buildGraph(value, { runsLazy }) {
  const top = new Node({ label: '', members: [] });
  /** @type {Map<unknown, Child>} */
  const seen = new Map();
  const cyclic = [];
  const stack = [{ node: top, members: [value].values(), runsLazy }];
  for (let frame; (frame = stack.at(-1));) {
    const { node } = frame;
    const { done, value: member } = frame.members.next();
    if (done) {
      stack.pop();
      node.finish();
      if (node.reachesCycle) cyclic.push(node);
      continue;
    }
    let child = seen.get(member);
    if (child === undefined) {
      const isRun = frame.runsLazy && lazy.isLazy(member);
      const parts = takeApart(isRun ? await lazy.collect(member) : member);
      if (typeof parts === 'string') {
        child = parts;
      } else {
        child = new Node(parts);
        seen.set(member, child);
        stack.push({
          node: child,
          members: parts.members.values(),
          runsLazy: frame.runsLazy && !parts.isInstance,
        });
      }
    }
    node.children.push(child);
  }
  if (cyclic.some(node => node.isUnordered)) summarizeCycles(cyclic);
  return top.children[0];
}

/**
 * Each round mixes the children's summaries into a node's, until no more are told apart.
 * @param {Node[]} nodes
 */
function summarizeCycles(nodes) {
  let distinct = 0;
  for (let round = 0; round < CYCLE_ROUNDS; round++) {
    const summaries = nodes.map(node => digest(node.summarize()));
    nodes.forEach((node, index) => (node.summary = summaries[index]));
    const count = new Set(summaries).size;
    if (count === distinct) break;
    distinct = count;
  }
}

/**
 * The graph from the top down. A long value that comes again is named by its number.
 * @param {Child} root
 */
function linesOf(root) {
  /** @type {Map<Child, number>} */
  const numbers = new Map();
  const lines = [];
  const stack = [{ child: root, depth: 1 }];
  for (let next; (next = stack.pop());) {
    const { child, depth } = next;
    const indent = '  '.repeat(Math.min(depth, DEEPEST_INDENT));
    if (typeof child === 'string' || child.isInline) {
      lines.push(indent + summaryOf(child));
      continue;
    }
    // Equal values count as one, whether or not they are the same object.
    const identity = child.reachesCycle ? child : child.summary;
    if (numbers.has(identity)) {
      lines.push(`${indent}${child.label} #${numbers.get(identity)} again`);
      continue;
    }
    numbers.set(identity, numbers.size + 1);
    lines.push(`${indent}${child.label} #${numbers.size} of ${child.children.length}:`);
    for (const member of [...child.children].reverse())
      stack.push({ child: member, depth: depth + 1 });
  }
  return lines;
}

module.exports = { buildGraph, digest, linesOf };
