// A turn writes straight into the 3 by 3 chunks around it, as in the game. So it waits for the
// earlier turns within two chunks, since only those can write to the same chunks.
//
// Now and then a feature reads a chunk that is two away. That chunk may lack an earlier turn that
// nothing else needed, or may have had a later one already. So a far read takes the missing turns
// there and then, and gets a copy of the chunk that is rebuilt from bare terrain and the turns'
// logs.
//
// A turn waits only for earlier turns and for terrain, so no wait can be circular. Its result
// depends on nothing but its position, so a holder that was freed can be made again.
#include "worldgen/ladder/positional.h"

#include "worldgen/ladder/decorate.h"
#include "worldgen/ladder/positional_order.h"

// Two turns that are this close can write to the same chunk.
enum { SHARING_RADIUS = 2 };

// A climber for each turn that is yet to be taken, with its square of holders.
typedef SC_LIST(sc_climber) turn_list;

static bool is_listed(const turn_list *turns, sc_chunk_pos pos) {
    for (size_t i = 0; i < turns->count; i++)
        if (sc_chunk_pos_equal(turns->items[i].centre, pos))
            return true;
    return false;
}

// Adds a holder's turn unless it has been taken, and the turns that it needs.
static void list_turn(turn_list *turns, const sc_climber *owner, const sc_holder *held,
                      sc_pins *pins) {
    sc_chunk_pos centre = held->climbing.pos;
    if (held->climbing.step >= SC_STEP_DECORATED || is_listed(turns, centre))
        return;
    sc_climber turn = *owner;
    sc_pin_square(&turn, centre, SHARING_RADIUS, pins);
    SC_PUSH(*turns, turn);
    SC_EACH_CHUNK_AROUND (pos, centre, SHARING_RADIUS)
        if (sc_positional_compare(pos, centre) < 0)
            list_turn(turns, owner, sc_holder_at(&turn, pos), pins);
}

static int by_turn(const void *a, const void *b, void *context) {
    return sc_positional_compare(((const sc_climber *)a)->centre, ((const sc_climber *)b)->centre);
}

// Frees the list.
static void take_turns(turn_list *turns) {
    SC_SORT(*turns, by_turn);
    for (size_t i = 0; i < turns->count; i++) {
        sc_climber *turn = &turns->items[i];
        sc_raise_square(turn, SC_STEP_BIOMES, 2, INT32_MAX);
        for (sc_chunk_step step = SC_STEP_NOISE; step <= SC_STEP_CARVERS; step++)
            sc_raise_square(turn, step, 1, INT32_MAX);
        sc_raise_square(turn, SC_STEP_DECORATED, 0, INT32_MAX);
    }
    g_free(turns->items);
}

void sc_decorate_positionally(sc_climber *self, int32_t radius) {
    turn_list turns = {0};
    sc_pins pins = {0};
    SC_EACH_CHUNK_AROUND (pos, self->centre, radius)
        list_turn(&turns, self, sc_holder_at(self, pos), &pins);
    take_turns(&turns);
    sc_unpin(self->shared, &pins);
}

// A climber for work that must be done in the middle of a turn, whose own workbench is then in use.
static sc_climber nested_in(const sc_climber *turn, sc_chunk_pos centre, int32_t radius) {
    sc_far_reads *far = turn->far_reads;
    sc_climber inner = *turn;
    if (far->benches.count == turn->depth)
        SC_PUSH(far->benches, sc_worker_context_create(turn->shared->generator));
    inner.worker = far->benches.items[inner.depth++];
    sc_prepare_bench(turn->shared, inner.worker);
    sc_pin_square(&inner, centre, radius, &far->pins);
    return inner;
}

// The log of any chunk's turn, which must come before that of `turn`.
static const sc_turn_log *earlier_log(sc_climber *turn, sc_chunk_pos pos) {
    if (sc_area_holds(sc_area_around(turn->centre, SHARING_RADIUS), pos))
        return sc_holder_at(turn, pos)->climbing.log;
    sc_climber inner = nested_in(turn, pos, 0);
    turn_list turns = {0};
    list_turn(&turns, &inner, sc_holder_at(&inner, pos), &turn->far_reads->pins);
    take_turns(&turns);
    return sc_holder_at(&inner, pos)->climbing.log;
}

void sc_release_far_reads(sc_climber *self) {
    sc_far_reads *far = self->far_reads;
    sc_unpin(self->shared, &far->pins);
    for (size_t i = 0; i < far->benches.count; i++) {
        sc_note_unshaped(&self->worker->region->unshaped, far->benches.items[i]->region->unshaped);
        sc_worker_context_free(far->benches.items[i]);
    }
    g_free(far->benches.items);
    *far = (sc_far_reads){0};
}

