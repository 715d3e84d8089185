#include "goldens/report_json.h"

#include "goldens/report_text.h"

// A NULL text leaves the field out.
static void add_text(cJSON *object, const char *key, const char *text) {
    if (text)
        cJSON_AddStringToObject(object, key, text);
}

static void add_texts(cJSON *object, const char *key, const char *const *texts, size_t count) {
    cJSON *array = cJSON_AddArrayToObject(object, key);
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(array, cJSON_CreateString(texts[i]));
}

static void add_difference(cJSON *json, const sc_difference *difference) {
    if (difference->has_tick)
        cJSON_AddNumberToObject(json, "tick", difference->tick);
    add_text(json, "stage", difference->stage);
    add_text(json, "dimension", difference->dimension);
    if (difference->has_chunk)
        cJSON_AddItemToObject(
            json, "chunk",
            cJSON_CreateIntArray((int[]){difference->chunk.x, difference->chunk.z}, 2));
    if (difference->has_section)
        cJSON_AddNumberToObject(json, "section", difference->section_y);
    if (difference->has_pos)
        cJSON_AddItemToObject(
            json, "position",
            cJSON_CreateIntArray((int[]){difference->pos.x, difference->pos.y, difference->pos.z},
                                 3));
    add_text(json, "subject", difference->subject);
    add_text(json, "expected", difference->expected);
    add_text(json, "actual", difference->actual);
}

static void add_tally(cJSON *json, sc_tally tally) {
    add_text(json, "unit", tally.unit);
    cJSON_AddNumberToObject(json, "compared", (double)tally.compared);
    cJSON_AddNumberToObject(json, "differ", (double)tally.differ);
    cJSON_AddNumberToObject(json, "masked", (double)tally.masked);
}

void sc_add_counts_json(cJSON *json, const sc_tally *tallies, size_t count) {
    cJSON *counts = cJSON_AddArrayToObject(json, "counts");
    for (size_t i = 0; i < count; i++)
        add_tally(sc_json_add_object(counts), tallies[i]);
}

static void add_pair(cJSON *json, sc_pair pair) {
    add_text(json, "expected", pair.expected);
    add_text(json, "actual", pair.actual);
    cJSON_AddNumberToObject(json, "count", (double)pair.count);
}

static void add_case(cJSON *json, const sc_case *judged) {
    add_text(json, "name", judged->name);
    add_text(json, "verdict", sc_verdict_names[judged->verdict]);
    add_text(json, "evidence", sc_case_evidence_name(judged));
    add_text(json, "reason", judged->reason);
    g_autofree char *summary = judged->save || judged->summary ? sc_case_summary(judged) : NULL;
    add_text(json, "summary", summary);
    add_text(json, "row", judged->row);
    if (judged->is_fixed)
        cJSON_AddTrueToObject(json, "fixed");
    if (judged->is_declared)
        cJSON_AddTrueToObject(json, "declared");
    if (judged->ticks)
        cJSON_AddItemToObject(json, "ticks", cJSON_Duplicate(judged->ticks, true));
    cJSON *differences = cJSON_AddArrayToObject(json, "differences"),
          *pairs = cJSON_AddArrayToObject(json, "pairs");
    for (size_t i = 0; i < judged->differences.count; i++)
        add_difference(sc_json_add_object(differences), &judged->differences.items[i]);
    sc_add_counts_json(json, judged->tallies.items, judged->tallies.count);
    for (size_t i = 0; i < judged->pairs.count; i++)
        add_pair(sc_json_add_object(pairs), judged->pairs.items[i]);
    if (judged->map)
        cJSON_AddItemReferenceToObject(json, "map", judged->map);
    add_text(json, "reproduce", judged->reproduce);
    add_texts(json, "notes", judged->notes.items, judged->notes.count);
    if (judged->save || judged->findings.count)
        add_texts(json, "findings", judged->findings.items, judged->findings.count);
    for (cJSON *field = judged->details ? judged->details->child : NULL; field; field = field->next)
        cJSON_AddItemReferenceToObject(json, field->string, field);
}

cJSON *sc_report_summary_json(const sc_report *report) {
    cJSON *summary = cJSON_CreateObject();
    for (sc_verdict verdict = 0; verdict < SC_VERDICTS; verdict++)
        cJSON_AddNumberToObject(summary, sc_verdict_names[verdict],
                                (double)sc_report_count(report, verdict));
    return summary;
}

cJSON *sc_report_json(const sc_report *report, sc_exit_code code) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "exit_code", code);
    cJSON_AddItemToObject(json, "summary", sc_report_summary_json(report));
    cJSON *cases = cJSON_AddArrayToObject(json, "cases");
    for (size_t i = 0; i < report->count; i++)
        add_case(sc_json_add_object(cases), report->items[i]);
    for (cJSON *field = report->replay ? report->replay->child : NULL; field; field = field->next)
        cJSON_AddItemReferenceToObject(json, field->string, field);
    return json;
}

char *sc_report_json_text(const sc_report *report) {
    g_autoptr(cJSON) json = sc_report_json(report, sc_report_result(report));
    return sc_json_print_utf8(json);
}
