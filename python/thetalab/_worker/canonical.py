"""Write a value as lines that depend on nothing but the value.

The value becomes a graph, each node gets a summary by which sets can be sorted, and the graph is
written out. No step recurses or visits a node twice, so long chains and cycles are cheap.
"""

from __future__ import annotations

import hashlib
from typing import Iterator, Union

from . import lazy
from .values import Parts, take_apart

# A value whose text is at most this long is written on one line.
LONGEST_INLINE = 72
DEEPEST_INDENT = 8
# Nodes on cycles are told apart by what lies within this many steps of them.
CYCLE_ROUNDS = 8


class Node:
    __slots__ = ("children", "is_inline", "is_ordered", "label", "reaches_cycle", "summary")

    def __init__(self, parts: Parts) -> None:
        self.label = parts.label
        self.is_ordered = parts.is_ordered
        self.children: list[Child] = []
        # The node's whole text if that is short, and otherwise a digest of it.
        self.summary = parts.label
        self.is_inline = False
        # This stays true unless all the children are finished before the node is.
        self.reaches_cycle = True

    def summarize(self) -> str:
        if not self.is_ordered:
            self.children.sort(key=summary_of)
        return f"{self.label}({', '.join(map(summary_of, self.children))})"

    def finish(self) -> None:
        nodes = [child for child in self.children if isinstance(child, Node)]
        self.reaches_cycle = any(node.reaches_cycle for node in nodes)
        if not self.reaches_cycle:
            text = self.summarize()
            self.is_inline = len(text) <= LONGEST_INLINE and all(it.is_inline for it in nodes)
            self.summary = text if self.is_inline else digest(text)


Child = Union[str, Node]


def summary_of(child: Child) -> str:
    return child if isinstance(child, str) else child.summary


def digest(text: str) -> str:
    return "#" + hashlib.sha256(text.encode("utf-8", "backslashreplace")).hexdigest()[:32]


def build_graph(value: object, run_lazy: bool) -> Child:
    top = Node(Parts("", []))
    # Each value is kept beside its node, so that its id is not given to another.
    seen: dict[int, tuple[object, Child]] = {}
    cyclic = []
    stack = [(top, iter([value]), run_lazy)]
    while stack:
        node, members, runs = stack[-1]
        for member in members:
            if id(member) in seen:
                node.children.append(seen[id(member)][1])
                continue
            parts = take_apart(lazy.collect(member) if runs and lazy.is_lazy(member) else member)
            if isinstance(parts, str):
                node.children.append(parts)
                continue
            child = Node(parts)
            seen[id(member)] = (member, child)
            node.children.append(child)
            stack.append((child, iter(parts.members), runs and not parts.is_object))
            break
        else:
            stack.pop()
            node.finish()
            if node.reaches_cycle:
                cyclic.append(node)
    if not all(node.is_ordered for node in cyclic):
        summarize_cycles(cyclic)
    return top.children[0]


def summarize_cycles(nodes: list[Node]) -> None:
    """Each round mixes the children's summaries into a node's, until no more are told apart."""
    distinct = 0
    for _ in range(CYCLE_ROUNDS):
        summaries = [digest(node.summarize()) for node in nodes]
        for node, summary in zip(nodes, summaries):
            node.summary = summary
        if len(set(summaries)) == distinct:
            break
        distinct = len(set(summaries))


def lines(root: Child) -> Iterator[str]:
    """The graph from the top down. A long value that comes again is named by its number."""
    numbers: dict[object, int] = {}
    stack = [(root, 1)]
    while stack:
        child, depth = stack.pop()
        indent = "  " * min(depth, DEEPEST_INDENT)
        if isinstance(child, str) or child.is_inline:
            yield indent + summary_of(child)
            continue
        # Equal values count as one, whether or not they are the same object.
        identity = child if child.reaches_cycle else child.summary
        if identity in numbers:
            yield f"{indent}{child.label} #{numbers[identity]} again"
            continue
        numbers[identity] = len(numbers) + 1
        yield f"{indent}{child.label} #{numbers[identity]} of {len(child.children)}:"
        stack.extend((it, depth + 1) for it in reversed(child.children))
