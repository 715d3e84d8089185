// Running the positional order (positional_order.h) on demand.
//
// The order is defined for the whole world, but a job decorates only the chunks that its requests
// depend on, and must get the blocks that decorating the whole world in that order would give. A
// chunk's turn, its decoration, writes straight into the 3 by 3 chunks around it, as in the game.
// Only turns within two chunks of each other can write to the same chunk. So before a worker takes
// a turn, it takes the earlier turns within two chunks, and the turns that those need, and so on.
//
// Now and then a feature reads a chunk that is two away. This is called a far read. The shared copy
// of that chunk is of no use: it may lack an earlier turn that nothing else needed, or may have had
// a later one already. Ordering every turn for the sake of this rare case would widen the margin of
// every job. Instead each turn keeps a log of its writes (turn_log.h). A far read takes the missing
// turns there and then, and gets a private copy of the chunk, rebuilt from bare terrain and the
// logs of the earlier turns.
//
// A turn waits only for earlier turns and for terrain, so no wait can be circular. Its result
// depends on nothing but its position, so a holder that was freed can be made again.
#include "worldgen/ladder/positional.h"

#include "worldgen/ladder/decorate.h"
#include "worldgen/ladder/positional_order.h"

// The turns that are yet to be taken, each as a task with its own square of holders.
typedef SC_LIST(sc_ladder_task) turn_list;

static bool is_listed(const turn_list *turns, sc_chunk_pos pos) {
    for (size_t i = 0; i < turns->count; i++)
        if (sc_chunk_pos_equal(turns->items[i].centre, pos))
            return true;
    return false;
}

// Adds a holder's turn to the list, unless it has been taken, together with all the turns that it
// needs. Their holders are pinned in `pins`.
static void list_turn(turn_list *turns, const sc_ladder_task *owner, const sc_chunk_holder *holder,
                      sc_pins *pins) {
    sc_chunk_pos centre = holder->proto.pos;
    if (holder->proto.step >= SC_STEP_DECORATED || is_listed(turns, centre))
        return;
    sc_ladder_task turn = *owner;
    sc_pin_square(&turn, centre, SC_SHARING_RADIUS, pins);
    // The first step reads the saved chunk, which may have been decorated.
    if (owner->shared->job->saved)
        sc_advance_square(&turn, SC_STEP_BIOMES, 0, INT32_MAX);
    if (holder->proto.step >= SC_STEP_DECORATED)
        return;
    SC_PUSH(*turns, turn);
    SC_EACH_CHUNK_AROUND (pos, centre, SC_SHARING_RADIUS)
        if (sc_positional_compare(pos, centre) < 0)
            list_turn(turns, owner, sc_holder_at(&turn, pos), pins);
}

static int by_turn(const void *a, const void *b, void *context) {
    return sc_positional_compare(((const sc_ladder_task *)a)->centre,
                                 ((const sc_ladder_task *)b)->centre);
}

// Takes the turns in order, each after making the terrain that it writes to.
static void take_turns(turn_list *turns) {
    SC_SORT(*turns, by_turn);
    for (size_t i = 0; i < turns->count; i++) {
        sc_ladder_task *turn = &turns->items[i];
        sc_advance_square(turn, SC_STEP_BIOMES, 2, INT32_MAX);
        for (sc_chunk_step step = SC_STEP_NOISE; step <= SC_STEP_CARVERS; step++)
            sc_advance_square(turn, step, 1, INT32_MAX);
        sc_advance_square(turn, SC_STEP_DECORATED, 0, INT32_MAX);
    }
}

void sc_decorate_positionally(sc_ladder_task *self, int32_t radius) {
    SC_AUTO turn_list turns = {0};
    SC_AUTO sc_pins pins = {0};
    SC_EACH_CHUNK_AROUND (pos, self->centre, radius)
        list_turn(&turns, self, sc_holder_at(self, pos), &pins);
    take_turns(&turns);
    sc_unpin(self->shared, &pins);
}

// Returns a task for work that must be done in the middle of a turn. The turn's own worker context
// is in use, so the task gets another.
static sc_ladder_task nested_in(const sc_ladder_task *turn, sc_chunk_pos centre, int32_t radius) {
    sc_far_reads *far = turn->far_reads;
    sc_ladder_task inner = *turn;
    if (far->worker_contexts.count == turn->depth)
        SC_PUSH(far->worker_contexts, sc_worker_context_create(turn->shared->generator));
    inner.worker = far->worker_contexts.items[turn->depth];
    inner.depth++;
    sc_prepare_worker_context(turn->shared, inner.worker);
    sc_pin_square(&inner, centre, radius, &far->pins);
    return inner;
}

// Returns the log of the turn at `pos`, which must come before `turn`. One within SC_SHARING_RADIUS
// has been taken already; any other is taken here if need be. A turn that was taken before the
// job's save was written has no log.
static const sc_turn_log *earlier_log(sc_ladder_task *turn, sc_chunk_pos pos) {
    if (sc_area_contains(sc_area_around(turn->centre, SC_SHARING_RADIUS), pos))
        return sc_holder_at(turn, pos)->proto.log;
    sc_ladder_task inner = nested_in(turn, pos, 0);
    SC_AUTO turn_list turns = {0};
    list_turn(&turns, &inner, sc_holder_at(&inner, pos), &turn->far_reads->pins);
    take_turns(&turns);
    return sc_holder_at(&inner, pos)->proto.log;
}

