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

// Either may be NULL.
typedef struct {
    const sc_source_entry *expected, *actual;
} entry_pair;

typedef struct {
    sc_comparison comparison;
    sc_layer_set compared, missing;
    // By layer: chunks in which only the actual side has it, and chunks that --common left out.
    int64_t unexpected[SC_LAYERS], left_out[SC_LAYERS];
} findings;

typedef struct {
    const sc_source *expected, *actual;
    const sc_diff_options *options;
    bool of_digests;
    SC_LIST(entry_pair) pairs;
    findings *by_worker;
} differ;

static void compare_words(sc_comparison *comparison, int aspect, sc_place place,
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

// What the two sides of a chunk have.
typedef struct {
    sc_place place;
    sc_status expected_status, actual_status;
    sc_layer_set expected, actual;
    sc_layer_set empty; // lists that the expected side has, with nothing in them
} chunk_layers;

static void note_one_sided(findings *found, chunk_layers has, sc_layer layer) {
    sc_comparison *comparison = &found->comparison;
    bool is_expected = has.expected >> layer & 1;
    *(is_expected ? &found->missing : &found->compared) |= 1U << layer;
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

// A layer that the actual side lacks is a difference, unless there was nothing in it. One that the
// expected side lacks cannot be measured. With --common, neither counts while the chunks have got
// to different statuses, just as a chunk that one side has yet to make does not.
static sc_layer_set layers_to_compare(const differ *diff, findings *found, chunk_layers has) {
    sc_layer_set wanted = diff->options->layers ? diff->options->layers : ~0U;
    bool is_left_out = diff->options->common_only && has.expected_status != has.actual_status;
    // A lit chunk with no sky light is known to have none: it is empty, or has no sky over it.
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

// Of the lists among `layers`, those that hold nothing.
static sc_layer_set empty_lists_of_chunk(const sc_chunk *chunk, sc_layer_set layers) {
    sc_layer_set empty = 0;
    SC_EACH_BIT (layer, layers & OPTIONAL_LISTS) {
        sc_layer_items items = sc_layer_items_of(chunk, (sc_layer)layer);
        empty |= (sc_layer_set)(items.count == 0) << layer;
        sc_layer_items_free(&items);
    }
    return empty;
}

static sc_layer_set empty_lists_of_digest(const sc_digest *digest, sc_layer_set layers) {
    sc_layer_set empty = 0;
    SC_EACH_BIT (layer, layers & OPTIONAL_LISTS) {
        sc_hash of_nothing = sc_sha256("", 0);
        empty |=
            (sc_layer_set)sc_hash_equal(sc_digest_slot(digest, (sc_layer)layer, 0), &of_nothing)
            << layer;
    }
    return empty;
}

static void compare_status(const differ *diff, findings *found, sc_place place, sc_status expected,
                           sc_status actual) {
    if (!diff->options->layers)
        compare_words(&found->comparison, SC_ASPECT_STATUS, place, sc_status_name(expected),
                      sc_status_name(actual));
}

static bool compare_chunks(const differ *diff, findings *found, entry_pair pair, sc_error *error) {
    g_autoptr(sc_chunk) expected = sc_source_chunk(diff->expected, pair.expected, error);
    g_autoptr(sc_chunk) actual = sc_source_chunk(diff->actual, pair.actual, error);
    if (!expected || !actual)
        return false;
    sc_chunk_pair chunks = {pair.expected->place.dimension, expected, actual};
    compare_status(diff, found, pair.expected->place, expected->status, actual->status);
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

static sc_hex digest_text(const sc_digest *digest, sc_layer layer, int32_t section_y) {
    int32_t section = section_y - digest->first_section;
    if (layer < SC_SECTION_LAYERS && (section < 0 || section >= digest->section_count))
        return (sc_hex){"no section"};
    return sc_hash_hex(sc_digest_slot(digest, layer, section));
}

static void compare_layer_digests(sc_comparison *comparison, sc_place place, sc_layer layer,
                                  const sc_digest *a, const sc_digest *b) {
    bool has_sections = layer < SC_SECTION_LAYERS;
    int32_t first = MIN(a->first_section, b->first_section);
    int32_t end =
        has_sections ? MAX(a->first_section + a->section_count, b->first_section + b->section_count)
                     : first + 1;
    for (int32_t y = first; y < end; y++) {
        sc_hex expected = digest_text(a, layer, y), actual = digest_text(b, layer, y);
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

static bool compare_digests(const differ *diff, findings *found, entry_pair pair, sc_error *error) {
    g_autofree sc_digest *expected = sc_source_digest(diff->expected, pair.expected, NULL, error);
    g_autofree sc_digest *actual = sc_source_digest(diff->actual, pair.actual, NULL, error);
    if (!expected || !actual)
        return false;
    compare_status(diff, found, pair.expected->place, expected->status, actual->status);
    chunk_layers has = {
        pair.expected->place, expected->status,
        actual->status,       expected->layers,
        actual->layers,       empty_lists_of_digest(expected, expected->layers & ~actual->layers)};
    SC_EACH_BIT (layer, layers_to_compare(diff, found, has))
        compare_layer_digests(&found->comparison, pair.expected->place, (sc_layer)layer, expected,
                              actual);
    return true;
}

static bool compare_pair(void *context, size_t index, int32_t worker, sc_error *error) {
    const differ *diff = context;
    findings *found = &diff->by_worker[worker];
    entry_pair pair = diff->pairs.items[index];
    bool in_both = pair.expected && pair.actual;
    if (!in_both && diff->options->common_only)
        found->comparison.tallies[SC_ASPECT_PRESENCE].masked++;
    else
        compare_words(&found->comparison, SC_ASPECT_PRESENCE,
                      (pair.expected ? pair.expected : pair.actual)->place,
                      pair.expected ? "present" : "missing", pair.actual ? "present" : "missing");
    return !in_both ||
           (diff->of_digests ? compare_digests : compare_chunks)(diff, found, pair, error);
}

static bool compare_and_map(void *context, size_t index, int32_t worker, sc_error *error) {
    const differ *diff = context;
    sc_comparison *comparison = &diff->by_worker[worker].comparison;
    sc_tally before[SC_ASPECTS];
    memcpy(before, comparison->tallies, sizeof before);
    if (!compare_pair(context, index, worker, error))
        return false;
    uint32_t differing = 0;
    for (int aspect = 0; aspect < SC_ASPECTS; aspect++)
        differing |= (uint32_t)(comparison->tallies[aspect].differ > before[aspect].differ)
                     << aspect;
    entry_pair pair = diff->pairs.items[index];
    if (differing || (pair.expected && pair.actual))
        sc_diff_map_add_chunk(&comparison->diff_map,
                              (pair.expected ? pair.expected : pair.actual)->place, differing);
    return true;
}

// Returns whether any chunk is in both.
static bool pair_entries(differ *diff) {
    size_t expected_count = diff->expected->entries.count,
           actual_count = diff->actual->entries.count;
    const sc_source_entry *expected = diff->expected->entries.items,
                          *actual = diff->actual->entries.items;
    for (size_t e = 0, a = 0; e < expected_count || a < actual_count;) {
        int order = e == expected_count ? 1
                    : a == actual_count ? -1
                                        : sc_place_compare(expected[e].place, actual[a].place);
        SC_PUSH(diff->pairs,
                (entry_pair){order <= 0 ? &expected[e++] : NULL, order >= 0 ? &actual[a++] : NULL});
    }
    return diff->pairs.count < expected_count + actual_count;
}

static bool compare_all(differ *diff, findings *all, sc_error *error) {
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

static void add_notes(const differ *diff, sc_case *judged) {
    g_autoptr(cJSON) notes = cJSON_CreateArray();
    sc_provenance_compare(diff->expected->provenance, diff->actual->provenance, notes);
    const cJSON *note;
    cJSON_ArrayForEach (note, notes) {
        SC_PUSH(judged->notes, sc_case_text(judged, "%s", note->valuestring));
    }
    for (int side = 0; side < 2; side++)
        if (cJSON_IsTrue(
                sc_json_get((side ? diff->actual : diff->expected)->provenance, "built_in_pack")))
            SC_PUSH(
                judged->notes,
                sc_case_text(judged,
                             "%s was made with simctl's built-in pack: it is not vanilla terrain",
                             side ? "actual" : "expected"));
    if (diff->of_digests && judged->verdict == SC_DIFFERS)
        SC_PUSH(judged->notes,
                "a digest file holds no blocks; compare whole corpora to get the position");
}

static void add_reproduction(const differ *diff, sc_case *judged) {
    g_autoptr(GString) command = g_string_new("simctl diff");
    const char *separator = " --layers ";
    sc_append_argument(command, diff->expected->path);
    sc_append_argument(command, diff->actual->path);
    SC_EACH_BIT (layer, diff->options->layers) {
        g_string_append(g_string_append(command, separator), sc_layer_names[layer]);
        separator = ",";
    }
    // Narrowed to a chunk that one side lacks, there would be nothing to compare.
    if (strcmp(judged->differences.items[0].expected, "missing") != 0 &&
        strcmp(judged->differences.items[0].actual, "missing") != 0)
        sc_append_narrowing(command, &judged->differences.items[0]);
    judged->reproduce = sc_case_text(judged, "%s", command->str);
}

static void add_unmeasured(sc_report *report, const sc_case *whole, const char *subject,
                           const char *reason, sc_tally tally) {
    sc_case *judged = sc_report_add(report, whole->evidence, "%s: %s", whole->name, subject);
    judged->reason = reason;
    if (tally.masked)
        SC_PUSH(judged->tallies, tally);
}

static void report_unmeasured_layers(const differ *diff, const findings *all, sc_case *whole,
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

static void judge(differ *diff, sc_report *report, sc_error *error) {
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
    if (compare_all(diff, &all, error))
        ticks = sc_diff_timelines(diff->expected, diff->actual, diff->options, judged, error);
    sc_comparison_finish(&all.comparison, diff->of_digests, judged);
    if (ticks.compared)
        SC_PUSH(judged->tallies, ticks);
    if (all.compared || judged->differences.count)
        sc_case_settle(judged);
    if (judged->differences.count)
        add_reproduction(diff, judged);
    add_notes(diff, judged);
    report_unmeasured_layers(diff, &all, judged, report);
    if (ticks.masked)
        add_unmeasured(report, judged, "the later ticks",
                       "one run ends sooner, and the other goes on changing",
                       (sc_tally){ticks.unit, .masked = ticks.masked});
}

static void move_cases(sc_report *from, sc_report *to) {
    for (size_t i = 0; i < from->count; i++)
        SC_PUSH(*to, from->items[i]);
    g_free(from->items);
}

// Adds no case if it fails.
static bool diff_sources(sc_source *expected, sc_source *actual, const sc_diff_options *options,
                         sc_report *report, sc_error *error) {
    differ diff = {expected, actual, options,
                   .of_digests = !expected->read_chunk || !actual->read_chunk};
    sc_report cases = {0};
    judge(&diff, &cases, error);
    g_free(diff.pairs.items);
    if (sc_failed(error))
        sc_report_clear(&cases);
    else
        move_cases(&cases, report);
    return !sc_failed(error);
}

static bool diff_paths(const char *expected_path, const char *actual_path,
                       const sc_diff_options *options, bool goes_past_damage, sc_report *report,
                       sc_error *error) {
    g_autoptr(sc_source) expected = sc_source_open(expected_path, error);
    g_autoptr(sc_source) actual = expected ? sc_source_open(actual_path, error) : NULL;
    if (!actual)
        return false;
    sc_source_narrow(expected, options->dimension, options->area);
    sc_source_narrow(actual, options->dimension, options->area);
    if (diff_sources(expected, actual, options, report, error) || !goes_past_damage)
        return !sc_failed(error);
    sc_report damage = {0};
    sc_set_damage_aside(expected, actual, options->threads, &damage);
    sc_set_damage_aside(actual, expected, options->threads, &damage);
    if (damage.count) {
        *error = (sc_error){0};
        diff_sources(expected, actual, options, report, error);
    }
    move_cases(&damage, report);
    return !sc_failed(error);
}

bool sc_diff(const char *expected_path, const char *actual_path, const sc_diff_options *options,
             sc_report *report, sc_error *error) {
    return diff_paths(expected_path, actual_path, options, false, report, error);
}

bool sc_diff_past_damage(const char *expected_path, const char *actual_path,
                         const sc_diff_options *options, sc_report *report, sc_error *error) {
    return diff_paths(expected_path, actual_path, options, true, report, error);
}
