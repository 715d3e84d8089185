#include "goldens/saves/save.h"

#include "goldens/compare/unreadable_chunks.h"
#include "goldens/saves/versions/later_blocks.h"
#include "replay/simulation/saves/saved_generator.h"
#include "sim/base/workers.h"
#include "sim/data/identifier.h"
#include "worldgen/ladder/requests.h"

// No chunk further than this from the area being checked is read. It also covers a tile's margin.
enum { REACH_CHUNKS = SC_OLDER_CHUNK_REACH };

const char *sc_save_option(const sc_save *save, const char *name) {
    const char *text =
        cJSON_GetStringValue(sc_json_get(sc_json_get(save->source->provenance, "options"), name));
    return text ? text : "";
}

int64_t sc_save_age(const sc_save *save) {
    // A world that a replay wrote may have a game time of 0, but records how many ticks were run.
    const cJSON *time = sc_json_get(save->source->provenance, "game_time");
    if (!time || time->valuedouble <= 0)
        time = sc_json_get(sc_json_get(save->source->provenance, "options"), "ticks");
    return cJSON_IsNumber(time) ? (int64_t)CLAMP(time->valuedouble, 0, 0x1p53) : 0;
}

int32_t sc_save_game_rule(const sc_save *save, sc_game_rule rule) {
    const cJSON *value =
        sc_json_get(sc_json_get(save->source->provenance, "game_rules"), sc_game_rules[rule].name);
    return cJSON_IsNumber(value) ? value->valueint : sc_game_rules[rule].default_value;
}

int sc_saved_status(const sc_saved_dimension *dimension, sc_chunk_pos pos) {
    const sc_source_entry *entry =
        sc_source_find(dimension->save->source, (sc_place){dimension->name, pos});
    return entry ? dimension->statuses[entry - dimension->entries] : SC_NOT_SAVED;
}

sc_case *sc_add_saved_case(const sc_saved_dimension *dimension, const char *subject) {
    const sc_capture *capture = dimension->save->capture;
    return sc_report_add(capture->report, SC_BY_VANILLA, "%s: %s %s", capture->path,
                         sc_short_name(dimension->name), subject);
}

void sc_show_progress(const sc_saved_dimension *dimension, const char *activity, double done) {
    const sc_check_options *options = dimension->save->capture->options;
    if (!options->on_progress)
        return;
    g_autofree char *text = g_strdup_printf("%s: %s", sc_short_name(dimension->name), activity);
    options->on_progress(text, done);
}

// What a first read of every chunk finds. The arrays are indexed like the source's entries.
typedef struct {
    const sc_save *save;
    int8_t *statuses;
    sc_chunk_origin *origins;
    bool *lacks_sections;            // it is to be checked and should have terrain, but has none
    sc_stale_columns *stale_columns; // empty until the light is checked
    sc_save_versions versions;       // settled after the scan
} chunk_scan;

static bool scan_chunk(void *context, size_t index, int32_t worker, sc_error *error) {
    const chunk_scan *self = context;
    const sc_capture *capture = self->save->capture;
    const sc_source_entry *entry = &self->save->source->entries.items[index];
    const sc_area *area = capture->options->area;
    self->statuses[index] = SC_NOT_SAVED;
    self->origins[index] = (sc_chunk_origin){0};
    self->lacks_sections[index] = false;
    if (area && sc_area_distance(*area, entry->place.pos) > REACH_CHUNKS)
        return true;
    // A chunk just outside the area is needed too, so this asks only about the dimension.
    if (!sc_capture_wants(capture, entry->place.dimension, area ? area->min : entry->place.pos))
        return true;
    g_autoptr(sc_chunk) chunk = sc_source_chunk(self->save->source, entry, error);
    if (!chunk)
        return false;
    bool is_wanted = sc_capture_wants(capture, entry->place.dimension, chunk->pos);
    if (chunk->section_count == 0) {
        self->lacks_sections[index] =
            is_wanted && entry->terrain.bytes && chunk->status >= SC_STATUS_BIOMES;
        return true;
    }
    self->origins[index] =
        (sc_chunk_origin){chunk->data_version, chunk->status, is_wanted, chunk->upgrade_mark};
    self->statuses[index] = (int8_t)chunk->status;
    return true;
}

