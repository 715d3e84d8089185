// Comparing a saved world's stored light with what its own blocks give when they are lit from
// scratch. This needs neither the seed nor the pack, and holds whatever players have built.
#include "goldens/report_text.h"
#include "goldens/saves/light/compare_light.h"
#include "goldens/saves/light/stale_light.h"
#include "sim/base/workers.h"

// Whether all eight neighbours of a chunk are full. The save shows only bounds for the light from
// one that is not, so the chunks at the edge have a case of their own.
typedef enum { SURROUNDED, AT_EDGE, NEIGHBOURHOODS } neighbourhood;

// The chunks that have one verdict.
typedef struct {
    int64_t chunks; // those whose worse kind of light has it
    int64_t by_kind[SC_LIGHT_KINDS];
    sc_light_difference first; // if there are any, and their light is not right
} verdict_count;

// What was found in some chunks.
typedef struct {
    int64_t chunks, stale;
    verdict_count verdicts[SC_LIGHT_VERDICTS];
} findings;

// One batch, and what was found in it.
typedef struct {
    const sc_saved_dimension *dimension;
    sc_chunk_pos corner;
    findings found[NEIGHBOURHOODS];
} batch_task;

typedef SC_LIST(batch_task) task_list;

// Progress is shown after each thread has had about this many batches.
enum { BATCHES_BETWEEN_REPORTS = 16 };

// A case may have this many chunks whose light is cut off, and one more for each so many chunks.
// The game leaves them in a short row where generation stopped, whereas a fault in passing light
// between chunks shows in most. The captured saves have 7 in about 7,000.
enum { CUT_OFF_CHUNKS = 8, CHUNKS_PER_CUT_OFF_CHUNK = 16 };

static neighbourhood neighbourhood_of(const sc_saved_dimension *dimension, sc_chunk_pos centre) {
    SC_EACH_CHUNK_AROUND (pos, centre, 1)
        if (sc_saved_status(dimension, pos) != SC_STATUS_FULL)
            return AT_EDGE;
    return SURROUNDED;
}

static void judge_chunk(const sc_light_batch *batch, const sc_batch_chunk *chunk, findings *found) {
    sc_light_verdict worst = SC_LIGHT_IS_RIGHT;
    sc_light_difference first = {0};
    for (sc_light_kind kind = 0; kind < SC_LIGHT_KINDS; kind++) {
        sc_light_difference difference = {0};
        sc_light_verdict verdict = sc_judge_light(batch, chunk, kind, &difference);
        found->verdicts[verdict].by_kind[kind]++;
        if (verdict > worst)
            first = difference;
        worst = MAX(worst, verdict);
    }
    if (found->verdicts[worst].chunks++ == 0)
        found->verdicts[worst].first = first;
    found->chunks++;
    found->stale += chunk->stale->count > 0;
}

static bool check_batch(void *context, size_t index, int32_t worker, sc_error *error) {
    batch_task *task = (batch_task *)context + index;
    g_autoptr(sc_light_batch) batch = sc_light_batch_load(task->dimension, task->corner, error);
    if (!batch)
        return false;
    sc_add_stale_light(batch);
    SC_EACH_BATCH_CHUNK (chunk, batch)
        if (chunk->stale)
            judge_chunk(batch, chunk,
                        &task->found[neighbourhood_of(task->dimension, chunk->stored.pos)]);
    return true;
}

static int by_position(const void *a, const void *b, void *context) {
    const sc_chunk_pos *first = a, *second = b;
    return first->x != second->x ? SC_COMPARE(first->x, second->x)
                                 : SC_COMPARE(first->z, second->z);
}

// Lists once each batch that holds a chunk to be checked.
static void list_batches(const sc_saved_dimension *dimension, task_list *tasks) {
    SC_AUTO SC_LIST(sc_chunk_pos) corners = {0};
    for (size_t i = 0; i < dimension->count; i++) {
        sc_chunk_pos pos = dimension->entries[i].place.pos;
        if (dimension->statuses[i] >= SC_STATUS_LIGHT &&
            sc_capture_wants(dimension->save->capture, dimension->name, pos))
            SC_PUSH(corners, (sc_chunk_pos){pos.x & -SC_BATCH_SIDE, pos.z & -SC_BATCH_SIDE});
    }
    SC_SORT(corners, by_position);
    for (size_t i = 0; i < corners.count; i++)
        if (i == 0 || !sc_chunk_pos_equal(corners.items[i - 1], corners.items[i]))
            SC_PUSH(*tasks, (batch_task){.dimension = dimension, .corner = corners.items[i]});
}

static findings add_up(const task_list *tasks, neighbourhood where) {
    findings total = {0};
    for (size_t i = 0; i < tasks->count; i++) {
        const findings *found = &tasks->items[i].found[where];
        total.chunks += found->chunks;
        total.stale += found->stale;
        for (int verdict = 0; verdict < SC_LIGHT_VERDICTS; verdict++) {
            total.verdicts[verdict].chunks += found->verdicts[verdict].chunks;
            for (int kind = 0; kind < SC_LIGHT_KINDS; kind++)
                total.verdicts[verdict].by_kind[kind] += found->verdicts[verdict].by_kind[kind];
        }
    }
    return total;
}

