#include "tests/protocol/auditor.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void take_note(void *context, const note_t *note)
{
    auditor_t *auditor = context;

    auditor->time = note->time;
    auditor->notes++;
    auditor->notes_of_kind[note->kind]++;
    audit_holders(auditor, note);
    audit_wal(auditor, note);
    audit_sleepers(auditor);
}

observer_t auditor_observer(auditor_t *auditor)
{
    return (observer_t){take_note, auditor};
}

void auditor_begin(auditor_t *auditor, const server_t *server, const char *title)
{
    const xlog_ctl_t *xlog = server->xlog;

    *auditor = (auditor_t){
        .server = server,
        .title = title,
        .reserved = xlog->current_position.value,
        .writing = xlog->write_result.value,
        .written = xlog->write_result.value,
        .flushed = xlog->flush_result.value,
    };
    if (server->proc_count > AUDITOR_MAX_PROCS)
        auditor_fail(auditor, "capacity", "there are %d processes", server->proc_count);
    if (server->config.ring_pages > AUDITOR_MAX_SLOTS)
        auditor_fail(auditor, "capacity", "the ring is too large");
    for (uint64_t slot = 0; slot < server->config.ring_pages; slot++)
        auditor->slot_ends[slot] = xlog->xlblocks[slot].value;
}

void auditor_fail(const auditor_t *auditor, const char *check, const char *format, ...)
{
    va_list arguments;

    printf("check %s failed at %.3fus: ", check, (double)auditor->time / (double)PICOS_PER_US);
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    printf("\nin %s\n", auditor->title);
    fflush(stdout);
    _Exit(EXIT_FAILURE); /* this may be a coroutine's stack */
}
