// A diff has four steps:
//
// 1. The sorted entries of the two sources are paired up by position.
// 2. Worker threads compare the pairs. If both sources have chunks they compare cell by cell, and
//    otherwise digest by digest.
// 3. If both are runs, their timelines are compared, to find the first tick that differs.
// 4. The findings become a case. What could not be compared gets an unmeasured case of its own, so
//    that it never passes as a match.
#include "goldens/compare/diff.h"

#include "corpus/corpus_files/provenance.h"
#include "goldens/compare/compare_lists.h"
#include "goldens/compare/diff_timeline.h"
#include "goldens/compare/unreadable_chunks.h"
#include "sim/base/workers.h"

// The layers that are lists which a save may leave out when it has nothing to put in them.
enum {
    OPTIONAL_LISTS =
        1 << SC_LAYER_ENTITIES | 1 << SC_LAYER_STRUCTURE_STARTS | 1 << SC_LAYER_STRUCTURE_REFERENCES
};

// One chunk's entry in each source. A source that lacks the chunk has NULL.
typedef struct {
    const sc_source_entry *expected, *actual;
} entry_pair;

// What one worker has found, or all of them together.
typedef struct {
    sc_comparison comparison;
    sc_layer_set compared; // The layers that were judged in at least one chunk.
    sc_layer_set missing;  // The layers that the actual side lacks in at least one chunk.
    int64_t
        unexpected[SC_LAYERS];   // For each layer, the chunks in which only the actual side has it.
    int64_t left_out[SC_LAYERS]; // For each layer, the chunks in which --common left it out.
} findings;

typedef struct {
    const sc_source *expected, *actual;
    const sc_diff_options *options;
    bool of_digests;             // Set if either source has only digests, or if `mapping` is.
    sc_bedrock_mapping *mapping; // NULL unless Bedrock's digests are compared.
    SC_LIST(entry_pair) pairs;
    findings *by_worker;
    sc_arena arena;
} diff_job;

// Compares one value of a whole chunk, such as its status, given as text.
static void compare_texts(sc_comparison *comparison, int aspect, sc_place place,
                          const char *expected, const char *actual) {
    comparison->tallies[aspect].compared++;
    if (strcmp(expected, actual) != 0 && sc_count_difference(comparison, aspect))
        sc_describe_first(comparison, aspect,
                          (sc_difference){.has_chunk = true,
                                          .dimension = place.dimension,
                                          .chunk = place.pos,
                                          .expected = expected,
                                          .actual = actual});
}

// The status and the layers of each side of a chunk.
typedef struct {
    sc_place place;
    sc_status expected_status, actual_status;
    sc_layer_set expected, actual;
    sc_layer_set empty; // The optional lists that only the expected side has, and are empty.
} chunk_layers;

// Counts it as a difference that only one side has a layer.
static void note_one_sided(findings *found, chunk_layers has, sc_layer layer) {
    sc_comparison *comparison = &found->comparison;
    bool is_expected = has.expected >> layer & 1;
    if (is_expected)
        found->missing |= 1U << layer;
    else
        found->compared |= 1U << layer;
    comparison->tallies[SC_ASPECT_MISSING_LAYER].compared++;
    if (sc_count_difference(comparison, SC_ASPECT_MISSING_LAYER))
        sc_describe_first(comparison, SC_ASPECT_MISSING_LAYER,
                          (sc_difference){.has_chunk = true,
                                          .dimension = has.place.dimension,
                                          .chunk = has.place.pos,
                                          .subject = sc_layer_names[layer],
                                          .expected = is_expected ? "present" : "missing",
                                          .actual = is_expected ? "missing" : "present"});
}

