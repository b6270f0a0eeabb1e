/* The walsender (walsender.c). */
#include "model/replication/replication.h"

#include "model/server.h"

#define MAX_SEND_SIZE (16 * WAL_PAGE_SIZE)
#define LONGEST_SLEEP (30 * PICOS_PER_SECOND) /* half of wal_sender_timeout */

/* WalSndWakeupProcessRequests: after WALWriteLock is released, if the process has flushed. */
void wal_senders_wake(proc_t *proc)
{
    if (!proc->has_flushed)
        return;
    proc->has_flushed = false;
    for (int i = 0; i < proc->config->standbys; i++)
        latch_set(proc, &proc->server->replication->senders[i].latch);
}

/* ProcessRepliesIfAny and ProcessStandbyReplyMessage. */
static void process_replies(proc_t *proc, int number, standby_t *standby)
{
    wal_sender_t *own = &proc->server->replication->senders[number];

    while (standby->count > 0 &&
           standby->replies[standby->first].arrival <= machine_now(proc->task)) {
        const reply_t reply = standby_take_reply(standby);

        machine_compute(proc->task, proc->config->costs.wal_sender);
        if (reply.confirmed != 0)
            machine_store(proc->task, &own->confirmed, reply.confirmed);
        if (number < proc->config->synchronous_candidates)
            sync_rep_release_waiters(proc);
    }
}

/* XLogSendPhysical: one message of flushed WAL. Returns how far it has sent. */
static lsn_t send_message(proc_t *proc, standby_t *standby, lsn_t sent)
{
    const lsn_t flushed = machine_load(proc->task, &proc->xlog->flush_result);
    const lsn_t end = flushed < sent + MAX_SEND_SIZE ? flushed : sent + MAX_SEND_SIZE;

    if (end <= sent || !standby_has_room(standby))
        return sent;
    machine_compute(proc->task, proc->config->costs.wal_sender);
    standby_receive(proc, standby, sent, end);
    return end;
}

/* WalSndLoop */
void wal_sender_main(void *argument)
{
    proc_t *proc = argument;
    const int number = proc->number - (proc->server->proc_count - proc->config->standbys);
    wal_sender_t *own = &proc->server->replication->senders[number];
    lsn_t sent = machine_load(proc->task, &own->confirmed);
    standby_t standby = {0};

    machine_activity(proc->task, ACTIVITY_REPLICATION);
    for (;;) {
        latch_reset(proc, &own->latch);
        process_replies(proc, number, &standby);

        const lsn_t before = sent;
        sent = send_message(proc, &standby, sent);
        if (sent - before == MAX_SEND_SIZE)
            continue;
        const picos_t delay = standby.count > 0
                                  ? standby.replies[standby.first].arrival - machine_now(proc->task)
                                  : LONGEST_SLEEP;
        if (delay > 0)
            latch_or_socket_wait(proc, &own->latch, delay);
    }
}
