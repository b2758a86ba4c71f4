/* Textbook algorithms on seeded inputs: ./textbook NAME N */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state = 1;

static uint32_t draw(void) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state >> 33;
}

static uint32_t *keys(long n) {
    uint32_t *values = malloc((n + 1) * sizeof *values);
    for (long i = 0; i <= n; i++) values[i] = draw();
    return values;
}

static long maximum_subarray(long n) {
    long best = 0, ending_here = 0;
    for (long i = 0; i < n; i++) {
        ending_here = (ending_here > 0 ? ending_here : 0) + (long)(draw() % 201) - 100;
        if (ending_here > best) best = ending_here;
    }
    return best;
}

static long prefix_function(long n) {
    uint32_t *text = keys(n), *border = calloc(n, sizeof *border);
    for (long i = 1, k = 0; i < n; i++) {
        while (k > 0 && text[i] % 2 != text[k] % 2) k = border[k - 1];
        border[i] = k += text[i] % 2 == text[k] % 2;
    }
    return border[n - 1];
}

static void sift_down(uint32_t *heap, long at, long end) {
    for (long child; (child = 2 * at + 1) < end; at = child) {
        child += child + 1 < end && heap[child + 1] > heap[child];
        if (heap[at] >= heap[child]) return;
        uint32_t parent = heap[at];
        heap[at] = heap[child], heap[child] = parent;
    }
}

static long heapsort(long n) {
    uint32_t *heap = keys(n);
    for (long i = n / 2; i-- > 0;) sift_down(heap, i, n);
    for (long end = n; --end > 0;) {
        uint32_t top = heap[0];
        heap[0] = heap[end], heap[end] = top;
        sift_down(heap, 0, end);
    }
    return heap[n / 2];
}

static long fenwick_tree(long n) {
    long *tree = calloc(n + 1, sizeof *tree), inversions = 0;
    for (long k = 0; k < n; k++) {
        long key = 1 + draw() % n;
        for (long i = key; i > 0; i -= i & -i) inversions -= tree[i];
        for (long i = key; i <= n; i += i & -i) tree[i]++;
        inversions += k;
    }
    return inversions;
}

static long edit_distance(long n) {
    uint32_t *left = keys(n), *right = keys(n);
    long *row = malloc((n + 1) * sizeof *row);
    for (long j = 0; j <= n; j++) row[j] = j;
    for (long i = 1; i <= n; i++) {
        long diagonal = row[0]++;
        for (long j = 1; j <= n; j++) {
            long gap = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            long swap = diagonal + (left[i] % 4 != right[j] % 4);
            diagonal = row[j], row[j] = swap < gap ? swap : gap;
        }
    }
    return row[n];
}

static long increasing_subsequence(long n) {
    uint32_t *values = keys(n), *length = calloc(n, sizeof *length);
    for (long i = 0; i < n; i++)
        for (long j = 0; j < i; j++)
            if (values[j] < values[i] && length[j] >= length[i]) length[i] = length[j] + 1;
    return length[n - 1];
}

static long three_sum(long n) {
    uint32_t *values = keys(n);
    long triples = 0;
    for (long i = 0; i < n; i++)
        for (long j = 0; j < i; j++)
            for (long k = 0; k < j; k++) triples += values[i] + values[j] + values[k] == 0;
    return triples;
}

static long hanoi(long n) {
    return n == 0 ? 0 : hanoi(n - 1) + draw() % 2 + hanoi(n - 1);
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        long (*run)(long);
    } algorithms[] = {
        {"maximum-subarray", maximum_subarray},
        {"prefix-function", prefix_function},
        {"heapsort", heapsort},
        {"fenwick-tree", fenwick_tree},
        {"edit-distance", edit_distance},
        {"increasing-subsequence", increasing_subsequence},
        {"three-sum", three_sum},
        {"hanoi", hanoi},
    };
    for (size_t i = 0; count == 3 && i < sizeof algorithms / sizeof *algorithms; i++)
        if (strcmp(words[1], algorithms[i].name) == 0)
            return printf("%ld\n", algorithms[i].run(atol(words[2]))) < 0;
    fputs("usage: textbook NAME N\n", stderr);
    return 2;
}
