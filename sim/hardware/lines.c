/*
 * Cache coherence for shared memory. A cache line has either one owner, which may write it, or any
 * number of sharers. A reader fetches it from the nearest holder. A writer must invalidate every
 * copy, so it waits for the farthest.
 *
 * The requests for one line are served in the order in which they were made, except that writers on
 * the same socket share one transfer between sockets. A request can travel while the previous
 * transfer runs, but the transfers themselves queue. So at the moment of a request we already know
 * when the line will arrive and what it will then hold. We apply the access at once and advance the
 * task's clock to the arrival, which takes only one event.
 *
 * Once a core has the line, the next request takes a while to reach it. We call that time the
 * core's tenure. During it, the core can use the line again without another transfer. The tenure is
 * short if requests are queueing, and varies at random. That is why the few plain accesses under a
 * spinlock usually cost one transfer together, while a second atomic update often has to queue
 * again.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/hardware/parts.h"

struct line {
    picos_t free_at;        /* when the last requested transfer ends */
    picos_t round_end;      /* when the writer that began the queue's present round gets its turn */
    uint64_t round_sockets; /* a bit for each socket that has had a writer in that round */
    task_t *watchers;
    bool written;      /* by its owner */
    cpu_place_t owner; /* NOWHERE while it is shared; only then are the sets below valid */
    uint64_t groups;   /* a bit for each L3 group that holds it */
    uint64_t cores[];  /* a bit for each core that holds it */
};

/* Fills a table of tenures, in random order, from a triangular distribution around their mean. */
static void draw_tenures(machine_t *machine)
{
    const double mean = (double)machine->hardware.line_tenure;

    for (int i = 0; i < TENURE_DRAWS; i++) {
        const double rank = (i + 0.5) / TENURE_DRAWS;
        const int place = (int)(random_uniform(&machine->random) * (i + 1));

        machine->tenures[i] = machine->tenures[place];
        machine->tenures[place] =
            (picos_t)(mean * (rank < 0.5 ? sqrt(2 * rank) : 2 - sqrt(2 - 2 * rank)));
    }
}

void lines_prepare(machine_t *machine)
{
    const hardware_t *hardware = &machine->hardware;

    machine->line_size =
        sizeof(cache_line_t) + ((size_t)machine->core_count + 63) / 64 * sizeof(uint64_t);
    machine->plain_access = (picos_t)hardware->clock_cycle;
    machine->quiet_tenure = later(hardware->transfer[DISTANCE_L3], hardware->line_tenure);
    machine->pause_rate = 1 / (double)hardware->pause;
    for (distance_t distance = 0; distance < DISTANCE_COUNT; distance++) {
        const double queued = (double)hardware->transfer[distance] * hardware->queued_share;

        machine->queued[distance] = (picos_t)queued;
        machine->overlapped[distance] = (picos_t)(queued - queued / hardware->reader_overlap);
    }
    machine->across_socket = distance_between(
        machine->cpus[0].place, machine->cpus[machine->cpu_count / hardware->sockets - 1].place);
    draw_tenures(machine);
}

void *machine_share(machine_t *machine, size_t bytes)
{
    const size_t size = (bytes + PADDED_SIZE - 1) / PADDED_SIZE * PADDED_SIZE;

    machine->shared = aligned_alloc(PADDED_SIZE, size);
    machine->lines = calloc(size / CACHE_LINE_SIZE, machine->line_size);
    if (machine->shared == NULL || machine->lines == NULL)
        return NULL;
    return memset(machine->shared, 0, size);
}

static inline cache_line_t *line_at(const machine_t *machine, const void *address)
{
    const size_t index = (size_t)((const char *)address - machine->shared) / CACHE_LINE_SIZE;
    return (cache_line_t *)(machine->lines + index * machine->line_size);
}

static const void *address_of(const machine_t *machine, const cache_line_t *line)
{
    const size_t index = (size_t)((const char *)line - machine->lines) / machine->line_size;
    return machine->shared + index * CACHE_LINE_SIZE;
}

