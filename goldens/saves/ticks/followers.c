// The differences that the engine's rules give are found first (given_states.h). That alone
// explains nothing, since a rule runs only when something sets it off. So they are gathered into
// groups that touch, and a group is answered only if it touches a cause.
#include "goldens/saves/ticks/followers.h"

#include "goldens/saves/ticks/given_states.h"

enum {
    // Flowing fluid looks this far to the side for a hole, so a change there can turn it.
    SLOPE_REACH = 5,
    // A tree schedules ticks beside its leaves, even where another tree would have had the same.
    LEAF_REACH = 2,
};

// The answer that a group will get, and how good a cause it has found so far.
typedef struct {
    enum { NO_CAUSE, BY_TIMING, BY_UNKNOWN_CHUNK, BY_DIFFERENCE } rank;
    sc_answer answer;
    const char *cause;
} group_cause;

// The search for groups in a tile.
typedef struct {
    const sc_ticked_tile *ticked;
    const sc_pos_set *given;
    sc_pos_set seen;
    sc_positions group; // the one that is being gathered
    group_cause best;
} grouping;

// Lava that sets, water that becomes a source and a block that lands each stop or turn a flow that
// comes later. Leaves may pass through a distance that wakes a neighbour whose own is stale.
static bool is_meeting(const sc_block_change *change, sc_state saved) {
    if (sc_family_of(saved) == SC_FAMILY_LEAVES)
        return sc_family_of(change->state) == SC_FAMILY_LEAVES;
    if (change->action.kind == SC_ACTION_LANDING)
        return true;
    sc_fluid old = sc_state_fluid[change->old], fluid = sc_state_fluid[change->state];
    if (fluid.source)
        return !old.source;
    return old.kind != SC_NO_FLUID && sc_state_has(change->state, SC_BLOCKS_MOTION);
}

// Returns the blocks on which it can depend that a block came to have its saved state.
static sc_block_box reach_of(sc_pos pos, sc_state saved) {
    sc_pos reach = {1, 1, 1};
    if (sc_family_of(saved) == SC_FAMILY_LIQUID)
        reach = (sc_pos){SLOPE_REACH, 1, SLOPE_REACH};
    else if (sc_family_of(saved) == SC_FAMILY_LEAVES)
        reach = (sc_pos){LEAF_REACH, LEAF_REACH, LEAF_REACH};
    return (sc_block_box){sc_pos_subtract(pos, reach), sc_pos_add(pos, reach)};
}

static bool has_meeting(const sc_ticked_tile *ticked, sc_pos pos, sc_state saved) {
    sc_block_box box = reach_of(pos, saved);
    SC_EACH_POS (near, box) {
        const sc_block_change *change = sc_last_change_at(ticked, near);
        if (change && is_meeting(change, saved))
            return true;
    }
    return false;
}

static void offer(grouping *self, group_cause cause) {
    if (cause.rank > self->best.rank)
        self->best = cause;
}

static bool is_cause(const sc_block_difference *difference) {
    return difference && difference->answer != SC_UNANSWERED && difference->answer != SC_BY_TICKS;
}

static void offer_difference(grouping *self, const sc_block_difference *difference) {
    if (is_cause(difference))
        offer(self, (group_cause){BY_DIFFERENCE, difference->answer, difference->cause});
}

static bool changes_a_flow(const sc_block_difference *difference) {
    sc_state from = difference->generated, to = sc_known_state(difference->saved);
    return sc_state_has(from, SC_BLOCKS_MOTION) != sc_state_has(to, SC_BLOCKS_MOTION) ||
           sc_state_fluid[from].kind != sc_state_fluid[to].kind ||
           sc_has_property(from, SC_PROPERTY_WATERLOGGED) !=
               sc_has_property(to, SC_PROPERTY_WATERLOGGED);
}

// Looks for a cause that does not touch a member, but can still act on it.
static void offer_distant_causes(grouping *self, sc_pos pos, sc_state saved) {
    bool is_fluid = sc_family_of(saved) == SC_FAMILY_LIQUID;
    sc_block_box box = reach_of(pos, saved);
    SC_EACH_POS (near, box) {
        const sc_block_difference *other = sc_find_difference_at(self->ticked->tile, near);
        if (is_cause(other) && (!is_fluid || changes_a_flow(other)))
            offer_difference(self, other);
    }
}

