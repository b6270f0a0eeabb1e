/*
 * Reads the YAML of Patroni, CloudNativePG and Zalando's operator. Besides the server's parameters,
 * it gives facts that no parameter does: the standbys, the version and the container's CPU quota.
 */
#include <math.h>
#include <string.h>
#include <yaml.h>

#include "formats/import/conf.h"

#define STANDBY_KEYS "synchronous_mode|synchronous:|SyncReplicas|instances:|numberOfInstances"
#define OTHER_PROGRAMS                                                                             \
    "sidecar|pooler|bouncer|backup|backrest|exporter|metrics|monitor|initContainers"

enum {
    MAX_MANIFEST_BYTES = 256 << 10,
    MAX_DEPTH = 32
};

/* What one document says about its standbys. A count that it does not give is NAN. */
typedef struct {
    double instances;
    double node_count;  /* Patroni's, which counts only with its synchronous_mode */
    double synchronous; /* CloudNativePG's */
    bool has_mode;
    bool is_quorum;
    const char *at;
} cluster_t;

typedef struct {
    const paste_t *paste;
    size_t first_line;
    size_t end_line;
    mentions_t *mentions;
    yaml_document_t document;
    bool *is_visited; /* a YAML alias can lead to a node twice, or form a cycle */
    cluster_t cluster;
    int cluster_count;
} walker_t;

static const char *scalar_of(const yaml_node_t *node)
{
    return node != NULL && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value
                                                          : "";
}

static void mention_number(walker_t *walker, const char *name, double number, const char *at)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    g_ascii_formatd(text, sizeof text, "%.10g", number);
    mentions_add(walker->mentions, name, span_of(text), at, true);
}

/* Returns whether the key is about standbys. */
static bool take_cluster_key(cluster_t *cluster, const char *parent, const char *key,
                             const char *value)
{
    const bool is_synchronous = strcmp(parent, "synchronous") == 0;

    if (strcmp(key, "numberOfInstances") == 0 ||
        (strcmp(key, "instances") == 0 &&
         words_find("spec cluster", *parent ? parent : "spec") >= 0)) {
        cluster->instances = leading_number(value);
    } else if (strcmp(key, "synchronous_mode") == 0) {
        cluster->has_mode = words_find("true on yes quorum", value) >= 0;
        cluster->is_quorum = same_name(value, "quorum");
    } else if (strcmp(key, "synchronous_node_count") == 0) {
        cluster->node_count = leading_number(value);
    } else if (is_synchronous && strcmp(key, "method") == 0) {
        cluster->is_quorum = same_name(value, "any");
    } else if (is_synchronous && strcmp(key, "number") == 0) {
        cluster->synchronous = leading_number(value);
    } else if (strcmp(key, "maxSyncReplicas") == 0 && leading_number(value) > 0) {
        cluster->synchronous = leading_number(value);
        cluster->is_quorum = true;
    } else {
        return false;
    }
    return true;
}

/* An image's tag begins with the version, as in postgresql:16.4-bookworm. */
static const char *version_in(const char *parent, const char *key, const char *value)
{
    const char *file = strrchr(value, '/') != NULL ? strrchr(value, '/') : value;
    const char *packaged = scan_find(span_of(value), "postgresql/%d|pgsql-%d", NULL).start;

    if (strcmp(key, "imageName") == 0 && strchr(file, ':') != NULL)
        return strchr(file, ':') + 1;
    if (strcmp(key, "bin_dir") == 0 && packaged != NULL)
        return strpbrk(packaged, DIGITS);
    if ((strcmp(parent, "postgresql") == 0 && strcmp(key, "version") == 0) ||
        (strcmp(parent, "imageCatalogRef") == 0 && strcmp(key, "major") == 0))
        return value;
    return NULL;
}

