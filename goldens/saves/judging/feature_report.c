#include "goldens/saves/judging/feature_report.h"

#include "goldens/saves/judging/ceiling.h"
#include "sim/data/identifier.h"

#include <inttypes.h>

static bool is_wrong(const sc_feature_score *score) {
    return score->blocks[SC_RUN_WRONG] > 0;
}

static bool fails(const sc_feature_score *score) {
    return is_wrong(score) || sc_is_over_ceiling(score);
}

static int64_t unconfirmed(const sc_feature_score *score) {
    return score->runs[SC_RUN_WRONG] + score->runs[SC_RUN_UNDECIDED];
}

// A stage comes before the features, since they are placed on what it makes. A faulty feature
// upsets some runs of others, but most of its own.
static int worst_first(const void *first, const void *second, void *context) {
    const sc_feature_score *a = first, *b = second;
    int64_t keys[][2] = {{fails(b), fails(a)},
                         {b->kind == SC_OF_STAGE, a->kind == SC_OF_STAGE},
                         {unconfirmed(b), unconfirmed(a)},
                         {b->blocks[SC_RUN_WRONG], a->blocks[SC_RUN_WRONG]}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i][0] != keys[i][1])
            return SC_COMPARE(keys[i][0], keys[i][1]);
    return strcmp(a->name, b->name);
}

static const sc_first_blame *first_of(const sc_feature_score *score) {
    return &score->first[is_wrong(score) ? SC_RUN_WRONG : SC_RUN_UNDECIDED];
}

static bool has_runs(const sc_feature_score *score) {
    return score->kind == SC_OF_FEATURE || score->kind == SC_OF_STRUCTURE;
}

static const char *verdict_text(sc_case *judged, const sc_feature_score *score) {
    const char *name = sc_short_name(score->name);
    const int64_t *runs = score->runs;
    int64_t blocks = score->blocks[SC_RUN_WRONG],
            certain = runs[SC_RUN_WRONG] + runs[SC_RUN_CONFIRMED];
    if (score->kind == SC_OF_NOTHING)
        return sc_case_text(
            judged, "nothing that the packs generate gives %" PRId64 " of the blocks", blocks);
    if (score->kind == SC_OF_STAGE)
        return sc_case_text(judged, "the %s stage is wrong in %" PRId64 " of the blocks", name,
                            blocks);
    if (is_wrong(score))
        return sc_case_text(judged, "%s is wrong in %" PRId64 " of %" PRId64 " certain runs", name,
                            runs[SC_RUN_WRONG], certain);
    return sc_case_text(judged,
                        "%s is undecided in %" PRId64 " of %" PRId64
                        " runs, where a true world leaves at most %" PRId64,
                        name, runs[SC_RUN_UNDECIDED], runs[SC_RUN_UNDECIDED] + certain,
                        score->most_undecided);
}

static void add_finding(sc_case *judged, const sc_feature_score *score) {
    const sc_first_blame *first = first_of(score);
    g_autoptr(GString) text = g_string_new(verdict_text(judged, score));
    g_string_append(text, "; first");
    if (has_runs(score))
        g_string_append_printf(text, " in chunk (%d, %d), seed %" PRId64 ",", first->chunk.x,
                               first->chunk.z, first->seed);
    if (first->placement)
        g_string_append_printf(text, " %s %d from x %d, z %d,",
                               score->kind == SC_OF_STRUCTURE ? "piece" : "placement",
                               first->placement, first->origin.x, first->origin.z);
    sc_difference block = first->block;
    g_string_append_printf(text, " at (%d, %d, %d): the save has %s, not %s", block.pos.x,
                           block.pos.y, block.pos.z, sc_short_name(block.expected),
                           sc_short_name(block.actual));
    SC_PUSH(judged->findings, sc_case_text(judged, "%s", text->str));
    block.stage = score->kind == SC_OF_NOTHING ? NULL : sc_short_name(score->name);
    sc_case_add_difference(judged, block);
}

