/*
 * Parses the descriptions of WAL records. Version 16 reworded them: a lock that reads "off 94: xid
 * 7: flags 0x00 LOCK_ONLY" in version 15 is "xmax: 7, off: 94, infobits: [LOCK_ONLY]" there. So
 * each figure is found by its name and not by its position.
 */
#include "formats/import/wal_record.h"

#include <stdlib.h>
#include <string.h>

/* The first matching entry wins. An entry's type is matched as a prefix. */
static record_type_t type_of(const char *manager, const char *description)
{
    static const struct {
        const char *manager;
        const char *type;
        record_type_t is;
    } types[] = {
        {"Heap", "INSERT", RECORD_INSERT},
        {"Heap", "HOT_UPDATE", RECORD_HOT_UPDATE},
        {"Heap", "UPDATE", RECORD_UPDATE},
        {"Heap", "DELETE", RECORD_DELETE},
        {"Heap", "LOCK", RECORD_LOCK},
        {"Heap2", "MULTI_INSERT", RECORD_MULTI_INSERT},
        {"Heap2", "PRUNE_ON_ACCESS", RECORD_PRUNE},
        {"Heap2", "PRUNE ", RECORD_PRUNE},
        {"Heap2", "", RECORD_EFFECT},
        {"Btree", "INSERT_LEAF", RECORD_INDEX_ENTRY},
        {"Btree", "INSERT_POST", RECORD_INDEX_ENTRY},
        {"Btree", "", RECORD_EFFECT},
        {"Sequence", "", RECORD_SEQUENCE},
        {"Transaction", "COMMIT_PREPARED", RECORD_EFFECT},
        {"Transaction", "COMMIT", RECORD_COMMIT},
        {"Transaction", "PREPARE", RECORD_COMMIT},
        {"Transaction", "ABORT", RECORD_ABORT},
        {"Transaction", "", RECORD_EFFECT},
        {"XLOG", "", RECORD_EFFECT},
        {"Standby", "", RECORD_EFFECT},
        {"CLOG", "", RECORD_EFFECT},
        {"CommitTs", "", RECORD_EFFECT},
        {"MultiXact", "", RECORD_EFFECT},
    };

    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strcmp(manager, types[i].manager) == 0 &&
            strncmp(description, types[i].type, strlen(types[i].type)) == 0)
            return types[i].is;
    return RECORD_OTHER;
}

/* The number after `name`, or 0. */
static uint32_t number_after(const char *text, const char *name)
{
    const char *at = strstr(text, name);

    if (at == NULL)
        return 0;
    at += strlen(name);
    return (uint32_t)strtoul(at + strspn(at, ": "), NULL, 10);
}

/*
 * Reads "blkref #0: rel 1663/5/24406 blk 7". Only the main fork holds rows, so others are skipped.
 */
static bool read_block(const char *description, const char *label, wal_record_t *record,
                       uint32_t *block)
{
    const char *at = strstr(description, label);
    char *end = NULL;

    at = at != NULL ? strchr(at, '/') : NULL;
    if (at == NULL)
        return false;
    const uint32_t database = (uint32_t)strtoul(at + 1, &end, 10);
    const uint32_t file = *end == '/' ? (uint32_t)strtoul(end + 1, &end, 10) : 0;
    if (strncmp(end, " blk ", strlen(" blk ")) != 0 &&
        strncmp(end, " fork main ", strlen(" fork main ")) != 0)
        return false;
    record->database = database;
    record->file = file;
    *block = number_after(end, "blk");
    return true;
}

/* An update names the new version's page first, and then the old version's if that differs. */
static void read_items(wal_record_t *record, const char *description)
{
    const bool is_update = record->type == RECORD_UPDATE || record->type == RECORD_HOT_UPDATE;

    read_block(description, "blkref #0: rel ", record, &record->item.block);
    record->item.offset = (uint16_t)number_after(description, "off");
    if (is_update) {
        record->new_item.block = record->item.block;
        record->new_item.offset =
            (uint16_t)(number_after(description, "new_off") | number_after(description, "new off"));
        read_block(description, "blkref #1: rel ", record, &record->item.block);
    }
    /* Without its location, as in a dump with truncated lines, it tells nothing about rows. */
    if (record->file == 0 || (record->type != RECORD_SEQUENCE && record->item.offset == 0) ||
        (is_update && record->new_item.offset == 0))
        record->type = RECORD_OTHER;
}

void wal_record_describe(wal_record_t *record, const char *manager, const char *description)
{
    record->type = type_of(manager, description);
    if (record->type <= RECORD_SEQUENCE)
        read_items(record, description);
    if (record->type == RECORD_MULTI_INSERT)
        record->item.offset =
            (uint16_t)strtoul(description + strcspn(description, "0123456789"), NULL, 10);
    if (record->type == RECORD_PRUNE || record->type == RECORD_MULTI_INSERT)
        read_block(description, "blkref #0: rel ", record, &record->item.block);
    if (record->type == RECORD_LOCK)
        record->info = (strstr(description, "IS_MULTI") != NULL ? INFO_IS_MULTI : 0U) |
                       (strstr(description, "KEYSHR_LOCK") != NULL ? INFO_KEY_SHARE : 0U) |
                       (strstr(description, "KEYS_UPDATED") != NULL ? INFO_KEYS_UPDATED : 0U);

    const char *list = record->type == RECORD_COMMIT || record->type == RECORD_ABORT
                           ? strstr(description, "subxacts:")
                           : NULL;
    record->subtransactions = list != NULL ? list + strlen("subxacts:") : NULL;
}
