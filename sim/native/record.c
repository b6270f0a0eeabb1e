/*
 * Builds a record's header and CRC, and copies it into the WAL buffers with filler as its payload.
 */
#include "sim/native/record.h"

#include <stdlib.h>
#include <string.h>

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

bool record_create(record_t *record, uint32_t author, uint64_t usual_size)
{
    const uint64_t size = least(page_end(usual_size), RECORD_MAX_FILLER);

    *record = (record_t){.header.author = author, .filler = malloc(size), .filler_size = size};
    if (record->filler == NULL)
        return false;
    /* No byte is zero and each author's differ, so a missing or misplaced copy breaks the CRC. */
    for (uint64_t i = 0; i < size; i++)
        record->filler[i] = (unsigned char)(1 + (i + author) % 251);
    return true;
}

void record_free(record_t *record)
{
    free(record->filler);
    record->filler = NULL;
}

void record_checksum_payload(record_t *record, uint64_t size)
{
    record->payload_crc = 0;
    for (uint64_t done = sizeof record->header; done < size; done += record->filler_size)
        record->payload_crc = cpu_crc32c(record->payload_crc, record->filler,
                                         least(size - done, record->filler_size));
}

void record_seal(record_t *record, uint64_t size, lsn_t previous)
{
    record->header.size = (uint32_t)size;
    record->header.previous = previous;
    record->header.crc = record_crc(&record->header, record->payload_crc);
    record->copied = 0;
}

/* Where the bytes not yet copied begin, and how many lie together there. */
static const unsigned char *next_source(const record_t *record, uint64_t *available)
{
    if (record->copied < sizeof record->header) {
        *available = sizeof record->header - record->copied;
        return (const unsigned char *)&record->header + record->copied;
    }
    const uint64_t offset = (record->copied - sizeof record->header) % record->filler_size;
    *available = record->filler_size - offset;
    return record->filler + offset;
}

void record_copy(record_t *record, unsigned char *page, lsn_t start, uint64_t bytes)
{
    const uint64_t remaining = record->header.size - record->copied;
    unsigned char *target = page + start % WAL_PAGE_SIZE;

    if (record->copied > 0)
        memcpy(page + offsetof(page_header_t, remaining), &remaining, sizeof remaining);
    for (uint64_t left = least(bytes, remaining); left > 0;) {
        uint64_t piece = 0;
        const unsigned char *source = next_source(record, &piece);
        piece = least(piece, left);
        memcpy(target, source, piece);
        target += piece;
        record->copied += piece;
        left -= piece;
    }
}
