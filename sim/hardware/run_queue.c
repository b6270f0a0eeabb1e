/*
 * Both schedulers keep each task's virtual runtime, which here is its CPU time: all weights are
 * equal. CFS runs the task that has had least. EEVDF runs, of those that have had no more than the
 * average, the one whose slice would end first.
 *
 * Left out: CFS's buddies, which need eight runnable tasks on one CPU, and autogroup.
 */
#include "sim/hardware/run_queue.h"

/* Linux's defaults, in units that grow with the number of CPUs from 1 ms to 4 ms. */
#define EEVDF_SLICE 0.7
#define CFS_LATENCY 6.0
#define CFS_MIN_GRANULARITY 0.75
#define CFS_WAKEUP_GRANULARITY 1.0

static picos_t scaled(const machine_t *machine, double setting)
{
    return (picos_t)(setting * (double)machine->scheduler_unit);
}

static picos_t average_vruntime(const cpu_t *cpu)
{
    if (cpu->queue.count == 0)
        return cpu->current != NULL ? cpu->current->vruntime : cpu->min_vruntime;
    const double current = cpu->current != NULL ? (double)cpu->current->vruntime : 0;
    return (picos_t)((cpu->queued_vruntime + current) / (double)(int)run_queue_load(cpu));
}

void run_queue_update(const machine_t *machine, cpu_t *cpu)
{
    task_t *current = cpu->current;

    if (current != NULL) {
        current->vruntime += machine->engine.now - cpu->updated_at;
        picos_t least = current->vruntime;
        if (!machine->hardware.eevdf && cpu->queue.count > 0)
            least = earlier(least, cpu->queue.entries[0].key);
        cpu->min_vruntime = later(cpu->min_vruntime, least);
    }
    cpu->updated_at = machine->engine.now;
}

void run_queue_note_lag(task_t *task)
{
    const machine_t *machine = task->machine;
    const picos_t limit = later(2 * scaled(machine, EEVDF_SLICE), machine->hardware.tick);

    task->lag = later(-limit, earlier(limit, average_vruntime(task->cpu) - task->vruntime));
}

/* EEVDF's delayed dequeue. */
bool run_queue_still_holds(const task_t *task)
{
    const cpu_t *cpu = task->cpu;

    return task->machine->hardware.eevdf && task->lag < 0 && cpu->idle_since < task->left_cpu_at &&
           average_vruntime(cpu) < task->vruntime;
}

void run_queue_place(task_t *task, cpu_t *cpu)
{
    const machine_t *machine = task->machine;
    const bool wakes = task->state == TASK_SLEEPING;

    if (machine->hardware.eevdf) {
        /* Adding the task moves the average, so inflate the lag to preserve it. */
        const picos_t lag = wakes ? later(task->lag, 0) : task->lag;
        const picos_t load = (picos_t)run_queue_load(cpu);
        const picos_t slice =
            wakes ? scaled(machine, EEVDF_SLICE) : task->deadline - task->vruntime;
        task->vruntime = average_vruntime(cpu) - (load > 0 && lag != 0 ? lag + lag / load : 0);
        task->deadline = task->vruntime + slice;
    } else {
        task->vruntime += cpu->min_vruntime - task->cpu->min_vruntime;
        if (wakes)
            task->vruntime =
                later(task->vruntime, cpu->min_vruntime - scaled(machine, CFS_LATENCY / 2));
    }
    task->cpu = cpu;
}

void run_queue_add(task_t *task)
{
    cpu_t *cpu = task->cpu;

    heap_insert(&cpu->queue, task, task->machine->hardware.eevdf ? task->deadline : task->vruntime);
    cpu->queued_vruntime += (double)task->vruntime;
    cpu_mask_set(&task->machine->crowded, cpu->id, true);
}

void run_queue_remove(task_t *task)
{
    cpu_t *cpu = task->cpu;

    heap_remove(&cpu->queue, task);
    cpu->queued_vruntime = cpu->queue.count > 0 ? cpu->queued_vruntime - (double)task->vruntime : 0;
    cpu_mask_set(&task->machine->crowded, cpu->id, cpu->queue.count > 0);
}

/* The eligible task with the earliest deadline below an entry of the heap, if it beats `best`. */
static task_t *earliest_eligible(const heap_t *queue, size_t index, picos_t average, task_t *best)
{
    if (index >= queue->count || (best != NULL && queue->entries[index].key >= best->deadline))
        return best;
    if (queue->entries[index].task->vruntime <= average)
        return queue->entries[index].task;
    best = earliest_eligible(queue, 2 * index + 1, average, best);
    return earliest_eligible(queue, 2 * index + 2, average, best);
}

task_t *run_queue_best(const machine_t *machine, const cpu_t *cpu)
{
    task_t *best = NULL;

    if (cpu->queue.count == 0)
        return NULL;
    if (machine->hardware.eevdf && cpu->queue.count > 1)
        best = earliest_eligible(&cpu->queue, 0, average_vruntime(cpu), NULL);
    return best != NULL ? best : cpu->queue.entries[0].task;
}

/*
 * Within its slice, the current task is preempted only if it is not eligible, and only by `woken`.
 */
static task_t *eevdf_challenger(cpu_t *cpu, const task_t *woken)
{
    task_t *current = cpu->current;
    const bool slice_is_over = current->vruntime >= current->deadline;
    const picos_t average = average_vruntime(cpu);
    const bool eligible = current->vruntime <= average;

    if (slice_is_over)
        current->deadline = current->vruntime + scaled(current->machine, EEVDF_SLICE);
    else if (woken == NULL || eligible)
        return NULL;

    task_t *best = earliest_eligible(&cpu->queue, 0, average, eligible ? current : NULL);
    return best != current && (slice_is_over || best == woken) ? best : NULL;
}

static task_t *cfs_challenger(const cpu_t *cpu, task_t *woken)
{
    const task_t *current = cpu->current;
    const machine_t *machine = current->machine;
    task_t *first = run_queue_best(machine, cpu);

    if (first == NULL || first->vruntime >= current->vruntime)
        return NULL;
    if (woken != NULL)
        return current->vruntime - woken->vruntime > scaled(machine, CFS_WAKEUP_GRANULARITY) ? first
                                                                                             : NULL;

    const picos_t granularity = scaled(machine, CFS_MIN_GRANULARITY);
    const picos_t slice =
        later(granularity, scaled(machine, CFS_LATENCY) / (picos_t)run_queue_load(cpu));
    const picos_t ran = machine->engine.now - cpu->picked_at;
    return ran > slice || (ran >= granularity && current->vruntime - first->vruntime > slice)
               ? first
               : NULL;
}

task_t *run_queue_challenger(cpu_t *cpu, task_t *woken)
{
    return cpu->current->machine->hardware.eevdf ? eevdf_challenger(cpu, woken)
                                                 : cfs_challenger(cpu, woken);
}
