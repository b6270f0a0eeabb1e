/* A hash table with linear probing, keyed by a cache line's address. */
#include "sim/explain/line_counts.h"

#include <stdlib.h>

enum {
    FIRST_SLOTS = 1024
};

static line_count_t *slot_of(line_count_t *slots, size_t count, const void *address)
{
    size_t slot = (uintptr_t)address / CACHE_LINE_SIZE * UINT64_C(0x9e3779b97f4a7c15) >> 32;

    while (slots[slot % count].address != NULL && slots[slot % count].address != address)
        slot++;
    return &slots[slot % count];
}

static bool make_room(line_counts_t *counts)
{
    if (2 * counts->used < counts->slot_count)
        return true;

    const size_t count = counts->slot_count > 0 ? 2 * counts->slot_count : FIRST_SLOTS;
    line_count_t *slots = calloc(count, sizeof *slots);
    if (slots == NULL)
        return false;
    for (size_t i = 0; i < counts->slot_count; i++)
        if (counts->slots[i].address != NULL)
            *slot_of(slots, count, counts->slots[i].address) = counts->slots[i];
    free(counts->slots);
    counts->slots = slots;
    counts->slot_count = count;
    return true;
}

bool line_counts_add(line_counts_t *counts, const void *address, picos_t transfer, picos_t stall)
{
    line_count_t *line = &counts->ring;

    if (address != NULL) {
        if (!make_room(counts))
            return false;
        line = slot_of(counts->slots, counts->slot_count, address);
        counts->used += line->address == NULL;
        line->address = address;
    }
    line->transfers++;
    line->stall += (double)stall;
    line->moving += (double)transfer;
    return true;
}

void line_counts_free(line_counts_t *counts)
{
    free(counts->slots);
    *counts = (line_counts_t){0};
}
