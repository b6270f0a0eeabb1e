/* CRC-32C, with the processor's instruction or with a table. */
#include "sim/native/cpu.h"

#include <string.h>

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

uint32_t cpu_crc32c_portable(uint32_t crc, const void *data, size_t bytes)
{
    /* The remainder of each four bits by Castagnoli's polynomial, bits reversed. */
    static const uint32_t remainders[16] = {
        0x00000000, 0x105ec76f, 0x20bd8ede, 0x30e349b1, 0x417b1dbc, 0x5125dad3,
        0x61c69362, 0x7198540d, 0x82f63b78, 0x92a8fc17, 0xa24bb5a6, 0xb21572c9,
        0xc38d26c4, 0xd3d3e1ab, 0xe330a81a, 0xf36e6f75,
    };
    const unsigned char *byte = data;

    crc = ~crc;
    for (size_t i = 0; i < bytes; i++) {
        crc ^= byte[i];
        crc = crc >> 4 ^ remainders[crc & 15];
        crc = crc >> 4 ^ remainders[crc & 15];
    }
    return ~crc;
}

/* Inline assembly avoids compiler flags that would break the build for older processors. */
#if defined(__x86_64__)

bool cpu_has_crc32c(void)
{
    return __builtin_cpu_supports("sse4.2");
}

#define ADD_WORD(crc, word) __asm__("crc32q %1, %0" : "+r"(crc) : "r"(word))
#define ADD_BYTE(crc, byte) __asm__("crc32b %b1, %k0" : "+r"(crc) : "r"(byte))

#elif defined(__aarch64__) && defined(__linux__) && defined(__AARCH64EL__)

bool cpu_has_crc32c(void)
{
    return (getauxval(AT_HWCAP) & HWCAP_CRC32) != 0;
}

#define ADD_WORD(crc, word)                                                                        \
    __asm__(".arch_extension crc\n\tcrc32cx %w0, %w0, %x1" : "+r"(crc) : "r"(word))
#define ADD_BYTE(crc, byte)                                                                        \
    __asm__(".arch_extension crc\n\tcrc32cb %w0, %w0, %w1" : "+r"(crc) : "r"(byte))

#else

bool cpu_has_crc32c(void)
{
    return false;
}

#endif

uint32_t cpu_crc32c(uint32_t crc, const void *data, size_t bytes)
{
#ifdef ADD_WORD
    if (cpu_has_crc32c()) {
        const unsigned char *next = data;
        uint64_t state = ~crc;
        uint64_t word = 0;

        for (; bytes >= sizeof word; bytes -= sizeof word, next += sizeof word) {
            memcpy(&word, next, sizeof word);
            ADD_WORD(state, word);
        }
        for (; bytes > 0; bytes--, next++) {
            word = *next;
            ADD_BYTE(state, word);
        }
        return ~(uint32_t)state;
    }
#endif
    return cpu_crc32c_portable(crc, data, bytes);
}
