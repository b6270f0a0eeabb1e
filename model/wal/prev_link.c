/*
 * Lock-free reservation. Each record's header holds the start of the previous record (xl_prev),
 * which stock PostgreSQL learns under the spinlock. Without the spinlock, each inserter must
 * publish that link for the next record, and wait for its own. If it loses its CPU between
 * reserving and publishing, the next inserter spins and then sleeps, holding an insertion lock all
 * the while.
 *
 * With hash-link (Sokolov), the links pass through a small hash table. With next-link (Zhou), a
 * link is stored directly in the next record's header. The model has no access to the bytes of the
 * WAL buffers, so a table with the same layout stands for those headers.
 */
#include "model/wal/xlog.h"

enum {
    WAYS = 4, /* the slots in which a link may lie */
    FEWEST_HASH_SLOTS = 8,
    HEADER_SLOTS = 32768,
    PREV_LINK_OFFSET = 8, /* of xl_prev in a record's header */
};

/* A link is the position that it is meant for, and the size of the record that ends there. */
static uint64_t make_link(byte_position_t position, uint64_t previous_size)
{
    return position / 8 << 32 | previous_size;
}

uint64_t prev_link_slot_count(const server_config_t *config)
{
    if (config->reservation != RESERVATION_HASH_LINK)
        return config->reservation == RESERVATION_NEXT_LINK ? HEADER_SLOTS : 0;

    uint64_t slots = FEWEST_HASH_SLOTS;
    while (slots < 2 * (uint64_t)config->insertion_locks)
        slots *= 2;
    return slots;
}

static shared_word_t *slot_for(const xlog_ctl_t *xlog, reservation_t reservation,
                               byte_position_t position, uint64_t way)
{
    const uint64_t hash = position * UINT64_C(0x9e3779b97f4a7c15);
    const uint64_t index = reservation == RESERVATION_NEXT_LINK
                               ? (position + PREV_LINK_OFFSET) / 8 + way
                               : (hash >> 48) + way * (hash >> 32 | 1);
    return &xlog->prev_links[index & (xlog->prev_link_count - 1)];
}

void prev_link_initialize(xlog_ctl_t *xlog, const server_config_t *config)
{
    const byte_position_t position = xlog->current_position.value;
    if (config->reservation != RESERVATION_SPINLOCK)
        slot_for(xlog, config->reservation, position, 0)->value =
            make_link(position, RECORD_HEADER_SIZE);
}

static bool try_to_publish(proc_t *proc, byte_position_t start, byte_position_t end)
{
    for (uint64_t way = 0; way < WAYS; way++) {
        shared_word_t *slot = slot_for(proc->xlog, proc->config->reservation, end, way);
        uint64_t empty = 0;
        if (machine_compare_exchange(proc->task, slot, &empty, make_link(end, end - start)))
            return true;
    }
    return false;
}

/* Returns the size of the record before `start`, or 0 if its link has not come. */
static uint64_t try_to_take(proc_t *proc, byte_position_t start)
{
    for (uint64_t way = 0; way < WAYS; way++) {
        shared_word_t *slot = slot_for(proc->xlog, proc->config->reservation, start, way);
        const uint64_t link = machine_load(proc->task, slot);
        if (link != 0 && link == make_link(start, (uint32_t)link)) {
            /* A header is not cleared but written, which the record's copy pays for. */
            if (proc->config->reservation == RESERVATION_NEXT_LINK)
                STORE_UNLOCKED(slot->value, 0);
            else
                machine_store(proc->task, slot, 0);
            return (uint32_t)link;
        }
    }
    return 0;
}

/*
 * The next record's header may lie on a page that is not yet in the ring, so get that page before
 * copying anything. A record that is longer than the ring would then wait for itself, so it stops
 * at the last page in reach.
 */
static void reach_next_header(proc_t *proc, byte_position_t start, byte_position_t end)
{
    const lsn_t own = position_to_lsn(start);
    const lsn_t header = position_to_lsn(end + PREV_LINK_OFFSET);
    const lsn_t furthest = own + (proc->config->ring_pages - 1) * WAL_PAGE_SIZE;

    xlog_get_buffer_ahead(proc, header < furthest ? header : furthest, own);
}

byte_position_t prev_link_exchange(proc_t *proc, byte_position_t start, byte_position_t end)
{
    const bool in_ring = proc->config->reservation == RESERVATION_NEXT_LINK;
    spin_delay_t delay = {0};
    bool published = false;
    uint64_t previous_size = 0;

    if (in_ring)
        reach_next_header(proc, start, end);
    for (;;) {
        published = published || try_to_publish(proc, start, end);
        if (previous_size == 0)
            previous_size = try_to_take(proc, start);
        if (published && previous_size != 0)
            break;
        /* The process that we wait for may be scanning the locks, to free a slot of the ring. */
        if (in_ring && delay.spins + 1 >= proc->spins_per_delay)
            insertion_lock_advertise(proc, position_to_lsn(start));
        proc_note(proc, NOTE_WAITING, proc->xlog->prev_links, 0, AWAIT_PREV_LINK);
        perform_spin_delay(proc, &delay);
    }
    if (delay.spins > 0 || delay.sleep > 0)
        finish_spin_delay(proc, &delay);
    return start - previous_size;
}
