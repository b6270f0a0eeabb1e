/*
 * A recording has the usual locks, and all that a process waited for. Those are numbered in the
 * order of the log, because the order of their addresses can differ from one run to the next.
 */
#include "sim/trace/lock_index.h"

#include <stdio.h>
#include <stdlib.h>

#include "sim/trace/places.h"

enum {
    SINGLE_LWLOCKS = 5,
    SINGLE_LOCKS = SINGLE_LWLOCKS + 2
};

static int by_id(const void *left, const void *right)
{
    const lock_id_t *a = &((const lock_key_t *)left)->id;
    const lock_id_t *b = &((const lock_key_t *)right)->id;

    if (a->address != b->address)
        return (uintptr_t)a->address > (uintptr_t)b->address ? 1 : -1;
    return (a->tag > b->tag) - (a->tag < b->tag);
}

static lock_key_t *key_of(const lock_index_t *index, lock_id_t id)
{
    return bsearch(&(lock_key_t){id, 0}, index->keys, index->count, sizeof(lock_key_t), by_id);
}

int lock_index_find(const lock_index_t *index, lock_id_t id)
{
    const lock_key_t *key = key_of(index, id);
    return key != NULL ? key->number : NO_LOCK;
}

static label_t numbered(const char *name, int number, const char *suffix)
{
    label_t label;

    if (number == ONLY_ONE)
        snprintf(label.text, sizeof label.text, "%s%s", name, suffix);
    else
        snprintf(label.text, sizeof label.text, "%s %d%s", name, number, suffix);
    return label;
}

/* The wait event names even a lock that places.c does not know. */
static label_t name_lwlock(const server_t *server, const lwlock_t *lock, const char *suffix)
{
    return numbered(wait_event_name(lock->event), shared_place(server, lock).number, suffix);
}

static label_t name_spinlock(const server_t *server, const void *address)
{
    const shared_place_t place = shared_place(server, address);
    const uintptr_t offset = (uintptr_t)address - (uintptr_t)server->statistics->entries;

    if (address == &server->xlog->initialized_more.mutex)
        return (label_t){"WalBufferInit mutex"};
    if (offset < sizeof server->statistics->entries)
        return numbered("pg_stat_statements entry", place.number, "");
    return numbered(place.name, place.number, "");
}

/* `ordinal` counts the recording's locks of this kind, for those that have no number of their own.
 */
static label_t name_lock(const server_t *server, lock_id_t id, awaited_t kind, int ordinal)
{
    const int owner = (int)id.tag - 1;

    switch (kind) {
    case AWAIT_LWLOCK:
        return name_lwlock(server, id.address, "");
    case AWAIT_WAIT_LIST:
        return name_lwlock(server,
                           (const void *)((const char *)id.address - offsetof(lwlock_t, head)),
                           " wait list");
    case AWAIT_TRANSACTION:
        return numbered("backend", shared_place(server, id.address).number, "'s transaction");
    case AWAIT_TUPLE:
        return numbered("tuple lock", ordinal, "");
    case AWAIT_EXTENSION:
        return numbered("extension lock", ordinal, "");
    case AWAIT_GROUP:
        return numbered("backend", owner,
                        id.address == &server->xact->clog_group ? "'s commit log group"
                                                                : "'s ProcArray group");
    case AWAIT_STANDBY:
        return (label_t){"standby's reply"};
    case AWAIT_CONDITION:
        return (label_t){"WalBufferInit"};
    case AWAIT_KERNEL_PAGE:
        return numbered("kernel page lock", ordinal, "");
    case AWAIT_BUFFER_HEADER:
        return numbered("buffer header", shared_place(server, id.address).number, "");
    case AWAIT_PREV_LINK:
        return numbered(owner < server->config.clients ? "backend" : "process", owner, "'s link");
    default:
        return name_spinlock(server, id.address);
    }
}

/* Returns how many. */
static size_t list_usual_locks(const server_t *server, raw_wait_t *wanted)
{
    const void *const single[SINGLE_LOCKS] = {
        &server->xlog->write.lock,       &server->xlog->buffer_mapping.lock,
        &server->xact->xid_gen.lock,     &server->xact->proc_array.lock,
        &server->xact->clog_banks->lock, &server->xlog->insertpos_lck,
        &server->xlog->info_lck,
    };
    size_t count = 0;

    for (int i = 0; i < server->config.insertion_locks; i++)
        wanted[count++] =
            (raw_wait_t){.lock = {&server->xlog->insertion_locks[i].lock, 0}, .kind = AWAIT_LWLOCK};
    for (int i = 0; i < SINGLE_LOCKS; i++)
        wanted[count++] = (raw_wait_t){.lock = {single[i], 0},
                                       .kind = i < SINGLE_LWLOCKS ? AWAIT_LWLOCK : AWAIT_SPINLOCK};
    return count;
}

/* Makes one key, with no number yet, for each different lock. */
static void make_keys(lock_index_t *index, const raw_wait_t *wanted, size_t count)
{
    for (size_t i = 0; i < count; i++)
        index->keys[i] = (lock_key_t){wanted[i].lock, NO_LOCK};
    qsort(index->keys, count, sizeof *index->keys, by_id);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || by_id(&index->keys[i], &index->keys[index->count - 1]) != 0)
            index->keys[index->count++] = index->keys[i];
}

static bool number_locks(lock_index_t *index, const server_t *server, const raw_wait_t *wanted,
                         size_t count, recording_t *recording)
{
    int ordinals[AWAIT_COUNT] = {0};

    recording->locks = calloc(index->count + 1, sizeof *recording->locks);
    if (recording->locks == NULL)
        return false;
    recording->insertion_lock_count = server->config.insertion_locks;
    for (size_t i = 0; i < count; i++) {
        lock_key_t *key = key_of(index, wanted[i].lock);
        const awaited_t kind = wanted[i].kind;

        if (key->number == NO_LOCK) {
            key->number = recording->lock_count++;
            recording->locks[key->number] = (recorded_lock_t){
                .name = name_lock(server, key->id, kind, ordinals[kind]++), .kind = kind};
        }
    }
    return true;
}

bool lock_index_make(lock_index_t *index, const lock_log_t *log, recording_t *recording)
{
    const server_t *server = log->server;
    const size_t most = (size_t)server->config.insertion_locks + SINGLE_LOCKS + log->waits.count;
    raw_wait_t *wanted = calloc(most, sizeof *wanted);
    bool made = false;

    *index = (lock_index_t){.keys = calloc(most, sizeof *index->keys)};
    if (wanted != NULL && index->keys != NULL) {
        const size_t usual = list_usual_locks(server, wanted);

        for (size_t i = 0; i < log->waits.count; i++)
            wanted[usual + i] = ((const raw_wait_t *)log->waits.items)[i];
        make_keys(index, wanted, most);
        made = number_locks(index, server, wanted, most, recording);
    }
    free(wanted);
    return made;
}
