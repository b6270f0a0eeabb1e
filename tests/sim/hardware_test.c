/* Each mechanism of the simulated machine alone, against what arithmetic says it must give. */
#include "tests/sim/bare.h"

enum {
    MOST_TASKS = 16
};

typedef struct {
    task_t *task;
    int number;
    shared_word_t *word;
    long done;
} worker_t;

typedef struct {
    worker_t workers[MOST_TASKS];
    double done;
    uint64_t word;
    accounts_t accounts;
} outcome_t;

static outcome_t simulate(hardware_t hardware, int count, double working_set, void (*main)(void *),
                          picos_t duration)
{
    machine_t *machine = simulated_create(&hardware, count, 1);
    shared_word_t *word = machine_share(machine, sizeof *word);
    outcome_t outcome = {0};

    for (int i = 0; i < count; i++) {
        worker_t *worker = &outcome.workers[i];
        *worker = (worker_t){.number = i, .word = word};
        worker->task = machine_spawn(machine, ROLE_BACKEND, working_set, main, worker);
    }
    simulated_run_until(machine, duration);
    for (int i = 0; i < count; i++)
        outcome.done += (double)outcome.workers[i].done;
    outcome.word = word->value;
    outcome.accounts = simulated_accounts(machine);
    simulated_free(machine);
    return outcome;
}

static void compute_microseconds(void *argument)
{
    for (worker_t *worker = argument;; worker->done++)
        machine_compute(worker->task, 1000);
}

static void busy_siblings_share_a_core(void **state)
{
    hardware_t hardware = bare_hardware(1, 1, 2);

    (void)state;
    hardware.smt_gain = 1.25;
    assert_close(simulate(hardware, 1, 1, compute_microseconds, PICOS_PER_SECOND).done, 1e6, 1e-3);
    assert_close(simulate(hardware, 2, 1, compute_microseconds, PICOS_PER_SECOND).done, 1.25e6,
                 1e-3);
}

static void both_schedulers_are_fair(void **state)
{
    hardware_t hardware = bare_hardware(1, 1, 1);

    (void)state;
    for (int eevdf = 0; eevdf <= 1; eevdf++) {
        hardware.eevdf = eevdf;
        const outcome_t outcome = simulate(hardware, 5, 1, compute_microseconds, PICOS_PER_SECOND);
        for (int i = 0; i < 5; i++)
            assert_close(outcome.workers[i].done, 2e5, 0.02);
    }
}

/* A slice of 0.7 ms is noticed at the first tick after it. */
static void slices_end_at_ticks(void **state)
{
    hardware_t hardware = bare_hardware(1, 1, 1);

    (void)state;
    hardware.tick = 4 * PICOS_PER_MS;
    assert_close(simulate(hardware, 3, 1, compute_microseconds, PICOS_PER_SECOND).accounts.switches,
                 250, 0.02);
}

static void working_sets_that_do_not_fit_are_reloaded(void **state)
{
    hardware_t hardware = bare_hardware(1, 1, 1);
    const double lines = hardware.l2_bytes / CACHE_LINE_SIZE;

    (void)state;
    hardware.refill_l3 = 10.0 * PICOS_PER_NS;
    const accounts_t few =
        simulate(hardware, 2, lines * 8, compute_microseconds, PICOS_PER_SECOND).accounts;
    const accounts_t many =
        simulate(hardware, 16, lines * 64, compute_microseconds, PICOS_PER_SECOND).accounts;
    assert_true(few.role[ROLE_BACKEND].overhead[OVERHEAD_REFILL] < lines * hardware.refill_l3);
    assert_close(many.role[ROLE_BACKEND].overhead[OVERHEAD_REFILL],
                 many.switches * lines * hardware.refill_l3, 0.05);
}

static void add_for_ever(void *argument)
{
    for (worker_t *worker = argument;; worker->done++)
        machine_fetch_add(worker->task, worker->word, 1);
}

