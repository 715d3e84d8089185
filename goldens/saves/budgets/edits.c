// Unverified: the captured saves have too few edits to check these limits against real play.
#include "goldens/saves/budgets/edits.h"

#include "goldens/saves/budgets/even_spread.h"

enum {
    // A player takes this many ticks to get to a group of touching edits and aim at it.
    TICKS_PER_GROUP = 20,
    // A player changes at most one block in a tick by hand, and this many with commands.
    COMMAND_BLOCKS_PER_TICK = 100,
    // A player who is within this many chunks of a chunk adds to its InhabitedTime.
    SHARED_RADIUS = 4,
    // A player may have closed the way in with up to this many blocks like those that were there.
    THICKEST_PLUG = 4
};

const char *const sc_refusal_names[SC_REFUSALS] = {
    [SC_NEEDS_CREATIVE] = "only creative mode or commands can change them",
    [SC_SPREAD_EVENLY] = "the same change is spread over many chunks",
    [SC_SEALED_IN] = "they are sealed in rock that nobody dug through",
    [SC_OUT_OF_TIME] = "players did not spend enough time there"};

// An edit has the first of these causes until its group has been looked at.
static const char candidate[] = "perhaps an edit", edited[] = "edits";

// The arrays are indexed by cell.
typedef struct {
    sc_tile *tile;
    bool is_creative, has_commands;
    sc_block_counts **generated; // NULL where players cannot have edited
    double *ticks_needed;
} edit_judge;

static bool is_inhabited(const sc_tile_chunk *chunk) {
    return chunk->is_comparable && chunk->generated && chunk->saved->status == SC_STATUS_FULL &&
           chunk->saved->inhabited_ticks > 0;
}

// In survival mode a player can still light a portal, and put an eye in a frame.
static bool needs_creative(const sc_tile *tile, const sc_block_difference *difference) {
    if (difference->saved >= SC_STATE_COUNT)
        return sc_state_info(difference->generated)->is_unbreakable;
    const sc_block_info *from = sc_state_info(difference->generated),
                        *to = sc_state_info(difference->saved);
    bool is_made_in_play = sc_tile_tagged(tile, SC_TAG_PORTALS, difference->saved) ||
                           sc_state_is(difference->saved, SC_BLOCK_MOVING_PISTON);
    return from != to && (from->is_unbreakable || (to->is_unbreakable && !is_made_in_play));
}

// Returns whether there is any candidate.
static bool take_candidates(const edit_judge *self) {
    bool has_any = false;
    for (int cell = 0; cell < self->tile->count; cell++) {
        if (!is_inhabited(&self->tile->chunks[cell]))
            continue;
        SC_EACH_UNANSWERED (difference, &self->tile->chunks[cell]) {
            if (self->is_creative || !needs_creative(self->tile, difference))
                sc_answer_difference(difference, SC_BY_PLAYERS, candidate);
            else
                difference->cause = sc_refusal_names[SC_NEEDS_CREATIVE];
            has_any |= difference->cause == candidate;
        }
    }
    return has_any;
}

typedef struct {
    sc_pos pos;
    sc_block_difference *difference;
} edit;

typedef SC_LIST(edit) edit_list;

// Adds to a group of one edit all the candidates that touch it or each other, even at a corner.
static void gather_group(const sc_tile *tile, edit_list *group) {
    group->items[0].difference->cause = edited;
    for (size_t i = 0; i < group->count; i++) {
        sc_block_box around = sc_blocks_around(group->items[i].pos, 1);
        SC_EACH_POS (pos, around) {
            sc_block_difference *difference = sc_find_difference_at(tile, pos);
            if (!difference || difference->cause != candidate)
                continue;
            difference->cause = edited;
            SC_PUSH(*group, (edit){pos, difference});
        }
    }
}

// Blocks such as dirt and netherrack drop themselves, so a player can put them back without a
// trace.
static bool is_filler(const sc_tile *tile, sc_state state) {
    return sc_tile_tagged(tile, SC_TAG_MINEABLE_SHOVEL, state) ||
           sc_state_is(state, SC_BLOCK_NETHERRACK) || sc_state_is(state, SC_BLOCK_END_STONE);
}

static bool is_open(sc_state state) {
    return !sc_state_has(state, SC_IS_OPAQUE_CUBE);
}

// Tells whether there is a way to an edit from a block that generation left open.
static bool has_way_in(const sc_tile *tile, sc_pos pos) {
    SC_EACH_SIDE (side) {
        for (int steps = 1; steps <= THICKEST_PLUG + 1; steps++) {
            sc_pos next = sc_step_by(pos, side, steps);
            if (next.y < tile->generator->type.min_y)
                break;
            sc_state state = sc_saved_block(tile, next);
            const sc_block_difference *difference = sc_find_difference_at(tile, next);
            bool is_edit = difference && difference->cause == edited;
            if (is_open(sc_generated_block(tile, next)) || (is_open(state) && !is_edit))
                return true;
            if (!is_filler(tile, state))
                break;
        }
    }
    return false;
}

// Tells whether one kind of rock has become another where nobody can see it, as when ore has moved.
static bool is_hidden_swap(const sc_tile *tile, edit each) {
    sc_state saved = sc_known_state(each.difference->saved);
    if (is_open(each.difference->generated) || is_open(saved) || is_filler(tile, saved))
        return false;
    SC_EACH_SIDE (side)
        if (is_open(sc_saved_block(tile, sc_step(each.pos, side))) &&
            (side != SC_DOWN || each.pos.y > tile->generator->type.min_y))
            return false;
    return true;
}

