#include "cli/parts.h"

#include "cli/print.h"
#include "cli/report.h"
#include "corpus/corpus_files/provenance.h"
#include "goldens/editable_session.h"
#include "replay/session/session.h"

void cli_mark_part(cJSON *part, const cli_arguments *arguments, const GString *job,
                   size_t item_count) {
    if (!arguments->shard.count)
        return;
    cJSON *mark = sc_shard_mark(part, arguments->shard);
    sc_hash digest = sc_sha256(job->str, job->len);
    cJSON_AddNumberToObject(mark, "items", (double)item_count);
    cJSON_AddStringToObject(mark, "job", sc_hash_hex(&digest).text);
    cJSON_AddBoolToObject(mark, "strict", arguments->given[CLI_STRICT] != NULL);
}

void cli_describe_packs(GString *job, const sc_packs *packs) {
    for (size_t i = 0; i < sc_packs_count(packs); i++) {
        sc_hash digest = sc_archive_digest(sc_packs_archive(packs, i));
        g_string_append_printf(job, "pack %s\n", sc_hash_hex(&digest).text);
    }
}

void cli_print_seed(const cJSON *entry) {
    cli_line(stdout, "seed %s: digest %s (%d chunks)", sc_json_words(entry, "seed"),
             sc_json_words(entry, "digest"), sc_json_whole(entry, "chunks"));
    (void)fflush(stdout);
}

void cli_print_seeds(cJSON *result, cli_format format, bool prints_each) {
    g_autoptr(GString) lines = g_string_new("");
    const cJSON *seeds = sc_json_get(result, "seeds"), *entry;
    cJSON_ArrayForEach (entry, seeds) {
        g_string_append_printf(lines, "%s %s\n", sc_json_words(entry, "seed"),
                               sc_json_words(entry, "digest"));
        if (format == CLI_PRETTY && prints_each)
            cli_print_seed(entry);
    }
    sc_hash digest = sc_sha256(lines->str, lines->len);
    sc_json_put(result, "digest", cJSON_CreateString(sc_hash_hex(&digest).text));
    if (format == CLI_JSON) {
        cli_print_json(result);
        return;
    }
    printf("digest %s (%d seeds)\n", sc_hash_hex(&digest).text, cJSON_GetArraySize(seeds));
    cli_print_caveats(sc_json_get(result, "provenance"));
}

typedef struct {
    size_t count;
    const char *const *paths;
    cJSON **parts;
    size_t *order;
    const char *key; // of the list that was dealt out
    cJSON *whole;
    sc_error *error;
} merger;

static cJSON *read_part(const char *path, sc_error *error) {
    g_autoptr(GString) text = sc_read_text(path, error);
    return text ? sc_json_parse(text->str, text->len, path, 1, error) : NULL;
}

static void check_field(const merger *self, size_t part, const char *holder, const char *key,
                        const char *what) {
    const cJSON *first = sc_json_get(sc_json_get(self->parts[0], holder), key),
                *other = sc_json_get(sc_json_get(self->parts[part], holder), key);
    if ((first || other) && !cJSON_Compare(first, other, true))
        sc_fail(self->error, "%s and %s are of different jobs: %s", self->paths[0],
                self->paths[part], what);
}

