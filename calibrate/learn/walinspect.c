/* Builds a journal from pg_get_wal_records_info(). See walinspect.h. */
#include "calibrate/learn/walinspect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint32_t number_at(const PGresult *result, int row, int column)
{
    return (uint32_t)strtoul(PQgetvalue(result, row, column), NULL, 10);
}

/*
 * Fetches descriptions only for record types that hold no user data. That of a logical message, for
 * example, includes its contents.
 */
static PGresult *query_records(connection_t *connection, const char *schema, double start,
                               double end, failure_t *failure)
{
    g_autofree char *sql = g_strdup_printf(
        "SELECT xid, record_length - fpi_length, fpi_length, resource_manager,"
        " concat_ws(' ', record_type, CASE WHEN resource_manager IN ('Heap', 'Btree')"
        " THEN description WHEN resource_manager = 'Transaction'"
        " THEN substring(description FROM 'subxacts:[ 0-9]*') END, block_ref)"
        " FROM %s.pg_get_wal_records_info('0/0'::pg_lsn + %.0f, '0/0'::pg_lsn + %.0f)",
        schema, start, end);

    PGresult *records = connection_query(connection, sql, NULL, failure);
    const char *cause = records == NULL ? strstr(failure->message, "\": ") : NULL;

    if (cause != NULL) {
        g_autofree char *copy = g_strdup(cause + strlen("\": "));
        fail(failure, FAILURE_SYSTEM, "pg_walinspect could not read the WAL: %s", copy);
    }
    return records;
}

static journal_t *journal_of(const PGresult *records)
{
    journal_t *journal = journal_new();

    for (int row = 0; row < PQntuples(records); row++) {
        wal_record_t record = {.xid = number_at(records, row, 0),
                               .bytes = number_at(records, row, 1),
                               .has_image = number_at(records, row, 2) > 0};

        wal_record_describe(&record, PQgetvalue(records, row, 3), PQgetvalue(records, row, 4));
        journal_add(journal, &record);
    }
    return journal;
}

/* Only tables of the current database can be named. A partition gets its root table's name. */
static void name_relations(connection_t *connection, journal_t *journal)
{
    g_autoptr(GString) files = g_string_new("{0");
    failure_t ignored;

    for (guint i = 0; i < journal->relations->len; i++)
        g_string_append_printf(files, ",%u",
                               ((logged_relation_t *)journal->relations->pdata[i])->file);
    PGresult *names = connection_query(
        connection,
        "SELECT n - 2, d.oid, root.relname FROM unnest($1::oid[]) WITH ORDINALITY f (file, n)"
        " JOIN pg_class c ON c.relfilenode = f.file AND f.file <> 0"
        " JOIN pg_class root ON root.oid = coalesce(pg_partition_root(c.oid)::oid, c.oid)"
        " JOIN pg_database d ON d.datname = current_database()",
        g_string_append_c(files, '}')->str, &ignored);

    for (int row = 0; row < PQntuples(names); row++) {
        logged_relation_t *relation =
            journal->relations->pdata[MIN(number_at(names, row, 0), journal->relations->len - 1)];

        if (relation->database == number_at(names, row, 1))
            relation->name = word_of(PQgetvalue(names, row, 2), strlen(PQgetvalue(names, row, 2)));
    }
    PQclear(names);
}

journal_t *walinspect_read(connection_t *connection, double start, double end, double most,
                           double *share, failure_t *failure)
{
    PGresult *extension = connection_query(
        connection,
        "SELECT extnamespace::regnamespace, pg_current_wal_flush_lsn() - '0/0',"
        " has_function_privilege(p.oid, 'EXECUTE') FROM pg_extension JOIN pg_proc p"
        " ON pronamespace = extnamespace AND proname = 'pg_get_wal_records_info'"
        " WHERE extname = 'pg_walinspect'",
        NULL, failure);
    PGresult *records = NULL;

    if (extension != NULL && (PQntuples(extension) == 0 || *PQgetvalue(extension, 0, 2) != 't')) {
        fail(failure, FAILURE_SYSTEM,
             "to learn it from the WAL, run %sGRANT EXECUTE ON FUNCTION pg_get_wal_records_info "
             "TO the role that walsim uses",
             PQntuples(extension) == 0 ? "CREATE EXTENSION pg_walinspect in this database, and "
                                       : "");
    } else if (extension != NULL) {
        /* Only flushed WAL can be read. Take the newest, since the oldest is recycled first. */
        const double to = fmin(end, strtod(PQgetvalue(extension, 0, 1), NULL));
        const double from = fmax(start, to - most);

        *share = (to - from) / (end - start);
        records = query_records(connection, PQgetvalue(extension, 0, 0), from, to, failure);
    }
    PQclear(extension);
    if (records == NULL)
        return NULL;

    journal_t *journal = journal_of(records);
    PQclear(records);
    name_relations(connection, journal);
    return journal;
}