// Adds the first difference with that verdict from each batch.
static void add_differences(sc_case *judged, const task_list *tasks, neighbourhood where,
                            sc_light_verdict verdict) {
    for (size_t i = 0; i < tasks->count; i++) {
        const verdict_count *found = &tasks->items[i].found[where].verdicts[verdict];
        if (found->chunks == 0)
            continue;
        sc_difference first = sc_difference_at(tasks->items[i].dimension->name, found->first.pos);
        first.subject = found->first.kind == SC_LIGHT_LAYER_SKY ? "sky light" : "block light";
        first.expected = sc_case_text(judged, "%d", found->first.stored);
        first.actual = sc_case_text(judged, "%d", found->first.computed);
        sc_case_add_difference(judged, first);
    }
}

static int64_t most_cut_off(const findings *total) {
    return CUT_OFF_CHUNKS + total->chunks / CHUNKS_PER_CUT_OFF_CHUNK;
}

static void append_count(GString *text, int64_t count, const char *what) {
    if (count)
        g_string_append_printf(text, ", %s %s", sc_format_count(count).text, what);
}

static const char *summarise(sc_case *judged, const findings *total) {
    const int64_t *wrong = total->verdicts[SC_LIGHT_IS_WRONG].by_kind;
    int64_t cut_off = total->verdicts[SC_LIGHT_IS_CUT_OFF].chunks;
    g_autoptr(GString) text = g_string_new(sc_format_count(total->chunks).text);
    g_string_append(text, total->chunks == 1 ? " chunk" : " chunks");
    append_count(text, wrong[SC_LIGHT_LAYER_BLOCK], "with wrong block light");
    append_count(text, wrong[SC_LIGHT_LAYER_SKY], "with wrong sky light");
    append_count(text, total->stale, "with stale sky light");
    append_count(text, cut_off, "without a neighbour's light");
    if (cut_off)
        g_string_append_printf(text, " (at most %s may be)",
                               sc_format_count(most_cut_off(total)).text);
    return sc_case_text(judged, "%s", text->str);
}

static void report(const sc_capture *capture, const task_list *tasks, neighbourhood where) {
    static const char *const units[SC_LIGHT_KINDS] = {"chunks' block light", "chunks' sky light"};
    findings total = add_up(tasks, where);
    if (total.chunks == 0)
        return;
    sc_case *judged = sc_report_add(capture->report, SC_BY_VANILLA, "%s: light%s", capture->path,
                                    where == AT_EDGE ? " at the edge" : "");
    const verdict_count *cut_off = &total.verdicts[SC_LIGHT_IS_CUT_OFF];
    bool has_too_many = cut_off->chunks > most_cut_off(&total);
    add_differences(judged, tasks, where, SC_LIGHT_IS_WRONG);
    if (has_too_many)
        add_differences(judged, tasks, where, SC_LIGHT_IS_CUT_OFF);
    for (int kind = 0; kind < SC_LIGHT_KINDS; kind++) {
        int64_t differ = total.verdicts[SC_LIGHT_IS_WRONG].by_kind[kind] +
                         (has_too_many ? cut_off->by_kind[kind] : 0);
        SC_PUSH(judged->tallies, (sc_tally){units[kind], total.chunks, differ, 0});
    }
    judged->summary = summarise(judged, &total);
    if (total.stale)
        SC_PUSH(judged->notes,
                "stale sky light is as if some blocks were not there; given the seed and "
                "the pack, another case says whether the game can have missed them");
    if (where == AT_EDGE)
        SC_PUSH(judged->notes, "these chunks lack a full neighbour, so light that could have come "
                               "from it is not held against them");
    sc_capture_finish_case(capture, judged);
}

void sc_check_saved_light(const sc_save *save, const sc_saved_dimension *dimensions, size_t count) {
    const sc_capture *capture = save->capture;
    int32_t threads = sc_thread_count(capture->options->threads);
    SC_AUTO task_list tasks = {0};
    for (size_t i = 0; i < count; i++)
        list_batches(&dimensions[i], &tasks);
    size_t step = (size_t)threads * BATCHES_BETWEEN_REPORTS;
    for (size_t done = 0; done < tasks.count && !sc_failed(capture->error); done += step) {
        sc_show_progress(tasks.items[done].dimension, "comparing the light",
                         (double)done / (double)tasks.count);
        sc_run_tasks(threads, MIN(step, tasks.count - done), check_batch, tasks.items + done,
                     capture->error);
    }
    for (neighbourhood where = 0; where < NEIGHBOURHOODS && !sc_failed(capture->error); where++)
        report(capture, &tasks, where);
}
