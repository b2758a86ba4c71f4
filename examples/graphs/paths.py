"""Shortest paths in a random graph, with a count of the steps that they take.

    python3 paths.py bfs|dijkstra V E SEED

A step is one vertex or edge looked at, or one comparison in the heap.
"""

import heapq
import random
import sys
from collections import deque

Graph = list[list[tuple[int, int]]]

steps = 0


class Entry(tuple[int, int]):
    """A distance and a vertex, whose comparisons are counted."""

    def __lt__(self, other: tuple[int, ...]) -> bool:
        global steps
        steps += 1
        return self[0] < other[0]


def bfs(graph: Graph) -> dict[int, int]:
    """Each vertex's distance in edges, from the first vertex that reaches it."""
    global steps
    distances: dict[int, int] = {}
    for source in range(len(graph)):
        queue = deque([] if source in distances else [source])
        distances.setdefault(source, 0)
        while queue:
            vertex = queue.popleft()
            steps += 1
            for neighbour, _ in graph[vertex]:
                steps += 1
                if neighbour not in distances:
                    distances[neighbour] = distances[vertex] + 1
                    queue.append(neighbour)
    return distances


def dijkstra(graph: Graph) -> list[int]:
    """Each vertex's distance from vertex 0. All vertices start in the heap, as in the textbooks."""
    global steps
    distances = [0] + [sys.maxsize] * (len(graph) - 1)
    heap = [Entry((distance, vertex)) for vertex, distance in enumerate(distances)]
    heapq.heapify(heap)
    while heap:
        distance, vertex = heapq.heappop(heap)
        steps += 1
        for neighbour, length in graph[vertex] if distance == distances[vertex] else []:
            steps += 1
            if distance + length < distances[neighbour]:
                distances[neighbour] = distance + length
                heapq.heappush(heap, Entry((distances[neighbour], neighbour)))
    return distances


def make(vertices: int, edges: int, seed: int) -> Graph:
    """Edges may be parallel, so that there can be any number of them."""
    draw = random.Random(seed).randrange
    graph: Graph = [[] for _ in range(vertices)]
    for _ in range(edges):
        graph[draw(vertices)].append((draw(vertices), 1 + draw(1000)))
    return graph


if __name__ == "__main__":
    name, *numbers = sys.argv[1:]
    (bfs if name == "bfs" else dijkstra)(make(*map(int, numbers)))
    print(f"steps={steps}")
