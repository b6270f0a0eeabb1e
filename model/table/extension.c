/*
 * Getting an empty page for a table or an index (RelationAddBlocks, _bt_allocbuf). The file grows
 * under a heavyweight lock, so that two backends do not add the same block. A backend that extends
 * a table while others wait adds a page for each of them too, and leaves those in the free space
 * map. That way fewer of them need the lock. An index always grows by one page.
 *
 * Version 15 adds 20 pages for each waiter instead, writes them one by one, and has nothing special
 * for COPY. A backend that had to wait looks in the map again before it adds any.
 */
#include "model/server.h"

enum {
    PAGES_PER_WAITER_15 = 20,
    MOST_EXTRA_PAGES_15 = 512,
};

/* The file that the backend's place lies in: each copy of a table has one. */
static uint64_t copy_at(const proc_t *proc, int table)
{
    return (uint64_t)(proc->tables[table].key * table_of(proc, table)->copies);
}

static lock_tag_t extension_tag(const proc_t *proc, int table)
{
    return copy_at(proc, table) * WORKLOAD_MAX_TABLES + (uint64_t)table;
}

/* GetPageWithFreeSpace */
static bool take_spare_page(proc_t *proc, extension_t *extension)
{
    uint64_t spare = machine_load(proc->task, &extension->spare_pages);

    while (spare > 0)
        if (machine_compare_exchange(proc->task, &extension->spare_pages, &spare, spare - 1))
            return true;
    return false;
}

/* LockWaiterCount counts the holder too, but only a backend that had to wait asks. */
static int batch_size(const proc_t *proc, int requests, int most_pages)
{
    if (most_pages <= 1 || requests == 0)
        return 1;
    if (proc->config->version >= 16)
        return 1 + requests < most_pages ? 1 + requests : most_pages;

    const int extra = PAGES_PER_WAITER_15 * requests;
    return 1 + (extra < MOST_EXTRA_PAGES_15 ? extra : MOST_EXTRA_PAGES_15);
}

/*
 * Adds the pages, and releases the lock. Half the cost of one page is for the system calls, which
 * from version 16 are made once for the whole batch.
 */
static void add_pages(proc_t *proc, extension_t *extension, int pages)
{
    const int calls = proc->config->version >= 16 ? 1 : pages;

    machine_system_call(proc->task, proc->config->costs.extend * (calls + pages) / 2);
    if (proc->config->version >= 16)
        heavy_lock_release(proc);
    if (pages > 1)
        machine_fetch_add(proc->task, &extension->spare_pages, (uint64_t)pages - 1);
    if (proc->config->version <= 15)
        heavy_lock_release(proc);
}

/* RelationAddBlocks or _bt_allocbuf. */
void relation_new_page(proc_t *proc, int table, int most_pages)
{
    const relation_t *relation = &proc->server->relations[table];
    extension_t *extension =
        &relation->extensions[copy_at(proc, table) % relation->extension_count];

    if (take_spare_page(proc, extension))
        return;

    const activity_t before = machine_activity(proc->task, ACTIVITY_EXTEND);
    const int ahead = heavy_lock_acquire(proc, extension_tag(proc, table), WAIT_EXTEND);

    if (proc->config->version <= 15 && ahead > 0 && take_spare_page(proc, extension))
        heavy_lock_release(proc);
    else
        add_pages(proc, extension, batch_size(proc, ahead, most_pages));
    machine_activity(proc->task, before);
}

/*
 * ExtendBufferedRelBy. COPY keeps its pages to itself, and has the file system allocate them
 * without writing any.
 */
void relation_extend_in_bulk(proc_t *proc, int table, double pages)
{
    if (proc->config->version <= 15) {
        for (int page = 0; page < (int)pages; page++)
            relation_new_page(proc, table, MOST_EXTRA_PAGES_15);
        return;
    }

    const activity_t before = machine_activity(proc->task, ACTIVITY_EXTEND);
    heavy_lock_acquire(proc, extension_tag(proc, table), WAIT_EXTEND);
    machine_system_call(proc->task, proc->config->costs.extend);
    machine_compute(proc->task, pages * proc->config->costs.bulk_page);
    heavy_lock_release(proc);
    machine_activity(proc->task, before);
}
