// What came of judging one thing against another: a list of cases, each with its verdict.
#pragma once

#include "sim/base/arena.h"
#include "sim/base/error.h"
#include "sim/base/list.h"
#include "sim/base/position.h"
#include "sim/data/document.h"

#include <cJSON.h>
#include <simctl/report.h>

typedef enum {
    SC_MATCHES,
    SC_DIFFERS,
    SC_DEFECT, // it differs, and is on the allow-list
    SC_NOT_MEASURED,
    SC_UNREADABLE,
    SC_VERDICTS,
} sc_verdict;

typedef enum {
    SC_BY_VANILLA,
    SC_BY_PATCHED_VANILLA,
    SC_BY_OTHER_IMPLEMENTATION,
    SC_BY_AUTHORED_RULE,
    SC_BY_PREVIOUS_RUN,
    SC_EVIDENCE_KINDS
} sc_evidence;

extern const char *const sc_verdict_names[SC_VERDICTS];
extern const char *const sc_evidence_names[SC_EVIDENCE_KINDS];

// When, where and what. Any part but the last three may be unknown.
typedef struct {
    bool has_tick, has_chunk, has_section, has_pos;
    int32_t tick;
    const char *stage, *dimension;
    sc_chunk_pos chunk;
    int32_t section_y;
    sc_pos pos;
    const char *subject, *expected, *actual;
} sc_difference;

// Masked things were there, but were not compared.
typedef struct {
    const char *unit;
    int64_t compared, differ, masked;
} sc_tally;

typedef struct {
    const char *expected, *actual;
    int64_t count;
} sc_pair;

enum { SC_MOST_DIFFERENCES = 12, SC_MOST_PAIRS = 8 };

typedef struct {
    const char *name;
    const char *row;      // of a suite, or NULL
    bool is_listed;       // an entry of an allow-list has decided it
    bool is_fixed;        // it is on the allow-list, yet it matches
    bool is_declared;     // it is not measured, and the user has said that it need not be
    sc_evidence evidence; // counts only if it was measured
    sc_verdict verdict;
    const char *reason;                 // NULL for a match or a plain difference
    SC_LIST(sc_difference) differences; // the first few
    SC_LIST(sc_tally) tallies;
    SC_LIST(sc_pair) pairs; // the commonest
    cJSON *map;             // of the chunks compared; NULL unless one differs
    const char *reproduce;
    cJSON *ticks; // of two runs: what each changed, tick by tick
    SC_LIST(const char *) notes;
    sc_arena arena;
} sc_case;

// Start from {0}.
struct sc_report {
    // A list of cases. It is spelt out because the public API names this struct.
    sc_case **items;
    size_t count, capacity;
    void **owner;

    // Of a replay, its ticks, digest and provenance as fields for the JSON; otherwise NULL.
    cJSON *replay;
};

// The case is unmeasured until it is settled.
sc_case *sc_report_add(sc_report *report, sc_evidence evidence, const char *name_format, ...)
    G_GNUC_PRINTF(3, 4);
void sc_report_clear(sc_report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_report, sc_report_free)
size_t sc_report_count(const sc_report *report, sc_verdict verdict);

// Exit 0 needs a case that was measured, and a declaration for each that was not. With `strict`,
// neither a declaration nor the allow-list counts.
sc_exit_code sc_report_exit_code(const sc_report *report, bool strict);

// Likewise, for work that need not measure anything: no case, or only declared ones, is exit 0.
sc_exit_code sc_report_failure_code(const sc_report *report, bool strict);

// The first case of those that weigh most on the exit code, from `first` on; NULL if there is none.
sc_case *sc_report_worst(const sc_report *report, size_t first);

void sc_case_free(sc_case *judged);

static inline bool sc_case_was_measured(const sc_case *judged) {
    return judged->verdict < SC_NOT_MEASURED;
}

// "none" for a case that was not measured, which is evidence of nothing.
const char *sc_case_evidence_name(const sc_case *judged);

// Valid UTF-8 that lasts as long as the case.
const char *sc_case_text(sc_case *judged, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Copies the difference's text.
void sc_case_add_difference(sc_case *judged, sc_difference difference);

// Gives the verdict that the tallies call for. Comparing nothing is not a match.
void sc_case_settle(sc_case *judged);

// Unreadable or unmeasured, by the kind of error.
void sc_case_fail(sc_case *judged, const sc_error *error);

// The chunk, the section and the block.
sc_difference sc_difference_at(const char *dimension, sc_pos pos);

// Appends a space and one argument of a command, quoted if a shell would read more into it.
void sc_append_argument(GString *command, const char *argument);

// Appends the flags that narrow a command to the difference's chunk, if it has one.
void sc_append_narrowing(GString *command, const sc_difference *difference);
