/*
 * A backend runs the workload's steps, and a client keeps it supplied with statements.
 *
 * A simulation can be shorter than one large transaction, so counting only finished transactions
 * would not do. Instead, each backend starts at a random point of its first transaction, and every
 * step that it runs counts as a fraction of a transaction. A step that takes long has the weight of
 * many steps, and is counted piece by piece as it proceeds.
 */
#include "model/backend.h"

#include <math.h>

#include "model/server.h"

#define LONGEST_GAP (1e3 * PICOS_PER_SECOND) /* beyond any simulation */

#define BYTES_PER_STEP 32768.0
#define CYCLES_PER_STEP 1e6
#define RELATIONS_PER_STEP 200.0

/*
 * Real work never takes the same time twice. Without this jitter, processes would run in lockstep.
 */
static void compute_about(task_t *task, cycles_t mean)
{
    machine_compute(task, mean * (0.5 + machine_random(task, STREAM_WORK)));
}

static double pieces_of(double amount, double piece)
{
    return amount < piece ? 1 : 1 + floor(amount / piece);
}

/* Like compute_about, for work that may be long. It makes up `part` of what is left of its step. */
static void compute_in_pieces(proc_t *proc, cycles_t mean, double part)
{
    const double pieces = pieces_of(mean, CYCLES_PER_STEP);
    const cycles_t each = mean * (0.5 + machine_random(proc->task, STREAM_WORK)) / pieces;

    for (uint64_t done = 1; done < (uint64_t)pieces; done++) {
        machine_compute(proc->task, each);
        proc_progress(proc, 1 / (pieces / part - (double)done + 1));
    }
    machine_compute(proc->task, each);
}

/* pgbench's threadRun. */
void client_main(void *argument)
{
    const client_t *client = argument;
    for (;;) {
        task_t *backend = machine_receive(client->task, WAIT_NONE);
        compute_about(client->task, client->config->costs.client);
        machine_send(client->task, backend, backend);
    }
}

/*
 * A new backend fills its caches and plans its statements, and a short benchmark counts that time.
 * The simulation stands for the whole run, so it spreads the work over `run_time`.
 */
static void start_up(proc_t *proc, cycles_t cycles)
{
    const picos_t now = machine_now(proc->task);
    const double share = (double)(now - proc->start_up_paid_at) / (double)proc->config->run_time;

    proc->start_up_paid_at = now;
    machine_compute(proc->task, cycles * (share < 1 ? share : 1));
}

/* No other snapshot is active here, so the previous snapshot's xmin is given up first. */
static void take_outermost_snapshot(proc_t *proc)
{
    snapshot_release(proc);
    get_snapshot_data(proc);
}

/*
 * A statement takes one snapshot to be analysed or bound, and another to run. In extended mode its
 * Parse message takes a third (exec_parse_message, exec_bind_message, PortalStart).
 */
static void begin_statement(proc_t *proc, cycles_t cycles)
{
    const server_config_t *config = proc->config;

    if (config->query_mode == QUERY_EXTENDED) {
        take_outermost_snapshot(proc);
        compute_about(proc->task, config->costs.parse_message);
    }
    take_outermost_snapshot(proc);
    compute_in_pieces(
        proc, cycles / 2 + (config->query_mode == QUERY_PREPARED ? 0 : config->costs.plan), 0.5);
    take_outermost_snapshot(proc);
    compute_in_pieces(proc, cycles / 2, 1);
}

static void read_page(proc_t *proc, int table)
{
    table_seek_at_random(proc, table);
    buffer_t *buffer = buffer_lock_page(proc, table, true, LW_SHARED);
    machine_compute(proc->task, proc->config->costs.page);
    buffer_unlock_page(proc, buffer, LW_SHARED);
}

/* Locks a random row, without changing which page the backend used last. */
static void lock_row(proc_t *proc, int table)
{
    table_use_t use = proc->tables[table];

    table_seek_at_random(proc, table);
    use.key = proc->tables[table].key;
    proc->tables[table] = use;
    xact_assign_xid(proc);
    row_lock(proc, table, NULL, row_writer(proc, row_at(proc, table)).version, 0);
}

