#include "goldens/allow_list.h"

#include "corpus/files.h"
#include "goldens/data.h"
#include "replay/session/session_lines.h"

#include <inttypes.h>

enum { MAX_LIST_BYTES = 16 << 20 };

typedef struct {
    const char *pattern; // for the names of cases, with the wildcards * and ?
    const char *reason;
    int64_t count;      // the largest difference that is allowed, or 0 for any
    bool is_unmeasured; // the entry lets a case go unmeasured, and excuses no difference
} entry;

static cJSON *read_list(const char *path, sc_error *error) {
    if (!path)
        return sc_golden_data("allow-list.json");
    g_autoptr(GString) text = sc_read_file(path, MAX_LIST_BYTES, error);
    return text ? sc_json_parse(text->str, text->len, path, 1, error) : NULL;
}

// A misspelt "count" would leave the difference unbounded, so an unknown key is an error.
static entry read_entry(const sc_doc *doc, const cJSON *json) {
    entry read = {.pattern = sc_doc_text(doc, json, "case"),
                  .reason = sc_doc_text(doc, json, "reason"),
                  .is_unmeasured = sc_doc_flag(doc, json, "unmeasured")};
    sc_check_keys(doc, json, "case reason count unmeasured");
    if (read.reason[strspn(read.reason, " \t\r\n")] == '\0')
        sc_doc_fail(doc, json, "every case needs a reason");
    if (!sc_json_get(json, "count"))
        return read;
    double count = sc_doc_number(doc, json, "count");
    // JSON numbers are doubles, which hold every integer up to 2^53.
    if (count >= 1 && count <= 0x1p53 && count == floor(count))
        read.count = (int64_t)count;
    else
        sc_doc_fail(doc, sc_json_get(json, "count"), "expected a whole number of at least 1");
    if (read.is_unmeasured)
        sc_doc_fail(doc, json, "a case that is not measured has no count");
    return read;
}

static int64_t size_of_difference(const sc_case *judged) {
    int64_t size = 0;
    for (size_t i = 0; i < judged->tallies.count; i++)
        size += judged->tallies.items[i].differ;
    return size;
}

// Turns a difference into a known defect, unless it is larger than the entry allows. An entry with
// a count does not excuse a failure that has nothing to count, such as a crash.
static void excuse_difference(sc_case *judged, const entry *listed) {
    int64_t size = size_of_difference(judged);
    bool is_within = listed->count == 0 || (size > 0 && size <= listed->count);
    judged->verdict = is_within ? SC_DEFECT : SC_DIFFERS;
    if (is_within)
        judged->reason = sc_case_text(judged, "%s", listed->reason);
    if (listed->count && size != listed->count)
        SC_PUSH(judged->notes,
                sc_case_text(judged,
                             "the allow-list pins its count at %" PRId64 ", and it is now %" PRId64,
                             listed->count, size));
}

static void apply(sc_case *judged, const entry *listed) {
    bool differs = judged->verdict == SC_DIFFERS || judged->verdict == SC_DEFECT;
    if (judged->is_listed || !g_pattern_match_simple(listed->pattern, judged->name))
        return;
    if (judged->verdict == SC_MATCHES) {
        judged->is_listed = judged->is_fixed = true;
        SC_PUSH(judged->notes, "it is on the allow-list, yet it matches");
    } else if (judged->verdict == SC_NOT_MEASURED && listed->is_unmeasured) {
        judged->is_listed = judged->is_declared = true;
        SC_PUSH(judged->notes, sc_case_text(judged, "on the allow-list: %s", listed->reason));
    } else if (differs && !listed->is_unmeasured) {
        judged->is_listed = true;
        excuse_difference(judged, listed);
    }
}

bool sc_apply_allow_list(sc_report *report, const char *path, sc_error *error) {
    g_autoptr(cJSON) json = read_list(path, error);
    sc_doc doc = SC_DOC(path ? path : "the built-in allow-list", json, error);
    const cJSON *entries = sc_doc_array(&doc, json, NULL), *each;
    cJSON_ArrayForEach (each, entries) {
        entry listed = read_entry(&doc, each);
        for (size_t i = 0; i < report->count && !sc_failed(error); i++)
            apply(report->items[i], &listed);
    }
    return !sc_failed(error);
}
