/* The record that one process is inserting, on its way into the ring piece by piece. */
#ifndef WALSIM_SIM_NATIVE_RECORD_H
#define WALSIM_SIM_NATIVE_RECORD_H

#include "sim/native/log_format.h"

/* This exceeds a core's private caches, so a larger source would hardly be slower to copy from. */
enum {
    RECORD_MAX_FILLER = 4 << 20
};

typedef struct {
    record_header_t header;
    uint32_t payload_crc;
    uint64_t copied;
    unsigned char *filler; /* a longer payload repeats it */
    uint64_t filler_size;
} record_t;

/* Prepares for records of about `usual_size` or less. Returns false when memory runs out. */
bool record_create(record_t *record, uint32_t author, uint64_t usual_size);
void record_free(record_t *record);

/* The two halves of the CRC: what can be done before space is reserved, and the rest. */
void record_checksum_payload(record_t *record, uint64_t size);
void record_seal(record_t *record, uint64_t size, lsn_t previous);

/* Copies the next `bytes`, padding included, to the LSN `start`, which lies on `page`. */
void record_copy(record_t *record, unsigned char *page, lsn_t start, uint64_t bytes);

#endif
