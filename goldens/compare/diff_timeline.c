// A timeline has only the ticks in which something changed, and in each only what changed, all
// sorted. So the comparison is a merge at two levels: of the two runs' records by tick, and of a
// tick's lists by position. In each merge, an order below 0 means that only the expected side has
// the next item, and one above 0 that only the actual side has it.
#include "goldens/compare/diff_timeline.h"

#include "corpus/corpus_files/timeline.h"
#include "sim/data/identifier.h"

// Limits on the list of ticks in the case's JSON. The first tick that differs is always listed.
enum { MAX_LISTED_TICKS = 2000, MAX_LISTED_CHANGES = 16 };

// A position in one run's timeline.
typedef struct {
    const sc_source *source;
    sc_lines lines;
    sc_tick_record record;
    bool has_record;
} reader;

// What the two runs changed in one tick and dimension.
typedef struct {
    const sc_tick_record *expected, *actual; // An empty record for a run that changed nothing.
    const sc_tick_record *either;            // One that is not empty, for its tick and dimension.
    const sc_diff_options *options;
    sc_case *first; // The case that takes a difference, or NULL once it has the first.
} tick_pair;

static bool is_wanted(const tick_pair *tick, sc_chunk_pos chunk, sc_layer layer) {
    const sc_diff_options *options = tick->options;
    return (!options->dimension ||
            sc_names_vanilla(options->dimension, sc_short_name(tick->either->dimension))) &&
           (!options->area || sc_area_contains(*options->area, chunk)) &&
           (!options->layers || options->layers >> layer & 1);
}

// Adds the difference to the case if it is the first. Always returns true.
static bool report_difference(const tick_pair *tick, sc_difference difference) {
    difference.has_tick = true;
    difference.tick = tick->either->tick;
    if (tick->first)
        sc_case_add_difference(tick->first, difference);
    return true;
}

// A block that either run changed in a tick: its state before, and its state after on each side.
typedef struct {
    sc_pos pos;
    const char *from, *expected, *actual;
} block_pair;

// The index of the next block change on each side.
typedef struct {
    size_t expected, actual;
} cursor;

// Gets the next block that either run changed, and returns false if there is none. If only one run
// changed it, the other is taken to have the state that it was changed from. That holds up to the
// first difference, since until then the runs were equal.
static bool next_block(const tick_pair *tick, cursor *at, block_pair *pair) {
    bool has_expected = at->expected < tick->expected->blocks.count,
         has_actual = at->actual < tick->actual->blocks.count;
    if (!has_expected && !has_actual)
        return false;
    const sc_block_change *expected = tick->expected->blocks.items,
                          *actual = tick->actual->blocks.items;
    int order = SC_MERGE_ORDER(tick->expected->blocks, at->expected, tick->actual->blocks,
                               at->actual, sc_block_change_compare);
    const sc_block_change *either = order <= 0 ? &expected[at->expected] : &actual[at->actual];
    *pair = (block_pair){either->pos, either->from, either->from, either->from};
    if (order <= 0)
        pair->expected = expected[at->expected++].to;
    if (order >= 0)
        pair->actual = actual[at->actual++].to;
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
            return report_difference(tick, where);
    }
    return false;
}

// Appends the block changes on which the runs disagree, or else those on which they agree, until
// the list is full.
static void list_changes(const tick_pair *tick, bool wants_differing, cJSON *changes) {
    block_pair pair;
    for (cursor at = {0};
         cJSON_GetArraySize(changes) < MAX_LISTED_CHANGES && next_block(tick, &at, &pair);) {
        if ((strcmp(pair.expected, pair.actual) != 0) != wants_differing ||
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

// Adds a tick to the case's JSON. The changes that differ go first, so that they are the last to be
// cut off.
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
    const sc_digest_change *expected = tick->expected->digests.items,
                           *actual = tick->actual->digests.items;
    for (size_t e = 0, a = 0; e < expected_count || a < actual_count;) {
        int order = SC_MERGE_ORDER(tick->expected->digests, e, tick->actual->digests, a,
                                   sc_digest_change_compare);
        const sc_digest_change *change = order <= 0 ? &expected[e] : &actual[a];
        sc_digest_text expected_hex = {"no change"}, actual_hex = {"no change"};
        if (order <= 0)
            expected_hex = sc_hash_hex(&expected[e++].digest);
        if (order >= 0)
            actual_hex = sc_hash_hex(&actual[a++].digest);
        if (strcmp(expected_hex.text, actual_hex.text) == 0 ||
            !is_wanted(tick, change->chunk, change->layer))
            continue;
        // With --common, it is no difference that only one run loaded a chunk.
        if (order != 0 && change->layer == SC_WHOLE_CHUNK && tick->options->common_only)
            continue;
        return report_difference(tick,
                                 (sc_difference){.has_chunk = true,
                                                 .has_section = change->layer < SC_SECTION_LAYERS,
                                                 .dimension = tick->either->dimension,
                                                 .chunk = change->chunk,
                                                 .section_y = change->section_y,
                                                 .subject = sc_timeline_layer_name(change->layer),
                                                 .expected = expected_hex.text,
                                                 .actual = actual_hex.text});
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

// A run whose provenance does not give its length is taken to have no end.
static double length_in_ticks(const sc_source *run) {
    const cJSON *ticks = sc_json_get(sc_json_get(run->provenance, "options"), "ticks");
    return cJSON_IsNumber(ticks) ? ticks->valuedouble : INT32_MAX;
}

// Orders the two readers' next records by tick, then by dimension. A reader at its end comes last.
static int compare_next_records(const reader *expected, const reader *actual) {
    if (!expected->has_record)
        return 1;
    if (!actual->has_record)
        return -1;
    if (expected->record.tick != actual->record.tick)
        return SC_COMPARE(expected->record.tick, actual->record.tick);
    return strcmp(expected->record.dimension, actual->record.dimension);
}

sc_tally sc_diff_timelines(const sc_source *expected, const sc_source *actual,
                           const sc_diff_options *options, sc_case *judged, sc_error *error) {
    static const sc_tick_record no_changes = {0};
    sc_tally ticks = {.unit = "ticks with changes"};
    if (!expected->timeline || !actual->timeline)
        return ticks;
    reader e = start_reading(expected, error), a = start_reading(actual, error);
    while ((e.has_record || a.has_record) && !sc_failed(error)) {
        int order = compare_next_records(&e, &a);
        tick_pair tick = {.expected = order <= 0 ? &e.record : &no_changes,
                          .actual = order >= 0 ? &a.record : &no_changes,
                          .either = order <= 0 ? &e.record : &a.record,
                          .options = options,
                          .first = ticks.differ ? NULL : judged};
        if (tick.either->tick > MIN(length_in_ticks(expected), length_in_ticks(actual))) {
            ticks.masked++;
        } else {
            bool differs = blocks_differ(&tick) || digests_differ(&tick);
            if (ticks.compared < MAX_LISTED_TICKS || (differs && !ticks.differ))
                list_tick(&tick, differs, judged);
            ticks.compared++;
            if (differs)
                ticks.differ++;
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
