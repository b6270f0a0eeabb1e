/*
 * Private work, and the cache misses that it suffers.
 *
 * While a task is off its CPU, the data that others bring into a cache evicts its working set, line
 * by line at random. When it runs again, it stalls for each line as it needs it, and evicts theirs
 * in turn. So a transaction costs more CPU time with more clients, even if nothing waits for a
 * lock.
 */
#include "sim/hardware/parts.h"

/*
 * Long work is done in pieces, so that its speed follows the core's other threads starting or
 * stopping.
 */
#define LONGEST_RUN_AHEAD (250 * PICOS_PER_US)
#define NEGLIGIBLE_SHARE 0.01

static __attribute__((noinline)) void work_in_pieces(task_t *task, double duration)
{
    task_synchronize(task);
    while (duration > LONGEST_RUN_AHEAD) {
        task->clock += (picos_t)(LONGEST_RUN_AHEAD * task->cpu->slowdown);
        duration -= LONGEST_RUN_AHEAD;
        task_synchronize(task);
    }
    task->clock += (picos_t)(duration * task->cpu->slowdown);
}

void task_work(task_t *task, double duration)
{
    if (duration + (double)(task->clock - task->machine->engine.now) > LONGEST_RUN_AHEAD)
        work_in_pieces(task, duration);
    else
        task->clock += (picos_t)(duration * task->cpu->slowdown);
}

static __attribute__((noinline)) void refill(task_t *task, cycles_t cycles)
{
    const hardware_t *hardware = &task->machine->hardware;
    warmth_t *warmth = &task->warmth;
    const double lines = warmth->bytes / CACHE_LINE_SIZE;
    const double reached = cycles * warmth->reach;
    const double part = reached > 1 || warmth->cold_l2 < NEGLIGIBLE_SHARE ? 1 : reached;
    const double from_l3 = part * warmth->cold_l2;
    const double from_memory = part * warmth->cold_l3;

    warmth->cold_l2 -= from_l3;
    warmth->cold_l3 -= from_memory;
    task->cpu->core->traffic += from_l3 * warmth->bytes;
    task->cpu->group->traffic += from_memory * warmth->bytes;
    task_stall(
        task, OVERHEAD_REFILL,
        (picos_t)(lines * (from_l3 * hardware->refill_l3 + from_memory * hardware->refill_memory)));
}

void machine_compute(task_t *task, cycles_t cycles)
{
    if (task->is_free)
        return;
    if (task->warmth.cold_l2 > 0)
        refill(task, cycles);
    task_work(task, cycles * task->machine->hardware.work_cycle);
}

void machine_compute_in_registers(task_t *task, cycles_t cycles)
{
    if (!task->is_free)
        task->clock += (picos_t)(cycles * task->machine->hardware.work_cycle * task->cpu->slowdown);
}

/* A record that has left the caches is read back in order, at memory's streaming rate. */
void machine_checksum(task_t *task, uint64_t bytes)
{
    PROFILE_AS(task, pg_comp_crc32c);
    const hardware_t *hardware = &task->machine->hardware;
    const double size = (double)(int64_t)bytes;
    const double missed = size * task->warmth.cold_record;

    task->warmth.cold_record = 0;
    task->cpu->group->traffic += missed;
    task_work(task, size * hardware->checksum + missed * hardware->memory_read);
}

void warmth_start(task_t *task, double working_set)
{
    task->warmth.bytes = working_set;
    task->warmth.reach = CACHE_LINE_SIZE / (working_set * task->machine->hardware.cycles_per_line);
}

void warmth_stream(task_t *task, double bytes, double missed)
{
    task->warmth.streamed += bytes;
    task->cpu->core->traffic += bytes;
    task->cpu->group->traffic += missed;
}

void warmth_leave(task_t *task)
{
    task->warmth.last_cpu = task->cpu;
    task->warmth.core_traffic = task->cpu->core->traffic - task->warmth.streamed;
    task->warmth.streamed = 0;
    task->warmth.group_traffic = task->cpu->group->traffic;
}

/* The share of a cache's lines that survive some traffic. It approximates exp(-traffic / size). */
static double surviving_share(double traffic, double size)
{
    const double turnover = traffic / size;
    return 1 / (1 + turnover * (1 + turnover * (0.5 + turnover / 6)));
}

void warmth_arrive(task_t *task)
{
    const hardware_t *hardware = &task->machine->hardware;
    const cpu_t *cpu = task->cpu;
    warmth_t *warmth = &task->warmth;
    const cpu_t *last = warmth->last_cpu;
    double in_l2 = 0;
    double in_l3 = 0;

    if (last != NULL && last->core == cpu->core)
        in_l2 = surviving_share(cpu->core->traffic - warmth->core_traffic, hardware->l2_bytes);
    if (last != NULL && last->group == cpu->group)
        in_l3 = surviving_share(cpu->group->traffic - warmth->group_traffic, hardware->l3_bytes);
    warmth->cold_l2 = 1 - (1 - warmth->cold_l2) * in_l2;
    warmth->cold_l3 = 1 - (1 - warmth->cold_l3) * in_l3;
    warmth->cold_record = 1 - (1 - warmth->cold_record) * in_l3;
    if (warmth->cold_l3 > warmth->cold_l2)
        warmth->cold_l3 = warmth->cold_l2;
}