static inline bool core_shares(const cache_line_t *line, const cpu_t *cpu)
{
    return (line->cores[cpu->core_word] & cpu->core_bit) != 0;
}

static inline bool can_read(const cache_line_t *line, const cpu_t *cpu)
{
    return line->owner == cpu->place || (line->owner == NOWHERE && core_shares(line, cpu));
}

static inline void add_sharer(cache_line_t *line, const cpu_t *cpu)
{
    line->cores[cpu->core_word] |= cpu->core_bit;
    line->groups |= cpu->within[DISTANCE_L3];
}

/*
 * Makes the task's core a sharer, and returns the distance from which the line comes. A processor
 * with migratory lines expects the reader of a freshly written line to write it too, and transfers
 * ownership instead.
 */
static inline distance_t share(const task_t *task, cache_line_t *line)
{
    const cpu_t *cpu = task->cpu;
    distance_t distance;

    if (line->owner != NOWHERE) {
        distance = distance_between(cpu->place, line->owner);
        if (line->written && task->machine->hardware.migratory) {
            line->written = false;
            line->owner = cpu->place;
            return distance;
        }
        line->groups = 0;
        line->cores[0] = 0;
        if (task->machine->core_count > 64)
            memset(line->cores, 0, task->machine->line_size - sizeof *line);
        add_sharer(line, &task->machine->cpus[place_cpu(line->owner)]);
        line->owner = NOWHERE;
    } else if (line->groups != 0) {
        distance = distance_to_nearest(cpu, line->groups);
    } else {
        distance = DISTANCE_L3;
        line->owner = cpu->place;
    }
    add_sharer(line, cpu);
    return distance;
}

/* Makes the task's CPU the owner. Returns how far the request has to reach. */
static inline distance_t own(const task_t *task, cache_line_t *line)
{
    const cpu_t *cpu = task->cpu;
    const cpu_place_t owner = line->owner;

    line->owner = cpu->place;
    if (owner != NOWHERE)
        return distance_between(cpu->place, owner);
    /* Only up to 64 cores do we check for the rare line that just this core's threads share. */
    if (task->machine->core_count <= 64 && line->cores[0] == cpu->core_bit)
        return DISTANCE_SIBLING;
    return distance_to_farthest(cpu, line->groups);
}

/* Waits for the line's turn to come and for its transfer. Returns when the transfer began. */
static inline picos_t await(task_t *task, const cache_line_t *line, distance_t distance)
{
    const picos_t transfer = task->machine->hardware.transfer[distance];
    const picos_t arrival =
        later(task->clock + transfer, line->free_at + task->machine->queued[distance]);

    REPORT(task, transfer, address_of(task->machine, line), transfer, arrival - task->clock);
    task_stall(task, OVERHEAD_TRANSFER, arrival - task->clock);
    return arrival - transfer;
}

/*
 * A line that has arrived at a socket serves the waiters there before it leaves again. So in each
 * round of the queue, only a socket's first writer pays for a transfer between sockets. We still
 * apply the accesses in the order of their requests, which changes neither their rate nor their
 * mean wait.
 */
static inline distance_t join_round(const task_t *task, cache_line_t *line, distance_t distance)
{
    const uint64_t socket = UINT64_C(1) << task->cpu->socket;

    if (distance != DISTANCE_REMOTE || line->free_at <= task->clock)
        return distance;
    if (line->round_end <= task->clock) {
        line->round_end = line->free_at;
        line->round_sockets = 0;
    }
    if (line->round_sockets & socket)
        return task->machine->across_socket;
    line->round_sockets |= socket;
    return distance;
}

