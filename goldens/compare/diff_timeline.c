#include "goldens/compare/diff_timeline.h"

#include "corpus/corpus_files/timeline.h"
#include "sim/data/identifier.h"

enum { MOST_LISTED_TICKS = 2000, MOST_LISTED_CHANGES = 16 };

typedef struct {
    const sc_source *source;
    sc_lines lines;
    sc_tick_record record;
    bool has_record;
} reader;

typedef struct {
    const sc_tick_record *expected, *actual; // empty for a run in which nothing changed
    const sc_tick_record *either;
    const sc_diff_options *options;
    sc_case *first; // NULL once the first difference is known
} tick_pair;

static bool is_wanted(const tick_pair *tick, sc_chunk_pos chunk, sc_layer layer) {
    const sc_diff_options *options = tick->options;
    return (!options->dimension ||
            sc_names_vanilla(options->dimension, sc_short_name(tick->either->dimension))) &&
           (!options->area || sc_area_holds(*options->area, chunk)) &&
           (!options->layers || options->layers >> layer & 1);
}

static bool found(const tick_pair *tick, sc_difference difference) {
    difference.has_tick = true;
    difference.tick = tick->either->tick;
    if (tick->first)
        sc_case_add_difference(tick->first, difference);
    return true;
}

typedef struct {
    sc_pos pos;
    const char *from, *expected, *actual;
} block_pair;

typedef struct {
    size_t expected, actual;
} cursor;

// Until now the runs were equal, so a block that one left alone is what the other changed it from.
static bool next_block(const tick_pair *tick, cursor *at, block_pair *pair) {
    bool has_expected = at->expected < tick->expected->blocks.count,
         has_actual = at->actual < tick->actual->blocks.count;
    if (!has_expected && !has_actual)
        return false;
    const sc_block_change *e = has_expected ? &tick->expected->blocks.items[at->expected] : NULL,
                          *a = has_actual ? &tick->actual->blocks.items[at->actual] : NULL;
    int order = !e ? 1 : !a ? -1 : sc_block_change_compare(e, a, NULL);
    const sc_block_change *either = order <= 0 ? e : a;
    *pair = (block_pair){either->pos, either->from, order <= 0 ? e->to : a->from,
                         order >= 0 ? a->to : e->from};
    at->expected += order <= 0;
    at->actual += order >= 0;
    return true;
}

static bool blocks_differ(const tick_pair *tick) {
    block_pair pair;
    for (cursor at = {0}; next_block(tick, &at, &pair);) {
        sc_difference where = sc_difference_at(tick->either->dimension, pair.pos);
        where.subject = sc_layer_names[SC_LAYER_BLOCKS];
        where.expected = pair.expected;
        where.actual = pair.actual;
        if (strcmp(pair.expected, pair.actual) != 0 &&
            is_wanted(tick, where.chunk, SC_LAYER_BLOCKS))
            return found(tick, where);
    }
    return false;
}

static void list_changes(const tick_pair *tick, bool unlike, cJSON *changes) {
    block_pair pair;
    for (cursor at = {0};
         cJSON_GetArraySize(changes) < MOST_LISTED_CHANGES && next_block(tick, &at, &pair);) {
        if ((strcmp(pair.expected, pair.actual) != 0) != unlike ||
            !is_wanted(tick, sc_chunk_of(pair.pos), SC_LAYER_BLOCKS))
            continue;
        cJSON *change = cJSON_CreateObject();
        cJSON_AddItemToObject(change, "position",
                              cJSON_CreateIntArray((int[]){pair.pos.x, pair.pos.y, pair.pos.z}, 3));
        cJSON_AddStringToObject(change, "from", pair.from);
        cJSON_AddStringToObject(change, "expected", pair.expected);
        cJSON_AddStringToObject(change, "actual", pair.actual);
        cJSON_AddItemToArray(changes, change);
    }
}

