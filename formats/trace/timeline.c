/*
 * A character stands for what filled most of its slice of time. So a brief step shows only in a
 * short window, and the rows of locks say for how much of the slice they were held.
 */
#include "formats/trace/timeline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/cell.h"
#include "base/spelling.h"
#include "base/wrap.h"

/* A lock that is held for less of a slice than this looks free. */
#define BARELY_HELD 0.1

enum {
    NAME_WIDTH = 16,
    FEWEST_COLUMNS = 10,
    MOST_COLUMNS = 1000,
    DEFAULT_BACKENDS = 12,
    DEFAULT_LOCKS = 8,
    OTHER_LOCKS = 4, /* rows besides the insertion locks */
    LEGEND_WIDTH = 25,
};

typedef struct {
    FILE *stream;
    const recording_t *recording;
    int columns;
    bool used[TIMELINE_KIND_COUNT];
    char row[MOST_COLUMNS + 1];
} canvas_t;

static picos_t column_start(const canvas_t *canvas, int column)
{
    return canvas->recording->length * column / canvas->columns;
}

/* How much of a stretch of time lies in some columns. */
static picos_t overlap(const canvas_t *canvas, int first, int end, picos_t from, picos_t to)
{
    const picos_t left = column_start(canvas, first);
    const picos_t right = column_start(canvas, end);
    const picos_t shared = (to < right ? to : right) - (from > left ? from : left);
    return shared > 0 ? shared : 0;
}

static void print_row(canvas_t *canvas, const char *name)
{
    int length = canvas->columns;
    while (length > 0 && canvas->row[length - 1] == ' ')
        length--;
    fprintf(canvas->stream, "%-*.*s%.*s\n", length > 0 ? NAME_WIDTH : 0, NAME_WIDTH - 1, name,
            length, canvas->row);
}

static timeline_kind_t main_look(const canvas_t *canvas, int process, int column)
{
    const recorded_process_t *own = &canvas->recording->processes[process];
    const time_span_t *span =
        recording_span_at(canvas->recording, process, column_start(canvas, column));
    picos_t time[TIMELINE_KIND_COUNT] = {0};
    timeline_kind_t best = timeline_kind_of(span->doing);

    for (; span < own->spans + own->span_count && span->from < column_start(canvas, column + 1);
         span++) {
        const timeline_kind_t look = timeline_kind_of(span->doing);
        time[look] += overlap(canvas, column, column + 1, span->from, span->to);
        if (time[look] > time[best])
            best = look;
    }
    return best;
}

static void draw_process(canvas_t *canvas, int process)
{
    for (int column = 0; column < canvas->columns; column++) {
        const timeline_kind_t look = main_look(canvas, process, column);
        canvas->used[look] = true;
        canvas->row[column] = timeline_kind_letter(look);
    }
    print_row(canvas, canvas->recording->processes[process].name.text);
}

/* Sets the `most` largest positive weights to -1, the earlier of equal ones first. */
static int mark_heaviest(double *weights, int count, int most)
{
    int marked = 0;

    for (; marked < most; marked++) {
        int best = 0;
        for (int i = 1; i < count; i++)
            if (weights[i] > weights[best])
                best = i;
        if (count == 0 || weights[best] <= 0)
            break;
        weights[best] = -1;
    }
    return marked;
}

static void print_rest(const canvas_t *canvas, int count, const char *what)
{
    if (count > 0)
        fprintf(canvas->stream, "(%d more %s%s)\n", count, what, count > 1 ? "s" : "");
}

/* Half the rows go to those who kept others waiting longest, and the rest to the first others. */
static void draw_backends(canvas_t *canvas, double *weights, int most)
{
    const recording_t *recording = canvas->recording;

    for (size_t i = 0; i < recording->hold_count; i++) {
        const hold_t *hold = &recording->holds[i];
        weights[hold->process] += recording->locks[hold->lock].waited *
                                  (double)overlap(canvas, 0, canvas->columns, hold->from, hold->to);
    }
    int spare = most - mark_heaviest(weights, recording->backend_count, (most + 1) / 2);
    for (int i = 0; i < recording->backend_count; i++)
        if (weights[i] < 0 || spare-- > 0)
            draw_process(canvas, i);
    print_rest(canvas, recording->backend_count - most, "backend");
}

static char letter_of_hold(double held, double stalled)
{
    if (held < BARELY_HELD)
        return '.';
    if (held < 0.5)
        return '+';
    return stalled > held / 2 ? '!' : '#';
}

static void draw_lock(canvas_t *canvas, int index)
{
    const recorded_lock_t *lock = &canvas->recording->locks[index];
    size_t first = 0;

    for (int column = 0; column < canvas->columns; column++) {
        const picos_t left = column_start(canvas, column);
        const picos_t right = column_start(canvas, column + 1);
        double held = 0;
        double stalled = 0;

        while (first < lock->hold_count && lock->holds[first].to <= left)
            first++;
        for (size_t i = first; i < lock->hold_count && lock->holds[i].from < right; i++) {
            const hold_t *hold = &lock->holds[i];
            const picos_t time = overlap(canvas, column, column + 1, hold->from, hold->to);
            const picos_t middle = (hold->from > left ? hold->from : left) + time / 2;
            const time_span_t *holder = recording_span_at(canvas->recording, hold->process, middle);

            held += (double)time / (double)(right - left);
            if (holder->doing.state != TASK_RUNNING)
                stalled += (double)time / (double)(right - left);
        }
        canvas->row[column] = letter_of_hold(held, stalled);
    }
    print_row(canvas, lock->name.text);
}

