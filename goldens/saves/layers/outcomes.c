#include "goldens/saves/layers/outcomes.h"

#include "goldens/compare/compare_lists.h"
#include "sim/data/identifier.h"

#include <inttypes.h>

// The findings name no more types than this, so that the report stays short.
enum { MAX_WRONG_TYPES = 4 };

static const char *const OUTCOME_NAMES[SC_OUTCOMES] = {
    [SC_OUTCOME_EQUAL] = "equal",
    [SC_OUTCOME_TICKED] = "changed by ticks",
    [SC_OUTCOME_PLAYED] = "changed by players",
    [SC_OUTCOME_REORDERED] = "of another order",
    [SC_OUTCOME_UNDECIDED] = "undecided",
    [SC_OUTCOME_ROAMING] = "free to come and go",
    [SC_OUTCOME_FORBIDDEN] = "kept out by the world's settings",
    [SC_OUTCOME_UNSAVED] = "in files that the save lacks",
    [SC_OUTCOME_WRONG] = "wrong"};

static sc_difference describe(sc_outcomes *outcomes, sc_counterparts pair, const char *type,
                              const char *field) {
    sc_difference where = sc_difference_at(outcomes->dimension->name, pair.pos);
    g_autofree char *subject = g_strjoin(".", type, field, NULL);
    where.subject = subject;
    sc_describe_tags(&where, field ? sc_nbt_child(pair.saved, field) : pair.saved,
                     field ? sc_nbt_child(pair.generated, field) : pair.generated, "",
                     &outcomes->arena);
    return where;
}

static void note_wrong(sc_outcomes *outcomes, sc_counterparts pair, const char *field) {
    const char *type =
        sc_short_name(sc_nbt_text(pair.generated ? pair.generated : pair.saved, "id", "no id"));
    if (outcomes->differences.count < SC_MAX_DIFFERENCES)
        SC_PUSH_IN(&outcomes->arena, outcomes->differences, describe(outcomes, pair, type, field));
    for (size_t i = 0; i < outcomes->wrong_types.count; i++) {
        if (strcmp(outcomes->wrong_types.items[i].type, type) == 0) {
            outcomes->wrong_types.items[i].count++;
            return;
        }
    }
    if (outcomes->wrong_types.count < MAX_WRONG_TYPES)
        SC_PUSH_IN(&outcomes->arena, outcomes->wrong_types,
                   (sc_wrong_type){sc_arena_text(&outcomes->arena, type), 1,
                                   describe(outcomes, pair, type, field)});
}

void sc_count_outcome(sc_outcomes *outcomes, sc_outcome outcome, sc_counterparts pair,
                      const char *field) {
    if (outcome == SC_OUTCOME_PLAYED && outcomes->counts[outcome] == 0)
        outcomes->first_played = pair.pos;
    if (outcome == SC_OUTCOME_WRONG)
        note_wrong(outcomes, pair, field);
    outcomes->counts[outcome]++;
}

// Only what is equal or wrong counts as compared. The rest is masked, and each reason has a tally.
static void add_counts(sc_case *judged, const sc_outcomes *outcomes) {
    const int64_t *counts = outcomes->counts;
    g_autoptr(GString) summary = g_string_new("");
    SC_PUSH(judged->tallies,
            (sc_tally){outcomes->unit, counts[SC_OUTCOME_EQUAL] + counts[SC_OUTCOME_WRONG],
                       counts[SC_OUTCOME_WRONG], 0});
    for (sc_outcome outcome = 0; outcome < SC_OUTCOMES; outcome++) {
        if (counts[outcome] == 0)
            continue;
        g_string_append_printf(summary, "%s%" PRId64 " %s", summary->len ? ", " : "",
                               counts[outcome], OUTCOME_NAMES[outcome]);
        if (outcome != SC_OUTCOME_EQUAL && outcome != SC_OUTCOME_WRONG)
            SC_PUSH(judged->tallies, (sc_tally){OUTCOME_NAMES[outcome], .masked = counts[outcome]});
    }
    SC_PUSH(judged->tallies, (sc_tally){"chunks searched", .compared = outcomes->chunks});
    if (summary->len || outcomes->chunks)
        judged->summary =
            sc_case_text(judged, "%s", summary->len ? summary->str : "there are none");
}

static void add_findings(sc_case *judged, const sc_outcomes *outcomes) {
    for (size_t i = 0; i < outcomes->wrong_types.count; i++) {
        const sc_wrong_type *wrong = &outcomes->wrong_types.items[i];
        const sc_difference *first = &wrong->first;
        SC_PUSH(judged->findings,
                sc_case_text(judged,
                             "%s is wrong in %" PRId64 " %s, first at %d %d %d: for %s the save "
                             "has %s, and the seed gives %s",
                             wrong->type, wrong->count, wrong->count == 1 ? "place" : "places",
                             first->pos.x, first->pos.y, first->pos.z, first->subject,
                             first->expected, first->actual));
    }
    sc_pos played = outcomes->first_played;
    if (outcomes->counts[SC_OUTCOME_PLAYED] > 0)
        SC_PUSH(judged->findings,
                sc_case_text(judged, "players changed %" PRId64 " of the %s, the first at %d %d %d",
                             outcomes->counts[SC_OUTCOME_PLAYED], outcomes->unit, played.x,
                             played.y, played.z));
}

sc_case *sc_report_outcomes(const sc_outcomes *outcomes) {
    sc_case *judged = sc_add_saved_case(outcomes->dimension, outcomes->unit);
    add_counts(judged, outcomes);
    add_findings(judged, outcomes);
    for (size_t i = 0; i < outcomes->differences.count; i++)
        sc_case_add_difference(judged, outcomes->differences.items[i]);
    sc_capture_finish_case(outcomes->dimension->save->capture, judged);
    return judged;
}