// `position` is that of its shard.
static void check_part(const merger *self, size_t position) {
    size_t part = self->order[position];
    sc_doc doc = {self->paths[part], self->parts[part], self->error};
    check_field(self, part, "run", "commit", "their commits differ");
    check_field(self, part, "shard", "job", "their lists, options, packs or versions differ");
    check_field(self, part, "shard", "strict", "only one has --strict");
    size_t items = (size_t)sc_doc_int(&doc, sc_json_get(doc.root, "shard"), "items", 1, INT32_MAX),
           share = (items + self->count - 1 - position) / self->count;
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

static cJSON *move_first(cJSON *from, cJSON *to) {
    cJSON *item = from && from->child ? cJSON_DetachItemViaPointer(from, from->child) : NULL;
    cJSON_AddItemToArray(to, item);
    return item;
}

// Takes one from each shard in turn, as they were dealt. A row's cases go with it.
static void gather(merger *self) {
    cJSON *items = cJSON_CreateArray(), *cases = cJSON_CreateArray();
    for (size_t i = 0;; i++) {
        cJSON *part = self->parts[self->order[i % self->count]],
              *own = cJSON_GetObjectItem(part, "cases");
        const cJSON *item = move_first(cJSON_GetObjectItem(part, self->key), items);
        if (!item)
            break;
        while (own &&
               cJSON_Compare(sc_json_get(own->child, "row"), sc_json_get(item, "name"), true))
            move_first(own, cases);
    }
    self->whole = cJSON_Duplicate(self->parts[self->order[0]], true);
    cJSON_DeleteItemFromObject(self->whole, "shard");
    sc_json_put(self->whole, self->key, items);
    if (sc_json_get(self->whole, "cases"))
        sc_json_put(self->whole, "cases", cases);
    else
        cJSON_Delete(cases);
    for (size_t i = 0; i < self->count; i++) {
        sc_provenance_take_caveats(cJSON_GetObjectItem(self->whole, "provenance"),
                                   sc_json_get(self->parts[self->order[i]], "provenance"));
        if (cJSON_GetArraySize(sc_json_get(self->parts[i], "cases")) > 0)
            sc_fail(self->error, "%s: it has a case that is in none of its rows", self->paths[i]);
    }
}

// Only the verdicts, which are all that the totals and the exit code need.
static sc_report verdicts_of(const cJSON *whole, sc_error *error) {
    sc_report report = {0};
    const cJSON *cases = sc_json_get(whole, "cases"), *entry;
    cJSON_ArrayForEach (entry, cases) {
        sc_case *judged = sc_report_add(&report, SC_BY_PREVIOUS_RUN, "a case");
        judged->verdict = (sc_verdict)sc_doc_choice(&(sc_doc){"", whole, error}, entry, "verdict",
                                                    "verdict", sc_verdict_names, SC_VERDICTS);
        judged->is_declared =
            judged->verdict == SC_NOT_MEASURED && cJSON_IsTrue(sc_json_get(entry, "declared"));
    }
    return report;
}

static void add_up_runs(const merger *self) {
    cJSON *run = cJSON_GetObjectItem(self->whole, "run");
    double seconds = 0;
    for (size_t i = 0; i < self->count && cJSON_IsObject(run); i++) {
        const cJSON *own = sc_json_get(self->parts[i], "run"), *taken = sc_json_get(own, "seconds");
        seconds += taken ? taken->valuedouble : 0;
        sc_json_put(run, "seconds", cJSON_CreateNumber(seconds));
        if (cJSON_IsTrue(sc_json_get(own, "dirty")))
            sc_json_put(run, "dirty", cJSON_CreateTrue());
    }
}

static sc_exit_code print_suite(const merger *self, cli_format format) {
    sc_report report = verdicts_of(self->whole, self->error);
    sc_exit_code code = sc_report_exit_code(
        &report, cJSON_IsTrue(sc_json_get(sc_json_get(self->parts[0], "shard"), "strict")));
    sc_json_put(self->whole, "exit_code", cJSON_CreateNumber(code));
    sc_json_put(self->whole, "summary", sc_report_summary_json(&report));
    add_up_runs(self);
    const cJSON *rows = format == CLI_PRETTY ? sc_json_get(self->whole, "rows") : NULL, *row;
    cJSON_ArrayForEach (row, rows) {
        cli_line(stdout, "%-12s  %s", sc_json_words(row, "verdict"), sc_json_words(row, "name"));
    }
    if (format == CLI_PRETTY)
        cli_print_totals(&report);
    else
        cli_print_json(self->whole);
    sc_report_clear(&report);
    return code;
}

sc_exit_code cli_merge_lists(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    for (size_t i = 0; i < arguments->operands.count && !sc_failed(error); i++)
        g_ptr_array_add(parts, read_part(arguments->operands.items[i], error));
    if (sc_failed(error))
        return SC_EXIT_BAD_INPUT;
    merger self = {parts->len, arguments->operands.items, (cJSON **)parts->pdata, .error = error};
    bool is_suite = sc_json_get(self.parts[0], "rows") != NULL;
    if (sc_json_get(sc_json_get(self.parts[0], "provenance"), "shard"))
        sc_fail(error, "%s: the shard of an area is the file that -o wrote", self.paths[0]);
    g_autofree size_t *order = self.order =
        sc_order_shards((const cJSON *const *)self.parts, self.paths, self.count, error);
    self.key = is_suite ? "rows" : "seeds";
    for (size_t i = 0; i < self.count && !sc_failed(error); i++)
        check_part(&self, i);
    if (order && !sc_failed(error))
        gather(&self);
    g_autoptr(cJSON) whole = self.whole;
    if (sc_failed(error))
        return SC_EXIT_BAD_INPUT;
    if (is_suite)
        return print_suite(&self, arguments->format);
    cli_print_seeds(whole, arguments->format, true);
    return SC_EXIT_OK;
}
