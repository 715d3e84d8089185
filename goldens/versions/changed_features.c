// Each world is decorated with a watcher, which keeps a hash of what each run left. The runs of the
// two worlds are then paired by name and chunk.
//
// Most differences are only the effect of others: a tree stands elsewhere, so the grass around it
// does too. To find the causes, each feature that differs is run once more in both worlds, alone.
#include "goldens/versions/changed_features.h"

#include "goldens/versions/lone_runs.h"
#include "goldens/versions/run_result.h"

enum { TILE_CHUNKS = 32 };

typedef struct {
    const char *name;
    sc_chunk_pos chunk;
    int side;
    bool is_structure;
    sc_run_result result;
} kept_run;

// The runs of one tile in both worlds.
typedef struct {
    sc_area area;
    int side;    // the world that is being decorated
    GMutex lock; // guards `runs`
    SC_LIST(kept_run) runs;
} run_log;

static void keep_run(void *context, const sc_feature_run *run) {
    run_log *log = context;
    if (!sc_area_contains(log->area, run->chunk) || run->writes.count == 0)
        return;
    kept_run kept = {run->name, run->chunk, log->side, run->index < 0, sc_result_of_run(run)};
    g_mutex_lock(&log->lock);
    if (kept.result.blocks)
        SC_PUSH(log->runs, kept);
    g_mutex_unlock(&log->lock);
}

static int by_name_and_chunk(const void *first, const void *second, void *context) {
    const kept_run *a = first, *b = second;
    int order = a->is_structure != b->is_structure ? a->is_structure - b->is_structure
                                                   : strcmp(a->name, b->name);
    return order ? order : sc_chunk_pos_compare(a->chunk, b->chunk);
}

// Returns the entry of a run's feature, which it adds if there is none. A structure may have the
// name of a feature.
static sc_feature_change *entry_of(sc_feature_changes *all, const kept_run *run) {
    for (size_t i = all->count; i-- > 0;)
        if ((all->items[i].cause == SC_STRUCTURE_DIFFERS) == run->is_structure &&
            strcmp(all->items[i].name, run->name) == 0)
            return &all->items[i];
    SC_PUSH(*all, (sc_feature_change){.name = run->name,
                                      .cause = run->is_structure ? SC_STRUCTURE_DIFFERS
                                                                 : SC_FEATURE_AFFECTED});
    return &all->items[all->count - 1];
}

// One chunk may have several runs of a name in one world, such as two starts of a structure. They
// count as one.
static void pair_runs(run_log *log, sc_feature_changes *all) {
    SC_SORT(log->runs, by_name_and_chunk);
    const kept_run *run = log->runs.items;
    for (size_t first = 0, next = 0; first < log->runs.count; first = next) {
        sc_feature_change *entry = entry_of(all, &run[first]);
        uint64_t hashes[2] = {0};
        for (; next < log->runs.count && by_name_and_chunk(&run[first], &run[next], NULL) == 0;
             next++) {
            hashes[run[next].side] += run[next].result.hash;
            entry->blocks[run[next].side] += run[next].result.blocks;
        }
        entry->chunks++;
        if (hashes[0] == hashes[1])
            continue;
        if (entry->differ < SC_LONE_RUN_CHUNKS)
            entry->first[entry->differ] = run[first].chunk;
        entry->differ++;
    }
}

// In a sequential order a chunk depends on the whole job, which is then run as it was.
static void compare_tile(const sc_world_pair *worlds, sc_area tile, sc_feature_changes *all,
                         sc_error *error) {
    run_log log = {.area = tile};
    g_mutex_init(&log.lock);
    sc_feature_watcher watcher = {.ran = keep_run, .context = &log};
    sc_ladder_job job = {.job = worlds->job, .area_count = 1, .watcher = &watcher};
    job.areas = sc_order_is_sequential(job.job.order.kind) ? &worlds->job.area : &tile;
    job.job.status = SC_STATUS_FEATURES;
    for (; log.side < 2 && !sc_failed(error); log.side++)
        sc_run_ladder(worlds->generators[log.side], &job, error);
    pair_runs(&log, all);
    SC_LIST_FREE(log.runs);
    g_mutex_clear(&log.lock);
}

