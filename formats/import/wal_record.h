/* One WAL record, from the description that pg_waldump and pg_walinspect give of it. */
#ifndef WALSIM_FORMATS_IMPORT_WAL_RECORD_H
#define WALSIM_FORMATS_IMPORT_WAL_RECORD_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    RECORD_INSERT,
    RECORD_UPDATE,
    RECORD_HOT_UPDATE,
    RECORD_DELETE,
    RECORD_LOCK,
    RECORD_INDEX_ENTRY, /* in a leaf of a B-tree */
    RECORD_SEQUENCE,
    RECORD_MULTI_INSERT, /* a page of rows from COPY; `item.offset` holds their number */
    RECORD_PRUNE,        /* on-access pruning */
    RECORD_COMMIT,
    RECORD_ABORT,
    RECORD_EFFECT, /* a side effect or background work: a page split, a multixact, a checkpoint */
    RECORD_OTHER,  /* other work, of which only the size is used: a message, a GIN entry */
} record_type_t;

/* What a RECORD_LOCK says of the row's lockers, as bits. */
enum {
    INFO_IS_MULTI = 1,
    INFO_KEY_SHARE = 2,
    INFO_KEYS_UPDATED = 4,
};

/* The location of a row version or an index entry. The offset is 0 if it is not given. */
typedef struct {
    uint32_t block;
    uint16_t offset;
} item_pointer_t;

typedef struct {
    record_type_t type;
    uint32_t xid;
    uint32_t bytes; /* without page images */
    bool has_image;
    uint32_t database;
    uint32_t file; /* the relation's file number; 0 if the record refers to none */
    item_pointer_t item;
    item_pointer_t new_item; /* of an update */
    unsigned info;
    const char *subtransactions; /* their IDs in a commit's or an abort's description, or NULL */
} wal_record_t;

/*
 * Fills in the fields that follow from a record's resource manager and its description. The
 * description must begin with the record type, use single spaces, and end with the block
 * references. The formats of versions 15 to 19 are understood.
 */
void wal_record_describe(wal_record_t *record, const char *manager, const char *description);

/* A callback that receives the records of a dump one at a time. */
typedef struct {
    void (*take)(void *context, const wal_record_t *record);
    void *context;
} record_sink_t;

#endif
