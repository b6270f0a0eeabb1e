/*
 * Shared memory on real CPUs. The words are plain integers to the model, so these are the
 * compiler's forms of the C11 atomics. Each becomes the instruction that PostgreSQL has there.
 */
#include "sim/native/task.h"

uint64_t machine_load(task_t *task, const shared_word_t *word)
{
    (void)task;
    return __atomic_load_n(&word->value, __ATOMIC_SEQ_CST);
}

void machine_store(task_t *task, shared_word_t *word, uint64_t value)
{
    (void)task;
    __atomic_store_n(&word->value, value, __ATOMIC_RELEASE);
}

uint64_t machine_exchange(task_t *task, shared_word_t *word, uint64_t value)
{
    (void)task;
    return __atomic_exchange_n(&word->value, value, __ATOMIC_SEQ_CST);
}

/* A transaction may consist of nothing but this addition, so it must check for a new phase. */
uint64_t machine_fetch_add(task_t *task, shared_word_t *word, uint64_t addend)
{
    task_notice_phase(task);
    return __atomic_fetch_add(&word->value, addend, __ATOMIC_SEQ_CST);
}

uint64_t machine_fetch_or(task_t *task, shared_word_t *word, uint64_t bits)
{
    (void)task;
    return __atomic_fetch_or(&word->value, bits, __ATOMIC_SEQ_CST);
}

uint64_t machine_fetch_and(task_t *task, shared_word_t *word, uint64_t bits)
{
    (void)task;
    return __atomic_fetch_and(&word->value, bits, __ATOMIC_SEQ_CST);
}

bool machine_compare_exchange(task_t *task, shared_word_t *word, uint64_t *expected,
                              uint64_t desired)
{
    uint64_t found = *expected;
    const bool exchanged = __atomic_compare_exchange_n(&word->value, &found, desired, false,
                                                       __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    (void)task;
    *expected = found;
    return exchanged;
}

/* A real CPU has spent these cycles on the accesses themselves. */
void machine_compute_in_registers(task_t *task, cycles_t cycles)
{
    (void)cycles;
    task_notice_phase(task);
}

void machine_pause(task_t *task)
{
    task_notice_phase(task);
    cpu_pause();
}

int machine_spin(task_t *task, const shared_word_t *word, uint64_t bits, int limit)
{
    int turns = 0;

    task_notice_phase(task);
    while (turns < limit) {
        cpu_pause();
        turns++;
        if ((machine_load(task, word) & bits) == 0)
            break;
    }
    return turns;
}

/* Some fields only stand for PostgreSQL's, and the model never uses them. So touch them here. */
void machine_read(task_t *task, const void *address)
{
    (void)task;
    (void)__atomic_load_n((const volatile char *)address, __ATOMIC_RELAXED);
}

/*
 * Writes back the byte's own value. Nobody else may write the field meanwhile, so nothing is lost.
 */
void machine_write(task_t *task, const void *address)
{
    volatile char *byte = (volatile char *)address;
    (void)task;
    __atomic_store_n(byte, __atomic_load_n(byte, __ATOMIC_RELAXED), __ATOMIC_RELAXED);
}

void machine_read_chosen(task_t *task, const void *first, size_t stride, size_t count,
                         const uint8_t *chosen)
{
    for (size_t i = 0; i < count; i++)
        if (chosen == NULL || __atomic_load_n(&chosen[i], __ATOMIC_RELAXED) != 0)
            machine_read(task, (const char *)first + i * stride);
}