// Finds a feature in both worlds' plans. Returns whether both have it.
static bool find_planned(const sc_world_pair *worlds, const char *name,
                         const sc_sorted_feature *found[2]) {
    for (int side = 0; side < 2; side++) {
        const sc_sorted_features *plan = &worlds->generators[side]->sorted_features;
        found[side] = NULL;
        for (size_t i = 0; i < plan->count && !found[side]; i++)
            if (strcmp(sc_placed_feature_name(plan->items[i].placed), name) == 0)
                found[side] = &plan->items[i];
    }
    return found[0] && found[1];
}

static sc_feature_cause cause_in_plans(const sc_world_pair *worlds, const char *name) {
    const sc_sorted_feature *found[2];
    if (!find_planned(worlds, name, found))
        return found[0] ? SC_FEATURE_REMOVED : SC_FEATURE_ADDED;
    return found[0]->step == found[1]->step && found[0]->index == found[1]->index
               ? SC_FEATURE_AFFECTED
               : SC_FEATURE_RESEEDED;
}

// One feature that is to be run alone in one chunk.
typedef struct {
    sc_chunk_pos chunk;
    sc_feature_change *change;
    const sc_sorted_feature *planned[2];
} trial;

static int by_chunk_and_turn(const void *first, const void *second, void *context) {
    const trial *a = first, *b = second;
    int order = sc_chunk_pos_compare(a->chunk, b->chunk);
    if (order == 0)
        order = SC_COMPARE(a->planned[0]->step, b->planned[0]->step);
    return order ? order : SC_COMPARE(a->planned[0]->index, b->planned[0]->index);
}

// The trials are grouped by chunk, since its ground costs more than they do.
static void run_alone(const sc_world_pair *worlds, sc_feature_changes *changes, sc_error *error) {
    SC_AUTO SC_LIST(trial) trials = {0};
    for (size_t i = 0; i < changes->count; i++) {
        trial next = {.change = &changes->items[i]};
        if (next.change->cause == SC_STRUCTURE_DIFFERS ||
            !find_planned(worlds, next.change->name, next.planned))
            continue;
        for (int64_t n = 0; n < MIN(next.change->differ, SC_LONE_RUN_CHUNKS); n++) {
            next.chunk = next.change->first[n];
            SC_PUSH(trials, next);
        }
    }
    SC_SORT(trials, by_chunk_and_turn);
    for (size_t next = 0; next < trials.count && !sc_failed(error);) {
        sc_chunk_pos chunk = trials.items[next].chunk;
        g_autoptr(sc_lone_runs) runs = sc_lone_runs_create(worlds, chunk, error);
        for (; next < trials.count && sc_chunk_pos_equal(trials.items[next].chunk, chunk); next++)
            if (runs && sc_lone_runs_differ(runs, trials.items[next].planned))
                trials.items[next].change->cause = SC_FEATURE_CHANGED;
    }
}

static int by_cause_and_name(const void *first, const void *second, void *context) {
    const sc_feature_change *a = first, *b = second;
    return a->cause != b->cause ? SC_COMPARE(a->cause, b->cause) : strcmp(a->name, b->name);
}

sc_feature_changes sc_find_feature_changes(const sc_world_pair *worlds, int64_t *same,
                                           sc_error *error) {
    sc_feature_changes all = {0};
    bool is_one_job = sc_order_is_sequential(worlds->job.order.kind);
    SC_AUTO sc_areas tiles =
        sc_tiles_of(worlds->area, is_one_job ? (int32_t)SC_MAX_JOB_CHUNKS : TILE_CHUNKS);
    for (size_t i = 0; i < tiles.count && !sc_failed(error); i++)
        compare_tile(worlds, tiles.items[i], &all, error);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        sc_feature_change change = all.items[i];
        if (change.cause != SC_STRUCTURE_DIFFERS)
            change.cause = cause_in_plans(worlds, change.name);
        if (change.differ)
            all.items[kept++] = change;
    }
    *same = (int64_t)(all.count - kept);
    all.count = kept;
    run_alone(worlds, &all, error);
    SC_SORT(all, by_cause_and_name);
    return all;
}
