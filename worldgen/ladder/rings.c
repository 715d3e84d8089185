// The rings are planned before the job runs, from positions alone. A chunk that features write to
// is copied and given out at the moment when the last of its planned writers has had its turn, so
// it costs no generation and no memory beyond the job's own.
#include "worldgen/ladder/rings.h"

#include "worldgen/ladder/positional.h"
#include "worldgen/ladder/positional_order.h"

// The game's structure_references status looks this many chunks around for starts.
enum { START_RINGS = 8 };

// A chunk of the rings, or one of the job's own that is near them.
typedef struct {
    sc_chunk_pos pos;
    sc_status saved_status; // `empty` if no save has it
    sc_status status;       // the one that it ends with, or `empty` if it stays as it is
    bool is_own, takes_turn;
    // The ladder's lock guards these two.
    bool has_had_turn;
    int8_t awaited; // its writers that have still to take their turns
} planned_chunk;

struct sc_ring_plan {
    const sc_ladder_job *job;
    const sc_ring_job *rings;
    SC_LIST(planned_chunk *) chunks;
    GHashTable *by_position;
    sc_arena arena;
};

static planned_chunk *find(const sc_ring_plan *plan, sc_chunk_pos pos) {
    return g_hash_table_lookup(plan->by_position, &pos);
}

static planned_chunk *find_or_add(sc_ring_plan *plan, sc_chunk_pos pos) {
    planned_chunk *chunk = find(plan, pos);
    if (chunk)
        return chunk;
    chunk = SC_ARENA_NEW(&plan->arena, planned_chunk, 1);
    chunk->pos = pos;
    for (size_t i = 0; i < plan->rings->area_count && !chunk->is_own; i++)
        chunk->is_own = sc_area_contains(plan->rings->areas[i], pos);
    const sc_saved_chunks *save = plan->job->saved;
    g_autoptr(sc_chunk) saved = save ? save->read(save->context, pos) : NULL;
    chunk->saved_status = saved ? saved->status : SC_STATUS_EMPTY;
    SC_PUSH_IN(&plan->arena, plan->chunks, chunk);
    g_hash_table_add(plan->by_position, chunk);
    return chunk;
}

// Adds a chunk's turn, and in the positional order the earlier turns that it needs. Those of the
// job's own chunks are left out here, since plan_edge adds all that are near enough to matter.
static void plan_turn(sc_ring_plan *plan, planned_chunk *chunk) {
    if (chunk->takes_turn || chunk->saved_status >= SC_STATUS_FEATURES)
        return;
    chunk->takes_turn = true;
    if (plan->job->job.order.kind != SC_ORDER_POSITIONAL)
        return;
    SC_EACH_CHUNK_AROUND (pos, chunk->pos, SC_SHARING_RADIUS) {
        planned_chunk *earlier =
            sc_positional_compare(pos, chunk->pos) < 0 ? find_or_add(plan, pos) : NULL;
        if (earlier && !earlier->is_own)
            plan_turn(plan, earlier);
    }
}

// Adds the chunks along the edge of an area, and the turns that they need.
static void plan_edge(sc_ring_plan *plan, sc_area area) {
    const sc_job *job = &plan->job->job;
    int32_t rings = sc_decorated_rings(job);
    sc_area inside = {{area.min.x + SC_SHARING_RADIUS, area.min.z + SC_SHARING_RADIUS},
                      {area.max.x - SC_SHARING_RADIUS, area.max.z - SC_SHARING_RADIUS}};
    SC_EACH_CHUNK_IN (own, area) {
        if (sc_area_contains(inside, own)) {
            own.z = inside.max.z;
            continue;
        }
        find_or_add(plan, own)->status = job->status;
        if (job->status >= SC_STATUS_FEATURES)
            SC_EACH_CHUNK_AROUND (pos, own, rings)
                plan_turn(plan, find_or_add(plan, pos));
    }
}

// Gives each chunk that a turn can write to its status. One whose blocks were saved as final stays
// as it is.
static void plan_written_chunks(sc_ring_plan *plan) {
    sc_status decorated = MIN(plan->job->job.status, SC_STATUS_INITIALIZE_LIGHT);
    for (size_t i = 0, count = plan->chunks.count; i < count; i++) {
        const planned_chunk *writer = plan->chunks.items[i];
        if (!writer->takes_turn)
            continue;
        SC_EACH_CHUNK_AROUND (pos, writer->pos, 1) {
            planned_chunk *chunk = find_or_add(plan, pos);
            if (!chunk->is_own && chunk->saved_status < SC_STATUS_SPAWN)
                chunk->status = chunk->takes_turn ? decorated : SC_STATUS_CARVERS;
        }
    }
}