// Returns the wanted layers that both sides of a chunk have, and accounts for those that only one
// side has:
//
// - With --common, such a layer is left out if the two statuses differ, since one side has not got
//   that far yet.
// - A layer that only the actual side has cannot be measured.
// - A layer that only the expected side has is a difference, unless it is an empty list.
//
// Sky light is an exception. A lit chunk that has none is known to have none, because it is empty
// or its dimension has no sky. So if both are lit, sky light on only one side is a difference, and
// on neither it is a match.
static sc_layer_set layers_to_compare(const diff_job *diff, findings *found, chunk_layers has) {
    sc_layer_set wanted = diff->options->layers ? diff->options->layers : ~0U;
    bool is_left_out = diff->options->common_only && has.expected_status != has.actual_status;
    bool are_lit = (has.expected & has.actual) >> SC_LAYER_BLOCK_LIGHT & 1;
    SC_EACH_BIT (layer, (has.expected ^ has.actual) & wanted) {
        if (is_left_out)
            found->left_out[layer]++;
        else if (has.actual >> layer & 1 && !(are_lit && layer == SC_LAYER_SKY_LIGHT))
            found->unexpected[layer]++;
        else if (has.empty >> layer & 1)
            found->compared |= 1U << layer;
        else
            note_one_sided(found, has, (sc_layer)layer);
    }
    if (are_lit && !((has.expected | has.actual) >> SC_LAYER_SKY_LIGHT & 1))
        found->compared |= 1U << SC_LAYER_SKY_LIGHT & wanted;
    found->compared |= has.expected & has.actual & wanted;
    return has.expected & has.actual & wanted;
}

// Returns those optional lists among `layers` that have no items.
static sc_layer_set empty_lists_of_chunk(const sc_chunk *chunk, sc_layer_set layers) {
    sc_layer_set empty = 0;
    SC_EACH_BIT (layer, layers & OPTIONAL_LISTS) {
        sc_layer_items items = sc_layer_items_of(chunk, (sc_layer)layer);
        if (items.count == 0)
            empty |= 1U << layer;
        sc_layer_items_free(&items);
    }
    return empty;
}

// Does the same from digests: that of an empty list is the hash of no bytes.
static sc_layer_set empty_lists_of_digest(const sc_digest *digest, sc_layer_set layers) {
    sc_layer_set empty = 0;
    SC_EACH_BIT (layer, layers & OPTIONAL_LISTS) {
        sc_hash of_nothing = sc_sha256("", 0);
        if (sc_hash_equal(sc_digest_hash(digest, (sc_layer)layer, 0), &of_nothing))
            empty |= 1U << layer;
    }
    return empty;
}

// Two versions may have different names for the same status.
static void compare_status(const diff_job *diff, findings *found, sc_place place,
                           const char *expected, const char *actual) {
    bool is_same = sc_status_find(expected) == sc_status_find(actual);
    if (!diff->options->layers)
        compare_texts(&found->comparison, SC_ASPECT_STATUS, place, expected,
                      is_same ? expected : actual);
}

static bool compare_chunks(const diff_job *diff, findings *found, entry_pair pair,
                           sc_error *error) {
    g_autoptr(sc_chunk) expected = sc_source_chunk(diff->expected, pair.expected, error);
    g_autoptr(sc_chunk) actual = sc_source_chunk(diff->actual, pair.actual, error);
    if (!expected || !actual)
        return false;
    sc_chunk_pair chunks = {pair.expected->place.dimension, expected, actual};
    compare_status(diff, found, pair.expected->place, sc_chunk_status_name(expected),
                   sc_chunk_status_name(actual));
    chunk_layers has = {pair.expected->place, expected->status, actual->status,
                        .expected = sc_layers_of(expected), .actual = sc_layers_of(actual)};
    has.empty = empty_lists_of_chunk(expected, has.expected & ~has.actual);
    SC_EACH_BIT (layer, layers_to_compare(diff, found, has)) {
        switch (layer) {
        case SC_LAYER_BLOCKS: sc_compare_blocks(&found->comparison, chunks); break;
        case SC_LAYER_BIOMES: sc_compare_biomes(&found->comparison, chunks); break;
        case SC_LAYER_BLOCK_LIGHT:
        case SC_LAYER_SKY_LIGHT:
            sc_compare_light(&found->comparison, chunks, (sc_layer)layer);
            break;
        case SC_LAYER_HEIGHTMAPS: sc_compare_heightmaps(&found->comparison, chunks); break;
        case SC_LAYER_TICKS: sc_compare_ticks(&found->comparison, chunks); break;
        default: sc_compare_items(&found->comparison, chunks, (sc_layer)layer);
        }
    }
    return true;
}

