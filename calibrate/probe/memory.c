/*
 * Microbenchmarks of memory: page faults, copies into a ring like the WAL buffers, bandwidth, and
 * the latency of loads that miss the caches.
 */
#include <glib.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "calibrate/probe/experiments.h"
#include "model/wal/position.h"

#define MIN_AREA (256 * MEGABYTE)
#define MAX_AREA (2 * GIGABYTE)

/* We measure the latency of one load at a time. How many loads a backend overlaps is a guess. */
#define L3_LOADS_AT_ONCE 3
#define MEMORY_LOADS_AT_ONCE 8

/* The simulator counts two transfers for an uncached line: it is read, and later written back. */
#define BUS_TRIPS 2

enum {
    SMALL_PAGE = 4096,
    SHARED_BYTES = 1 << 24,
    FAULTED_BYTES = 1 << 18, /* in a sample */
    COPIED_BYTES = 1 << 19,  /* in a sample */
    L1_BYTES = 1 << 13,
    CACHED_TRIES = 3,
    LOADS = 2000,              /* in a sample */
    SCATTERING_STRIDE = 40503, /* odd, and far from any power of two */
};

static size_t power_of_two_up_to(double bytes)
{
    return (size_t)exp2(floor(log2(bytes)));
}

static size_t slice_bytes(const test_memory_t *test_memory, int members)
{
    return test_memory->area_bytes / (size_t)members / WAL_PAGE_SIZE * WAL_PAGE_SIZE;
}

/* Each thread touches its own slice of the area first, so that Linux places it on its NUMA node. */
typedef struct {
    test_memory_t *test_memory;
    size_t slice;
} slices_t;

static void touch_slice(void *context, int member)
{
    const slices_t *slices = context;
    memset(slices->test_memory->area + (size_t)member * slices->slice, 1, slices->slice);
}

static char *map(size_t bytes, int flags)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

bool test_memory_open(test_memory_t *test_memory, const rig_t *rig, double l2, double l3,
                      double socket_l3, failure_t *failure)
{
    const double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    const double wanted = fmin(fmax(8 * socket_l3, MIN_AREA), MAX_AREA);
    test_memory->area_bytes = power_of_two_up_to(fmin(wanted, memory / 4));
    test_memory->cached_bytes = power_of_two_up_to(
        fmin(fmax(fmin(4 * l2, l3 / 2), COPIED_BYTES), (double)test_memory->area_bytes));
    test_memory->l3_bytes = l3;
    test_memory->area = map(test_memory->area_bytes, MAP_PRIVATE);
    test_memory->shared = map(SHARED_BYTES, MAP_SHARED);
    if (test_memory->area == NULL || test_memory->shared == NULL)
        return fail_no_memory(failure);

    /* Huge pages keep TLB misses out of the results. Child processes do not need the area. */
    (void)madvise(test_memory->area, test_memory->area_bytes, MADV_HUGEPAGE);
    (void)madvise(test_memory->area, test_memory->area_bytes, MADV_DONTFORK);
    (void)madvise(test_memory->shared, SHARED_BYTES, MADV_NOHUGEPAGE);
    slices_t slices = {test_memory, slice_bytes(test_memory, rig->socket.count)};
    (void)rig_team(rig, rig->socket, touch_slice, &slices);
    memset(test_memory->area, 1, test_memory->area_bytes);
    memset(test_memory->shared, 1, SHARED_BYTES);
    return true;
}

void test_memory_close(test_memory_t *test_memory)
{
    if (test_memory->area != NULL)
        (void)munmap(test_memory->area, test_memory->area_bytes);
    if (test_memory->shared != NULL)
        (void)munmap(test_memory->shared, SHARED_BYTES);
}

typedef struct {
    char *start;
    size_t bytes;
    size_t cursor;
} region_t;

/* MADV_DONTNEED drops only our mapping of the shared pages, so we fault as a new backend does. */
static double sample_fault(void *context)
{
    region_t *ring = context;
    if (ring->cursor == 0 && madvise(ring->start, ring->bytes, MADV_DONTNEED) != 0)
        return NAN;
    volatile char *pages = ring->start + ring->cursor;
    const moment_t start = moment_now();
    for (size_t at = 0; at < FAULTED_BYTES; at += SMALL_PAGE)
        pages[at] = 1;
    ring->cursor = (ring->cursor + FAULTED_BYTES) % ring->bytes;
    return nanoseconds_since(start) * SMALL_PAGE / FAULTED_BYTES;
}

/* A page at a time, from a source that is in the L1, as a large record is copied. */
static void copy_into(region_t *ring)
{
    /* Call through a pointer, or the compiler would replace the C library's memcpy by its own. */
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    char page[WAL_PAGE_SIZE];
    size_t cursor = ring->cursor;
    memset(page, 1, sizeof page);
    for (size_t done = 0; done < COPIED_BYTES; done += sizeof page) {
        copy(ring->start + cursor, page, sizeof page);
        cursor = (cursor + sizeof page) % ring->bytes;
    }
    ring->cursor = cursor;
}