/* Spinners see a write at their next spin, so give them back the spins that they ran ahead. */
static void alert_watchers(cache_line_t *line, picos_t time)
{
    for (task_t *watcher = line->watchers; watcher != NULL; watcher = watcher->next_waiter) {
        const picos_t noticed = watcher->state == TASK_RUNNING ? time : watcher->left_cpu_at;
        const int ahead =
            (int)((double)later(watcher->clock - noticed, 0) * watcher->machine->pause_rate);
        const int unspun = ahead < watcher->turns ? ahead : watcher->turns - 1;

        watcher->turns -= unspun;
        scheduler_refund(watcher, unspun * watcher->machine->hardware.pause);
    }
    line->watchers = NULL;
}

static inline uintptr_t line_number(const void *address)
{
    return (uintptr_t)address / CACHE_LINE_SIZE;
}

static inline bool is_contended(const task_t *task, const cache_line_t *line)
{
    return line->free_at > task->clock || line->watchers != NULL;
}

/* A tenure ends at the next tick at the latest, since a tick can take the CPU away. */
static inline void begin_tenure(task_t *task, const void *address, cache_line_t *line,
                                bool contended)
{
    machine_t *machine = task->machine;
    const picos_t drawn = machine->tenures[machine->next_tenure++];
    const picos_t length = contended ? drawn : machine->quiet_tenure;
    const picos_t end = earlier(task->clock + length, machine->next_tick);
    const bool may_write = line->owner == task->cpu->place && line->watchers == NULL;

    task->tenure = (tenure_t){line_number(address), line, end, may_write ? end : 0};
}

/*
 * Waits for the task's turn. Other tasks run meanwhile, so prefetching hides the host's cache
 * misses.
 */
static inline cache_line_t *line_in_turn(task_t *task, const void *address)
{
    cache_line_t *line = line_at(task->machine, address);

    __builtin_prefetch(line);
    __builtin_prefetch(address);
    task_synchronize(task);
    return line;
}

static __attribute__((noinline)) void fetch_to_read(task_t *task, const void *address)
{
    cache_line_t *line = line_in_turn(task, address);
    const bool contended = is_contended(task, line);

    if (task->is_free)
        return;
    if (!can_read(line, task->cpu)) {
        const bool was_shared = line->owner == NOWHERE;
        const distance_t distance = share(task, line);
        await(task, line, distance);
        line->free_at = task->clock - (was_shared ? task->machine->overlapped[distance] : 0);
    }
    task->clock += task->machine->plain_access;
    begin_tenure(task, address, line, contended);
}

static __attribute__((noinline)) void fetch_to_write(task_t *task, const void *address,
                                                     picos_t cost)
{
    cache_line_t *line = line_in_turn(task, address);
    const bool contended = is_contended(task, line);
    picos_t start = task->clock;

    if (task->is_free) {
        alert_watchers(line, start);
        return;
    }
    if (line->owner != task->cpu->place)
        start = await(task, line, join_round(task, line, own(task, line)));
    if (line->watchers != NULL)
        alert_watchers(line, start);
    task->clock += cost;
    line->written = true;
    line->free_at = later(line->free_at, task->clock);
    begin_tenure(task, address, line, contended);
}

static inline void access_to_write(task_t *task, const shared_word_t *word, picos_t cost)
{
    if (line_number(word) == task->tenure.number && task->clock + cost <= task->tenure.write_end) {
        task->clock += cost;
        task->tenure.line->free_at = task->clock;
        task->tenure.line->written = true;
    } else {
        fetch_to_write(task, word, cost);
    }
}

uint64_t machine_load(task_t *task, const shared_word_t *word)
{
    if (line_number(word) == task->tenure.number && task->clock < task->tenure.read_end)
        task->clock += task->machine->plain_access;
    else
        fetch_to_read(task, word);
    return word->value;
}

void machine_store(task_t *task, shared_word_t *word, uint64_t value)
{
    access_to_write(task, word, task->machine->plain_access);
    word->value = value;
}

/* Gets the line for an atomic update, and returns the old value. */
static inline uint64_t begin_update(task_t *task, const shared_word_t *word)
{
    access_to_write(task, word, task->machine->hardware.atomic);
    return word->value;
}