/* The insertion locks, and then the others, that were waited for or held the most. */
static void draw_locks(canvas_t *canvas, double *weights, int most)
{
    const recording_t *recording = canvas->recording;
    const int insertion = recording->insertion_lock_count;

    for (int i = 0; i < recording->lock_count; i++) {
        const recorded_lock_t *lock = &recording->locks[i];
        weights[i] = lock->waited + lock->held + (i < insertion);
        if (weights[i] < BARELY_HELD && i > insertion) /* WALWrite shows if it was used at all */
            weights[i] = 0;
        if (lock->kind != AWAIT_LWLOCK && lock->kind != AWAIT_SPINLOCK)
            weights[i] = 0;
    }
    mark_heaviest(weights, insertion, most);
    mark_heaviest(weights + insertion, recording->lock_count - insertion, OTHER_LOCKS);
    for (int i = 0; i < recording->lock_count; i++) {
        if (weights[i] < 0)
            draw_lock(canvas, i);
        if (i == insertion - 1)
            print_rest(canvas, insertion - most, "insertion lock");
    }
}

static void draw_ring(canvas_t *canvas)
{
    for (int column = 0; column < canvas->columns; column++) {
        const picos_t middle =
            (column_start(canvas, column) + column_start(canvas, column + 1)) / 2;
        const positions_t *at = recording_positions_at(canvas->recording, middle);
        const uint64_t tenths = 10 * (at->insert - at->write) / canvas->recording->ring_bytes;
        canvas->row[column] = "0123456789F"[tenths < 10 ? tenths : 10];
    }
    print_row(canvas, "WAL buffers");
}

label_t time_label(picos_t time)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    double value = (double)time / (double)PICOS_PER_NS;
    size_t unit = 0;
    label_t label;

    for (; value >= 1000 && unit + 1 < sizeof units / sizeof *units; unit++)
        value /= 1000;
    const double scale = pow(10, 2 - floor(log10(fmax(value, 1)))); /* three digits */
    snprintf(label.text, sizeof label.text, "%.20s%s",
             cell_for_people(cell_exact(round(value * scale) / scale)).text,
             time > 0 ? units[unit] : "");
    return label;
}

static void draw_axis(canvas_t *canvas)
{
    const label_t start = time_label(0);
    const label_t end = time_label(canvas->recording->length);

    fprintf(canvas->stream, "%*s|%s%*s|\n", NAME_WIDTH, "", start.text,
            canvas->columns - 2 - (int)strlen(start.text), end.text);
}

static void draw_legend(const canvas_t *canvas)
{
    const size_t width = (size_t)NAME_WIDTH + (size_t)canvas->columns;
    size_t at = 0;
    size_t padding = 0;
    char text[PROSE_WIDTH * 4] = "";

    for (timeline_kind_t look = 0; look < TIMELINE_KIND_COUNT; look++) {
        if (!canvas->used[look])
            continue;
        if (at > 0 && at + LEGEND_WIDTH > width) {
            fputc('\n', canvas->stream);
            at = padding = 0;
        }
        fprintf(canvas->stream, "%*s%c %s", (int)padding, "", timeline_kind_letter(look),
                timeline_kind_name(look));
        padding = LEGEND_WIDTH - 2 - strlen(timeline_kind_name(look));
        at += LEGEND_WIDTH;
    }
    fputc('\n', canvas->stream);
    append_text(text, sizeof text,
                "Locks: # held, ! held by a process that is not running, + held for under half the "
                "time, . free. WAL buffers: tenths not yet written, F full. A character is %s.",
                time_label(canvas->recording->length / canvas->columns).text);
    print_wrapped(canvas->stream, text, 0, width);
}

static int or_default(int value, int usual)
{
    return value > 0 ? value : usual;
}

bool timeline_draw(FILE *stream, const recording_t *recording, timeline_options_t options)
{
    const int columns = or_default(options.width, PROSE_WIDTH) - NAME_WIDTH;
    canvas_t canvas = {
        .stream = stream,
        .recording = recording,
        .columns = (int)fmin(fmax(columns, FEWEST_COLUMNS), MOST_COLUMNS),
    };

    if (recording->length < canvas.columns) {
        fputs("(nothing to draw)\n", stream);
        return true;
    }

    double *weights =
        calloc((size_t)recording->process_count + (size_t)recording->lock_count, sizeof *weights);
    if (weights == NULL)
        return false;
    draw_axis(&canvas);
    draw_backends(&canvas, weights, or_default(options.backends, DEFAULT_BACKENDS));
    for (int i = 0; i < recording->process_count; i++)
        if (recording->processes[i].role == ROLE_AUXILIARY)
            draw_process(&canvas, i);
    fputc('\n', stream);
    draw_locks(&canvas, weights + recording->process_count,
               or_default(options.locks, DEFAULT_LOCKS));
    draw_ring(&canvas);
    fputc('\n', stream);
    draw_legend(&canvas);
    free(weights);
    return true;
}