static sc_digest_text digest_text(const sc_digest *digest, sc_layer layer, int32_t section_y) {
    int32_t section = section_y - digest->first_section;
    if (layer < SC_SECTION_LAYERS && (section < 0 || section >= digest->section_count))
        return (sc_digest_text){"no section"};
    return sc_hash_hex(sc_digest_hash(digest, layer, section));
}

static bool is_unmeasured(const sc_digest *digest, sc_layer layer, int32_t section_y) {
    int32_t section = section_y - digest->first_section;
    return layer < SC_SECTION_LAYERS && section >= 0 && section < digest->section_count &&
           sc_hash_is_unmeasured(sc_digest_hash(digest, layer, section));
}

// Compares a layer's digests over the sections of either side, or just once if it covers the whole
// chunk.
static void compare_layer_digests(const diff_job *diff, sc_comparison *comparison, sc_place place,
                                  sc_layer layer, const sc_digest *a, const sc_digest *b) {
    bool has_sections = layer < SC_SECTION_LAYERS;
    int32_t first = MIN(a->first_section, b->first_section);
    int32_t end =
        has_sections ? MAX(a->first_section + a->section_count, b->first_section + b->section_count)
                     : first + 1;
    for (int32_t y = first; y < end; y++) {
        sc_digest_text expected = digest_text(a, layer, y), actual = digest_text(b, layer, y);
        if (diff->mapping && (is_unmeasured(a, layer, y) || is_unmeasured(b, layer, y))) {
            comparison->tallies[layer].masked++;
            continue;
        }
        comparison->tallies[layer].compared++;
        if (strcmp(expected.text, actual.text) != 0 && sc_count_difference(comparison, layer))
            sc_describe_first(comparison, layer,
                              (sc_difference){.has_chunk = true,
                                              .has_section = has_sections,
                                              .dimension = place.dimension,
                                              .chunk = place.pos,
                                              .section_y = y,
                                              .expected = expected.text,
                                              .actual = actual.text});
    }
}

// A chunk under open sky with nothing in or near it stores no light. While simctl holds it, it has
// a sky light layer of 15 everywhere, and a digest file that is written then has that layer too.
// Read back from a corpus or a run, the same chunk has none. Those two are one chunk, so this takes
// the layer away where the other side lacks it. A save's light was really stored, and always
// counts.
static void drop_unstored_sky(const sc_source *source, sc_digest *digest, const sc_digest *other) {
    const char *kind = cJSON_GetStringValue(sc_json_get(source->provenance, "kind"));
    bool is_one_sided = (digest->layers & ~other->layers) >> SC_LAYER_SKY_LIGHT & 1;
    if (!is_one_sided || source->read_chunk || !kind || strcmp(kind, "save") == 0)
        return;
    uint8_t full[SC_SECTION_BLOCKS];
    memset(full, 15, sizeof full);
    sc_hash open_sky = sc_sha256(full, sizeof full);
    for (int32_t i = 0; i < digest->section_count; i++)
        if (!sc_hash_equal(sc_digest_hash(digest, SC_LAYER_SKY_LIGHT, i), &open_sky))
            return;
    if (other->layers >> SC_LAYER_BLOCK_LIGHT & 1)
        digest->layers &= ~(1U << SC_LAYER_SKY_LIGHT);
}

static bool compare_digests(const diff_job *diff, findings *found, entry_pair pair,
                            sc_error *error) {
    g_autofree sc_digest *expected =
        sc_source_digest_as(diff->expected, pair.expected, diff->mapping, NULL, error);
    g_autofree sc_digest *actual =
        sc_source_digest_as(diff->actual, pair.actual, diff->mapping, NULL, error);
    if (!expected || !actual)
        return false;
    drop_unstored_sky(diff->expected, expected, actual);
    drop_unstored_sky(diff->actual, actual, expected);
    compare_status(diff, found, pair.expected->place, expected->status_name, actual->status_name);
    chunk_layers has = {pair.expected->place, expected->status, actual->status,
                        .expected = expected->layers, .actual = actual->layers};
    has.empty = empty_lists_of_digest(expected, has.expected & ~has.actual);
    SC_EACH_BIT (layer, layers_to_compare(diff, found, has))
        compare_layer_digests(diff, &found->comparison, pair.expected->place, (sc_layer)layer,
                              expected, actual);
    return true;
}

