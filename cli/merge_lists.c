#include "cli/merge_lists.h"

#include "cli/parts.h"
#include "cli/print.h"
#include "cli/report.h"
#include "corpus/corpus_files/provenance.h"
#include "corpus/files.h"
#include "goldens/editable_session.h"

// The state of one merge.
typedef struct {
    size_t count;             // of parts
    const char *const *paths; // in the order of the command line
    cJSON **parts;            // likewise
    const size_t *order;      // order[i] is the index in `parts` of shard i + 1
    const char *key;          // of the list that was sharded: "rows" or "seeds"
    cJSON *whole;             // the merged result
    sc_error *error;
} merger;

static cJSON *read_part(const char *path, sc_error *error) {
    g_autoptr(GString) text = sc_read_text(path, error);
    return text ? sc_json_parse(text->str, text->len, path, 1, error) : NULL;
}

// Fails unless the field `object`.`key` of a part is the same as that of the first part. `what`
// says in the message what the difference means.
static void check_field(const merger *self, size_t part, const char *object, const char *key,
                        const char *what) {
    const cJSON *first = sc_json_get(sc_json_get(self->parts[0], object), key),
                *other = sc_json_get(sc_json_get(self->parts[part], object), key);
    if ((first || other) && !cJSON_Compare(first, other, true))
        sc_fail(self->error, "%s and %s are of different jobs: %s", self->paths[0],
                self->paths[part], what);
}

// Checks that a shard, counted from 0, is of the same job as the others, that it has as many items
// as it was given, and that they have the fields which are read later.
static void check_part(const merger *self, size_t shard_index) {
    size_t part = self->order[shard_index];
    sc_doc doc = SC_DOC(self->paths[part], self->parts[part], self->error);
    check_field(self, part, "run", "commit", "their commits differ");
    check_field(self, part, "shard", "job", "their lists, options, packs or versions differ");
    check_field(self, part, "shard", "strict", "only one has --strict");
    size_t items = (size_t)sc_doc_int(&doc, sc_json_get(doc.root, "shard"), "items", 1, INT32_MAX);
    // Items are shared out round-robin, so the first shards get one more if they do not divide
    // evenly.
    size_t share = (items + self->count - 1 - shard_index) / self->count;
    const cJSON *list = sc_doc_array(&doc, doc.root, self->key), *entry;
    bool is_of_rows = strcmp(self->key, "rows") == 0;
    if ((size_t)cJSON_GetArraySize(list) != share)
        sc_doc_fail(&doc, list, "this shard must have %zu", share);
    cJSON_ArrayForEach (entry, list) {
        sc_doc_text(&doc, entry, is_of_rows ? "name" : "seed");
        sc_doc_text(&doc, entry, is_of_rows ? "verdict" : "digest");
    }
    list = is_of_rows ? sc_doc_array(&doc, doc.root, "cases") : NULL;
    cJSON_ArrayForEach (entry, list) {
        sc_doc_choice(&doc, entry, "verdict", "verdict", sc_verdict_names, SC_VERDICTS);
    }
}

// Moves the first item of one array to the end of another. Returns it, or NULL if there is none.
static cJSON *move_first(cJSON *from, cJSON *to) {
    cJSON *item = from && from->child ? cJSON_DetachItemViaPointer(from, from->child) : NULL;
    cJSON_AddItemToArray(to, item);
    return item;
}

// Builds the merged result. Taking one item from each shard in turn undoes the round-robin sharing,
// and so restores the list's order. A row's cases move along with it. The other fields are those of
// the first shard, with the caveats of all.
static void interleave(merger *self) {
    cJSON *items = cJSON_CreateArray(), *cases = cJSON_CreateArray();
    for (size_t i = 0;; i++) {
        cJSON *part = self->parts[self->order[i % self->count]];
        cJSON *part_cases = cJSON_GetObjectItem(part, "cases");
        const cJSON *item = move_first(cJSON_GetObjectItem(part, self->key), items);
        if (!item)
            break;
        while (part_cases && cJSON_Compare(sc_json_get(part_cases->child, "row"),
                                           sc_json_get(item, "name"), true))
            move_first(part_cases, cases);
    }
    self->whole = cJSON_Duplicate(self->parts[self->order[0]], true);
    cJSON_DeleteItemFromObject(self->whole, "shard");
    sc_json_put(self->whole, self->key, items);
    if (sc_json_get(self->whole, "cases"))
        sc_json_put(self->whole, "cases", cases);
    else
        cJSON_Delete(cases);
    for (size_t i = 0; i < self->count; i++) {
        sc_provenance_copy_caveats(cJSON_GetObjectItem(self->whole, "provenance"),
                                   sc_json_get(self->parts[self->order[i]], "provenance"));
        if (cJSON_GetArraySize(sc_json_get(self->parts[i], "cases")) > 0)
            sc_fail(self->error, "%s: it has a case that is in none of its rows", self->paths[i]);
    }
}

