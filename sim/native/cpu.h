/* The two instructions that PostgreSQL picks by architecture: a spin loop's pause, and CRC-32C. */
#ifndef WALSIM_SIM_NATIVE_CPU_H
#define WALSIM_SIM_NATIVE_CPU_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* SPIN_DELAY: PAUSE on x86-64, ISB on aarch64, and elsewhere only a barrier to the compiler. */
static inline void cpu_pause(void)
{
#if defined(__x86_64__)
    __asm__ volatile("pause" ::: "memory");
#elif defined(__aarch64__)
    __asm__ volatile("isb" ::: "memory");
#else
    __asm__ volatile("" ::: "memory");
#endif
}

/*
 * Extends the CRC-32C `crc` over more bytes. Pass 0 to start a new one. It uses the processor's CRC
 * instruction if there is one, and a small table otherwise.
 */
uint32_t cpu_crc32c(uint32_t crc, const void *data, size_t bytes);

/* Whether this processor has the instruction. */
bool cpu_has_crc32c(void);

/* The same result without the instruction. */
uint32_t cpu_crc32c_portable(uint32_t crc, const void *data, size_t bytes);

#endif
