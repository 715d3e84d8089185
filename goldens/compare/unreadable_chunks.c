#include "goldens/compare/unreadable_chunks.h"

#include "sim/base/workers.h"

typedef struct {
    const sc_source *source;
    char **complaints; // for each entry, or NULL
} inspection;

static bool inspect(void *context, size_t index, int32_t worker, sc_error *unused) {
    const inspection *self = context;
    sc_error error = {0};
    g_autoptr(sc_chunk) chunk =
        sc_source_chunk(self->source, &self->source->entries.items[index], &error);
    self->complaints[index] = chunk ? NULL : g_strdup(error.message);
    return true;
}

static void drop_damaged(sc_source *from, const inspection *found) {
    g_autofree bool *is_damaged = g_new0(bool, from->entries.count + 1);
    for (size_t i = 0; i < from->entries.count; i++) {
        const sc_source_entry *same = sc_source_find(found->source, from->entries.items[i].place);
        is_damaged[i] = same && found->complaints[same - found->source->entries.items];
    }
    size_t kept = 0;
    for (size_t i = 0; i < from->entries.count; i++) {
        if (is_damaged[i])
            g_free(from->entries.items[i].digest);
        else
            from->entries.items[kept++] = from->entries.items[i];
    }
    from->entries.count = kept;
}

static void report_damage(const sc_source *source, const GPtrArray *complaints, sc_report *report) {
    sc_case *judged = sc_report_add(report, SC_BY_PREVIOUS_RUN, "%s: damaged chunks", source->path);
    judged->verdict = SC_UNREADABLE;
    judged->reason = sc_case_text(judged, "%s", (char *)complaints->pdata[0]);
    SC_PUSH(judged->tallies, (sc_tally){"damaged chunks", .masked = complaints->len});
    for (guint i = 1; i < MIN(complaints->len, SC_MOST_DIFFERENCES); i++)
        SC_PUSH(judged->notes, sc_case_text(judged, "also %s", (char *)complaints->pdata[i]));
}

bool sc_set_damage_aside(sc_source *source, sc_source *other, int32_t threads, sc_report *report) {
    if (!source->read_chunk)
        return false;
    g_autofree char **by_entry = g_new0(char *, source->entries.count + 1);
    inspection found = {source, by_entry};
    sc_run_tasks(sc_thread_count(threads), source->entries.count, inspect, &found, &(sc_error){0});
    g_autoptr(GPtrArray) complaints = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < source->entries.count; i++)
        if (by_entry[i])
            g_ptr_array_add(complaints, by_entry[i]);
    if (complaints->len == 0)
        return false;
    if (other)
        drop_damaged(other, &found);
    drop_damaged(source, &found);
    report_damage(source, complaints, report);
    return true;
}