static void insert_record(proc_t *proc, const step_t *step)
{
    if (step->table == NO_TABLE) {
        xlog_insert(proc, (uint64_t)step->amount + full_page_image_size(proc, NO_TABLE));
        return;
    }
    if (step->pick == PICK_RANDOM)
        table_seek_at_random(proc, step->table);

    buffer_t *buffer = buffer_lock_page(proc, step->table, step->pick == PICK_RANDOM, LW_EXCLUSIVE);
    buffer_change(proc, buffer, step->table, (uint64_t)step->amount);
    buffer_unlock_page(proc, buffer, LW_EXCLUSIVE);
}

/* A statement has ended when the client is answered, or when the next one of its batch begins. */
static void end_statement(proc_t *proc, const step_t *step)
{
    if (proc->config->tracked_statements != TRACK_NONE)
        statement_statistics_store(proc, step);
    proc->is_in_statement = false;
}

static void round_trip(proc_t *proc, const step_t *step)
{
    end_statement(proc, step);
    snapshot_release(proc);
    proc->counters.round_trips++;
    if (proc->client == NULL) {
        machine_receive_remote(proc->task, proc->config->round_trip_time, WAIT_CLIENT_READ);
    } else {
        machine_send(proc->task, proc->client, proc->task);
        machine_receive(proc->task, WAIT_CLIENT_READ);
    }
}

/* The fractional part of the count is the probability of one more round trip. */
static void round_trips(proc_t *proc, const step_t *step)
{
    const double count = step->amount;
    const bool has_more =
        count > floor(count) && machine_random(proc->task, STREAM_WORK) < count - floor(count);

    for (int left = (int)count + has_more; left > 0; left--)
        round_trip(proc, step);
}

/* A step that only grows a table takes any of its copies. */
static void choose_copy(proc_t *proc, int table)
{
    if (table_of(proc, table)->copies > 1)
        table_seek(proc, table, machine_random(proc->task, STREAM_WORK));
}

static void next_statement(proc_t *proc, const step_t *step)
{
    if (proc->is_in_statement)
        end_statement(proc, step);
    proc->is_in_statement = true;
    begin_statement(proc, step->amount);
}

/* A statement inside a function. */
static void nested_statement(proc_t *proc, const step_t *step)
{
    get_snapshot_data(proc);
    if (proc->config->tracked_statements == TRACK_ALL)
        statement_statistics_store(proc, step);
}

static void run_simple_step(proc_t *proc, const step_t *step)
{
    switch (step->kind) {
    case STEP_ROUND_TRIP:
        round_trips(proc, step);
        break;
    case STEP_COMPUTE:
        compute_in_pieces(proc, step->amount, 1);
        break;
    case STEP_START_UP:
        start_up(proc, step->amount);
        break;
    case STEP_SNAPSHOT:
        nested_statement(proc, step);
        break;
    case STEP_ASSIGN_XID:
        xact_assign_xid(proc);
        break;
    case STEP_READ_PAGE:
        read_page(proc, step->table);
        break;
    case STEP_LOCK_ROW:
        lock_row(proc, step->table);
        break;
    case STEP_INSERT:
        insert_record(proc, step);
        break;
    case STEP_STATEMENT:
        next_statement(proc, step);
        break;
    case STEP_SELECT:
        heap_select(proc, step);
        break;
    case STEP_SELECT_FOR_UPDATE:
    case STEP_SHARE_ROW:
        heap_lock_row(proc, step);
        break;
    case STEP_DELETE:
        heap_delete_row(proc, step);
        break;
    case STEP_UPDATE:
        heap_update_row(proc, step);
        break;
    case STEP_INSERT_ROW:
        heap_insert_row(proc, step);
        break;
    case STEP_NEXT_VALUE:
        sequence_next_value(proc, step->table);
        break;
    case STEP_NEW_PAGE:
        choose_copy(proc, step->table);
        relation_new_page(proc, step->table, (int)step->amount);
        break;
    case STEP_EXTEND:
        choose_copy(proc, step->table);
        relation_extend_in_bulk(proc, step->table, step->amount);
        break;
    case STEP_LOCK_RELATIONS:
        for (int left = (int)(step->amount + 0.5); left > 0; left--) {
            relation_locks_acquire(proc, 1);
            proc_progress(proc, 1.0 / left);
        }
        break;
    case STEP_SAVEPOINT:
        xact_begin_subtransaction(proc);
        break;
    case STEP_COMMIT:
        xact_commit(proc);
        break;
    case STEP_ATOMIC_ADD:
        add_atomically(proc, proc->server->microbenchmark);
        break;
    case STEP_SPIN_LOCK:
        add_under_spinlock(proc, proc->server->microbenchmark);
        break;
    case STEP_REPEAT:
    case STEP_SOMETIMES:
    case STEP_CHOOSE:
    case STEP_CASE:
        break;
    }
}

