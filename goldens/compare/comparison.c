#include "goldens/compare/comparison.h"

// What each aspect counts when chunks are compared, and below, when only their digests are.
static const char *const cell_units[SC_ASPECTS] = {
    "blocks",         "biome cells",       "block light cells",    "sky light cells",
    "layer 1 blocks", "heightmap columns", "block entities",       "pending ticks",
    "entities",       "structure starts",  "structure references", "chunks",
    "statuses",       "missing layers"};
static const char *const digest_units[SC_ASPECTS] = {"block sections",
                                                     "biome sections",
                                                     "block light sections",
                                                     "sky light sections",
                                                     "layer 1 sections",
                                                     "heightmap digests",
                                                     "block entity digests",
                                                     "pending tick digests",
                                                     "entity digests",
                                                     "structure start digests",
                                                     "structure reference digests",
                                                     "chunks",
                                                     "statuses",
                                                     "missing layers"};

const char *sc_aspect_name(int aspect) {
    static const char *const others[] = {"chunk", "status", "missing layer"};
    return aspect < SC_LAYERS ? sc_layer_names[aspect] : others[aspect - SC_LAYERS];
}

void sc_describe_first(sc_comparison *comparison, int aspect, sc_difference difference) {
    if (!difference.subject)
        difference.subject = sc_aspect_name(aspect);
    difference.subject = sc_arena_text(&comparison->arena, difference.subject);
    difference.expected = sc_arena_text(&comparison->arena, difference.expected);
    difference.actual = sc_arena_text(&comparison->arena, difference.actual);
    comparison->first[aspect] = difference;
}

static guint pair_hash(const void *key) {
    const sc_pair *pair = key;
    return g_str_hash(pair->expected) * 31 + g_str_hash(pair->actual);
}

static gboolean pair_equal(const void *first, const void *second) {
    const sc_pair *a = first, *b = second;
    return strcmp(a->expected, b->expected) == 0 && strcmp(a->actual, b->actual) == 0;
}

void sc_count_pair(sc_comparison *comparison, const char *expected, const char *actual,
                   int64_t count) {
    if (!comparison->pairs)
        comparison->pairs = g_hash_table_new(pair_hash, pair_equal);
    sc_pair *pair = g_hash_table_lookup(comparison->pairs, &(sc_pair){expected, actual, 0});
    if (!pair) {
        pair = SC_ARENA_NEW(&comparison->arena, sc_pair, 1);
        *pair = (sc_pair){sc_arena_text(&comparison->arena, expected),
                          sc_arena_text(&comparison->arena, actual), 0};
        g_hash_table_add(comparison->pairs, pair);
    }
    pair->count += count;
}

void sc_comparison_clear(sc_comparison *comparison) {
    if (comparison->pairs)
        g_hash_table_unref(comparison->pairs);
    sc_diff_map_clear(&comparison->diff_map);
    sc_arena_free(&comparison->arena);
    *comparison = (sc_comparison){0};
}

// Returns whether `a` is a difference, and `b` is either none or in a later chunk.
static bool comes_before(const sc_difference *a, const sc_difference *b) {
    return a->subject && (!b->subject || sc_place_compare((sc_place){a->dimension, a->chunk},
                                                          (sc_place){b->dimension, b->chunk}) < 0);
}

static void merge_pair(void *key, void *value, void *into) {
    const sc_pair *pair = key;
    sc_count_pair(into, pair->expected, pair->actual, pair->count);
}

void sc_comparison_merge(sc_comparison *into, sc_comparison *from) {
    for (int aspect = 0; aspect < SC_ASPECTS; aspect++) {
        into->tallies[aspect].compared += from->tallies[aspect].compared;
        into->tallies[aspect].differ += from->tallies[aspect].differ;
        into->tallies[aspect].masked += from->tallies[aspect].masked;
        if (comes_before(&from->first[aspect], &into->first[aspect]))
            sc_describe_first(into, aspect, from->first[aspect]);
    }
    if (from->pairs)
        g_hash_table_foreach(from->pairs, merge_pair, into);
    sc_diff_map_merge(&into->diff_map, &from->diff_map);
    sc_comparison_clear(from);
}

// Ties are broken by name, so that the order of the hash table does not show in a report.
static int commonest_first(const void *first, const void *second, void *context) {
    const sc_pair *a = first, *b = second;
    if (a->count != b->count)
        return SC_COMPARE(b->count, a->count);
    int order = strcmp(a->expected, b->expected);
    return order != 0 ? order : strcmp(a->actual, b->actual);
}

static void keep_pair(void *key, void *value, void *context) {
    const sc_pair *pair = key;
    sc_case *judged = context;
    SC_PUSH(judged->pairs, (sc_pair){sc_case_text(judged, "%s", pair->expected),
                                     sc_case_text(judged, "%s", pair->actual), pair->count});
}

void sc_comparison_finish(sc_comparison *comparison, bool of_digests, sc_case *judged) {
    for (int aspect = 0; aspect < SC_ASPECTS; aspect++) {
        sc_tally tally = comparison->tallies[aspect];
        tally.unit = of_digests ? digest_units[aspect] : cell_units[aspect];
        if (tally.compared || tally.masked)
            SC_PUSH(judged->tallies, tally);
        if (comparison->first[aspect].subject)
            sc_case_add_difference(judged, comparison->first[aspect]);
    }
    if (comparison->pairs)
        g_hash_table_foreach(comparison->pairs, keep_pair, judged);
    SC_SORT(judged->pairs, commonest_first);
    judged->pairs.count = MIN(judged->pairs.count, SC_MAX_PAIRS);
    if (!judged->map)
        judged->map = sc_diff_map_json(&comparison->diff_map);
    sc_comparison_clear(comparison);
}