static void take_pair(walker_t *walker, const char *parent, const yaml_node_t *name,
                      const char *value)
{
    const char *key = scalar_of(name);
    const size_t line = MIN(walker->first_line + name->start_mark.line, walker->end_line - 1);
    const char *at = walker->paste->lines[line].start;
    const char *version = version_in(parent, key, value);
    double cpus = 0;
    const char *unit = scan(value, "%f", &cpus);

    if (take_cluster_key(&walker->cluster, parent, key, value))
        walker->cluster.at = at;
    else if (version != NULL)
        mentions_add(walker->mentions, "server_version", span_of(version), at, true);
    else if (strcmp(parent, "limits") == 0 && words_find("cpu cpus", key) >= 0 && unit != NULL)
        mention_number(walker, "cpu_limit", cpus / (*unit == 'm' ? 1000 : 1), at);
    else if (strcmp(parent, "parameters") == 0 && mention_is_wanted(key, value))
        mentions_add(walker->mentions, key, span_of(value), at, true);
    walker->mentions->is_servers |= words_find("postgresql dcs patroni", parent) >= 0 ||
                                    strcmp(parent, "parameters") == 0 || walker->cluster.at != NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void walk(walker_t *walker, int index, const char *parent, int depth)
{
    const yaml_node_t *node = yaml_document_get_node(&walker->document, index);

    if (node == NULL || walker->is_visited[index] || depth > MAX_DEPTH)
        return;
    walker->is_visited[index] = true;
    if (node->type == YAML_SEQUENCE_NODE)
        for (const yaml_node_item_t *item = node->data.sequence.items.start;
             item < node->data.sequence.items.top; item++)
            walk(walker, *item, parent, depth + 1);
    if (node->type != YAML_MAPPING_NODE)
        return;
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(&walker->document, pair->key);
        const yaml_node_t *value = yaml_document_get_node(&walker->document, pair->value);
        const char *name = scalar_of(key);

        if (value->type == YAML_SCALAR_NODE)
            take_pair(walker, parent, key, scalar_of(value));
        else if (!span_has(span_of(name), OTHER_PROGRAMS))
            walk(walker, pair->value, strcmp(name, "<<") == 0 ? parent : name, depth + 1);
    }
}

/* A connection pooler's manifest has instances and limits too, and must be skipped. */
static bool is_of_other_program(yaml_document_t *document, const yaml_node_t *root)
{
    if (root->type != YAML_MAPPING_NODE)
        return false;
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++)
        if (strcmp(scalar_of(yaml_document_get_node(document, pair->key)), "kind") == 0)
            return span_has(span_of(scalar_of(yaml_document_get_node(document, pair->value))),
                            OTHER_PROGRAMS);
    return false;
}

/* Adds the standbys. Neither Patroni nor CloudNativePG waits for more standbys than exist. */
static void mention_standbys(walker_t *walker)
{
    const cluster_t *cluster = &walker->cluster;
    const double standbys = cluster->instances >= 1 ? cluster->instances - 1 : NAN;
    const double wanted = cluster->has_mode ? fmax(cluster->node_count, 1) : cluster->synchronous;

    if (!isnan(standbys))
        mention_number(walker, "standbys", standbys, cluster->at);
    if (!isnan(wanted))
        mention_number(walker, "synchronous_standbys", fmin(wanted, standbys), cluster->at);
    if (wanted > 0 && cluster->is_quorum)
        mentions_add(walker->mentions, "synchronous_method", span_of("any"), cluster->at, true);
}

/* Returns false after the last document. */
static bool walk_document(walker_t *walker)
{
    const yaml_node_t *root = yaml_document_get_root_node(&walker->document);
    const size_t nodes = (size_t)(walker->document.nodes.top - walker->document.nodes.start);

    if (root != NULL && !is_of_other_program(&walker->document, root)) {
        walker->is_visited = g_new0(bool, nodes + 1);
        walker->cluster = (cluster_t){NAN, NAN, NAN, false, false, NULL};
        walk(walker, 1, "", 0);
        mention_standbys(walker);
        walker->cluster_count += !isnan(walker->cluster.instances);
        g_free(walker->is_visited);
    }
    yaml_document_delete(&walker->document);
    return root != NULL;
}

