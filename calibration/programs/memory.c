/* Linear work that misses the caches, and true squares: ./memory NAME N
 * It prints the seconds that the work took, for `measure --seconds`. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static uint64_t state = 1;

static uint32_t draw(void) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state >> 33;
}

/* Linear: four laps of a random cycle, with a cache line for each node. */
static long walk_list(long n) {
    struct node { long next, padding[7]; } *nodes = malloc(n * sizeof *nodes);
    for (long i = 0; i < n; i++) nodes[i].next = i;
    for (long i = 1; i < n; i++) {
        long j = draw() % i;
        nodes[i].next = nodes[j].next;
        nodes[j].next = i;
    }
    long at = 0;
    for (long step = 0; step < 4 * n + 1; step++) at = nodes[at].next;
    return at;
}

/* Linear: a hash set with open addressing, a quarter full. */
static long hash_set(long n) {
    uint32_t *slots = calloc(4 * n, sizeof *slots);
    long distinct = 0;
    for (long i = 0; i < n; i++) {
        uint32_t key = draw() | 1u << 31;
        long at = key % (4 * n);
        while (slots[at] && slots[at] != key) at = (at + 1) % (4 * n);
        distinct += !slots[at];
        slots[at] = key;
    }
    return distinct;
}

/* Quadratic: compares every pair of keys, which lie `stride` words apart. */
static long inversions(long n, long stride) {
    uint32_t *keys = malloc(n * stride * sizeof *keys);
    for (long i = 0; i < n * stride; i++) keys[i] = draw();
    long count = 0;
    for (long i = 0; i < n; i++)
        for (long j = 0; j < i; j++) count += keys[j * stride] > keys[i * stride];
    return count;
}

/* Quadratic in time and in memory: the whole table of paths through a grid. */
static long grid_paths(long n) {
    uint32_t *paths = malloc(n * n * sizeof *paths);
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++)
            paths[i * n + j] = i && j ? paths[(i - 1) * n + j] + paths[i * n + j - 1] : 1;
    return paths[n * n - 1];
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int count, char **words) {
    if (count != 3) return 2;
    long n = atol(words[2]), answer;
    double start = now();
    if (!strcmp(words[1], "walk-list")) answer = walk_list(n);
    else if (!strcmp(words[1], "hash-set")) answer = hash_set(n);
    else if (!strcmp(words[1], "inversions")) answer = inversions(n, 1);
    else if (!strcmp(words[1], "inversions-of-records")) answer = inversions(n, 250);
    else if (!strcmp(words[1], "grid-paths")) answer = grid_paths(n);
    else return 2;
    printf("%ld\nseconds=%.9f\n", answer, now() - start);
}
