/*
 * Where a CPU is, in one word: from the lowest bits up, its own number and those of its core, L3
 * group, NUMA node and socket. The highest field in which two places differ is their distance.
 */
#ifndef WALSIM_SIM_HARDWARE_PLACE_H
#define WALSIM_SIM_HARDWARE_PLACE_H

#include "sim/hardware/hardware.h"

typedef uint64_t cpu_place_t;

enum {
    PLACE_FIELD_BITS = 12
};
_Static_assert(HARDWARE_MAX_CPUS <= 1 << PLACE_FIELD_BITS, "a CPU's number fits in a field");

#define NOWHERE ((cpu_place_t)0)

static inline cpu_place_t place_of(const int numbers[DISTANCE_COUNT])
{
    cpu_place_t place = 1; /* above the fields, so that no place is NOWHERE */
    for (int field = DISTANCE_COUNT - 1; field >= 0; field--)
        place = place << PLACE_FIELD_BITS | (cpu_place_t)numbers[field];
    return place;
}

static inline cpu_id_t place_cpu(cpu_place_t place)
{
    return (cpu_id_t)(place % (1 << PLACE_FIELD_BITS));
}

static inline distance_t distance_between(cpu_place_t a, cpu_place_t b)
{
    return (distance_t)((unsigned)(63 - __builtin_clzll((a ^ b) | 1)) / PLACE_FIELD_BITS);
}

#endif