static double weight_of(const step_t *step)
{
    switch (step->kind) {
    case STEP_INSERT:
        return pieces_of(step->amount, BYTES_PER_STEP);
    case STEP_COMPUTE:
    case STEP_STATEMENT:
        return pieces_of(step->amount, CYCLES_PER_STEP);
    case STEP_LOCK_RELATIONS:
        return pieces_of(step->amount, RELATIONS_PER_STEP);
    default:
        return 1;
    }
}

static const step_t *after(const step_t *step)
{
    return step + 1 + step->body;
}

static double turns(const step_t *repeat)
{
    return (double)(uint64_t)(repeat->amount + 0.5);
}

/*
 * How many steps are run on average, not counting those of a `sometimes`. Blocks nest at most
 * WORKLOAD_MAX_DEPTH deep.
 */
static double count_steps(const step_t *step, const step_t *end) /* NOLINT(misc-no-recursion) */
{
    double count = 0;
    for (; step < end; step = after(step)) {
        if (step->kind == STEP_REPEAT)
            count += turns(step) * count_steps(step + 1, after(step));
        else if (step->kind == STEP_CHOOSE)
            count += count_steps(step + 1, after(step));
        else if (step->kind == STEP_CASE)
            count += step->amount * count_steps(step + 1, after(step));
        else if (step->kind != STEP_SOMETIMES)
            count += weight_of(step);
    }
    return count;
}

typedef struct {
    proc_t *proc;
    double skip; /* steps of the first transaction that are taken as done */
} cursor_t;

/*
 * In the browser build, every coroutine switch saves the locals of all active calls. Inlining these
 * functions would add theirs to run_steps', which stays on the stack.
 */
#define NOINLINE __attribute__((noinline))

/* Skips as many whole turns of a loop as the cursor has steps for. Returns the turns left. */
static NOINLINE uint64_t turns_to_run(cursor_t *cursor, const step_t *repeat)
{
    if (cursor->skip < 1)
        return (uint64_t)turns(repeat);

    const double body = count_steps(repeat + 1, after(repeat));
    double skipped = turns(repeat);
    if (skipped * body > cursor->skip)
        skipped = (double)(uint64_t)(cursor->skip / body);
    cursor->skip -= skipped * body;
    return (uint64_t)(turns(repeat) - skipped);
}

static const step_t *draw_case(proc_t *proc, const step_t *choose)
{
    double draw = machine_random(proc->task, STREAM_WORK);
    const step_t *step = choose + 1;

    for (; after(step) < after(choose) && draw >= step->amount; step = after(step))
        draw -= step->amount;
    return step;
}

/*
 * If the first transaction begins in the middle of a heavy step, only the rest of the step is run.
 */