// Rebuilds a report from JSON. Its cases have only their verdicts, which is all that the totals and
// the exit code need.
static sc_report verdicts_of(const cJSON *whole, sc_error *error) {
    sc_report report = {0};
    const cJSON *cases = sc_json_get(whole, "cases"), *entry;
    cJSON_ArrayForEach (entry, cases) {
        sc_case *judged = sc_report_add(&report, SC_BY_PREVIOUS_RUN, "a case");
        judged->verdict = (sc_verdict)sc_doc_choice(&SC_DOC("", whole, error), entry, "verdict",
                                                    "verdict", sc_verdict_names, SC_VERDICTS);
        judged->is_declared =
            judged->verdict == SC_NOT_MEASURED && cJSON_IsTrue(sc_json_get(entry, "declared"));
    }
    return report;
}

// Merges the "run" objects: the times are summed, and the work tree was dirty if any shard's was.
static void add_up_runs(const merger *self) {
    cJSON *run = cJSON_GetObjectItem(self->whole, "run");
    double seconds = 0;
    for (size_t i = 0; i < self->count && cJSON_IsObject(run); i++) {
        const cJSON *part_run = sc_json_get(self->parts[i], "run"),
                    *part_seconds = sc_json_get(part_run, "seconds");
        seconds += part_seconds ? part_seconds->valuedouble : 0;
        sc_json_put(run, "seconds", cJSON_CreateNumber(seconds));
        if (cJSON_IsTrue(sc_json_get(part_run, "dirty")))
            sc_json_put(run, "dirty", cJSON_CreateTrue());
    }
}

// Works out the totals and the exit code of the merged suite, and prints it.
static sc_exit_code print_suite(const merger *self, cli_format format) {
    sc_report report = verdicts_of(self->whole, self->error);
    bool strict = cJSON_IsTrue(sc_json_get(sc_json_get(self->parts[0], "shard"), "strict"));
    sc_exit_code code = sc_report_exit_code(&report, strict);
    sc_json_put(self->whole, "exit_code", cJSON_CreateNumber(code));
    sc_json_put(self->whole, "summary", sc_report_summary_json(&report));
    add_up_runs(self);
    if (format == CLI_PRETTY) {
        const cJSON *rows = sc_json_get(self->whole, "rows"), *row;
        cJSON_ArrayForEach (row, rows) {
            cli_line(stdout, "%-12s  %s", sc_json_get_text(row, "verdict"),
                     sc_json_get_text(row, "name"));
        }
        cli_print_totals(&report);
    } else {
        cli_print_json(self->whole);
    }
    sc_report_clear(&report);
    return code;
}

sc_exit_code cli_merge_lists(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    for (size_t i = 0; i < arguments->operands.count && !sc_failed(error); i++)
        g_ptr_array_add(parts, read_part(arguments->operands.items[i], error));
    if (sc_failed(error))
        return SC_EXIT_BAD_INPUT;
    merger self = {.count = parts->len,
                   .paths = arguments->operands.items,
                   .parts = (cJSON **)parts->pdata,
                   .error = error};
    bool is_suite = sc_json_get(self.parts[0], "rows") != NULL;
    if (sc_json_get(sc_json_get(self.parts[0], "provenance"), "shard"))
        sc_fail(error, "%s: the shard of an area is the file that -o wrote", self.paths[0]);
    g_autofree size_t *order =
        sc_order_shards((const cJSON *const *)self.parts, self.paths, self.count, error);
    self.order = order;
    self.key = is_suite ? "rows" : "seeds";
    for (size_t i = 0; i < self.count && !sc_failed(error); i++)
        check_part(&self, i);
    if (order && !sc_failed(error))
        interleave(&self);
    g_autoptr(cJSON) whole = self.whole;
    if (sc_failed(error))
        return SC_EXIT_BAD_INPUT;
    if (is_suite)
        return print_suite(&self, arguments->format);
    cli_print_seeds(whole, arguments->format, true);
    return SC_EXIT_OK;
}