typedef struct {
    sc_climber *climber;
    SC_LIST(sc_chunk *) copies; // freed when the turn ends
} turn_in_progress;

// Puts a copy of the chunk, as it was just before this turn, in the turn's site.
static sc_chunk *rebuild(void *context, sc_chunk_pos pos) {
    turn_in_progress *self = context;
    sc_climber *turn = self->climber, inner = nested_in(turn, pos, 1);
    sc_chunk *chunk = sc_remake_terrain(&inner);
    for (int32_t i = 0; i < sc_positional_writers_before(pos, turn->centre); i++)
        sc_turn_log_replay_blocks(earlier_log(turn, sc_positional_writer(pos, i)), chunk);
    SC_PUSH(self->copies, chunk);
    return *sc_worldgen_slot(&turn->worker->region->level, pos) = chunk;
}

// Replays the turns that a chunk has missed, as it has if it was made again after they were taken.
static void catch_up(sc_climber *climber, sc_climbing *own, int32_t turns) {
    for (; own->turns_taken < turns; own->turns_taken++) {
        sc_chunk_pos writer = sc_positional_writer(own->pos, own->turns_taken);
        sc_turn_log_replay_blocks(sc_holder_at(climber, writer)->climbing.log, own->chunk);
    }
}

// If this turn is being taken again, the chunks that had it the first time must not get it twice.
static void fill_site(turn_in_progress *self, sc_worldgen_level *level) {
    sc_climber *turn = self->climber;
    level->centre = turn->centre;
    memset((void *)level->chunks, 0, sizeof level->chunks);
    SC_EACH_CHUNK_AROUND (pos, turn->centre, 1) {
        sc_climbing *near = &sc_holder_at(turn, pos)->climbing;
        int32_t earlier = sc_positional_writers_before(pos, turn->centre);
        if (near->turns_taken > earlier) {
            rebuild(self, pos);
            continue;
        }
        catch_up(turn, near, earlier);
        near->turns_taken++;
        *sc_worldgen_slot(level, pos) = near->chunk;
    }
}

static int by_position_in_order(const void *a, const void *b, void *context) {
    return sc_positional_compare(*(const sc_chunk_pos *)a, *(const sc_chunk_pos *)b);
}

// A piece is settled by the earliest of its chunks, and each later one gets it as the last left it.
static sc_settled *inherit_pieces(sc_climber *turn) {
    sc_settled *settled = sc_settled_create();
    if (!turn->worker->structure_finder)
        return settled;
    sc_area area = sc_settling_area(turn->worker->structure_finder, turn->centre);
    SC_LIST(sc_chunk_pos) earlier = {0};
    SC_EACH_CHUNK_IN (pos, area)
        if (sc_positional_compare(pos, turn->centre) < 0)
            SC_PUSH(earlier, pos);
    SC_SORT(earlier, by_position_in_order);
    for (size_t i = 0; i < earlier.count; i++)
        sc_settled_copy(settled, earlier_log(turn, earlier.items[i])->settled, turn->centre);
    g_free(earlier.items);
    return settled;
}

void sc_take_positional_turn(sc_worker_context *worker, const sc_window *window) {
    turn_in_progress self = {.climber = window->context};
    sc_worldgen_region *region = worker->region;
    sc_settled *settled = inherit_pieces(self.climber);
    fill_site(&self, &region->level);
    region->level.loader = (sc_worldgen_loader){rebuild, &self};
    region->run.turn = sc_positional_turn(window->own->pos);
    sc_worldgen_region_open(region, SC_WRITE_LOGGED);
    sc_decorate(worker->generator, region, worker->structure_finder, settled);
    window->own->log = sc_turn_log_of(region, settled);
    region->level.loader = (sc_worldgen_loader){0};
    for (size_t i = 0; i < self.copies.count; i++)
        sc_chunk_free(self.copies.items[i]);
    g_free(self.copies.items);
}

void sc_merge_positional_turns(sc_worker_context *worker, const sc_window *window) {
    sc_climber *climber = window->context;
    sc_climbing *own = window->own;
    catch_up(climber, own, SC_WRITERS);
    for (int32_t i = 0; i < SC_WRITERS; i++)
        sc_turn_log_replay_lists(
            sc_holder_at(climber, sc_positional_writer(own->pos, i))->climbing.log, own->chunk);
    sc_edits_settle(own->chunk);
}