static sc_place place_of(entry_pair pair) {
    return pair.expected ? pair.expected->place : pair.actual->place;
}

static bool compare_pair(void *context, size_t index, int32_t worker, sc_error *error) {
    const diff_job *diff = context;
    findings *found = &diff->by_worker[worker];
    entry_pair pair = diff->pairs.items[index];
    bool in_both = pair.expected && pair.actual;
    if (!in_both && diff->options->common_only)
        found->comparison.tallies[SC_ASPECT_PRESENCE].masked++;
    else
        compare_texts(&found->comparison, SC_ASPECT_PRESENCE, place_of(pair),
                      pair.expected ? "present" : "missing", pair.actual ? "present" : "missing");
    if (!in_both)
        return true;
    if (diff->of_digests)
        return compare_digests(diff, found, pair, error);
    return compare_chunks(diff, found, pair, error);
}

// The worker task. It compares one pair, and enters the chunk in the diff map with the aspects
// whose count of differences went up.
static bool compare_and_map(void *context, size_t index, int32_t worker, sc_error *error) {
    const diff_job *diff = context;
    sc_comparison *comparison = &diff->by_worker[worker].comparison;
    sc_tally before[SC_ASPECTS];
    memcpy(before, comparison->tallies, sizeof before);
    if (!compare_pair(context, index, worker, error))
        return false;
    uint32_t differing = 0;
    for (int aspect = 0; aspect < SC_ASPECTS; aspect++)
        if (comparison->tallies[aspect].differ > before[aspect].differ)
            differing |= 1U << aspect;
    entry_pair pair = diff->pairs.items[index];
    if (differing || (pair.expected && pair.actual))
        sc_diff_map_add_chunk(&comparison->diff_map, place_of(pair), differing);
    return true;
}

// Merges the two sorted lists of entries into `pairs`. Returns whether any chunk is in both.
static bool pair_entries(diff_job *diff) {
    size_t expected_count = diff->expected->entries.count,
           actual_count = diff->actual->entries.count;
    const sc_source_entry *expected = diff->expected->entries.items,
                          *actual = diff->actual->entries.items;
    for (size_t e = 0, a = 0; e < expected_count || a < actual_count;) {
        int order = SC_MERGE_ORDER(diff->expected->entries, e, diff->actual->entries, a,
                                   sc_source_entry_compare);
        entry_pair pair = {0};
        if (order <= 0)
            pair.expected = &expected[e++];
        if (order >= 0)
            pair.actual = &actual[a++];
        SC_PUSH_IN(&diff->arena, diff->pairs, pair);
    }
    return diff->pairs.count < expected_count + actual_count;
}

static bool compare_all(diff_job *diff, findings *all, sc_error *error) {
    int32_t threads = sc_thread_count(diff->options->threads);
    diff->by_worker = g_new0(findings, (size_t)threads);
    sc_run_tasks(threads, diff->pairs.count, compare_and_map, diff, error);
    for (int32_t i = 0; i < threads; i++) {
        sc_comparison_merge(&all->comparison, &diff->by_worker[i].comparison);
        all->compared |= diff->by_worker[i].compared;
        all->missing |= diff->by_worker[i].missing;
        for (int layer = 0; layer < SC_LAYERS; layer++) {
            all->unexpected[layer] += diff->by_worker[i].unexpected[layer];
            all->left_out[layer] += diff->by_worker[i].left_out[layer];
        }
    }
    g_free(diff->by_worker);
    return !sc_failed(error);
}

static void note_built_in_pack(const sc_source *source, const char *side, sc_case *judged) {
    if (cJSON_IsTrue(sc_json_get(source->provenance, "built_in_pack")))
        SC_PUSH(judged->notes,
                sc_case_text(judged,
                             "%s was made with simctl's built-in pack: it is not vanilla terrain",
                             side));
}

// Returns a copy of a side's provenance, with the mapping that this diff applies to its chunks.
static cJSON *provenance_as_compared(const diff_job *diff, const sc_source *side) {
    cJSON *copy = cJSON_Duplicate(side->provenance, true);
    if (diff->mapping && side->read_chunk)
        sc_describe_mapping(diff->mapping, copy);
    return copy;
}