uint64_t machine_exchange(task_t *task, shared_word_t *word, uint64_t value)
{
    const uint64_t old = begin_update(task, word);
    word->value = value;
    return old;
}

uint64_t machine_fetch_add(task_t *task, shared_word_t *word, uint64_t addend)
{
    const uint64_t old = begin_update(task, word);
    word->value = old + addend;
    return old;
}

uint64_t machine_fetch_or(task_t *task, shared_word_t *word, uint64_t bits)
{
    const uint64_t old = begin_update(task, word);
    word->value = old | bits;
    return old;
}

uint64_t machine_fetch_and(task_t *task, shared_word_t *word, uint64_t bits)
{
    const uint64_t old = begin_update(task, word);
    word->value = old & bits;
    return old;
}

bool machine_compare_exchange(task_t *task, shared_word_t *word, uint64_t *expected,
                              uint64_t desired)
{
    const uint64_t old = begin_update(task, word);
    if (old != *expected) {
        *expected = old;
        return false;
    }
    word->value = desired;
    return true;
}

void machine_pause(task_t *task)
{
    task_stall(task, OVERHEAD_SPIN, task->machine->hardware.pause);
    task->tenure.number = 0;
}

static void stop_watching(cache_line_t *line, const task_t *task)
{
    task_t **link = &line->watchers;
    while (*link != NULL && *link != task)
        link = &(*link)->next_waiter;
    if (*link != NULL)
        *link = task->next_waiter;
}

/*
 * Spins until somebody writes the line, without an event for each spin, since each would only read
 * the same cached copy. Returns the number of pauses, which is from 1 to `turns`.
 */
static int watch(task_t *task, cache_line_t *line, int turns)
{
    task->next_waiter = line->watchers;
    line->watchers = task;
    task->turns = turns;
    task->clock += turns * task->machine->hardware.pause;
    task_synchronize(task);
    if (task->turns == turns)
        stop_watching(line, task);
    task->ledger->overhead[OVERHEAD_SPIN] += task->turns * task->machine->hardware.pause;
    task->time_elsewhere += task->turns * task->machine->hardware.pause;
    return task->turns;
}

int machine_spin(task_t *task, const shared_word_t *word, uint64_t bits, int limit)
{
    int turns = 1;

    REPORT(task, detour, task->clock, DETOUR_SPIN);
    machine_pause(task);
    while ((machine_load(task, word) & bits) != 0 && turns < limit)
        turns += watch(task, line_at(task->machine, word), limit - turns);
    REPORT(task, detour, task->clock, DETOUR_NONE);
    return turns;
}

/* Accesses that do not race need no event. They queue behind those that do, and delay nobody. */

void machine_read(task_t *task, const void *address)
{
    cache_line_t *line = line_at(task->machine, address);
    if (!can_read(line, task->cpu) && !task->is_free)
        await(task, line, share(task, line));
}

void machine_write(task_t *task, const void *address)
{
    cache_line_t *line = line_at(task->machine, address);
    if (task->is_free)
        return;
    if (line->owner != task->cpu->place)
        await(task, line, own(task, line));
    line->written = true;
}

void machine_read_chosen(task_t *task, const void *first, size_t stride, size_t count,
                         const uint8_t *chosen)
{
    const hardware_t *hardware = &task->machine->hardware;
    const double exposed = 1 / hardware->array_overlap;
    picos_t total = 0;

    for (size_t i = 0; i < count && !task->is_free; i++) {
        if (chosen != NULL && chosen[i] == 0)
            continue;
        const char *at = (const char *)first + i * stride;
        cache_line_t *line = line_at(task->machine, at);
        if (can_read(line, task->cpu))
            continue;
        const picos_t whole = hardware->transfer[share(task, line)];
        const picos_t transfer = total == 0 ? whole : (picos_t)((double)whole * exposed);
        REPORT(task, transfer, at, transfer, transfer);
        total += transfer;
    }
    task_stall(task, OVERHEAD_TRANSFER, total);
}