/* However many want a line, it makes one transfer at a time, and loses no update. */
static void a_contended_line_moves_at_the_speed_of_its_transfers(void **state)
{
    const picos_t transfers[DISTANCE_COUNT] = {8000, 40000, 90000, 110000, 150000};
    const hardware_t shapes[DISTANCE_COUNT] = {
        bare_hardware(1, 1, 2), bare_hardware(1, 8, 1), bare_hardware(1, 2, 1),
        bare_hardware(1, 2, 1), bare_hardware(2, 1, 1),
    };

    (void)state;
    for (distance_t distance = 0; distance < DISTANCE_COUNT; distance++) {
        hardware_t hardware = shapes[distance];
        hardware.l3_per_socket = distance == DISTANCE_NODE ? 2 : 1;
        hardware.nodes_per_socket = distance == DISTANCE_SOCKET ? 2 : 1;
        hardware.atomic = 5000;
        for (distance_t each = 0; each < DISTANCE_COUNT; each++)
            hardware.transfer[each] = transfers[each];

        const int tasks = distance == DISTANCE_L3 ? 8 : 2;
        const outcome_t outcome = simulate(hardware, tasks, 1, add_for_ever, PICOS_PER_MS);
        assert_close(outcome.done, PICOS_PER_MS / (double)(transfers[distance] + hardware.atomic),
                     0.01);
        assert_true(outcome.done == (double)outcome.word);
    }
}

/* Two tasks take turns, 1 us apart, to load a word and then update it. */
static void load_and_update(void *argument)
{
    worker_t *worker = argument;

    for (machine_compute(worker->task, 1000.0 * worker->number); worker->done < 100;
         worker->done++) {
        uint64_t value = machine_load(worker->task, worker->word);
        machine_compare_exchange(worker->task, worker->word, &value, value + 1);
        machine_compute(worker->task, 2000);
    }
    sleep_for_ever(worker->task);
}

static void a_migratory_line_comes_once_for_a_load_and_an_update(void **state)
{
    hardware_t hardware = bare_hardware(1, 2, 1);

    (void)state;
    hardware.transfer[DISTANCE_L3] = 50000;
    for (int migratory = 0; migratory <= 1; migratory++) {
        hardware.migratory = migratory;
        const outcome_t outcome = simulate(hardware, 2, 1, load_and_update, PICOS_PER_MS);
        assert_close(outcome.accounts.role[ROLE_BACKEND].overhead[OVERHEAD_TRANSFER],
                     200 * 50000 * (migratory ? 1 : 2), 0.01);
    }
}

/* The first task holds a bit for 10 us. The second spins until it is clear, the third gives up. */
static void hold_or_spin(void *argument)
{
    worker_t *worker = argument;

    if (worker->number == 0) {
        machine_store(worker->task, worker->word, 1);
        machine_compute(worker->task, 10000);
        machine_store(worker->task, worker->word, 0);
    } else {
        worker->done =
            machine_spin(worker->task, worker->word, 1, worker->number == 1 ? 1000 : 100);
    }
    sleep_for_ever(worker->task);
}

static void a_spin_counts_its_turns_without_simulating_them(void **state)
{
    const outcome_t outcome =
        simulate(bare_hardware(1, 3, 1), 3, 1, hold_or_spin, PICOS_PER_MS / 10);

    (void)state;
    assert_in_range(outcome.workers[1].done, 500, 501);
    assert_int_equal(outcome.workers[2].done, 100);
    assert_true(outcome.accounts.events < 30);
}

/* Four tasks fill pages of their own, each a quarter of them, at 4 kB in 100 us. */
static void fill_own_pages(void *argument)
{
    worker_t *worker = argument;

    for (lsn_t start = (lsn_t)(worker->number + 1) * 4096;; start += 4 * UINT64_C(4096)) {
        machine_compute(worker->task, 100000);
        machine_ring_copy(worker->task, start, 4096);
        worker->done++;
    }
}