static void add_numbers(cJSON *json, const char *key, const int *numbers, int count) {
    cJSON_AddItemToObject(json, key, cJSON_CreateIntArray(numbers, count));
}

static void add_first(cJSON *json, sc_case *judged, const sc_feature_score *score) {
    const sc_first_blame *first = first_of(score);
    sc_pos pos = first->block.pos;
    if (has_runs(score)) {
        add_numbers(json, "chunk", (int[]){first->chunk.x, first->chunk.z}, 2);
        cJSON_AddStringToObject(json, "seed", sc_case_text(judged, "%" PRId64, first->seed));
    }
    if (first->placement) {
        cJSON_AddNumberToObject(json, "placement", first->placement);
        add_numbers(json, "column", (int[]){first->origin.x, first->origin.z}, 2);
    }
    add_numbers(json, "position", (int[]){pos.x, pos.y, pos.z}, 3);
    cJSON_AddStringToObject(json, "expected", sc_case_text(judged, "%s", first->block.expected));
    cJSON_AddStringToObject(json, "actual", first->block.actual);
}

static cJSON *score_json(sc_case *judged, const sc_feature_score *score) {
    static const char *const kinds[] = {"stage", "structure", "feature", "unknown"};
    static const char *const verdicts[SC_RUN_VERDICTS] = {"confirmed", "undecided", "wrong"};
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", score->name);
    cJSON_AddStringToObject(json, "kind", kinds[score->kind]);
    cJSON_AddBoolToObject(json, "fails", fails(score));
    for (int verdict = 0; verdict < SC_RUN_VERDICTS; verdict++)
        cJSON_AddNumberToObject(json, verdicts[verdict], (double)score->runs[verdict]);
    cJSON_AddNumberToObject(json, "most_undecided", (double)score->most_undecided);
    cJSON_AddNumberToObject(json, "undecided_blocks", (double)score->blocks[SC_RUN_UNDECIDED]);
    cJSON_AddNumberToObject(json, "wrong_blocks", (double)score->blocks[SC_RUN_WRONG]);
    if (first_of(score)->block.subject)
        add_first(cJSON_AddObjectToObject(json, "first"), judged, score);
    return json;
}

static void add_note(sc_case *judged, const sc_feature_score *score) {
    SC_PUSH(judged->notes,
            sc_case_text(judged,
                         "%s: %" PRId64 " runs confirmed, %" PRId64 " undecided, %" PRId64 " wrong",
                         sc_short_name(score->name), score->runs[SC_RUN_CONFIRMED],
                         score->runs[SC_RUN_UNDECIDED], score->runs[SC_RUN_WRONG]));
}

void sc_report_features(sc_feature_scores *scores, sc_case *judged) {
    sc_tally runs = {.unit = "runs of features"}, ceilings = {.unit = "ceilings on undecided runs"};
    SC_SORT(scores->all, worst_first);
    judged->details = cJSON_CreateObject();
    cJSON *features = cJSON_AddArrayToObject(judged->details, "features");
    for (size_t i = 0; i < scores->all.count; i++) {
        const sc_feature_score *score = &scores->all.items[i];
        runs.compared += score->runs[SC_RUN_CONFIRMED] + score->runs[SC_RUN_WRONG];
        runs.differ += score->runs[SC_RUN_WRONG];
        runs.masked += score->runs[SC_RUN_UNDECIDED];
        ceilings.compared += has_runs(score);
        ceilings.differ += sc_is_over_ceiling(score) && !is_wrong(score);
        cJSON_AddItemToArray(features, score_json(judged, score));
        if (fails(score))
            add_finding(judged, score);
        if (has_runs(score))
            add_note(judged, score);
    }
    SC_PUSH(judged->tallies, runs);
    SC_PUSH(judged->tallies, ceilings);
}