static double sample_copy(void *context)
{
    const moment_t start = moment_now();
    copy_into(context);
    return COPIED_BYTES / nanoseconds_since(start) * SECOND;
}

static void copy_into_own(void *context, int member)
{
    copy_into((region_t *)context + member);
}

static double bandwidth(const rig_t *rig, const test_memory_t *test_memory)
{
    const size_t slice = slice_bytes(test_memory, rig->socket.count);
    g_autofree region_t *rings = g_new(region_t, (size_t)rig->socket.count);
    for (int i = 0; i < rig->socket.count; i++)
        rings[i] = (region_t){test_memory->area + (size_t)i * slice, slice, 0};
    return rig_team_rate(rig, rig->socket, copy_into_own, rings) * COPIED_BYTES * BUS_TRIPS *
           SECOND;
}

/*
 * Pointer chasing: each address depends on the byte just loaded, which is always 1. The addresses
 * follow a full-period linear congruential generator, so every line is visited, in an order that no
 * prefetcher can predict.
 */
static double chase(region_t *ring, size_t loads)
{
    const volatile char *memory = ring->start;
    const size_t mask = ring->bytes / CACHE_LINE_SIZE - 1;
    size_t line = ring->cursor;
    const moment_t start = moment_now();
    for (size_t i = 0; i < loads; i++)
        line = (line * 1664525 + (size_t)memory[line * CACHE_LINE_SIZE]) & mask;
    ring->cursor = line;
    return nanoseconds_since(start) / (double)loads;
}

static double sample_load(void *context)
{
    return chase(context, LOADS);
}

/*
 * Takes the best of several tries, because a cache needs a few passes to fill and other processes
 * can only evict our lines.
 */
static double cached_latency(const test_memory_t *test_memory, size_t bytes)
{
    region_t ring = {test_memory->area, bytes, 0};
    double best = INFINITY;
    for (int i = 0; i < CACHED_TRIES; i++) {
        (void)chase(&ring, bytes / CACHE_LINE_SIZE);
        best = fmin(best, median_of_samples(sample_load, &ring));
    }
    return best;
}

/* Reads every line twice, in a scattered order, but with many loads under way at once. */
static void sweep(const region_t *ring)
{
    const volatile char *memory = ring->start;
    const size_t lines = ring->bytes / CACHE_LINE_SIZE;
    for (size_t i = 0; i < 2 * lines; i++)
        (void)memory[(i * SCATTERING_STRIDE & (lines - 1)) * CACHE_LINE_SIZE];
}

/*
 * Estimates how much of the L3 we can use, since other virtual machines on the host may take most
 * of it. The latency in a region that was just read shows what share of it stayed cached. Even a
 * private cache keeps less than its size, so only a far smaller result replaces the reported size.
 */
static double usable_l3(const test_memory_t *test_memory, double from_l3, double from_memory)
{
    const double most = fmin(test_memory->l3_bytes, (double)test_memory->area_bytes);
    double held = 0;
    double share = 1;

    for (size_t bytes = test_memory->cached_bytes; (double)bytes <= most && share > 0.5;
         bytes *= 2) {
        region_t ring = {test_memory->area, bytes, 0};
        sweep(&ring);
        share = fmin(1, (from_memory - chase(&ring, LOADS)) / (from_memory - from_l3));
        held = fmax(held, share * (double)bytes);
    }
    return share <= 0.5 && held < most / 2 ? fmax(held, (double)test_memory->cached_bytes)
                                           : test_memory->l3_bytes;
}

void probe_memory(const rig_t *rig, test_memory_t *test_memory, round_t *round)
{
    double *value = round->value;
    region_t shared = {test_memory->shared, SHARED_BYTES, 0};
    region_t cached = {test_memory->area, test_memory->cached_bytes, 0};
    region_t uncached = {test_memory->area, test_memory->area_bytes, test_memory->cursor};
    region_t scattered = {test_memory->area, test_memory->area_bytes, (size_t)round->number * 4099};

    value[SETTING_FAULT_CYCLES] = median_of_samples(sample_fault, &shared) * round->ghz;
    value[SETTING_MEMORY_COPY_RATE] = median_of_samples(sample_copy, &uncached);
    test_memory->cursor = uncached.cursor;
    const double from_memory = median_of_samples(sample_load, &scattered);
    value[SETTING_MEMORY_BANDWIDTH] = bandwidth(rig, test_memory);

    const double from_l1 = cached_latency(test_memory, L1_BYTES);
    const double from_l3 = cached_latency(test_memory, test_memory->cached_bytes);
    value[SETTING_CACHE_COPY_RATE] = median_of_samples(sample_copy, &cached);
    value[SETTING_REFILL_L3] = (from_l3 - from_l1) / L3_LOADS_AT_ONCE;
    value[SETTING_REFILL_MEMORY] = (from_memory - from_l3) / MEMORY_LOADS_AT_ONCE;
    value[SETTING_L3_SIZE] = usable_l3(test_memory, from_l3, from_memory);
}