// Raises to `status` the chunks within `radius` of those whose own is from `lowest` to `highest`.
static void plan_ring(sc_ring_plan *plan, sc_status lowest, sc_status highest, int32_t radius,
                      sc_status status) {
    for (size_t i = 0, count = plan->chunks.count; i < count; i++) {
        const planned_chunk *centre = plan->chunks.items[i];
        if (centre->status < lowest || centre->status > highest)
            continue;
        SC_EACH_CHUNK_AROUND (pos, centre->pos, radius) {
            planned_chunk *chunk = find_or_add(plan, pos);
            if (!chunk->is_own && chunk->status < status && chunk->saved_status < status)
                chunk->status = status;
        }
    }
}

static bool is_wanted(const sc_ring_job *rings, const planned_chunk *chunk) {
    sc_chunk_pos pos = chunk->pos;
    if (chunk->is_own ||
        !sc_area_contains(sc_area_around((sc_chunk_pos){0, 0}, SC_MAX_CHUNK_COORDINATE), pos))
        return false;
    sc_area whole = rings->areas[0];
    return !rings->tile ||
           sc_area_contains(*rings->tile, (sc_chunk_pos){CLAMP(pos.x, whole.min.x, whole.max.x),
                                                         CLAMP(pos.z, whole.min.z, whole.max.z)});
}

static int by_position(const void *a, const void *b, void *context) {
    return sc_chunk_pos_compare((*(planned_chunk *const *)a)->pos,
                                (*(planned_chunk *const *)b)->pos);
}

// Afterwards a chunk has a status only if it is still to be given out.
static void make_plan(sc_ring_plan *plan) {
    for (size_t i = 0; i < plan->rings->area_count; i++)
        plan_edge(plan, plan->rings->areas[i]);
    plan_written_chunks(plan);
    plan_ring(plan, SC_STATUS_NOISE, SC_STATUS_FULL, 1, SC_STATUS_BIOMES);
    plan_ring(plan, SC_STATUS_STRUCTURE_REFERENCES, SC_STATUS_BIOMES, START_RINGS,
              SC_STATUS_STRUCTURE_STARTS);
    SC_SORT(plan->chunks, by_position);
    for (size_t i = 0; i < plan->chunks.count; i++)
        if (!is_wanted(plan->rings, plan->chunks.items[i]))
            plan->chunks.items[i]->status = SC_STATUS_EMPTY;
}

static bool takes_turn(const sc_ring_plan *plan, sc_chunk_pos pos) {
    const planned_chunk *chunk = find(plan, pos);
    return chunk && chunk->takes_turn;
}

// Returns a copy of a holder's chunk with all that its planned writers have made. A sequential
// order has put everything in the chunk, the positional one only the blocks, and patch order
// nothing.
static sc_chunk *copy_with_edits(sc_ladder_task *task, sc_chunk_pos pos) {
    const sc_ring_plan *plan = task->shared->job->rings;
    sc_order_kind order = plan->job->job.order.kind;
    sc_chunk *chunk = sc_chunk_copy(sc_holder_at(task, pos)->proto.chunk);
    for (int32_t i = 0; order == SC_ORDER_POSITIONAL && i < SC_WRITERS; i++) {
        sc_chunk_pos writer = sc_positional_writer(pos, i);
        if (takes_turn(plan, writer))
            sc_turn_log_replay_lists(sc_holder_at(task, writer)->proto.log, chunk);
    }
    for (int i = 0; order == SC_ORDER_PATCH && i < SC_PATCH_PARTS; i++) {
        int near = sc_patch_writer(i);
        sc_chunk_pos writer = {pos.x + near % 3 - 1, pos.z + near / 3 - 1};
        if (!takes_turn(plan, writer))
            continue;
        const sc_edits *edits = &sc_holder_at(task, writer)->proto.patch[SC_PATCH_PARTS - 1 - near];
        sc_edits_write_blocks(&edits->blocks, chunk);
        sc_edits_copy_lists(edits, chunk);
    }
    sc_edits_finish(chunk);
    return chunk;
}

static void give_out(sc_ladder_task *task, planned_chunk *planned) {
    const sc_ring_job *rings = task->shared->job->rings->rings;
    g_autoptr(sc_chunk) chunk = copy_with_edits(task, planned->pos);
    sc_chunk output =
        sc_chunk_for_output(task->worker, &(sc_proto_chunk){.chunk = chunk}, planned->status);
    output.knows_entities = true; // a neighbour's feature may have added some
    planned->status = SC_STATUS_EMPTY;
    sc_error error = {0};
    if (!rings->sink(rings->context, &output, &error))
        sc_stop_ladder(task->shared, &error);
    sc_arena_free(&output.arena);
}

