#include "goldens/versions/changes.h"

#include "goldens/report_text.h"
#include "goldens/versions/changed_features.h"
#include "goldens/versions/changed_stages.h"
#include "sim/data/identifier.h"
#include "sim/world/status.h"

// Each cause's name in JSON, and the words that introduce its features.
static const struct {
    const char *name, *words;
} causes[SC_FEATURE_CAUSES] = {
    [SC_FEATURE_ADDED] = {"added", "features that are new"},
    [SC_FEATURE_REMOVED] = {"removed", "features that are gone"},
    [SC_FEATURE_CHANGED] = {"changed", "features that changed"},
    [SC_FEATURE_RESEEDED] = {"reseeded", "features that got another seed"},
    [SC_FEATURE_AFFECTED] = {"affected", "features in which no change was found"},
    [SC_STRUCTURE_DIFFERS] = {"structure", "structures that differ"},
};

static cJSON *add_named(cJSON *array, const char *name) {
    cJSON *object = sc_json_add_object(array);
    cJSON_AddStringToObject(object, "name", name);
    return object;
}

static void add_finding(sc_case *judged, const GString *line) {
    SC_PUSH(judged->findings, sc_case_text(judged, "%s", line->str));
}

static void add_stage(sc_case *judged, cJSON *stages, const sc_game *game, sc_status status,
                      sc_stage_change change) {
    cJSON *json = add_named(stages, sc_status_name_in(game, status));
    cJSON_AddNumberToObject(json, "differ", (double)change.differ);
    cJSON_AddNumberToObject(json, "arose", (double)change.arose);
    cJSON_AddNumberToObject(json, "chunks", (double)change.chunks);
    g_autoptr(GString) line = g_string_new("");
    g_string_printf(line, "stage %s: ", sc_status_name_in(game, status));
    if (change.differ)
        g_string_append_printf(
            line, "%s %s differ, in %s chunks", sc_format_count(change.differ).text,
            status == SC_STATUS_BIOMES ? "cells" : "blocks", sc_format_count(change.chunks).text);
    else
        g_string_append(line, "the same");
    if (change.pair_count)
        g_string_append_printf(line, "; %s arose here, most often %s -> %s",
                               sc_format_count(change.arose).text, sc_blocks[change.expected].name,
                               sc_blocks[change.actual].name);
    else if (change.differ && status != SC_STATUS_BIOMES)
        g_string_append(line, "; none arose here");
    add_finding(judged, line);
}

static void add_feature_json(cJSON *features, const sc_feature_change *change) {
    cJSON *json = add_named(features, change->name);
    cJSON_AddStringToObject(json, "cause", causes[change->cause].name);
    cJSON_AddNumberToObject(json, "chunks", (double)change->chunks);
    cJSON_AddNumberToObject(json, "differ", (double)change->differ);
    cJSON_AddNumberToObject(json, "expected_blocks", (double)change->blocks[0]);
    cJSON_AddNumberToObject(json, "actual_blocks", (double)change->blocks[1]);
    cJSON_AddItemToObject(json, "first_chunk",
                          cJSON_CreateIntArray((int[]){change->first[0].x, change->first[0].z}, 2));
}

static void add_features(sc_case *judged, cJSON *features, const sc_world_pair *worlds,
                         sc_error *error) {
    int64_t same;
    SC_AUTO sc_feature_changes changes = sc_find_feature_changes(worlds, &same, error);
    g_autoptr(GString) line = g_string_new("");
    g_string_printf(
        line,
        "stage features: %zu of %s features and structures differ; each has its count of chunks",
        changes.count, sc_format_count(same + (int64_t)changes.count).text);
    add_finding(judged, changes.count
                            ? line
                            : g_string_assign(line, "stage features: each wrote the same"));
    for (size_t i = 0; i < changes.count; i++) {
        const sc_feature_change *change = &changes.items[i];
        if (i == 0 || change[-1].cause != change->cause)
            g_string_printf(line, "  %s: ", causes[change->cause].words);
        else
            g_string_append(line, ", ");
        g_string_append_printf(line, "%s (%" G_GINT64_FORMAT ")", sc_short_name(change->name),
                               change->differ);
        if (i + 1 == changes.count || change[1].cause != change->cause)
            add_finding(judged, line);
        add_feature_json(features, change);
    }
}

bool sc_explain_changes(const sc_world_pair *worlds, sc_case *judged, sc_error *error) {
    sc_stage_change changes[SC_STATUS_COUNT] = {0};
    if (!sc_find_stage_changes(worlds, changes, error))
        return false;
    const char *expected = worlds->generators[0]->game->name,
               *actual = worlds->generators[1]->game->name;
    g_autofree char *between = expected == actual
                                   ? g_strdup("with the packs")
                                   : g_strdup_printf("from %s to %s", expected, actual);
    SC_PUSH(judged->findings, sc_case_text(judged, "what changed %s, in %s chunks:", between,
                                           sc_format_count(sc_area_chunks(worlds->area)).text));
    if (!judged->details)
        judged->details = cJSON_CreateObject();
    cJSON *json = cJSON_AddObjectToObject(judged->details, "changes");
    cJSON_AddStringToObject(json, "expected_game", expected);
    cJSON_AddStringToObject(json, "actual_game", actual);
    cJSON *stages = cJSON_AddArrayToObject(json, "stages");
    for (int stage = SC_FIRST_TERRAIN_STAGE;
         stage <= MIN((int)worlds->job.status, SC_LAST_TERRAIN_STAGE); stage++)
        add_stage(judged, stages, worlds->generators[1]->game, (sc_status)stage, changes[stage]);
    if (worlds->job.status >= SC_STATUS_FEATURES)
        add_features(judged, cJSON_AddArrayToObject(json, "features"), worlds, error);
    return !sc_failed(error);
}
