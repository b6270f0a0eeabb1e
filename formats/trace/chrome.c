/*
 * The format knows only processes and threads, so each group of tracks poses as a process. Slices
 * on one track must nest or be apart. Every name here is our own, and needs no escaping.
 */
#include "formats/trace/chrome.h"

#include <inttypes.h>

typedef enum {
    GROUP_OF_CPUS = 1,
    GROUP_OF_SERVER,
    GROUP_OF_LOCKS,
    GROUP_OF_WAL,
    GROUP_OF_CLIENTS,
} track_group_t;

typedef struct {
    track_group_t group;
    int thread;
} track_id_t;

/* Viewers want thread IDs to differ between processes too, and from the processes' own. */
enum {
    THREADS_IN_GROUP = 1000000
};

static track_id_t track(track_group_t group, int number)
{
    return (track_id_t){group, (int)group * THREADS_IN_GROUP + number};
}

static track_id_t track_of_process(const recording_t *recording, int process)
{
    const bool is_client = recording->processes[process].role == ROLE_CLIENT;
    return track(is_client ? GROUP_OF_CLIENTS : GROUP_OF_SERVER, process);
}

/* Viewers count whole nanoseconds. Rounding both ends alike keeps neighbours from overlapping. */
static int64_t nanos(picos_t time)
{
    return time / PICOS_PER_NS;
}

static void put_micros(FILE *stream, const char *key, int64_t time)
{
    fprintf(stream, ",\"%s\":%" PRId64 ".%03" PRId64, key, time / 1000, time % 1000);
}

/* Leaves the object open. */
static void begin_event(FILE *stream, char phase, track_id_t on, const char *name, picos_t time)
{
    fprintf(stream, ",\n{\"ph\":\"%c\",\"pid\":%d,\"tid\":%d,\"name\":\"%s\"", phase, (int)on.group,
            on.thread, name);
    put_micros(stream, "ts", nanos(time));
}

/* Returns false, having written nothing, if the slice is too short to be seen. */
static bool begin_slice(FILE *stream, track_id_t on, const char *name, picos_t from, picos_t to)
{
    if (nanos(to) == nanos(from))
        return false;
    begin_event(stream, 'X', on, name, from);
    put_micros(stream, "dur", nanos(to) - nanos(from));
    return true;
}

static void name_track(FILE *stream, track_id_t on, const char *name)
{
    begin_event(stream, 'M', on, "thread_name", 0);
    fprintf(stream, ",\"args\":{\"name\":\"%s\"}}", name);
}

static void name_groups(FILE *stream)
{
    static const char *const names[] = {
        [GROUP_OF_CPUS] = "CPUs", [GROUP_OF_SERVER] = "Backends", [GROUP_OF_LOCKS] = "Locks",
        [GROUP_OF_WAL] = "WAL",   [GROUP_OF_CLIENTS] = "Clients",
    };

    for (int group = GROUP_OF_CPUS; group <= GROUP_OF_CLIENTS; group++)
        fprintf(
            stream,
            "%s\n{\"ph\":\"M\",\"pid\":%d,\"name\":\"process_name\",\"args\":{\"name\":\"%s\"}},"
            "\n{\"ph\":\"M\",\"pid\":%d,\"name\":\"process_sort_index\","
            "\"args\":{\"sort_index\":%d}}",
            group > GROUP_OF_CPUS ? "," : "", group, names[group], group, group);
}

static void write_span(FILE *stream, const recording_t *recording, const time_span_t *span)
{
    const process_state_t doing = span->doing;

    if (!begin_slice(stream, track_of_process(recording, span->process),
                     process_state_label(doing).text, span->from, span->to))
        return;
    fprintf(stream, ",\"args\":{\"activity\":\"%s\"", activity_phrase(doing.activity));
    if (doing.wait != WAIT_NONE)
        fprintf(stream, ",\"wait_event\":\"%s\"", wait_event_label(doing.wait));
    if (span->lock != NO_LOCK)
        fprintf(stream, ",\"lock\":\"%s\"", recording->locks[span->lock].name.text);
    if (doing.cpu != NO_CPU)
        fprintf(stream, ",\"cpu\":%d", doing.cpu);
    fputs(doing.ring_full ? ",\"ring_full\":true}}" : "}}", stream);
}