static void add_notes(const diff_job *diff, sc_case *judged) {
    g_autoptr(cJSON) notes = cJSON_CreateArray();
    g_autoptr(cJSON) expected = provenance_as_compared(diff, diff->expected);
    g_autoptr(cJSON) actual = provenance_as_compared(diff, diff->actual);
    sc_provenance_compare(expected, actual, notes);
    const cJSON *note;
    cJSON_ArrayForEach (note, notes) {
        SC_PUSH(judged->notes, sc_case_text(judged, "%s", note->valuestring));
    }
    note_built_in_pack(diff->expected, "expected", judged);
    note_built_in_pack(diff->actual, "actual", judged);
    if (diff->mapping)
        SC_PUSH(judged->notes,
                "compared as Bedrock's chunks, by the digests of their blocks and biomes alone");
    else if (diff->of_digests && judged->verdict == SC_DIFFERS)
        SC_PUSH(judged->notes,
                "a digest file holds no blocks; compare whole corpora to get the position");
}

// Gives the case a command that shows its first difference again.
static void add_reproduction(const diff_job *diff, sc_case *judged) {
    g_autoptr(GString) command = g_string_new("simctl diff");
    const char *separator = " --layers ";
    sc_append_argument(command, diff->expected->path);
    sc_append_argument(command, diff->actual->path);
    if (diff->mapping)
        g_string_append(command, " --edition bedrock");
    for (const char *const *path = diff->options->mappings; path && *path; path++)
        sc_append_argument(g_string_append(command, " --mapping"), *path);
    SC_EACH_BIT (layer, diff->options->layers) {
        g_string_append(g_string_append(command, separator), sc_layer_names[layer]);
        separator = ",";
    }
    // Narrowed to a chunk that one side lacks, there would be nothing to compare.
    if (strcmp(judged->differences.items[0].expected, "missing") != 0 &&
        strcmp(judged->differences.items[0].actual, "missing") != 0)
        sc_append_chunk_flags(command, &judged->differences.items[0]);
    judged->reproduce = sc_case_text(judged, "%s", command->str);
}

// Adds an unmeasured case for `subject`, a part of the main case `whole`.
static void add_unmeasured(sc_report *report, const sc_case *whole, const char *subject,
                           const char *reason, sc_tally tally) {
    sc_case *judged = sc_report_add(report, whole->evidence, "%s: %s", whole->name, subject);
    judged->reason = reason;
    if (tally.masked)
        SC_PUSH(judged->tallies, tally);
}

// Reports the layers that could not be compared. One that --common left out of only some chunks is
// just counted as masked in the main case.
static void report_unmeasured_layers(const diff_job *diff, const findings *all, sc_case *whole,
                                     sc_report *report) {
    for (int layer = 0; layer < SC_LAYERS; layer++) {
        const char *name = sc_layer_names[layer];
        bool is_judged = (all->compared | all->missing) >> layer & 1;
        if (all->missing >> layer & 1)
            SC_PUSH(whole->notes, sc_case_text(whole, "the actual side lacks %s", name));
        if (all->unexpected[layer])
            add_unmeasured(report, whole, name,
                           "the expected side lacks this layer; leave it out with --layers",
                           (sc_tally){"chunks", .masked = all->unexpected[layer]});
        else if (!is_judged && (all->left_out[layer] || diff->options->layers >> layer & 1))
            add_unmeasured(report, whole, name, "no chunk has this layer on both sides",
                           (sc_tally){"chunks", .masked = all->left_out[layer]});
        else if (all->left_out[layer])
            SC_PUSH(whole->tallies,
                    (sc_tally){sc_case_text(whole, "chunks with %s on one side only", name),
                               .masked = all->left_out[layer]});
    }
}

// Reports the sections that were masked because they hold what Bedrock has no counterpart of.
static void report_no_counterpart(const diff_job *diff, int64_t sections, sc_case *whole,
                                  sc_report *report) {
    sc_error named = {0};
    sc_bedrock_mapping_recall(diff->mapping, diff->expected->provenance);
    sc_bedrock_mapping_recall(diff->mapping, diff->actual->provenance);
    const char *reason = sc_require_counterparts(diff->mapping, &named)
                             ? "they hold something that Bedrock has no counterpart of"
                             : sc_case_text(whole, "%s", named.message);
    add_unmeasured(report, whole, "sections with no digest", reason,
                   (sc_tally){"section layers", .masked = sections});
}

