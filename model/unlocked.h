/*
 * Access to a field that others read without its lock, accepting a value that may be stale. These
 * are relaxed atomics, which compile to plain loads and stores but which C allows to race. They
 * cost nothing on the simulated machine, where machine_read and machine_write charge for the cache
 * line.
 */
#ifndef WALSIM_MODEL_UNLOCKED_H
#define WALSIM_MODEL_UNLOCKED_H

#define LOAD_UNLOCKED(field) __atomic_load_n(&(field), __ATOMIC_RELAXED)
#define STORE_UNLOCKED(field, value) __atomic_store_n(&(field), value, __ATOMIC_RELAXED)

/*
 * The same with sequential consistency: if two processes each store and then load, at least one
 * sees the other's store.
 */
#define LOAD_IN_ORDER(field) __atomic_load_n(&(field), __ATOMIC_SEQ_CST)
#define STORE_IN_ORDER(field, value) __atomic_store_n(&(field), value, __ATOMIC_SEQ_CST)

#endif
