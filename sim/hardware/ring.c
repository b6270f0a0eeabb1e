/*
 * The cost of copying bytes into the WAL buffers. A page can be in the L3 only if a core of the
 * same group touched it last, and the chance falls as more WAL passes through that cache. All other
 * bytes come from memory, whose bandwidth the whole machine shares.
 */
#include "model/wal/position.h"
#include "sim/hardware/parts.h"

/* A line that is not cached is read, and later written back. */
#define BUS_TRIPS 2
#define MOST_SAMPLES 8 /* of the pages of one write */

static double cached_share(const task_t *task, const ring_slot_t *slot)
{
    const machine_t *machine = task->machine;
    const double l3 = machine->hardware.l3_bytes;
    const double groups = machine->group_count;

    /* Before the simulation began, any group may have touched it, a lap ago. */
    if (slot->group == NULL)
        return l3 / (l3 * groups + (double)machine->hardware.ring_bytes);
    if (slot->group != task->cpu->group)
        return 0;
    return l3 / (l3 + (double)(int64_t)(machine->ring.head - slot->head) / groups);
}

/* `cold` is the share of the source that comes from memory. */
static void fill(task_t *task, lsn_t start, uint64_t size, double cold)
{
    machine_t *machine = task->machine;
    const hardware_t *hardware = &machine->hardware;
    ring_t *ring = &machine->ring;

    if (ring->head == 0)
        ring->first = ring->head = start;
    if (!hardware->huge_pages)
        faults_touch(task, start, size);

    if (page_of(start) != ring->last_page) {
        ring->last_page = page_of(start);
        ring->last_slot = &ring->slots[page_of(start) % ring->slot_count];
    }
    ring_slot_t *slot = ring->last_slot;
    const double bytes = (double)(int64_t)size;
    const double missed = bytes * (1 - cached_share(task, slot));
    /* A page counts as cached only once it has been touched to its end. */
    if (start + size == page_end(start))
        *slot = (ring_slot_t){task->cpu->group, ring->head};
    warmth_stream(task, bytes, missed);

    ring->bus_free_at = later(ring->bus_free_at, machine->engine.now) +
                        (picos_t)(BUS_TRIPS * missed * hardware->memory_bus);
    const picos_t delivered = ring->bus_free_at;
    task_work(task, (bytes - missed) * hardware->cache_copy + missed * hardware->memory_copy +
                        bytes * cold * hardware->memory_read);
    task->clock = later(task->clock, delivered);
}

double ring_read_delay(const task_t *task, lsn_t start, uint64_t bytes)
{
    const ring_t *ring = &task->machine->ring;
    const uint64_t pages = bytes / WAL_PAGE_SIZE;
    const uint64_t samples = pages < MOST_SAMPLES ? pages : MOST_SAMPLES;
    double cached = 0;

    for (uint64_t i = 0; i < samples; i++)
        cached += cached_share(
            task, &ring->slots[(page_of(start) + i * pages / samples) % ring->slot_count]);
    return (1 - cached / (double)samples) * (double)bytes * task->machine->hardware.memory_read;
}

void machine_ring_record(task_t *task, uint64_t size, lsn_t previous_record)
{
    (void)task;
    (void)size;
    (void)previous_record;
}

void machine_ring_copy(task_t *task, lsn_t start, uint64_t bytes)
{
    PROFILE_AS(task, memcpy);
    machine_t *machine = task->machine;
    ring_t *ring = &machine->ring;
    const cpu_t *neighbour = ring->last_copier;

    /* Records are not padded to cache lines, so each shares one with the record before it. */
    if (neighbour != NULL && neighbour->core != task->cpu->core && start != page_body(start)) {
        const distance_t distance = distance_between(task->cpu->place, neighbour->place);
        const picos_t transfer = machine->hardware.transfer[distance];
        REPORT(task, transfer, NULL, transfer, transfer);
        task_stall(task, OVERHEAD_TRANSFER, transfer);
    }
    ring->last_copier = task->cpu;
    /* The record has left the caches too, if its backend has waited long for a lock. */
    fill(task, start, bytes, task->warmth.cold_record);
    if (ring->head < start + bytes)
        ring->head = start + bytes;
}

void machine_ring_zero(task_t *task, lsn_t start, uint64_t bytes)
{
    if (!task->is_free)
        fill(task, start, bytes, 0);
}