// A turn of the positional order may be taken a second time, and then counts for nothing.
void sc_give_out_rings(sc_ladder_task *task, sc_chunk_pos pos) {
    const sc_ring_plan *plan = task->shared->job->rings;
    planned_chunk *turn = find(plan, pos), *ready[SC_WRITERS];
    if (!turn || !turn->takes_turn)
        return;
    size_t count = 0;
    g_mutex_lock(&task->shared->lock);
    SC_EACH_CHUNK_AROUND (near, pos, 1) {
        planned_chunk *chunk = find(plan, near);
        if (!turn->has_had_turn && chunk->awaited > 0 && --chunk->awaited == 0)
            ready[count++] = chunk;
    }
    turn->has_had_turn = true;
    g_mutex_unlock(&task->shared->lock);
    for (size_t i = 0; i < count; i++)
        give_out(task, ready[i]);
}

typedef SC_LIST(sc_chunk_pos) position_list;

// Starts the count afresh, for a job that is about to run, of the turns that the chunks which are
// still to be given out wait for.
static void await_turns(sc_ring_plan *plan) {
    for (size_t i = 0; i < plan->chunks.count; i++)
        plan->chunks.items[i]->awaited = 0;
    for (size_t i = 0; i < plan->chunks.count; i++) {
        planned_chunk *writer = plan->chunks.items[i];
        if (!writer->takes_turn)
            continue;
        writer->has_had_turn = true;
        SC_EACH_CHUNK_AROUND (pos, writer->pos, 1) {
            planned_chunk *chunk = find(plan, pos);
            if (chunk->status < SC_STATUS_CARVERS)
                continue;
            chunk->awaited++;
            writer->has_had_turn = false;
        }
    }
}

static position_list awaited_turns(const sc_ring_plan *plan) {
    position_list turns = {0};
    for (size_t i = 0; i < plan->chunks.count; i++)
        if (plan->chunks.items[i]->takes_turn && !plan->chunks.items[i]->has_had_turn)
            SC_PUSH(turns, plan->chunks.items[i]->pos);
    return turns;
}

static void run_on(const sc_generator *generator, sc_ladder_job job, const position_list *chunks,
                   sc_error *error) {
    SC_AUTO sc_areas areas = sc_areas_covering(chunks->items, chunks->count);
    job.areas = areas.items;
    job.area_count = areas.count;
    if (areas.count > 0 && !sc_failed(error))
        sc_run_ladder(generator, &job, error);
}

// Makes the chunks that end with a status that takes no terrain.
static void make_outer_ring(const sc_generator *generator, const sc_ring_plan *plan,
                            sc_status status, sc_error *error) {
    SC_AUTO position_list chunks = {0};
    for (size_t i = 0; i < plan->chunks.count; i++)
        if (plan->chunks.items[i]->status == status)
            SC_PUSH(chunks, plan->chunks.items[i]->pos);
    sc_job job = {.status = status,
                  .threads = plan->job->job.threads,
                  .sink = plan->rings->sink,
                  .context = plan->rings->context};
    run_on(generator, (sc_ladder_job){.job = job}, &chunks, error);
}

bool sc_run_ladder_with_rings(const sc_generator *generator, const sc_ladder_job *job,
                              const sc_ring_job *rings, sc_error *error) {
    assert(!job->cache);
    for (size_t i = 0; i < rings->area_count; i++)
        if (!sc_check_area(rings->areas[i], error))
            return false;
    sc_ring_plan plan = {job, rings, .by_position = sc_chunk_table_create(NULL)};
    make_plan(&plan);
    sc_ladder_job own = *job;
    own.rings = &plan;
    await_turns(&plan);
    if (job->area_count > 0)
        sc_run_ladder(generator, &own, error);
    // A job with only a part of the areas leaves some turns untaken.
    await_turns(&plan);
    SC_AUTO position_list left = awaited_turns(&plan);
    run_on(generator,
           (sc_ladder_job){
               .job = job->job, .saved = job->saved, .rings = &plan, .only_decorates = true},
           &left, error);
    make_outer_ring(generator, &plan, SC_STATUS_BIOMES, error);
    make_outer_ring(generator, &plan, SC_STATUS_STRUCTURE_STARTS, error);
    g_hash_table_unref(plan.by_position);
    sc_arena_free(&plan.arena);
    return !sc_failed(error);
}