static void offer_undecided_causes(grouping *self, sc_pos pos, sc_state saved) {
    const sc_ticked_tile *ticked = self->ticked;
    if (sc_borders_on_unknown(ticked, pos))
        offer(self, (group_cause){BY_UNKNOWN_CHUNK, SC_UNDECIDED, "ticks of a missing chunk"});
    if (sc_family_of(saved) == SC_FAMILY_LEAVES && sc_ticks_depend_on_order(ticked, pos))
        offer(self, (group_cause){BY_TIMING, SC_UNDECIDED, "ticks where trees meet"});
    if (self->best.rank != NO_CAUSE)
        return;
    // A pending tick shows that the save caught this in mid-path.
    if (has_meeting(ticked, pos, saved) || sc_is_waiting(ticked, pos, SC_FLUID_TICKS) ||
        sc_is_waiting(ticked, pos, SC_BLOCK_TICKS))
        offer(self, (group_cause){BY_TIMING, SC_UNDECIDED, "the order in which chunks ticked"});
}

// A block that lags behind the engine joins a group too, since water that never came changes the
// levels of the water that it would have met.
static void visit(grouping *self, sc_pos pos) {
    offer_difference(self, sc_find_difference_at(self->ticked->tile, pos));
    if ((sc_pos_set_contains(self->given, pos) || sc_lags_behind(self->ticked, pos)) &&
        sc_pos_set_add(&self->seen, pos))
        SC_PUSH(self->group, pos);
}

// A block that has fallen is joined to where it may have come from, and the other way round.
static void visit_column(grouping *self, sc_pos pos, const sc_block_difference *difference) {
    sc_pos other;
    if (sc_family_of(sc_known_state(difference->saved)) == SC_FAMILY_FALLING &&
        sc_find_other_end_of_fall(self->ticked->tile, pos, SC_UP, &other))
        visit(self, other);
    if (sc_family_of(difference->generated) == SC_FAMILY_FALLING &&
        sc_find_other_end_of_fall(self->ticked->tile, pos, SC_DOWN, &other))
        visit(self, other);
}

static void gather_group(grouping *self, sc_pos first) {
    self->group.count = 0;
    self->best = (group_cause){0};
    visit(self, first);
    for (size_t i = 0; i < self->group.count; i++) {
        sc_pos pos = self->group.items[i];
        sc_block_box around = sc_blocks_around(pos, 1);
        SC_EACH_POS (near, around)
            visit(self, near);
        if (sc_pos_set_contains(self->given, pos))
            visit_column(self, pos, sc_find_difference_at(self->ticked->tile, pos));
    }
    for (size_t i = 0; i < self->group.count && self->best.rank < BY_DIFFERENCE; i++) {
        sc_pos pos = self->group.items[i];
        if (!sc_pos_set_contains(self->given, pos))
            continue;
        sc_state saved = sc_known_state(sc_find_difference_at(self->ticked->tile, pos)->saved);
        offer_distant_causes(self, pos, saved);
        offer_undecided_causes(self, pos, saved);
    }
}

void sc_answer_followers(const sc_ticked_tile *ticked) {
    if (ticked->is_untouched)
        return;
    g_auto(sc_pos_set) given = sc_find_given_states(ticked);
    SC_AUTO sc_positions all = sc_pos_set_list(&given);
    grouping self = {.ticked = ticked, .given = &given, .seen = {.order = given.order}};
    for (size_t i = 0; i < all.count; i++) {
        if (sc_pos_set_contains(&self.seen, all.items[i]))
            continue;
        gather_group(&self, all.items[i]);
        for (size_t j = 0; j < self.group.count && self.best.rank != NO_CAUSE; j++)
            if (sc_pos_set_contains(&given, self.group.items[j]))
                sc_answer_difference(sc_find_difference_at(ticked->tile, self.group.items[j]),
                                     self.best.answer, self.best.cause);
    }
    sc_pos_set_clear(&self.seen);
    SC_LIST_FREE(self.group);
}