/* Against the mean of (1 - s)^lap over the laps, taken term by term. */
static void faults_are_as_common_as_first_touches(void **state)
{
    hardware_t hardware = bare_hardware(1, 4, 1);
    const double lap_time = (double)hardware.ring_bytes / 4096 / 4 * 100 * PICOS_PER_US;

    (void)state;
    hardware.huge_pages = false;
    hardware.fault = 2 * PICOS_PER_NS;
    for (int laps = 1; laps <= 25; laps *= 5) {
        double expected = 0;
        for (int lap = 0; lap < laps; lap++)
            expected += pow(0.75, lap) / laps;
        hardware.run_time = laps * lap_time;

        const outcome_t outcome = simulate(hardware, 4, 1, fill_own_pages, PICOS_PER_SECOND);
        const double faults =
            outcome.accounts.role[ROLE_BACKEND].overhead[OVERHEAD_FAULT] / (double)hardware.fault;
        assert_close(faults / outcome.done, expected, 0.04);
    }
}

/* The first task wakes the second every 100 us, ten times. */
static void wake_or_wait(void *argument)
{
    worker_t *worker = argument;

    for (; worker->done < 10; worker->done++) {
        if (worker->number == 0) {
            machine_compute(worker->task, 100000);
            machine_semaphore_post(worker->task, worker[1].task);
        } else {
            machine_semaphore_wait(worker->task, WAIT_NONE);
        }
    }
    sleep_for_ever(worker->task);
}

static double time_to_wake(int sockets)
{
    hardware_t hardware = bare_hardware(sockets, 1, 1);

    hardware.wake = 1000 * PICOS_PER_NS;
    hardware.interrupt = 3000 * PICOS_PER_NS;
    hardware.transfer[DISTANCE_REMOTE] = 100 * PICOS_PER_NS;
    const accounts_t accounts = simulate(hardware, 2, 1, wake_or_wait, 10 * PICOS_PER_MS).accounts;
    return accounts.role[ROLE_BACKEND].overhead[OVERHEAD_SWITCH] / 10 / PICOS_PER_NS;
}

/* The idle CPU also waits for the news, for as long as the wake-up itself takes. */
static void waking_another_cpu_costs_an_interrupt_and_some_lines(void **state)
{
    (void)state;
    assert_close(time_to_wake(2), 1000 + 3000.0 / 3 + 8 * 100 + 1000, 1e-9);
    assert_true(time_to_wake(1) <= 1000);
}

/* The first task sleeps between building a record and copying it, while the second may write. */
static void copy_after_sleep(void *argument)
{
    worker_t *worker = argument;

    if (worker->number == 0) {
        machine_checksum(worker->task, 4096);
        machine_sleep(worker->task, PICOS_PER_MS, WAIT_NONE);
        const picos_t start = machine_now(worker->task);
        machine_ring_copy(worker->task, 8192, 4096);
        worker->done = machine_now(worker->task) - start;
    } else {
        machine_sleep(worker->task, PICOS_PER_MS / 10, WAIT_NONE);
        machine_pwrite(worker->task, 0, 1 << 30, 0);
    }
    sleep_for_ever(worker->task);
}

static void a_record_that_has_left_the_cache_is_slower_to_copy(void **state)
{
    hardware_t hardware = bare_hardware(1, 2, 1);

    (void)state;
    hardware.memory_read = 100;
    assert_int_equal(simulate(hardware, 1, 1, copy_after_sleep, 2 * PICOS_PER_MS).workers[0].done,
                     0);
    assert_close(simulate(hardware, 2, 1, copy_after_sleep, 2 * PICOS_PER_MS).workers[0].done,
                 4096 * hardware.memory_read, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(busy_siblings_share_a_core),
        cmocka_unit_test(both_schedulers_are_fair),
        cmocka_unit_test(slices_end_at_ticks),
        cmocka_unit_test(waking_another_cpu_costs_an_interrupt_and_some_lines),
        cmocka_unit_test(a_record_that_has_left_the_cache_is_slower_to_copy),
        cmocka_unit_test(working_sets_that_do_not_fit_are_reloaded),
        cmocka_unit_test(a_contended_line_moves_at_the_speed_of_its_transfers),
        cmocka_unit_test(a_migratory_line_comes_once_for_a_load_and_an_update),
        cmocka_unit_test(a_spin_counts_its_turns_without_simulating_them),
        cmocka_unit_test(faults_are_as_common_as_first_touches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
