/* Microbenchmarks of a single core: its clock, atomic operations, PAUSE, CRC-32C and SMT gain. */
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "calibrate/probe/experiments.h"
#include "sim/native/cpu.h"

/*
 * Each addition depends on the previous one, so each takes one cycle. The addend is in a register
 * because additions of a constant could be folded together.
 */
#if defined(__x86_64__)
#define ADD_100_TIMES(sum, addend)                                                                 \
    __asm__ volatile(".rept 100\n\taddq %1, %0\n\t.endr" : "+&r"(sum) : "r"(addend) : "cc")
#elif defined(__aarch64__)
#define ADD_100_TIMES(sum, addend)                                                                 \
    __asm__ volatile(".rept 100\n\tadd %0, %0, %1\n\t.endr" : "+&r"(sum) : "r"(addend))
#endif

enum {
    CLOCK_ITERATIONS = 5000,
    OPERATIONS = 4000, /* in a sample */
    CRC_BYTES = 16384, /* small enough to stay in the L1 cache */
    CRC_ITERATIONS = 8,
    SORTED_KEYS = 200,
    MIN_CORES_FOR_TURBO = 16,
};

static double sample_ghz(void *context)
{
    (void)context;
#ifdef ADD_100_TIMES
    const moment_t start = moment_now();
    const uint64_t addend = (uint64_t)start.tv_nsec << 20 | 1;
    uint64_t sum = 0;
    for (int i = 0; i < CLOCK_ITERATIONS; i++)
        ADD_100_TIMES(sum, addend);
    return 100.0 * CLOCK_ITERATIONS / nanoseconds_since(start);
#else
    return NAN;
#endif
}

static void find_loaded_clock(void *context, int member)
{
    const double ghz = median_of_samples(sample_ghz, NULL);
    if (member == 0)
        *(double *)context = ghz;
}

static double sample_atomic(void *context)
{
    _Atomic uint64_t *word = context;
    const moment_t start = moment_now();
    for (int i = 0; i < OPERATIONS; i++)
        atomic_fetch_add(word, 1);
    return nanoseconds_since(start) / OPERATIONS;
}

static double sample_pause(void *context)
{
    (void)context;
    const moment_t start = moment_now();
    for (int i = 0; i < OPERATIONS; i++)
        cpu_pause();
    return nanoseconds_since(start) / OPERATIONS;
}

/* Nanoseconds for a byte. */
static double sample_crc(void *context)
{
    uint32_t *data = context;
    const moment_t start = moment_now();
    for (int i = 0; i < CRC_ITERATIONS; i++)
        data[0] = cpu_crc32c(data[0], data, CRC_BYTES);
    return nanoseconds_since(start) / (CRC_ITERATIONS * CRC_BYTES);
}

static int compare_keys(const void *a, const void *b)
{
    const uint32_t left = *(const uint32_t *)a;
    const uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

/* Sorting resembles a backend's work: loads, indirect calls and unpredictable branches. */
static void sort_keys(void *context, int member)
{
    uint32_t keys[SORTED_KEYS];
    uint32_t key = (uint32_t)(moment_now().tv_nsec + member);
    (void)context;
    for (int i = 0; i < SORTED_KEYS; i++)
        keys[i] = key = cpu_crc32c(0, &key, sizeof key);
    qsort(keys, SORTED_KEYS, sizeof *keys, compare_keys);
}

void probe_core(const rig_t *rig, round_t *round)
{
    double *value = round->value;
    _Atomic uint64_t word = 0;
    uint32_t data[CRC_BYTES / sizeof(uint32_t)] = {0};

    round->ghz = median_of_samples(sample_ghz, NULL);
    value[SETTING_ATOMIC_CYCLES] = median_of_samples(sample_atomic, (void *)&word) * round->ghz;
    value[SETTING_PAUSE_CYCLES] = median_of_samples(sample_pause, NULL) * round->ghz;
    value[SETTING_CRC_RATE] = 1 / (median_of_samples(sample_crc, data) * round->ghz);

    value[SETTING_CPU_GHZ] = round->ghz;
    (void)rig_team(rig, rig->machine, find_loaded_clock, &value[SETTING_CPU_GHZ]);
    /* With only a few cores, the turbo boost is lost in the noise. */
    if (rig->machine.count >= MIN_CORES_FOR_TURBO)
        value[SETTING_TURBO_BOOST] = fmax(0, round->ghz / value[SETTING_CPU_GHZ] - 1);
    if (rig->core.count > 1) {
        const double alone = rig_team_rate(rig, (cpu_list_t){rig->core.cpus, 1}, sort_keys, NULL);
        value[SETTING_SMT_GAIN] = rig_team_rate(rig, rig->core, sort_keys, NULL) / alone;
    }
}
