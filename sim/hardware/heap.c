/* Each task records its index in the heap, so that it can be removed without a search. */
#include "sim/hardware/parts.h"

static void put(heap_t *heap, size_t index, heap_entry_t entry)
{
    heap->entries[index] = entry;
    entry.task->heap_index = index;
}

static size_t sift_up(heap_t *heap, size_t hole, picos_t key)
{
    while (hole > 0 && key < heap->entries[(hole - 1) / 2].key) {
        put(heap, hole, heap->entries[(hole - 1) / 2]);
        hole = (hole - 1) / 2;
    }
    return hole;
}

static size_t sift_down(heap_t *heap, size_t hole, picos_t key)
{
    for (size_t child = 2 * hole + 1; child < heap->count; child = 2 * hole + 1) {
        if (child + 1 < heap->count)
            child += heap->entries[child + 1].key < heap->entries[child].key;
        if (key <= heap->entries[child].key)
            break;
        put(heap, hole, heap->entries[child]);
        hole = child;
    }
    return hole;
}

void heap_insert(heap_t *heap, task_t *task, picos_t key)
{
    put(heap, sift_up(heap, heap->count++, key), (heap_entry_t){key, task});
}

void heap_remove(heap_t *heap, const task_t *task)
{
    const heap_entry_t last = heap->entries[--heap->count];
    if (last.task != task)
        put(heap, sift_down(heap, sift_up(heap, task->heap_index, last.key), last.key), last);
}
