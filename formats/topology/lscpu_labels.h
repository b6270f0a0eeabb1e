/* What the lines of lscpu's summary mean, in the languages that util-linux is translated into. */
#ifndef WALSIM_FORMATS_TOPOLOGY_LSCPU_LABELS_H
#define WALSIM_FORMATS_TOPOLOGY_LSCPU_LABELS_H

#include "formats/scan.h"

typedef enum {
    LABEL_UNKNOWN,
    LABEL_CPUS,
    LABEL_ONLINE,
    LABEL_THREADS,
    LABEL_CORES, /* in a socket or a cluster */
    LABEL_SOCKETS,
    LABEL_CLUSTERS,
    LABEL_BOOKS, /* sockets in a book, books in a drawer, or drawers: IBM Z's levels */
    LABEL_MODEL_NAME,
    LABEL_VENDOR,
    LABEL_FAMILY,
    LABEL_MODEL,
    LABEL_BOGOMIPS,
    LABEL_NODES,
    LABEL_NODE_CPUS,
    LABEL_PEAK_MHZ,
    LABEL_L2,
    LABEL_L3,
} lscpu_label_t;

/* `label` is what precedes the colon, trimmed. */
lscpu_label_t lscpu_label(span_t label);

#endif