// Takes the chunks of other versions out of the check.
static void drop_other_versions(const chunk_scan *scan) {
    for (size_t i = 0; i < scan->save->source->entries.count; i++)
        if (!scan->versions.game ||
            sc_game_of_data_version(scan->origins[i].data_version) != scan->versions.game)
            scan->statuses[i] = SC_NOT_SAVED;
}

static void report_missing_sections(const chunk_scan *scan) {
    const sc_capture *capture = scan->save->capture;
    sc_tally lacking = {.unit = "chunks"};
    for (size_t i = 0; i < scan->save->source->entries.count; i++)
        lacking.masked += scan->lacks_sections[i];
    if (lacking.masked == 0)
        return;
    sc_case *judged =
        sc_report_add(capture->report, SC_BY_VANILLA, "%s: chunks without sections", capture->path);
    judged->reason = "their status says that they have terrain, but they have no sections";
    SC_PUSH(judged->tallies, lacking);
}

// A save that simctl made from its built-in pack can be checked without the vanilla pack, which any
// other save needs.
static sc_generator *make_generator(sc_save *save, const sc_game *game, const char *dimension) {
    const sc_capture *capture = save->capture;
    const char *preset = sc_save_option(save, "preset");
    sc_generator_options options = {.packs = capture->options->packs,
                                    .dimension = dimension,
                                    .preset = *preset ? preset : "normal",
                                    .simd = capture->options->simd,
                                    .game = game->name};
    bool needs_vanilla = !cJSON_IsTrue(sc_json_get(save->source->provenance, "built_in_pack"));
    // A world that simctl began holds the packs that it was made with, and could only agree with
    // them. What is asked then is whether it agrees with the packs that were given.
    const cJSON *servers = sc_json_get(save->source->provenance, "servers");
    sc_save_overrides overrides = {
        .overrides_packs =
            g_strcmp0(cJSON_GetStringValue(cJSON_GetArrayItem(servers, 0)), "simctl") == 0};
    g_auto(sc_save_findings) findings = {0};
    g_autoptr(sc_generator) generator =
        needs_vanilla && !options.packs[0]
            ? NULL
            : sc_open_saved_generator(save->source, options, overrides, &findings, capture->error);
    save->has_bonus_chest = findings.has_bonus_chest;
    if (needs_vanilla && (!generator || generator->is_built_in))
        sc_fail_unsupported(capture->error, SC_NEEDS_VANILLA_PACK);
    if (!sc_failed(capture->error))
        *capture->error = findings.refusal;
    return sc_failed(capture->error) ? NULL : g_steal_pointer(&generator);
}

static bool has_chunks_to_check(const sc_saved_dimension *dimension) {
    for (size_t i = 0; i < dimension->count; i++)
        if (dimension->statuses[i] != SC_NOT_SAVED &&
            sc_capture_wants(dimension->save->capture, dimension->name,
                             dimension->entries[i].place.pos))
            return true;
    return false;
}

static void compare_with_generator(const sc_saved_dimension *dimension) {
    sc_show_progress(dimension, "comparing the structure starts", 0);
    if (!dimension->generator->omits_structures)
        sc_check_saved_starts(dimension);
    sc_check_saved_blocks(dimension);
}

// Only a world that the game itself has run can hold land of an older version of the game. An order
// that is being recovered has been written by now, so that check cannot be made again.
static bool may_hold_older_land(const sc_save *save) {
    return save->evidence <= SC_BY_PATCHED_VANILLA && sc_save_age(save) > 0 &&
           !save->capture->options->order_file;
}

