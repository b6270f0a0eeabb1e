/*
 * Two ways to name a place in the WAL. An LSN counts every byte. A byte position counts only the
 * bytes that records can use, and skips the page headers. PostgreSQL reserves space in byte
 * positions, so that only one addition is needed under the spinlock, and converts to LSNs after
 * releasing it.
 */
#ifndef WALSIM_MODEL_WAL_POSITION_H
#define WALSIM_MODEL_WAL_POSITION_H

#include "model/machine.h"

typedef uint64_t byte_position_t;

#define WAL_PAGE_SIZE UINT64_C(8192)
#define WAL_SEGMENT_PAGES UINT64_C(2048)
#define WAL_SEGMENT_SIZE (WAL_SEGMENT_PAGES * WAL_PAGE_SIZE)
#define SHORT_PAGE_HEADER UINT64_C(24)
#define LONG_PAGE_HEADER UINT64_C(40) /* on a segment's first page */
#define RECORD_HEADER_SIZE UINT64_C(24)
#define USABLE_IN_PAGE (WAL_PAGE_SIZE - SHORT_PAGE_HEADER)
#define USABLE_IN_SEGMENT                                                                          \
    (WAL_SEGMENT_PAGES * USABLE_IN_PAGE - (LONG_PAGE_HEADER - SHORT_PAGE_HEADER))

static inline uint64_t page_of(lsn_t lsn)
{
    return lsn / WAL_PAGE_SIZE;
}

static inline lsn_t page_start(lsn_t lsn)
{
    return lsn - lsn % WAL_PAGE_SIZE;
}

static inline lsn_t page_end(lsn_t lsn)
{
    return page_start(lsn) + WAL_PAGE_SIZE;
}

/* The first usable byte of the page that holds `lsn`. */
static inline lsn_t page_body(lsn_t lsn)
{
    const lsn_t start = page_start(lsn);
    return start + (start % WAL_SEGMENT_SIZE == 0 ? LONG_PAGE_HEADER : SHORT_PAGE_HEADER);
}

/* XLogBytePosToRecPtr. The extra bytes of a segment's long header count as already used. */
static inline lsn_t position_to_lsn(byte_position_t position)
{
    const uint64_t used = position % USABLE_IN_SEGMENT + (LONG_PAGE_HEADER - SHORT_PAGE_HEADER);
    return position / USABLE_IN_SEGMENT * WAL_SEGMENT_SIZE + used / USABLE_IN_PAGE * WAL_PAGE_SIZE +
           SHORT_PAGE_HEADER + used % USABLE_IN_PAGE;
}

/* XLogBytePosToEndRecPtr: a record that fills its page ends there, not after the next header. */
static inline lsn_t position_to_end_lsn(byte_position_t position)
{
    return position_to_lsn(position - 1) + 1;
}

#endif