static int cell_of(const sc_tile *tile, sc_pos pos) {
    return sc_cell_index(tile, sc_chunk_of(pos));
}

// A group needs a way in, unless commands can have made it. If it is all of natural blocks, it
// needs one even then, and must not reach into solid rock.
static bool is_sealed(const edit_judge *self, const edit_list *group) {
    bool is_built = false, is_reachable = false;
    for (size_t i = 0; i < group->count; i++) {
        edit each = group->items[i];
        is_built |= !sc_is_natural_block(self->generated[cell_of(self->tile, each.pos)],
                                         each.difference->saved);
        is_reachable = is_reachable || has_way_in(self->tile, each.pos);
    }
    if (is_built)
        return !is_reachable && !self->has_commands;
    for (size_t i = 0; i < group->count && is_reachable; i++)
        if (is_hidden_swap(self->tile, group->items[i]))
            return true;
    return !is_reachable;
}

// Fluid flows by itself, so it takes none of a player's time, and is no edit on its own.
static bool is_flow(const sc_block_difference *difference) {
    sc_state saved = sc_known_state(difference->saved);
    return sc_family_of(saved) == SC_FAMILY_LIQUID && !sc_state_fluid[saved].source &&
           sc_is_empty_block(difference->generated);
}

static void refuse_group(const edit_list *group, const char *cause) {
    for (size_t i = 0; i < group->count; i++)
        sc_answer_difference(group->items[i].difference, SC_UNANSWERED, cause);
}

// Refuses the group of one candidate if it is sealed, and otherwise adds up the time that it took.
static void judge_group(const edit_judge *self, edit first) {
    SC_AUTO edit_list group = {0};
    SC_PUSH(group, first);
    gather_group(self->tile, &group);
    size_t flows = 0;
    for (size_t i = 0; i < group.count; i++)
        flows += is_flow(group.items[i].difference);
    if (flows == group.count || is_sealed(self, &group)) {
        refuse_group(&group, flows == group.count ? NULL : sc_refusal_names[SC_SEALED_IN]);
        return;
    }
    self->ticks_needed[cell_of(self->tile, first.pos)] += TICKS_PER_GROUP;
    for (size_t i = 0; i < group.count; i++)
        if (!is_flow(group.items[i].difference))
            self->ticks_needed[cell_of(self->tile, group.items[i].pos)] +=
                self->has_commands ? 1.0 / COMMAND_BLOCKS_PER_TICK : 1;
}

// A player is in one place at a time, so the chunks around share the same ticks. The game does not
// save a chunk merely because its InhabitedTime rose, so the greatest among them is what counts.
static bool had_time(const edit_judge *self, int cell) {
    const sc_tile *tile = self->tile;
    double needed = 0, most = 0;
    SC_EACH_CHUNK_AROUND (pos, sc_cell_pos(tile, cell), SHARED_RADIUS) {
        const sc_tile_chunk *chunk = sc_tile_chunk_at(tile, pos);
        if (!chunk || !chunk->saved)
            continue;
        needed += self->ticks_needed[sc_cell_index(tile, pos)];
        most = MAX(most, (double)chunk->saved->inhabited_ticks);
    }
    return needed <= most &&
           self->ticks_needed[cell] <= (double)tile->chunks[cell].saved->inhabited_ticks;
}

static void judge_groups(const edit_judge *self, int cell) {
    const sc_tile_chunk *chunk = &self->tile->chunks[cell];
    for (size_t i = 0; i < chunk->differences.count; i++) {
        sc_block_difference *difference = &chunk->differences.items[i];
        if (difference->cause == candidate)
            judge_group(self, (edit){sc_pos_at_index(chunk->saved, difference->at), difference});
    }
}

static void refuse_for_time(const sc_tile_chunk *chunk) {
    for (size_t i = 0; i < chunk->differences.count; i++)
        if (chunk->differences.items[i].cause == edited)
            sc_answer_difference(&chunk->differences.items[i], SC_UNANSWERED,
                                 sc_refusal_names[SC_OUT_OF_TIME]);
}

void sc_answer_edits(sc_tile *tile) {
    const cJSON *provenance = tile->dimension->save->source->provenance;
    bool has_commands = cJSON_IsTrue(sc_json_get(provenance, "allow_commands"));
    edit_judge self = {tile, has_commands || cJSON_IsTrue(sc_json_get(provenance, "creative")),
                       has_commands, NULL, NULL};
    if (!take_candidates(&self))
        return;
    sc_arena arena = {0};
    self.generated = SC_ARENA_NEW(&arena, sc_block_counts *, (size_t)tile->count);
    self.ticks_needed = SC_ARENA_NEW(&arena, double, (size_t)tile->count);
    for (int cell = 0; cell < tile->count; cell++) {
        if (!is_inhabited(&tile->chunks[cell]))
            continue;
        self.generated[cell] = SC_ARENA_NEW(&arena, sc_block_counts, 1);
        sc_count_chunk_blocks(self.generated[cell], tile->chunks[cell].generated);
    }
    sc_refuse_even_changes(tile, self.generated, candidate, sc_refusal_names[SC_SPREAD_EVENLY]);
    for (int cell = 0; cell < tile->count; cell++)
        judge_groups(&self, cell);
    for (int cell = 0; cell < tile->count; cell++)
        if (self.ticks_needed[cell] > 0 && !had_time(&self, cell))
            refuse_for_time(&tile->chunks[cell]);
    sc_arena_free(&arena);
}