static void list_tick(const tick_pair *tick, bool differs, sc_case *judged) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "tick", tick->either->tick);
    cJSON_AddStringToObject(json, "dimension", tick->either->dimension);
    cJSON_AddNumberToObject(json, "expected", (double)tick->expected->blocks.count);
    cJSON_AddNumberToObject(json, "actual", (double)tick->actual->blocks.count);
    cJSON_AddBoolToObject(json, "differs", differs);
    cJSON *changes = cJSON_AddArrayToObject(json, "changes");
    list_changes(tick, true, changes);
    list_changes(tick, false, changes);
    if (!judged->ticks)
        judged->ticks = cJSON_CreateArray();
    cJSON_AddItemToArray(judged->ticks, json);
}

static bool digests_differ(const tick_pair *tick) {
    size_t expected_count = tick->expected->digests.count,
           actual_count = tick->actual->digests.count;
    const sc_moved_digest *expected = tick->expected->digests.items,
                          *actual = tick->actual->digests.items;
    for (size_t e = 0, a = 0; e < expected_count || a < actual_count;) {
        int order = e == expected_count ? 1
                    : a == actual_count ? -1
                                        : sc_moved_digest_compare(&expected[e], &actual[a], NULL);
        const sc_moved_digest *moved = order <= 0 ? &expected[e] : &actual[a];
        sc_hex before = order <= 0 ? sc_hash_hex(&expected[e++].digest) : (sc_hex){"no change"};
        sc_hex after = order >= 0 ? sc_hash_hex(&actual[a++].digest) : (sc_hex){"no change"};
        if (strcmp(before.text, after.text) == 0 || !is_wanted(tick, moved->chunk, moved->layer))
            continue;
        if (order != 0 && moved->layer == SC_WHOLE_CHUNK && tick->options->common_only)
            continue;
        return found(tick, (sc_difference){.has_chunk = true,
                                           .has_section = moved->layer < SC_SECTION_LAYERS,
                                           .dimension = tick->either->dimension,
                                           .chunk = moved->chunk,
                                           .section_y = moved->section_y,
                                           .subject = sc_moved_layer_name(moved->layer),
                                           .expected = before.text,
                                           .actual = after.text});
    }
    return false;
}

static void advance(reader *in, sc_error *error) {
    in->has_record = sc_timeline_next(&in->lines, in->source->path, &in->record, error);
}

static reader start_reading(const sc_source *source, sc_error *error) {
    reader in = {.source = source,
                 .lines = sc_lines_of(source->timeline->str, source->timeline->len)};
    advance(&in, error);
    return in;
}

static double length_in_ticks(const sc_source *run) {
    const cJSON *ticks = sc_json_get(sc_json_get(run->provenance, "options"), "ticks");
    return cJSON_IsNumber(ticks) ? ticks->valuedouble : INT32_MAX;
}

sc_tally sc_diff_timelines(const sc_source *expected, const sc_source *actual,
                           const sc_diff_options *options, sc_case *judged, sc_error *error) {
    static const sc_tick_record quiet = {0};
    sc_tally ticks = {.unit = "ticks with changes"};
    if (!expected->timeline || !actual->timeline)
        return ticks;
    reader e = start_reading(expected, error), a = start_reading(actual, error);
    while ((e.has_record || a.has_record) && !sc_failed(error)) {
        int order = !e.has_record   ? 1
                    : !a.has_record ? -1
                    : e.record.tick != a.record.tick
                        ? SC_COMPARE(e.record.tick, a.record.tick)
                        : strcmp(e.record.dimension, a.record.dimension);
        tick_pair tick = {order <= 0 ? &e.record : &quiet, order >= 0 ? &a.record : &quiet,
                          order <= 0 ? &e.record : &a.record, options,
                          ticks.differ ? NULL : judged};
        if (tick.either->tick > MIN(length_in_ticks(expected), length_in_ticks(actual))) {
            ticks.masked++;
        } else {
            bool differs = blocks_differ(&tick) || digests_differ(&tick);
            if (ticks.compared++ < MOST_LISTED_TICKS || (differs && !ticks.differ))
                list_tick(&tick, differs, judged);
            ticks.differ += differs;
        }
        if (order <= 0)
            advance(&e, error);
        if (order >= 0)
            advance(&a, error);
    }
    sc_tick_record_clear(&e.record);
    sc_tick_record_clear(&a.record);
    return ticks;
}
