// Reads upgrade pairs: entities and block entities before and after the game upgraded them. A file
// is JSON Lines, which may be gzipped, and is recognised by the keys of its first line:
//
//     {"kind": "entity", "from_data_version": 2230, "to_data_version": 2586,
//      "before": SNBT, "after": SNBT}
//
// A pair with "template" is from the game's structure templates, which its build upgrades. Any
// other is from two backups of a save, so the game also loaded it, ticked it and saved it again.
// The pairs of one id make one case.
#include "corpus/compression.h"
#include "goldens/captures/readers.h"
#include "goldens/captures/upgrades/compare_tags.h"
#include "sim/base/lines.h"
#include "sim/data/identifier.h"
#include "sim/data/snbt.h"
#include "sim/data/upgrades/steps.h"

#include <inttypes.h>

// The pairs of one id.
typedef struct {
    sc_tag_comparison comparison;
    sc_tally pairs;
} group;

// The state of one check.
typedef struct {
    const sc_capture *capture;
    sc_upgrade_masks template_masks, save_masks;
    GHashTable *groups; // by the names of their cases
} checker;

static GString *text_of(const sc_capture *capture, sc_error *error) {
    const GString *file = capture->text;
    if (sc_is_gzip(file->str, file->len))
        return sc_decompress(SC_GZIP, file->str, file->len, SC_MAX_CHUNK_BYTES, error);
    return g_string_new_len(file->str, (gssize)file->len);
}

static sc_nbt *read_side(sc_arena *arena, const sc_doc *doc, const char *key) {
    const char *text = sc_doc_text(doc, doc->root, key);
    sc_nbt *tag = sc_snbt_read(arena, &text, &(sc_error){0});
    if (!tag || *text || !sc_nbt_get(tag, "id", SC_NBT_STRING))
        sc_doc_fail(doc, sc_json_get(doc->root, key), "expected a compound with an id, in SNBT");
    return tag;
}

static group *group_of(checker *self, sc_data_kind kind, const sc_nbt *before) {
    g_autofree char *name = g_strdup_printf("%s: %s %s", self->capture->path,
                                            kind == SC_DATA_ENTITY ? "entity" : "block entity",
                                            sc_short_name(sc_nbt_text(before, "id", "")));
    group *found = g_hash_table_lookup(self->groups, name);
    if (found)
        return found;
    sc_case *judged = sc_report_add(self->capture->report, SC_BY_VANILLA, "%s", name);
    found = g_new(group, 1);
    *found = (group){{.judged = judged, .tags.unit = "tags"}, {.unit = "pairs"}};
    g_hash_table_insert(self->groups, g_steal_pointer(&name), found);
    return found;
}

// The game knew all of its own data, so whatever a step names as unknown is a difference.
static void add_unknown(sc_tag_comparison *comparison, const sc_upgrade *upgrade,
                        const char *place) {
    for (size_t i = 0; i < upgrade->unknown.count; i++) {
        comparison->tags.compared++;
        comparison->tags.differ++;
        sc_case_add_difference(comparison->judged,
                               (sc_difference){.subject = place,
                                               .expected = "an upgrade",
                                               .actual = upgrade->unknown.items[i]});
    }
}

static void check_pair(checker *self, sc_arena *arena, const sc_doc *doc, int line) {
    static const char *const kinds[] = {"entity", "block_entity"};
    const cJSON *json = doc->root;
    bool is_entity = sc_doc_choice(doc, json, "kind", "kind of pair", kinds, 2) == 0;
    sc_data_kind kind = is_entity ? SC_DATA_ENTITY : SC_DATA_BLOCK_ENTITY;
    sc_upgrade upgrade = {.arena = arena, .game = &sc_games[SC_GAMES - 1]};
    upgrade.from =
        sc_doc_int(doc, json, "from_data_version", SC_OLDEST_UPGRADED_VERSION, INT32_MAX);
    int32_t to = sc_doc_int(doc, json, "to_data_version", upgrade.from, INT32_MAX);
    sc_nbt *before = read_side(arena, doc, "before"), *after = read_side(arena, doc, "after");
    if (sc_failed(doc->error))
        return;
    group *its = group_of(self, kind, before);
    // An upgrade has one result, so where the same input had several, some were edited by hand.
    if (cJSON_GetNumberValue(sc_json_get(json, "other_outcomes")) > 0) {
        its->pairs.masked++;
        return;
    }
    g_autofree char *place = g_strdup_printf("line %d, %d to %d", line, upgrade.from, to);
    sc_tag_comparison *comparison = &its->comparison;
    int64_t differing = comparison->tags.differ;
    comparison->masks = sc_json_get(json, "template") ? &self->template_masks : &self->save_masks;
    sc_upgrade_across(&upgrade, kind, before, (sc_version_span){upgrade.from, to});
    sc_compare_upgraded_tags(comparison, place, before, after);
    add_unknown(comparison, &upgrade, place);
    its->pairs.compared++;
    its->pairs.differ += comparison->tags.differ > differing;
}

static void finish_case(const sc_capture *capture, const group *its) {
    const sc_tag_comparison *comparison = &its->comparison;
    sc_case *judged = comparison->judged;
    SC_PUSH(judged->tallies, its->pairs);
    SC_PUSH(judged->tallies, comparison->tags);
    if (its->pairs.masked > 0)
        SC_PUSH(judged->notes,
                sc_case_text(judged,
                             "pairs masked, %" PRId64 ": the same input had another outcome",
                             its->pairs.masked));
    for (size_t i = 0; i < comparison->masked.count; i++)
        SC_PUSH(judged->notes, sc_case_text(judged, "tags masked, %" PRId64 ": %s",
                                            comparison->masked.items[i].count,
                                            comparison->masked.items[i].reason));
    sc_capture_finish_case(capture, judged);
}

static void check_pairs(const sc_capture *capture) {
    g_autoptr(GString) text = text_of(capture, capture->error);
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    sc_arena arena = {0};
    checker self = {capture, sc_read_upgrade_masks(&arena, false),
                    sc_read_upgrade_masks(&arena, true), groups};
    size_t first = capture->report->count;
    sc_lines lines = sc_lines_of(text->str, text->len);
    g_autoptr(GString) line = g_string_new("");
    while (!sc_failed(capture->error) && sc_next_line(&lines, line)) {
        g_autofree char *place = g_strdup_printf("%s:%d", capture->path, lines.number);
        g_autoptr(cJSON) json =
            sc_json_parse(line->str, line->len, capture->path, lines.number, capture->error);
        sc_arena tags = {0};
        check_pair(&self, &tags, &SC_DOC(place, json, capture->error), lines.number);
        sc_arena_free(&tags);
    }
    for (size_t i = first; i < capture->report->count; i++)
        finish_case(capture, g_hash_table_lookup(groups, capture->report->items[i]->name));
    sc_arena_free(&arena);
}

static bool is_pairs(const sc_capture *capture) {
    sc_error ignored = {0};
    if (*capture->first_line != '{' && !sc_is_gzip(capture->text->str, capture->text->len))
        return false;
    g_autoptr(GString) text = text_of(capture, &ignored);
    g_autoptr(cJSON) json =
        text ? sc_json_parse(text->str, strcspn(text->str, "\n"), capture->path, 1, &ignored)
             : NULL;
    return sc_json_get(json, "from_data_version") && sc_json_get(json, "before");
}

const sc_capture_reader sc_upgrade_pair_reader = {is_pairs, check_pairs};
