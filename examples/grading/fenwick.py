"""A sound submission: a Fenwick tree holds the best length that ends below each rank."""


def longest(values: list[int]) -> int:
    ranks = {value: rank for rank, value in enumerate(sorted(set(values)), start=1)}
    tree = [0] * (len(ranks) + 1)
    for value in values:
        best, node = 0, ranks[value] - 1
        while node > 0:
            best = max(best, tree[node])
            node -= node & -node
        node = ranks[value]
        while node < len(tree):
            tree[node] = max(tree[node], best + 1)
            node += node & -node
    return max(tree)
