/* Faults, copies into a ring, and loads that miss the caches. */
#include <glib.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "calibrate/probe/experiments.h"
#include "model/wal/position.h"

#define LEAST_AREA (256 * MEGABYTE)
#define MOST_AREA (2 * GIGABYTE)

/* A lone load shows the latency. How many a backend has under way at once is a guess. */
#define L3_LOADS_AT_ONCE 3
#define MEMORY_LOADS_AT_ONCE 8

/* As the simulator counts: a line that is not cached is read, and later written back. */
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

static size_t slice_bytes(const playground_t *playground, int members)
{
    return playground->area_bytes / (size_t)members / WAL_PAGE_SIZE * WAL_PAGE_SIZE;
}

/* Each member of a team has a slice of the area, which it touches first and so has nearby. */
typedef struct {
    playground_t *playground;
    size_t slice;
} slices_t;

static void touch_slice(void *context, int member)
{
    const slices_t *slices = context;
    memset(slices->playground->area + (size_t)member * slices->slice, 1, slices->slice);
}

static char *map(size_t bytes, int flags)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

bool playground_open(playground_t *playground, const rig_t *rig, double l2, double l3,
                     double socket_l3, failure_t *failure)
{
    const double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    const double wanted = fmin(fmax(8 * socket_l3, LEAST_AREA), MOST_AREA);
    playground->area_bytes = power_of_two_up_to(fmin(wanted, memory / 4));
    playground->cached_bytes = power_of_two_up_to(
        fmin(fmax(fmin(4 * l2, l3 / 2), COPIED_BYTES), (double)playground->area_bytes));
    playground->l3_bytes = l3;
    playground->area = map(playground->area_bytes, MAP_PRIVATE);
    playground->shared = map(SHARED_BYTES, MAP_SHARED);
    if (playground->area == NULL || playground->shared == NULL)
        return fail_no_memory(failure);

    /* Huge pages keep misses of the TLB out of the figures. A child process gets no copy. */
    (void)madvise(playground->area, playground->area_bytes, MADV_HUGEPAGE);
    (void)madvise(playground->area, playground->area_bytes, MADV_DONTFORK);
    (void)madvise(playground->shared, SHARED_BYTES, MADV_NOHUGEPAGE);
    slices_t slices = {playground, slice_bytes(playground, rig->socket.count)};
    (void)rig_team(rig, rig->socket, touch_slice, &slices);
    memset(playground->area, 1, playground->area_bytes);
    memset(playground->shared, 1, SHARED_BYTES);
    return true;
}

void playground_close(playground_t *playground)
{
    if (playground->area != NULL)
        (void)munmap(playground->area, playground->area_bytes);
    if (playground->shared != NULL)
        (void)munmap(playground->shared, SHARED_BYTES);
}

typedef struct {
    char *start;
    size_t bytes;
    size_t cursor;
} region_t;

/* The pages stay in memory and only our mapping of them goes, as for a backend that is new. */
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
    /* Through a pointer, or the compiler would put its own loop in the C library's place. */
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

static double bandwidth(const rig_t *rig, const playground_t *playground)
{
    const size_t slice = slice_bytes(playground, rig->socket.count);
    g_autofree region_t *rings = g_new(region_t, (size_t)rig->socket.count);
    for (int i = 0; i < rig->socket.count; i++)
        rings[i] = (region_t){playground->area + (size_t)i * slice, slice, 0};
    return rig_team_rate(rig, rig->socket, copy_into_own, rings) * COPIED_BYTES * BUS_TRIPS *
           SECOND;
}

/*
 * Each address depends on the byte before, which is 1. They follow a congruential generator of full
 * period: every line has its turn, in an order that no prefetcher sees through.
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

/* A cache takes some laps to fill, and whatever else runs can only empty it: the best try counts.
 */
static double cached_latency(const playground_t *playground, size_t bytes)
{
    region_t ring = {playground->area, bytes, 0};
    double best = INFINITY;
    for (int i = 0; i < CACHED_TRIES; i++) {
        (void)chase(&ring, bytes / CACHE_LINE_SIZE);
        best = fmin(best, typical(sample_load, &ring));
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
 * Other guests of a virtual machine's host share its L3, and can leave little of it. The latency in
 * a ring that was just read tells which share of the ring has stayed. Even a cache that we have to
 * ourselves keeps less than its size, so only a far smaller figure counts.
 */
static double usable_l3(const playground_t *playground, double from_l3, double from_memory)
{
    const double most = fmin(playground->l3_bytes, (double)playground->area_bytes);
    double held = 0;
    double share = 1;

    for (size_t bytes = playground->cached_bytes; (double)bytes <= most && share > 0.5;
         bytes *= 2) {
        region_t ring = {playground->area, bytes, 0};
        sweep(&ring);
        share = fmin(1, (from_memory - chase(&ring, LOADS)) / (from_memory - from_l3));
        held = fmax(held, share * (double)bytes);
    }
    return share <= 0.5 && held < most / 2 ? fmax(held, (double)playground->cached_bytes)
                                           : playground->l3_bytes;
}

void probe_memory(const rig_t *rig, playground_t *playground, round_t *round)
{
    double *value = round->value;
    region_t shared = {playground->shared, SHARED_BYTES, 0};
    region_t cached = {playground->area, playground->cached_bytes, 0};
    region_t uncached = {playground->area, playground->area_bytes, playground->cursor};
    region_t scattered = {playground->area, playground->area_bytes, (size_t)round->number * 4099};

    value[SETTING_FAULT_CYCLES] = typical(sample_fault, &shared) * round->ghz;
    value[SETTING_MEMORY_COPY_RATE] = typical(sample_copy, &uncached);
    playground->cursor = uncached.cursor;
    const double from_memory = typical(sample_load, &scattered);
    value[SETTING_MEMORY_BANDWIDTH] = bandwidth(rig, playground);

    const double from_l1 = cached_latency(playground, L1_BYTES);
    const double from_l3 = cached_latency(playground, playground->cached_bytes);
    value[SETTING_CACHE_COPY_RATE] = typical(sample_copy, &cached);
    value[SETTING_REFILL_L3] = (from_l3 - from_l1) / L3_LOADS_AT_ONCE;
    value[SETTING_REFILL_MEMORY] = (from_memory - from_l3) / MEMORY_LOADS_AT_ONCE;
    value[SETTING_L3_SIZE] = usable_l3(playground, from_l3, from_memory);
}