/*
 * Handles text that is not valid YAML, such as an unexpanded template. Its parameters can still be
 * read line by line, so this fails only if it mentions standbys.
 */
static bool refuse_manifest(reader_t *reader, const walker_t *walker, const GString *text,
                            const char *problem, size_t line)
{
    const size_t index = MIN(walker->first_line + line, walker->end_line - 1);

    return !span_has(span_of(text->str), STANDBY_KEYS) ||
           paste_fail(&reader->paste, reader->paste.lines[index].start, reader->failure,
                      "this is not valid YAML, so its standbys cannot be read: %s", problem);
}

static bool read_manifest(reader_t *reader, walker_t *walker)
{
    g_autoptr(GString) text = g_string_new("");
    const size_t indent = strspn(reader->paste.lines[walker->first_line].raw, " \t");
    const guint before = walker->mentions->items->len;
    yaml_parser_t parser;

    for (size_t i = walker->first_line; i < walker->end_line; i++) {
        const char *raw = reader->paste.lines[i].raw;
        g_string_append_printf(text, "%s\n", raw + MIN(indent, strspn(raw, " \t")));
    }
    if (text->len > MAX_MANIFEST_BYTES)
        return refuse_manifest(reader, walker, text, "it has more than 256kB", 0);
    if (!yaml_parser_initialize(&parser))
        return fail_no_memory(reader->failure);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->str, text->len);
    while (yaml_parser_load(&parser, &walker->document) && walk_document(walker))
        continue;

    const bool read =
        parser.error == YAML_NO_ERROR ||
        (parser.error == YAML_MEMORY_ERROR || parser.problem == NULL
             ? fail_no_memory(reader->failure)
             : refuse_manifest(reader, walker, text, parser.problem, parser.problem_mark.line));
    yaml_parser_delete(&parser);
    walker->mentions->has_manifest |= walker->mentions->items->len > before;
    return read && (walker->cluster_count < 2 ||
                    paste_fail(&reader->paste, reader->paste.lines[walker->first_line].start,
                               reader->failure,
                               "this YAML describes %d clusters; keep only the one that you mean",
                               walker->cluster_count));
}

/* Whether a line can belong to a manifest whose outermost keys have this indentation. */
static bool is_yaml_line(const struct paste_line *line, size_t indent)
{
    const char *after_key = line->start + strspn(line->start, NAME_CHARACTERS "-./\"<");

    return strspn(line->raw, " \t") > indent || strchr("\n#-{}]", *line->start) != NULL ||
           (after_key > line->start && *after_key == ':' && strchr(" \n", after_key[1]) != NULL);
}

/* Finds where the YAML begins and ends, since an email or a here-document has other lines too. */
static void find_bounds(const paste_t *paste, size_t mark, size_t floor, walker_t *walker)
{
    size_t indent = strspn(paste->lines[mark].raw, " \t");

    walker->first_line = mark;
    for (size_t i = mark; i-- > floor;) {
        const struct paste_line *line = &paste->lines[i];
        const size_t own = strspn(line->raw, " \t");

        if (!is_yaml_line(line, indent))
            break;
        if (own < indent && span_line(line->start).end[-(*line->start != '\n')] == ':') {
            indent = own;
            walker->first_line = i;
        }
    }
    for (walker->end_line = mark + 1; walker->end_line < paste->line_count &&
                                      is_yaml_line(&paste->lines[walker->end_line], indent);)
        walker->end_line++;
}

bool mentions_in_manifests(reader_t *reader, mentions_t *mentions)
{
    const paste_t *paste = &reader->paste;

    for (size_t line = 0, floor = 0; line < paste->line_count; line = MAX(floor, line + 1)) {
        walker_t walker = {.paste = paste, .mentions = mentions};

        if (!scan(paste->lines[line].start, "kind:|" MANIFEST_KEYS, NULL))
            continue;
        find_bounds(paste, line, floor, &walker);
        if (!read_manifest(reader, &walker))
            return false;
        floor = walker.end_line;
    }
    return true;
}
