/*
 * Accounts for each task's time by state, wait event, activity and function. A task's clock can run
 * ahead of the simulation (parts.h), so reading the accounts must subtract what lies in the future.
 */
#include "sim/hardware/parts.h"

static picos_t cpu_time(const task_t *task)
{
    return task->clock - task->time_off_cpu;
}

static account_t *account_of(const task_t *task)
{
    return &task->machine->accounts.role[task->role];
}

/* A stint is a stretch of one activity. Age 0 is the latest, 1 the one before. */
static const stint_t *stint(const task_t *task, unsigned age)
{
    return &task->stints[(task->stint_count - age) % ACTIVITY_HISTORY];
}

picos_t machine_now(const task_t *task)
{
    return task->clock;
}

activity_t machine_activity(task_t *task, activity_t activity)
{
    const stint_t ended = *stint(task, 0);

    task->ledger->activity[ended.activity] += cpu_time(task) - ended.since;
    task->stints[++task->stint_count % ACTIVITY_HISTORY] = (stint_t){cpu_time(task), activity};
    if (task->machine->hardware.free_activities != 0) {
        task->is_free = (task->machine->hardware.free_activities >> activity & 1) != 0;
        task->tenure.number = 0;
    }
    REPORT(task, activity, task->clock, activity);
    return ended.activity;
}

static __attribute__((noinline)) void charge_function(task_t *task)
{
    const picos_t now = cpu_time(task) - task->time_elsewhere;

    task->ledger->function[task->function] += now - task->function_since;
    task->function_since = now;
}

function_t machine_function(task_t *task, function_t function)
{
    const function_t before = task->function;

    if (__builtin_expect(task->machine->monitor != NULL, 0))
        charge_function(task);
    task->function = function;
    return before;
}

void task_set_state(task_t *task, task_state_t state)
{
    const picos_t now = task->machine->engine.now;

    account_of(task)->state[task->state] += (double)(now - task->state_since);
    task->state = state;
    task->state_since = now;
    REPORT(task, state, state, task->cpu->id);
}

void task_set_wait(task_t *task, wait_event_t event)
{
    const picos_t now = task->machine->engine.now;

    account_of(task)->wait[task->wait] += (double)(now - task->wait_since);
    task->wait = event;
    task->wait_since = now;
    REPORT(task, wait, event);
}

picos_t cpu_idle_time(const machine_t *machine, const cpu_t *cpu)
{
    return cpu->idle_time + (cpu->current == NULL ? machine->engine.now - cpu->idle_since : 0);
}

/* The CPU time that the task has really had, without what it has run ahead. */
static picos_t cpu_time_so_far(const task_t *task)
{
    return (task->state == TASK_RUNNING ? task->machine->engine.now : task->left_cpu_at) -
           task->time_off_cpu;
}

/* How many stints the task has begun ahead of the present time, as far as it remembers. */
static unsigned stints_ahead(const task_t *task)
{
    unsigned age = 0;
    while (age < ACTIVITY_HISTORY - 1 && stint(task, age)->since > cpu_time_so_far(task))
        age++;
    return age;
}

task_view_t simulated_view(const task_t *task)
{
    return (task_view_t){
        .state = task->state,
        .wait = task->wait,
        .activity = stint(task, stints_ahead(task))->activity,
        .cpu = task->cpu->id,
        .queues_in_fault = task->queues_in_fault,
    };
}

/* Brings an account up to the present: adds unfinished intervals, and removes time run ahead. */
static void settle(const task_t *task, account_t *account)
{
    const picos_t now = task->machine->engine.now;
    const unsigned present = stints_ahead(task);

    account->state[task->state] += (double)(now - task->state_since);
    account->wait[task->wait] += (double)(now - task->wait_since);
    for (unsigned age = 1; age <= present; age++)
        account->activity[stint(task, age)->activity] -=
            (double)(stint(task, age - 1)->since - stint(task, age)->since);
    account->activity[stint(task, present)->activity] +=
        (double)(cpu_time_so_far(task) - stint(task, present)->since);
}

static void enter_ledger(const ledger_t *ledger, account_t *account)
{
    for (activity_t activity = 0; activity < ACTIVITY_COUNT; activity++) {
        account->activity[activity] = (double)ledger->activity[activity];
        account->switching[activity] = (double)ledger->switching[activity];
    }
    for (overhead_t overhead = 0; overhead < OVERHEAD_COUNT; overhead++)
        account->overhead[overhead] = (double)ledger->overhead[overhead];
    for (function_t function = 0; function < FUNCTION_COUNT; function++)
        account->function[function] = (double)ledger->function[function];
}

accounts_t simulated_accounts(const machine_t *machine)
{
    accounts_t accounts = machine->accounts;

    for (role_t role = 0; role < ROLE_COUNT; role++)
        enter_ledger(&machine->ledgers[role], &accounts.role[role]);
    for (int i = 0; i < machine->task_count; i++)
        settle(&machine->tasks[i], &accounts.role[machine->tasks[i].role]);
    for (int i = 0; i < machine->cpu_count; i++)
        accounts.cpu_idle += (double)cpu_idle_time(machine, &machine->cpus[i]);
    if (machine->quota.throttled)
        accounts.throttled += (double)(machine->engine.now - machine->quota.throttled_at);
    accounts.events = (double)machine->engine.events;
    return accounts;
}
