/* The few kinds of state that a timeline shows. The library and the command line both name them. */
#ifndef WALSIM_BASE_TIMELINE_KINDS_H
#define WALSIM_BASE_TIMELINE_KINDS_H

/*
 * The identifier, the letter, the word for the option `trigger`, and the name in a legend. A
 * capital letter means that the process sleeps until another process wakes it.
 */
#define TIMELINE_KINDS(X)                                                                          \
    X(WORK, '=', "work", "working")                                                                \
    X(INSERT, 'i', "insert", "inserting a record")                                                 \
    X(ZERO, 'z', "zero", "zeroing WAL pages")                                                      \
    X(SCAN, 's', "scan", "scanning the locks")                                                     \
    X(WRITE, 'w', "write", "writing WAL")                                                          \
    X(SPIN, '@', "spin", "spinning")                                                               \
    X(FAULT, 'p', "fault", "in a page fault")                                                      \
    X(SYNC, 'f', "flush", "flushing")                                                              \
    X(NO_CPU, '-', "no-cpu", "waiting for a CPU")                                                  \
    X(WAIT_LOCK, 'I', "insert-wait", "WALInsert, to insert")                                       \
    X(WAIT_SCAN, 'S', "scan-wait", "WALInsert, in the scan")                                       \
    X(WAIT_MAPPING, 'M', "mapping-wait", "WALBufMapping")                                          \
    X(WAIT_WRITE, 'W', "write-wait", "WALWrite")                                                   \
    X(WAIT_PROC_ARRAY, 'P', "proc-array-wait", "ProcArray")                                        \
    X(WAIT_ROW, 'R', "row-wait", "waiting for a row")                                              \
    X(WAIT_OTHER, 'L', "other-wait", "another wait")                                               \
    X(IDLE, '.', "idle", "idle")

/* The words in that order, with spaces between them. */
#define TIMELINE_TRIGGERS (&TIMELINE_KINDS(SPACE_AND_TRIGGER)[1])
#define SPACE_AND_TRIGGER(id, letter, trigger, name) " " trigger

#endif