static void judge(diff_job *diff, sc_report *report, sc_error *error) {
    sc_case *judged = sc_report_add(report, SC_BY_PREVIOUS_RUN, "%s against %s", diff->actual->path,
                                    diff->expected->path);
    findings all = {0};
    if (!pair_entries(diff)) {
        judged->reason = sc_case_text(judged, "no chunk is in both: expected has %zu, actual %zu",
                                      diff->expected->entries.count, diff->actual->entries.count);
        add_notes(diff, judged);
        return;
    }
    sc_tally ticks = {0};
    if (compare_all(diff, &all, error) && !diff->mapping)
        ticks = sc_diff_timelines(diff->expected, diff->actual, diff->options, judged, error);
    int64_t without_digest = 0;
    SC_EACH_BIT (layer, diff->mapping ? (1U << SC_SECTION_LAYERS) - 1 : 0)
        without_digest += all.comparison.tallies[layer].masked;
    sc_comparison_finish(&all.comparison, diff->of_digests, judged);
    if (ticks.compared)
        SC_PUSH(judged->tallies, ticks);
    if (all.compared || judged->differences.count)
        sc_case_decide_verdict(judged);
    if (judged->differences.count)
        add_reproduction(diff, judged);
    add_notes(diff, judged);
    report_unmeasured_layers(diff, &all, judged, report);
    if (without_digest)
        report_no_counterpart(diff, without_digest, judged, report);
    if (ticks.masked)
        add_unmeasured(report, judged, "the later ticks",
                       "one run ends sooner, and the other goes on changing",
                       (sc_tally){ticks.unit, .masked = ticks.masked});
}

// Appends the cases of one report to another, and leaves the first empty.
static void move_cases(sc_report *from, sc_report *to) {
    for (size_t i = 0; i < from->count; i++)
        SC_PUSH(*to, from->items[i]);
    SC_LIST_FREE(*from);
}

// The cases are collected apart from the report, so that a failure adds none.
static bool diff_sources(sc_source *expected, sc_source *actual, const sc_diff_options *options,
                         sc_report *report, sc_error *error) {
    sc_source_narrow(expected, options->dimension, options->area);
    sc_source_narrow(actual, options->dimension, options->area);
    bool is_bedrock =
        options->as_bedrock || sc_source_is_of_bedrock(expected) || sc_source_is_of_bedrock(actual);
    g_autoptr(sc_bedrock_mapping) mapping =
        is_bedrock ? sc_bedrock_mapping_create(options->mappings, error) : NULL;
    if ((is_bedrock && !mapping) || !sc_source_require_edition(expected, is_bedrock, error) ||
        !sc_source_require_edition(actual, is_bedrock, error))
        return false;
    diff_job diff = {expected, actual, options,
                     .of_digests = is_bedrock || !expected->read_chunk || !actual->read_chunk,
                     .mapping = mapping};
    sc_report cases = {0};
    judge(&diff, &cases, error);
    sc_arena_free(&diff.arena);
    if (sc_failed(error))
        sc_report_clear(&cases);
    else
        move_cases(&cases, report);
    return !sc_failed(error);
}

bool sc_diff(const char *expected_path, const char *actual_path, const sc_diff_options *options,
             sc_report *report, sc_error *error) {
    g_autoptr(sc_source) expected = sc_source_open(expected_path, error);
    g_autoptr(sc_source) actual = expected ? sc_source_open(actual_path, error) : NULL;
    return actual && diff_sources(expected, actual, options, report, error);
}

bool sc_diff_skipping_unreadable(sc_source *expected, sc_source *actual,
                                 const sc_diff_options *options, sc_report *report,
                                 sc_error *error) {
    if (diff_sources(expected, actual, options, report, error))
        return true;
    // If unreadable chunks were the cause, compare again without them.
    sc_report unreadable = {0};
    sc_drop_unreadable_chunks(expected, actual, options->threads, &unreadable);
    sc_drop_unreadable_chunks(actual, expected, options->threads, &unreadable);
    if (unreadable.count) {
        *error = (sc_error){0};
        diff_sources(expected, actual, options, report, error);
    }
    move_cases(&unreadable, report);
    return !sc_failed(error);
}
