// The result of judging one thing against another: a list of cases, each with its verdict.
//
// Whoever compares adds a case with sc_report_add, gives it tallies and its first few differences,
// and then calls sc_case_decide_verdict. A case starts as not measured, so one that compared
// nothing can never count as a match.
#pragma once

#include "sim/base/arena.h"
#include "sim/base/error.h"
#include "sim/base/list.h"
#include "sim/base/position.h"
#include "sim/data/document.h"

#include <cJSON.h>
#include <simctl/report.h>

// The outcome of a case. Those before SC_NOT_MEASURED count as measured.
typedef enum {
    SC_MATCHES,
    SC_DIFFERS,
    SC_DEFECT, // it differs, and is on the allow-list
    SC_NOT_MEASURED,
    SC_UNREADABLE,
    SC_VERDICTS,
} sc_verdict;

// Where the expected values of a case came from. docs/checks.md defines each kind.
typedef enum {
    SC_BY_VANILLA,
    SC_BY_PATCHED_VANILLA,
    SC_BY_OTHER_IMPLEMENTATION,
    SC_BY_AUTHORED_RULE,
    SC_BY_PREVIOUS_RUN,
    SC_EVIDENCE_KINDS
} sc_evidence;

// The names that reports print.
extern const char *const sc_verdict_names[SC_VERDICTS];
extern const char *const sc_evidence_names[SC_EVIDENCE_KINDS];

// One difference: when and where it is, and what differs. `subject`, `expected` and `actual` are
// required. The other strings may be NULL, and the numbers count only if their flag is set.
typedef struct {
    bool has_tick, has_chunk, has_section, has_pos;
    int32_t tick;
    const char *stage, *dimension;
    sc_chunk_pos chunk;
    int32_t section_y;
    sc_pos pos;
    const char *subject, *expected, *actual;
} sc_difference;

// How many things of one kind, such as "blocks", were compared, and how many of those differ.
// Masked things were present but were not compared.
typedef struct {
    const char *unit;
    int64_t compared, differ, masked;
} sc_tally;

// How often one expected value turned out as one actual value.
typedef struct {
    const char *expected, *actual;
    int64_t count;
} sc_pair;

// How many differences and pairs a case keeps. Its tallies count them all.
enum { SC_MAX_DIFFERENCES = 12, SC_MAX_PAIRS = 8 };

// One thing that was judged. Its arena owns its lists and the strings from sc_case_text, so append
// with SC_PUSH and never free or replace a list.
typedef struct {
    const char *name;     // allow-lists match on this, so it must stay stable
    const char *row;      // the name of the suite's row that it belongs to, or NULL
    bool is_listed;       // an entry of an allow-list has decided it
    bool is_fixed;        // it is on the allow-list, yet it matches
    bool is_declared;     // it is not measured, and the user has said that it need not be
    sc_evidence evidence; // counts only if it was measured
    sc_verdict verdict;
    const char *reason;                 // explains the verdict; NULL for a match or a difference
    SC_LIST(sc_difference) differences; // the first few
    SC_LIST(sc_tally) tallies;
    SC_LIST(sc_pair) pairs; // the commonest
    cJSON *map;             // the diff map of the chunks compared; NULL unless one differs
    const char *reproduce;  // a command line that shows the difference again, or NULL
    cJSON *ticks;           // when two runs are compared, what each changed, tick by tick
    SC_LIST(const char *) notes;
    cJSON
        *details; // an object whose fields are added to the case's JSON, or NULL; the case owns it

    // A save has many cases, so its report is brief unless --verbose is given: the summary of each
    // case on one line, and then the findings of all.
    const char *save;               // the path of the save that the case is about, or NULL
    const char *summary;            // NULL to make one from the tallies or the reason
    SC_LIST(const char *) findings; // sentences that say what is wrong, or where to look
    sc_arena arena;
} sc_case;

// A report owns its cases. It starts from {0}.
struct sc_report {
    // These are the members of an SC_LIST, spelt out because the public API names this struct.
    sc_case **items;
    size_t count, capacity;
    void **owner;

    // For a replay, its ticks, digest and provenance, as fields for the JSON. Otherwise NULL.
    cJSON *replay;
};

// Adds a case with that name, and returns it. It is not measured until it is given a verdict.
sc_case *sc_report_add(sc_report *report, sc_evidence evidence, const char *name_format, ...)
    G_GNUC_PRINTF(3, 4);

// Frees the cases, and leaves an empty report.
void sc_report_clear(sc_report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_report, sc_report_free)

// Returns how many cases have that verdict.
size_t sc_report_count(const sc_report *report, sc_verdict verdict);

// Returns the exit code of the worst case. Exit 0 needs at least one case that was measured, and a
// declaration for each that was not. With `strict`, neither a declaration nor the allow-list
// excuses anything.
sc_exit_code sc_report_exit_code(const sc_report *report, bool strict);

// Like sc_report_exit_code, but for work that need not measure anything. A report with no cases
// gives exit 0, and so does one with only declared cases, unless `strict` is set.
sc_exit_code sc_report_failure_code(const sc_report *report, bool strict);

// Returns the case with the worst verdict among those from index `first` on, or NULL if there are
// none. Of several that are equally bad, it is the earliest.
sc_case *sc_report_worst(const sc_report *report, size_t first);

// Frees a case. The caller must also take it out of its report.
void sc_case_free(sc_case *judged);

// Whether the case was compared, whatever the result.
static inline bool sc_case_was_measured(const sc_case *judged) {
    return judged->verdict < SC_NOT_MEASURED;
}

// Returns the name of the case's evidence, or "none" if the case was not measured.
const char *sc_case_evidence_name(const sc_case *judged);

// Formats a string that lasts as long as the case. Bytes that are not valid UTF-8 are replaced.
const char *sc_case_text(sc_case *judged, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Adds a difference, with copies of its strings, unless the case has SC_MAX_DIFFERENCES already.
void sc_case_add_difference(sc_case *judged, sc_difference difference);

// Sets the verdict from the tallies: a match, unless any of them counts a difference. If nothing
// was compared, the case is left as it is.
void sc_case_decide_verdict(sc_case *judged);

// Makes the error the case's reason. The verdict is SC_NOT_MEASURED for an error of the kind
// SC_UNSUPPORTED, and otherwise SC_UNREADABLE.
void sc_case_fail(sc_case *judged, const sc_error *error);

// Returns a difference at a block, with its chunk and section filled in.
sc_difference sc_difference_at(const char *dimension, sc_pos pos);

// Appends a space and one argument to a command line, quoted if a shell needs that.
void sc_append_argument(GString *command, const char *argument);

// Appends the --dimension and --area that select the difference's chunk, if it has one.
void sc_append_chunk_flags(GString *command, const sc_difference *difference);