void sc_release_far_reads(sc_ladder_task *self) {
    sc_far_reads *far = self->far_reads;
    sc_unpin(self->shared, &far->pins);
    for (size_t i = 0; i < far->worker_contexts.count; i++) {
        sc_note_missing_shape_rule(&self->worker->region->missing_shape_rule,
                                   far->worker_contexts.items[i]->region->missing_shape_rule);
        sc_worker_context_free(far->worker_contexts.items[i]);
    }
    SC_LIST_FREE(far->worker_contexts);
    SC_LIST_FREE(far->pins);
}

typedef struct {
    sc_ladder_task *task;
    SC_LIST(sc_chunk *) copies; // made by far reads, and freed when the turn ends
    sc_arena arena;
} turn_in_progress;

// Makes a copy of a chunk as it was just before this turn, and puts it in the turn's level. The
// level calls this when a feature reads a chunk that it lacks.
static sc_chunk *rebuild(void *context, sc_chunk_pos pos) {
    turn_in_progress *self = context;
    sc_ladder_task *turn = self->task, inner = nested_in(turn, pos, 1);
    sc_chunk *chunk = sc_remake_terrain(&inner);
    for (int32_t i = 0; i < sc_positional_writers_before(pos, turn->centre); i++)
        sc_turn_log_replay_blocks(earlier_log(turn, sc_positional_writer(pos, i)), chunk);
    SC_PUSH_IN(&self->arena, self->copies, chunk);
    *sc_worldgen_slot(&turn->worker->region->level, pos) = chunk;
    return chunk;
}

// Makes sure that a chunk has the blocks of its first `turns` writers, by replaying their logs. It
// lacks some if its holder was freed and made again after those turns were taken.
static void catch_up(sc_ladder_task *task, sc_proto_chunk *own, int32_t turns) {
    for (; own->writers_applied < turns; own->writers_applied++) {
        sc_chunk_pos writer = sc_positional_writer(own->pos, own->writers_applied);
        sc_turn_log_replay_blocks(sc_holder_at(task, writer)->proto.log, own->chunk);
    }
}

// Puts the 3 by 3 chunks in the turn's level. If the turn is being taken a second time, because its
// holder was freed, a neighbour may have its writes already. That one must not get them twice, so a
// copy stands in for it.
static void fill_level(turn_in_progress *self, sc_worldgen_level *level) {
    sc_ladder_task *turn = self->task;
    level->centre = turn->centre;
    memset((void *)level->chunks, 0, sizeof level->chunks);
    SC_EACH_CHUNK_AROUND (pos, turn->centre, 1) {
        sc_proto_chunk *near = &sc_holder_at(turn, pos)->proto;
        int32_t earlier = sc_positional_writers_before(pos, turn->centre);
        if (near->writers_applied > earlier) {
            rebuild(self, pos);
            continue;
        }
        catch_up(turn, near, earlier);
        near->writers_applied++;
        *sc_worldgen_slot(level, pos) = near->chunk;
    }
}

static int by_position_in_order(const void *a, const void *b, void *context) {
    return sc_positional_compare(*(const sc_chunk_pos *)a, *(const sc_chunk_pos *)b);
}

// Returns the state of the structure pieces that reach this chunk, as the earlier turns left it.
// The earliest of a piece's chunks settles it, and each later one gets it as the one before left
// it.
static sc_settled_pieces *inherit_pieces(sc_ladder_task *turn) {
    sc_settled_pieces *settled = sc_settled_create();
    if (!turn->worker->structure_finder)
        return settled;
    const sc_saved_chunks *save = turn->shared->job->saved;
    if (save)
        sc_settled_load(settled, turn->worker->structure_finder, turn->centre, save->read,
                        save->context);
    sc_area area = sc_settling_area(turn->worker->structure_finder, turn->centre);
    SC_AUTO SC_LIST(sc_chunk_pos) earlier = {0};
    SC_EACH_CHUNK_IN (pos, area)
        if (sc_positional_compare(pos, turn->centre) < 0)
            SC_PUSH(earlier, pos);
    SC_SORT(earlier, by_position_in_order);
    for (size_t i = 0; i < earlier.count; i++) {
        const sc_turn_log *log = earlier_log(turn, earlier.items[i]);
        if (log)
            sc_settled_copy(settled, log->settled, turn->centre);
    }
    return settled;
}

void sc_take_positional_turn(sc_worker_context *worker, const sc_step_input *input) {
    turn_in_progress self = {.task = input->context};
    sc_worldgen_region *region = worker->region;
    sc_settled_pieces *settled = inherit_pieces(self.task);
    fill_level(&self, &region->level);
    region->level.loader = (sc_worldgen_loader){rebuild, &self};
    region->level.was_reloaded = input->own->was_reloaded;
    region->run.turn = sc_positional_turn(input->own->pos);
    sc_worldgen_region_open(region, SC_WRITE_LOGGED);
    sc_decorate(worker->generator, region, worker->structure_finder, settled);
    input->own->log = sc_turn_log_of(region, settled);
    region->level.loader = (sc_worldgen_loader){0};
    for (size_t i = 0; i < self.copies.count; i++)
        sc_chunk_free(self.copies.items[i]);
    sc_arena_free(&self.arena);
}

void sc_merge_positional_turns(sc_worker_context *worker, const sc_step_input *input) {
    sc_ladder_task *task = input->context;
    sc_proto_chunk *own = input->own;
    catch_up(task, own, SC_WRITERS);
    for (int32_t i = 0; i < SC_WRITERS; i++)
        sc_turn_log_replay_lists(sc_holder_at(task, sc_positional_writer(own->pos, i))->proto.log,
                                 own->chunk);
    sc_edits_finish(own->chunk);
}
