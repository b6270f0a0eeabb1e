/*
 * Page faults in the WAL buffers. Without huge pages, each process faults on each 4 kB page the
 * first time that it touches it. Part of the fault holds the kernel's lock on the page, so
 * processes that fault on one page together sleep in a queue, which no wait event shows. All this
 * happens under an insertion lock.
 *
 * A simulation is far shorter than the benchmark that it stands for, so starting with nothing
 * mapped would give far too many faults. Instead we compute the benchmark's average. If a process
 * touches a given page on a share s of the laps around the ring, and the benchmark has L laps, then
 * (1 - (1 - s)^L) / (s L) of its touches are first touches. s and L are measured as we go.
 */
#include <math.h>

#include "sim/hardware/parts.h"

#define SMALL_PAGE_SIZE 4096
#define FAULT_AROUND 16 /* small pages that Linux maps together when one is read */
#define ESTIMATE_EVERY 256

static double first_touch_share(const machine_t *machine, role_t role, double touches)
{
    const hardware_t *hardware = &machine->hardware;
    const double passed = fmax((double)(machine->ring.head - machine->ring.first), SMALL_PAGE_SIZE);
    const double share = fmin(1, touches * SMALL_PAGE_SIZE / passed / machine->role_count[role]);
    const double laps = fmax(1, passed / (double)hardware->ring_bytes * hardware->run_time /
                                    (double)later(machine->engine.now, 1));

    return (1 - pow(1 - share, laps)) / (share * laps);
}

static bool is_unmapped(task_t *task)
{
    mapping_t *mapping = &task->machine->mappings[task->role];

    if (++mapping->touches >= mapping->next_estimate) {
        mapping->unmapped = first_touch_share(task->machine, task->role, mapping->touches);
        mapping->next_estimate = mapping->touches + fmin(mapping->touches, ESTIMATE_EVERY);
    }
    return machine_random(task, STREAM_PROTOCOL) < mapping->unmapped;
}

static void lock_page(task_t *task, page_lock_t *lock)
{
    task_synchronize(task);
    while (lock->locked) {
        task->next_waiter = NULL;
        if (lock->first_waiter == NULL)
            lock->first_waiter = task;
        else
            lock->last_waiter->next_waiter = task;
        lock->last_waiter = task;
        task->queues_in_fault = true;
        REPORT(task, page_lock, NOTE_WAITING, lock, NO_TASK);
        scheduler_block(task, BLOCKED_ON_PAGE, WAIT_NONE);
        REPORT(task, page_lock, NOTE_RESUMED, lock, NO_TASK);
        task->queues_in_fault = false;
    }
    lock->locked = true;
    REPORT(task, page_lock, NOTE_LOCKED, lock, NO_TASK);
}

static void unlock_page(task_t *task, page_lock_t *lock)
{
    task_synchronize(task);
    task_t *sleeper = lock->first_waiter;
    lock->locked = false;
    REPORT(task, page_lock, NOTE_UNLOCKED, lock, NO_TASK);
    if (sleeper != NULL) {
        lock->first_waiter = sleeper->next_waiter;
        REPORT(task, page_lock, NOTE_DEQUEUED, lock, simulated_task_number(sleeper));
        scheduler_wake(sleeper, task, false);
    }
}

static void fault(task_t *task, uint64_t page)
{
    page_lock_t *lock = &task->machine->page_locks[page % PAGE_LOCKS];
    const picos_t whole = task->machine->hardware.fault;
    const picos_t locked = earlier(whole, task->machine->hardware.page_lock);

    REPORT(task, detour, task->clock, DETOUR_FAULT);
    task_overhead(task, OVERHEAD_FAULT, (whole - locked) / 2);
    lock_page(task, lock);
    task_overhead(task, OVERHEAD_FAULT, locked);
    unlock_page(task, lock);
    task_overhead(task, OVERHEAD_FAULT, (whole - locked) / 2);
    REPORT(task, detour, task->clock, DETOUR_NONE);
}

void faults_touch(task_t *task, lsn_t start, uint64_t bytes)
{
    const uint64_t last = (start + bytes - 1) / SMALL_PAGE_SIZE;

    for (uint64_t page = start / SMALL_PAGE_SIZE; page <= last; page++) {
        if (page >= task->mapped_from && page < task->mapped_to)
            continue;
        if (page != task->mapped_to)
            task->mapped_from = page;
        task->mapped_to = page + 1;
        if (is_unmapped(task))
            fault(task, page);
    }
}

/* A read faults with the same chance as a write by a task of the same role. */
void faults_read(task_t *task, lsn_t start, uint64_t bytes)
{
    const uint64_t first = start / SMALL_PAGE_SIZE;
    const uint64_t end = (start + bytes) / SMALL_PAGE_SIZE;
    const double unmapped = task->machine->mappings[task->role].unmapped;

    for (uint64_t page = first; page < end; page += FAULT_AROUND) {
        const bool is_own = page < task->mapped_to && page + FAULT_AROUND > task->mapped_from;
        if (!is_own && machine_random(task, STREAM_PROTOCOL) < unmapped)
            fault(task, page);
    }
}