static NOINLINE void run_or_skip(cursor_t *cursor, const step_t *step, double share)
{
    proc_t *proc = cursor->proc;
    double weight = weight_of(step);
    step_t rest;

    if (cursor->skip >= 1) {
        const double skipped = fmin(weight, floor(cursor->skip));

        cursor->skip -= skipped;
        if (step_assigns_xid(step->kind))
            xact_assign_xid(proc); /* or the first transaction would have nothing to commit */
        if (skipped == weight)
            return;
        rest = *step;
        rest.amount *= 1 - skipped / weight;
        step = &rest;
        weight -= skipped;
    }
    proc->step_share = share * weight;
    run_simple_step(proc, step);
    proc->counters.transactions += proc->step_share;
    proc->step_share = 0;
}

static void run_steps(cursor_t *cursor, const step_t *step, const step_t *end, double share);

/* Whichever case is drawn, it counts as the same share of the transaction. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static NOINLINE void run_choice(cursor_t *cursor, const step_t *choose, double share)
{
    const step_t *chosen = draw_case(cursor->proc, choose);
    const double usual = count_steps(choose + 1, after(choose));
    const double steps = count_steps(chosen + 1, after(chosen));
    const double skipped = cursor->skip < usual ? cursor->skip : usual;
    cursor_t inside = {cursor->proc, skipped > 0 ? skipped * steps / usual : 0};

    cursor->skip -= skipped;
    run_steps(&inside, chosen + 1, after(chosen), steps > 0 ? share * usual / steps : 0);
    if (steps == 0)
        cursor->proc->counters.transactions += share * (usual - skipped);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void run_steps(cursor_t *cursor, const step_t *step, const step_t *end, double share)
{
    proc_t *proc = cursor->proc;

    for (; step < end; step = after(step)) {
        if (step->kind == STEP_REPEAT) {
            for (uint64_t left = turns_to_run(cursor, step); left > 0; left--)
                run_steps(cursor, step + 1, after(step), share);
        } else if (step->kind == STEP_SOMETIMES) {
            if (cursor->skip < 1 && machine_random(proc->task, STREAM_WORK) < step->amount)
                run_steps(cursor, step + 1, after(step), 0);
        } else if (step->kind == STEP_CHOOSE) {
            run_choice(cursor, step, share);
        } else {
            run_or_skip(cursor, step, share);
        }
    }
}

/* pgbench's --rate. A transaction's latency counts from when it was due, however late it starts. */
static picos_t await_arrival(proc_t *proc, picos_t last)
{
    const double gap = proc->config->arrival_gap;
    const picos_t now = machine_now(proc->task);
    const picos_t due =
        gap == 0 ? now
                 : last + (picos_t)fmin(-gap * log(1 - machine_random(proc->task, STREAM_WORK)),
                                        LONGEST_GAP);

    proc->counters.due = due;
    if (due > now) {
        proc->counters.unasked += (double)(due - now);
        machine_receive_remote(proc->task, due - now, WAIT_CLIENT_READ);
    }
    return due;
}

static void count_latency(proc_t *proc, picos_t latency, bool is_whole)
{
    proc->counters.finished += is_whole;
    proc->counters.latency += (double)latency;
    proc->latencies[latency_class(latency)]++;
}

/* PostgresMain */
void backend_main(void *argument)
{
    proc_t *proc = argument;
    const workload_t *workload = &proc->config->workload;
    const step_t *end = workload->steps + workload->step_count;
    const double steps = count_steps(workload->steps, end);
    cursor_t cursor = {proc, steps * machine_random(proc->task, STREAM_WORK)};

    insertion_lock_choose_first(proc);
    heap_choose_first_horizon(proc);
    for (int table = 0; table < workload->table_count; table++)
        table_seek_at_random(proc, table);
    /* Under a rate, a backend begins between transactions. */
    cursor.skip = proc->config->arrival_gap > 0 ? 0 : cursor.skip;
    for (picos_t began = 0;;) {
        const bool is_whole = cursor.skip < 1;

        began = await_arrival(proc, began);
        run_steps(&cursor, workload->steps, end, 1 / steps);
        count_latency(proc, machine_now(proc->task) - began, is_whole);
        proc_note(proc, NOTE_FINISHED, NULL, (uint64_t)began, 0);
    }
}
