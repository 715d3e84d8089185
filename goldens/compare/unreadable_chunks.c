#include "goldens/compare/unreadable_chunks.h"

#include "sim/base/workers.h"

typedef struct {
    const sc_source *source;
    char **messages; // For each entry, why it cannot be read, or NULL if it can.
} read_results;

static bool try_reading(void *context, size_t index, int32_t worker, sc_error *unused) {
    const read_results *self = context;
    sc_error error = {0};
    g_autoptr(sc_chunk) chunk =
        sc_source_chunk(self->source, &self->source->entries.items[index], &error);
    self->messages[index] = chunk ? NULL : g_strdup(error.message);
    return true;
}

// Removes the entries of `from` that are at the position of an unreadable chunk. `from` may be the
// very source that is searched, so every lookup is made before any entry moves.
static void drop_unreadable(sc_source *from, const read_results *found) {
    g_autofree bool *is_unreadable = g_new0(bool, from->entries.count + 1);
    for (size_t i = 0; i < from->entries.count; i++) {
        const sc_source_entry *same = sc_source_find(found->source, from->entries.items[i].place);
        is_unreadable[i] = same && found->messages[same - found->source->entries.items];
    }
    size_t kept = 0;
    for (size_t i = 0; i < from->entries.count; i++)
        if (!is_unreadable[i])
            from->entries.items[kept++] = from->entries.items[i];
    from->entries.count = kept;
}

static void report_unreadable(const sc_source *source, const GPtrArray *messages,
                              sc_report *report) {
    sc_case *judged = sc_report_add(report, SC_BY_PREVIOUS_RUN, "%s: damaged chunks", source->path);
    judged->verdict = SC_UNREADABLE;
    judged->reason = sc_case_text(judged, "%s", (char *)messages->pdata[0]);
    SC_PUSH(judged->tallies, (sc_tally){"damaged chunks", .masked = messages->len});
    for (guint i = 1; i < MIN(messages->len, SC_MAX_DIFFERENCES); i++)
        SC_PUSH(judged->notes, sc_case_text(judged, "also %s", (char *)messages->pdata[i]));
}

bool sc_drop_unreadable_chunks(sc_source *source, sc_source *other, int32_t threads,
                               sc_report *report) {
    if (!source->read_chunk)
        return false;
    g_autofree char **by_entry = g_new0(char *, source->entries.count + 1);
    read_results found = {source, by_entry};
    sc_run_tasks(sc_thread_count(threads), source->entries.count, try_reading, &found,
                 &(sc_error){0});
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < source->entries.count; i++)
        if (by_entry[i])
            g_ptr_array_add(messages, by_entry[i]);
    if (messages->len == 0)
        return false;
    // `source` must go last, because `found` is indexed by its entries.
    if (other)
        drop_unreadable(other, &found);
    drop_unreadable(source, &found);
    report_unreadable(source, messages, report);
    return true;
}