// If the cases from `first` on found a difference, this looks for land that an older version
// generated. If there is any, it takes those cases back, and compares the other chunks again.
static void compare_again_without_older_land(const sc_saved_dimension *dimension, size_t first) {
    const sc_capture *capture = dimension->save->capture;
    const sc_case *worst = sc_report_worst(capture->report, first);
    if (sc_failed(capture->error) || !worst || worst->verdict != SC_DIFFERS ||
        !may_hold_older_land(dimension->save))
        return;
    sc_show_progress(dimension, "looking for land of an older version", 0);
    SC_AUTO sc_older_chunks older = sc_find_land_without_later_blocks(dimension);
    if (older.count == 0 || sc_failed(capture->error))
        return;
    while (capture->report->count > first)
        sc_case_free(capture->report->items[--capture->report->count]);
    sc_set_apart(dimension, &older, "older land");
    if (has_chunks_to_check(dimension))
        compare_with_generator(dimension);
}

// Each dimension gets an error of its own, so that the others are still checked if it fails.
static void check_dimension(sc_saved_dimension dimension, const sc_save_versions *versions) {
    sc_error error = {0};
    sc_capture capture = *dimension.save->capture;
    sc_save save = *dimension.save;
    capture.error = &error;
    save.capture = &capture;
    dimension.save = &save;
    g_autoptr(sc_generator) generator = make_generator(&save, versions->game, dimension.name);
    sc_explain_pack_error(versions, &error);
    dimension.generator = generator;
    if (generator) {
        size_t first = capture.report->count;
        compare_with_generator(&dimension);
        compare_again_without_older_land(&dimension, first);
    }
    if (sc_failed(&error))
        sc_case_fail(sc_report_add(capture.report, SC_BY_VANILLA, "%s: %s", capture.path,
                                   sc_short_name(dimension.name)),
                     &error);
}

typedef SC_LIST(sc_saved_dimension) dimension_list;

static void set_apart_marked_chunks(const chunk_scan *scan, const sc_saved_dimension *dimension) {
    if (!scan->versions.game)
        return;
    const sc_chunk_origin *origins =
        scan->origins + (dimension->entries - scan->save->source->entries.items);
    SC_AUTO sc_older_chunks older = sc_find_marked_chunks(dimension, scan->versions.game, origins);
    sc_set_apart(dimension, &older, "upgraded chunks");
}

// Lists the dimensions that have chunks to check once the upgraded ones are set apart. A source
// keeps each dimension's entries together.
static dimension_list list_dimensions(const chunk_scan *scan) {
    const sc_source *source = scan->save->source;
    const sc_source_entry *entries = source->entries.items;
    dimension_list found = {0};
    for (size_t first = 0, end = 0; first < source->entries.count; first = end) {
        const char *name = entries[first].place.dimension;
        while (end < source->entries.count && strcmp(entries[end].place.dimension, name) == 0)
            end++;
        sc_saved_dimension next = {scan->save,
                                   name,
                                   entries + first,
                                   end - first,
                                   scan->statuses + first,
                                   NULL,
                                   scan->stale_columns + first};
        set_apart_marked_chunks(scan, &next);
        if (has_chunks_to_check(&next))
            SC_PUSH(found, next);
    }
    return found;
}

static void check_all(const chunk_scan *scan) {
    const sc_save *save = scan->save;
    const sc_capture *capture = save->capture;
    SC_AUTO dimension_list dimensions = list_dimensions(scan);
    if (capture->options->order_file && dimensions.count > 1)
        sc_fail(capture->error, "%s has %zu dimensions, and an order is of one: pass --dimension",
                capture->path, dimensions.count);
    else
        sc_check_saved_light(save, dimensions.items, dimensions.count);
    sc_report_versions(save, &scan->versions, scan->origins);
    report_missing_sections(scan);
    if (!sc_versions_agree(&scan->versions))
        return;
    for (size_t i = 0; i < dimensions.count && save->seed && !sc_failed(capture->error); i++)
        check_dimension(dimensions.items[i], &scan->versions);
    if (sc_failed(capture->error) || (save->seed && dimensions.count > 0))
        return;
    sc_case *judged = sc_report_add(capture->report, SC_BY_VANILLA, "%s: blocks", capture->path);
    judged->reason = dimensions.count ? "it does not record its seed"
                                      : sc_case_text(judged, "it has no chunk of %s to compare",
                                                     scan->versions.sought->name);
}

