/*
 * Checks every page header, record CRC and link to the previous record, so that a fault in the
 * protocol shows as a damaged log.
 */
#include "sim/native/log_check.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const unsigned char *image;
    uint64_t size;
    lsn_t at;
    lsn_t end;
    failure_t *failure;
    bool may_be_switched; /* the rest of this segment may be empty */
} reader_t;

typedef enum {
    READ_DONE,
    READ_CUT_OFF, /* by the end of the log, which is no fault */
    READ_FAULT
} read_status_t;

static read_status_t fault(const reader_t *reader, lsn_t lsn, const char *what)
{
    fail(reader->failure, FAILURE_SYSTEM, "the log is damaged at %" PRIX64 "/%" PRIX64 ": %s",
         lsn >> 32, lsn & UINT32_MAX, what);
    return READ_FAULT;
}

static const unsigned char *here(const reader_t *reader)
{
    return reader->image + reader->at % reader->size;
}

static page_header_t page_header(const reader_t *reader)
{
    page_header_t header;
    memcpy(&header, here(reader), sizeof header);
    return header;
}

/* Steps over a page's header, if one is next. `remaining` is what it should announce. */
static read_status_t reach_data(reader_t *reader, uint64_t remaining)
{
    if (reader->at >= reader->end)
        return READ_CUT_OFF;
    if (reader->at != page_start(reader->at))
        return READ_DONE;

    const page_header_t header = page_header(reader);
    if (header.address != reader->at)
        return fault(reader, reader->at, "another page is in this one's place");
    if (header.remaining != remaining)
        return fault(reader, reader->at, "the page does not go on where the one before it stops");
    reader->at = page_body(reader->at);
    return reader->at < reader->end ? READ_DONE : READ_CUT_OFF;
}

/* Takes `bytes` of the `left` that a record has. `copy` and `crc` receive them, if not NULL. */
static read_status_t take(reader_t *reader, uint64_t bytes, uint64_t left, void *copy,
                          uint32_t *crc)
{
    for (uint64_t done = 0; done < bytes;) {
        const read_status_t outcome = reach_data(reader, left - done);
        if (outcome != READ_DONE)
            return outcome;

        const uint64_t on_page = page_end(reader->at) - reader->at;
        const uint64_t piece = bytes - done < on_page ? bytes - done : on_page;
        if (reader->at + piece > reader->end)
            return READ_CUT_OFF;
        if (copy != NULL)
            memcpy((unsigned char *)copy + done, here(reader), piece);
        if (crc != NULL)
            *crc = cpu_crc32c(*crc, here(reader), piece);
        reader->at += piece;
        done += piece;
    }
    reader->at = (reader->at + 7) / 8 * 8;
    return READ_DONE;
}

/* `previous` is the start of the record before, or 0 if unknown. It becomes this one's. */
static read_status_t check_record(reader_t *reader, lsn_t *previous, log_summary_t *summary)
{
    read_status_t outcome = reach_data(reader, 0);
    if (outcome != READ_DONE)
        return outcome;

    const lsn_t start = reader->at;
    record_header_t header = {0};
    memcpy(&header.size, here(reader), sizeof header.size);
    if (header.size == 0 && reader->may_be_switched) {
        reader->may_be_switched = false;
        reader->at += WAL_SEGMENT_SIZE - reader->at % WAL_SEGMENT_SIZE;
        return READ_DONE;
    }
    if (header.size < sizeof header)
        return fault(reader, start, "a record is missing");

    const uint64_t payload = header.size - sizeof header;
    uint32_t payload_crc = 0;
    outcome = take(reader, sizeof header, header.size, &header, NULL);
    if (outcome == READ_DONE)
        outcome = take(reader, payload, payload, NULL, &payload_crc);
    if (outcome != READ_DONE)
        return outcome;
    if (header.crc != record_crc(&header, payload_crc))
        return fault(reader, start, "the record's CRC is wrong");
    if (*previous != 0 && header.previous != *previous)
        return fault(reader, start, "the record is not linked to the one before it");

    *previous = start;
    reader->may_be_switched = payload == 0; /* as in the record of a WAL switch */
    summary->records++;
    summary->bytes += header.size;
    return READ_DONE;
}

bool log_check(const unsigned char *image, uint64_t size, lsn_t start, lsn_t end,
               log_summary_t *summary, failure_t *failure)
{
    reader_t reader = {image, size, start, end, failure, false};
    read_status_t outcome = READ_DONE;
    lsn_t previous = 0;

    *summary = (log_summary_t){0};
    if (end > start && page_end(end - 1) > page_start(start) + size) {
        /* The file has been recycled. Its oldest page may begin with the tail of a lost record. */
        reader.at = page_end(end - 1) - size;
        reader.may_be_switched = true;
        const uint64_t tail = page_header(&reader).remaining;
        outcome = take(&reader, tail, tail, NULL, NULL);
    }
    while (outcome == READ_DONE)
        outcome = check_record(&reader, &previous, summary);
    return outcome != READ_FAULT;
}