static void write_process(FILE *stream, const recording_t *recording, int number)
{
    const recorded_process_t *process = &recording->processes[number];
    const time_span_t *end = process->spans + process->span_count;
    picos_t on_cpu_since = 0;

    name_track(stream, track_of_process(recording, number), process->name.text);
    for (const time_span_t *span = process->spans; span < end; span++) {
        const cpu_id_t cpu = span->doing.cpu;

        write_span(stream, recording, span);
        if (span + 1 < end && span[1].doing.cpu == cpu)
            continue;
        if (cpu != NO_CPU && begin_slice(stream, track(GROUP_OF_CPUS, cpu), process->name.text,
                                         on_cpu_since, span->to))
            fputc('}', stream);
        on_cpu_since = span->to;
    }
}

/* Shared holds that overlap make one slice. */
static void write_lock(FILE *stream, const recording_t *recording, int number)
{
    const recorded_lock_t *lock = &recording->locks[number];
    const track_id_t on = track(GROUP_OF_LOCKS, number);
    picos_t free_at = 0;

    name_track(stream, on, lock->name.text);
    for (size_t i = 0; i < lock->hold_count; i++) {
        hold_t hold = lock->holds[i];
        int holds = 1;

        for (; hold.shared && i + 1 < lock->hold_count && lock->holds[i + 1].shared &&
               lock->holds[i + 1].from < hold.to;
             holds++)
            if (lock->holds[++i].to > hold.to)
                hold.to = lock->holds[i].to;
        if (hold.to <= free_at)
            continue;
        if (begin_slice(stream, on,
                        holds > 1 ? "shared" : recording->processes[hold.process].name.text,
                        hold.from > free_at ? hold.from : free_at, hold.to))
            fprintf(stream, ",\"args\":{\"mode\":\"%s\",\"holds\":%d}}",
                    hold.shared ? "shared" : "exclusive", holds);
        free_at = hold.to;
    }
}

/* Each end of an arrow is tied to the slice that holds at its time, or begins then. */
static void write_wake(FILE *stream, const recording_t *recording, size_t index)
{
    const wake_t *wake = &recording->wakes[index];

    if (wake->waker == NO_TASK || nanos(wake->time) >= nanos(recording->length))
        return;
    begin_event(stream, 's', track_of_process(recording, wake->waker), "wake-up", wake->time);
    fprintf(stream, ",\"cat\":\"wake\",\"id\":%zu}", index + 1);
    begin_event(stream, 'f', track_of_process(recording, wake->woken), "wake-up", wake->time);
    fprintf(stream, ",\"cat\":\"wake\",\"id\":%zu,\"bp\":\"e\"}", index + 1);
}

static void write_counter(FILE *stream, const char *name, picos_t time, uint64_t bytes)
{
    begin_event(stream, 'C', track(GROUP_OF_WAL, 0), name, time);
    fprintf(stream, ",\"args\":{\"bytes\":%" PRIu64 "}}", bytes);
}

static void write_positions(FILE *stream, const recording_t *recording)
{
    for (size_t i = 0; i < recording->position_count; i++) {
        const positions_t *at = &recording->positions[i];
        if (i == 0 || at->insert - at->write != at[-1].insert - at[-1].write)
            write_counter(stream, "not yet written", at->time, at->insert - at->write);
        if (i == 0 || at->write - at->flush != at[-1].write - at[-1].flush)
            write_counter(stream, "written, not flushed", at->time, at->write - at->flush);
    }
}

void chrome_write(FILE *stream, const recording_t *recording)
{
    fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[", stream);
    name_groups(stream);
    for (cpu_id_t cpu = 0; cpu < recording->cpus; cpu++) {
        label_t name;
        snprintf(name.text, sizeof name.text, "CPU %d", cpu);
        name_track(stream, track(GROUP_OF_CPUS, cpu), name.text);
    }
    for (int i = 0; i < recording->process_count; i++)
        write_process(stream, recording, i);
    for (int i = 0; i < recording->lock_count; i++)
        write_lock(stream, recording, i);
    for (size_t i = 0; i < recording->wake_count; i++)
        write_wake(stream, recording, i);
    for (size_t i = 0; i < recording->finish_count; i++) {
        const finish_t *finish = &recording->finishes[i];
        begin_event(stream, 'i', track_of_process(recording, finish->process), "transaction ends",
                    finish->time);
        fputs(",\"s\":\"t\"}", stream);
    }
    write_positions(stream, recording);
    fputs("\n]}\n", stream);
}