// If some chunks cannot be read, they become a case of their own and the scan is run again,
// with those counting as not saved.
static bool scan_readable_chunks(sc_source *source, chunk_scan *scan) {
    const sc_capture *capture = scan->save->capture;
    int32_t threads = sc_thread_count(capture->options->threads);
    if (capture->options->on_progress)
        capture->options->on_progress("reading the chunks", 0);
    if (sc_run_tasks(threads, source->entries.count, scan_chunk, scan, capture->error))
        return true;
    if (!sc_drop_unreadable_chunks(source, NULL, threads, capture->report))
        return false;
    *capture->error = (sc_error){0};
    return sc_run_tasks(threads, source->entries.count, scan_chunk, scan, capture->error);
}

// Fabric and Quilt start the game's own server as it is. The servers in `patched` change its code.
static sc_evidence evidence_of_server(const char *brand) {
    static const char *const own[] = {"vanilla", "fabric", "quilt"};
    static const char *const patched[] = {"forge", "neoforge", "craftbukkit", "spigot",
                                          "paper", "purpur",   "folia"};
    if (sc_find_name(brand, own, G_N_ELEMENTS(own)) >= 0)
        return SC_BY_VANILLA;
    return sc_find_name(brand, patched, G_N_ELEMENTS(patched)) >= 0 ? SC_BY_PATCHED_VANILLA
                                                                    : SC_BY_OTHER_IMPLEMENTATION;
}

// The game lists every server that has opened a save, and the one furthest from the game counts. A
// save that lists none was not written by the game.
static sc_evidence evidence_of(const sc_save *save) {
    const cJSON *servers = sc_json_get(save->source->provenance, "servers"), *server;
    if (save->is_own)
        return SC_BY_PREVIOUS_RUN;
    sc_evidence evidence = cJSON_GetArraySize(servers) ? SC_BY_VANILLA : SC_BY_OTHER_IMPLEMENTATION;
    cJSON_ArrayForEach (server, servers) {
        sc_evidence own = evidence_of_server(cJSON_IsString(server) ? server->valuestring : "");
        evidence = MAX(evidence, own);
    }
    return evidence;
}

void sc_check_save(const sc_capture *capture) {
    g_autoptr(sc_source) source = sc_source_open(capture->path, capture->error);
    if (!source)
        return;
    sc_save save = {capture, source,
                    .seed = cJSON_GetStringValue(sc_json_get(source->provenance, "seed")),
                    .is_own = sc_json_get(source->provenance, "simctl") != NULL};
    save.evidence = evidence_of(&save);
    size_t entries = source->entries.count;
    g_autofree int8_t *statuses = g_new0(int8_t, entries + 1);
    g_autofree sc_chunk_origin *origins = g_new0(sc_chunk_origin, entries + 1);
    g_autofree bool *lacks_sections = g_new0(bool, entries + 1);
    g_autofree sc_stale_columns *stale_columns = g_new0(sc_stale_columns, entries + 1);
    chunk_scan scan = {&save, statuses, origins, lacks_sections, .stale_columns = stale_columns};
    size_t first = capture->report->count;
    if (!sc_failed(capture->error) && scan_readable_chunks(source, &scan)) {
        scan.versions = sc_settle_versions(&save, origins);
        drop_other_versions(&scan);
        check_all(&scan);
    }
    for (size_t i = 0; i < entries; i++)
        SC_LIST_FREE(stale_columns[i]);
    for (size_t i = first; i < capture->report->count; i++)
        capture->report->items[i]->evidence = save.evidence;
}
