/*
 * A standby's one walreceiver writes all that has arrived, replies, flushes, and replies again.
 * What arrives meanwhile waits for the next round, so the standby has a group commit of its own. A
 * round takes longer than its flush, so even with the same disk the standby flushes less often than
 * the primary. If its volume caps the IOPS, a flush first waits for its turn.
 */
#include "model/replication/replication.h"

#include "model/server.h"

enum {
    MOST_REPLIES_A_BATCH = 3
};

static picos_t later_of(picos_t a, picos_t b)
{
    return a > b ? a : b;
}

static reply_t *newest_reply(standby_t *standby, int age)
{
    return &standby->replies[(standby->first + standby->count - 1 - age) % MOST_REPLIES];
}

/* XLogWalRcvSendReply: one after the write, one after the flush, and one after replay if asked. */
static int replies_for(commit_level_t level)
{
    return level == COMMIT_REMOTE_APPLY ? 3 : 2;
}

/* The walreceiver also sends the reply after replay, so that waits while it is busy flushing. */
static void hold_back_reply(standby_t *standby, picos_t one_way)
{
    reply_t *reply = newest_reply(standby, 0);

    if (reply->arrival - one_way > standby->flush_start)
        reply->arrival = later_of(reply->arrival, standby->flush_end + one_way);
}

/* WalReceiverMain */
void standby_receive(proc_t *proc, standby_t *standby, lsn_t from, lsn_t to)
{
    const server_config_t *config = proc->config;
    const picos_t one_way = config->standby_round_trip_time / 2;
    const picos_t arrival = machine_now(proc->task) + one_way;
    const int replies = replies_for(config->synchronous_commit);
    const double bytes = (double)(to - from);

    if (arrival >= standby->flush_start) {
        const double luck = 1 + config->standby_flush_spread *
                                    (2 * machine_random(proc->task, STREAM_PROTOCOL) - 1);

        standby->flush_start = later_of(arrival, standby->flush_end);

        const picos_t turn =
            later_of(standby->flush_start + config->standby_turn, standby->disk_free_at);
        standby->disk_free_at = turn + (picos_t)config->standby_disk_operation;
        standby->flush_end = turn + (picos_t)(luck * (double)config->standby_flush_time);
        if (config->synchronous_commit == COMMIT_REMOTE_APPLY && standby->count > 0)
            hold_back_reply(standby, one_way);
        standby->count += replies;
    }
    standby->flush_end += (picos_t)(bytes * config->standby_flush_byte);
    standby->replayed_at = later_of(standby->replayed_at, standby->flush_end) +
                           (picos_t)(bytes * config->standby_replay_byte);

    const picos_t sent_at[MOST_REPLIES_A_BATCH] = {standby->flush_start + config->standby_turn,
                                                   standby->flush_end, standby->replayed_at};
    for (int i = 0; i < replies; i++)
        *newest_reply(standby, replies - 1 - i) =
            (reply_t){sent_at[i] + one_way,
                      COMMIT_REMOTE_WRITE + i == (int)config->synchronous_commit ? to : 0};
}

bool standby_has_room(const standby_t *standby)
{
    return standby->count + MOST_REPLIES_A_BATCH <= MOST_REPLIES;
}

reply_t standby_take_reply(standby_t *standby)
{
    const reply_t reply = standby->replies[standby->first];

    standby->first = (standby->first + 1) % MOST_REPLIES;
    standby->count--;
    return reply;
}
