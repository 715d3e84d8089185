// This is the game's CollectingNeighborUpdater. Its order is behaviour: redstone depends on it.
//
// Updates wait on a stack. The first one starts a chain, which runs until the stack is empty. Each
// step takes the entry on top and updates one block for it. Whatever that block asks for is pushed,
// and those new entries are then reversed. So they run in the order in which they were asked for,
// and before anything that was waiting already, even the remaining neighbours of the same entry.
// The result is depth first, without recursion.
//
// Most neighbours are air or stone, which do nothing with an update. A table of the updates that
// each state can react to lets those be skipped. Nothing is skipped while a trace listener is set,
// since a trace shows every update. This is a hot path: the loops over the six sides are unrolled
// and inlined so that each side and each kind of update is a constant.
#include "sim/level/neighbour_updates.h"

#include "sim/level/chunks.h"
#include "sim/level/writes.h"

// The kinds of entry, with the game's names for them.
enum {
    NEIGHBOURS,     // neighbour updates for the blocks around a position (MultiNeighborUpdate)
    SHAPES,         // shape updates for the blocks around it (ShapeUpdate)
    ONE_BLOCK,      // a neighbour update for the block at it (SimpleNeighborUpdate)
    ONE_WITH_STATE, // the same, for a state that was given (FullNeighborUpdate)
};

// A turn is a place in the update order of the six sides. A set of turns is a mask, and bit 0 runs
// first.
enum { EVERY_TURN = 63 };

// The cache of recent updates covers a cube of 8 blocks a side. The limit on a chain is the default
// of the game's max-chained-neighbor-updates.
enum { RECENT_UPDATES = 512, MAX_CHAINED_UPDATES = 1000000 };

// An entry of the stack: updates of one kind, for a position or some of the blocks around it.
typedef struct {
    sc_pos pos;
    uint16_t source; // the block that changed; for shape updates, its state
    uint8_t kind;
    uint8_t turns;       // the neighbours that have still to be updated
    uint16_t flags;      // the update flags of a shape update; for ONE_WITH_STATE, the state
    uint16_t depth_left; // of a shape update
    uint64_t cause;      // the serial of the trace event that asked for it
} update_entry;

// A block that had a neighbour update while the level's changes were at that version.
typedef struct {
    sc_pos pos;
    uint64_t version;
} recent_update;

struct sc_neighbour_updater {
    SC_LIST(update_entry) stack;
    int32_t count; // of the updates asked for in this chain; 0 when no chain is running
    recent_update recent[RECENT_UPDATES];
    uint8_t update_mask[SC_STATE_COUNT]; // the updates that each state could react to
};

// The side that each turn updates. The two kinds of update have different orders.
static const sc_direction orders[2][SC_DIRECTIONS] = {
    [NEIGHBOURS] = {SC_WEST, SC_EAST, SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH},
    [SHAPES] = {SC_WEST, SC_EAST, SC_NORTH, SC_SOUTH, SC_DOWN, SC_UP}};

// Returns the bit of the turn that updates that side. It is the inverse of `orders`.
static uint8_t turn_of(int kind, sc_direction side) {
    static const uint8_t turns[2][SC_DIRECTIONS] = {
        [NEIGHBOURS] = {4, 8, 16, 32, 1, 2}, [SHAPES] = {16, 32, 4, 8, 1, 2}};
    return turns[kind][side];
}

// Returns whether the block has had an update since anything last changed, and records that it has
// one now. Redstone wire updates the same blocks many times over, and this lets them skip the
// repeats. An entry that is overwritten only costs a needless update.
static inline bool was_just_updated(sc_level *level, sc_pos pos) {
    recent_update *last =
        &level->updater->recent[(pos.x & 7) | (pos.y & 7) << 3 | (pos.z & 7) << 6];
    if (last->version == level->changes.version && sc_pos_equal(last->pos, pos))
        return true;
    *last = (recent_update){pos, level->changes.version};
    return false;
}

// The bits of `update_mask`. The six below these are the sides from which a state takes shape
// updates.
enum { TAKES_NEIGHBOUR_UPDATES = 1 << SC_DIRECTIONS, IGNORES_REPEATS = 2 << SC_DIRECTIONS };

static unsigned shape_update_sides(const sc_block_rules *rules, sc_state state) {
    // A fluid may start to flow after a change on any side.
    if (sc_state_has(state, SC_HAS_FLUID))
        return EVERY_TURN;
    if (rules->watched_side)
        return 1U << rules->watched_side(state);
    return rules->update_shape ? EVERY_TURN : 0;
}

void sc_neighbour_updater_create(sc_level *level) {
    level->updater = SC_ARENA_NEW(&level->arena, struct sc_neighbour_updater, 1);
    SC_OWN(&level->arena, level->updater->stack);
    for (int i = 0; i < SC_STATE_COUNT; i++) {
        sc_state state = (sc_state)i;
        const sc_block_rules *rules = sc_rules_of(level, state);
        unsigned mask = shape_update_sides(rules, state);
        if (rules->neighbour_changed)
            mask |= TAKES_NEIGHBOUR_UPDATES;
        if (rules->ignores_repeated_update)
            mask |= IGNORES_REPEATS;
        level->updater->update_mask[i] = (uint8_t)mask;
    }
}

// Returns whether the state could react to an update. `side` is the direction from the change to
// it.
static inline bool reacts_to_update(const sc_level *level, int kind, sc_state state,
                                    sc_direction side) {
    return level->updater->update_mask[state] &
           (kind == SHAPES ? 1 << sc_opposite(side) : TAKES_NEIGHBOUR_UPDATES);
}

// Leaves out turns whose blocks could not react. The first turn in the result, if there is one, is
// the first that could; later ones may be left in unchecked.
static inline __attribute__((always_inline)) unsigned
turns_that_react(sc_level *level, int kind, sc_block_cursor centre, unsigned turns) {
    if (level->trace_listener)
        return turns;
    unsigned found = 0;
    if (sc_is_deep_in_section(centre.pos)) {
#pragma GCC unroll 6
        for (int turn = 0; turn < SC_DIRECTIONS; turn++) {
            sc_direction side = orders[kind][turn];
            sc_state state = centre.cell[sc_cell_stride(side)];
            found |= (unsigned)reacts_to_update(level, kind, state, side) << turn;
        }
        return found & turns;
    }
    // Reading a block may load its chunk, so none is read before its turn could come.
#pragma GCC unroll 6
    for (int turn = 0; turn < SC_DIRECTIONS; turn++) {
        sc_direction side = orders[kind][turn];
        if (turns >> turn & 1 &&
            reacts_to_update(level, kind, *sc_cursor_beside(level, centre, side).cell, side))
            return turns & ~0U << turn;
    }
    return 0;
}

static inline bool is_needless_repeat(sc_level *level, int kind, sc_block_cursor block) {
    return kind == NEIGHBOURS && level->updater->update_mask[*block.cell] & IGNORES_REPEATS &&
           was_just_updated(level, block.pos);
}

// Finds the entry's next neighbour that needs its update, and gives its side and its state. That
// turn and all before it are taken out of the entry. Returns false if no such neighbour is left.
static inline __attribute__((always_inline)) bool find_next_neighbour(sc_level *level,
                                                                      update_entry *update,
                                                                      int kind, sc_direction *side,
                                                                      sc_state *state) {
    sc_block_cursor centre = sc_cursor_at(level, update->pos);
    unsigned turns = update->turns;
#pragma GCC unroll 6
    for (int turn = 0; turn < SC_DIRECTIONS; turn++) {
        if (!(turns >> turn & 1))
            continue;
        sc_block_cursor neighbour = sc_cursor_beside(level, centre, orders[kind][turn]);
        if (level->trace_listener ||
            (reacts_to_update(level, kind, *neighbour.cell, orders[kind][turn]) &&
             !is_needless_repeat(level, kind, neighbour))) {
            update->turns = (uint8_t)(turns & ~1U << turn);
            *side = orders[kind][turn];
            *state = *neighbour.cell;
            return true;
        }
    }
    update->turns = 0;
    return false;
}

// Updates one block for the entry on top of the stack, and pops the entry first if that block is
// its last. `waiting` gets the height of the stack before the block asks for any updates.
static inline void run_next_update(sc_level *level, size_t *waiting) {
    update_entry *top = &level->updater->stack.items[level->updater->stack.count - 1];
    sc_direction side = SC_DOWN;
    sc_state state = SC_AIR;
    bool is_found = true;
    if (top->kind == NEIGHBOURS)
        is_found = find_next_neighbour(level, top, NEIGHBOURS, &side, &state);
    else if (top->kind == SHAPES)
        is_found = find_next_neighbour(level, top, SHAPES, &side, &state);
    else if (top->kind == ONE_BLOCK)
        state = sc_get_block(level, top->pos);
    else
        state = top->flags;
    // The entry is copied, since a hook may push others over it or move the stack.
    update_entry update = *top;
    if (update.turns == 0)
        level->updater->stack.count--;
    *waiting = level->updater->stack.count;
    if (!is_found)
        return;
    sc_pos pos = update.kind >= ONE_BLOCK ? update.pos : sc_step(update.pos, side);
    if (level->trace_listener)
        level->trace_listener->cause = update.cause;
    if (update.kind == SHAPES) {
        sc_emit_trace_event(level, SC_DID_SHAPE_UPDATE, pos, (int32_t)sc_opposite(side), 0);
        sc_state fitted = level->rules.update_shape(
            &level->view, (sc_shape_change){pos, state, sc_opposite(side), update.source});
        if (fitted != state)
            sc_set_or_destroy(level, pos, fitted, update.flags, update.depth_left);
        return;
    }
    sc_emit_trace_event(level, SC_DID_UPDATE, pos, update.source, 0);
    const sc_block_rules *rules = sc_rules_of(level, state);
    if (rules->neighbour_changed)
        rules->neighbour_changed(level, pos, state, update.source);
}

// Runs updates until the stack is empty.
static void run_chain(sc_level *level) {
    uint64_t cause = level->trace_listener ? level->trace_listener->cause : 0;
    level->changes.version++;
    while (level->updater->stack.count > 0) {
        size_t waiting;
        run_next_update(level, &waiting);
        // Reverse the new entries, so that the one that was asked for first is on top.
        update_entry *stack = level->updater->stack.items;
        for (size_t low = waiting, high = level->updater->stack.count; low + 1 < high; low++) {
            update_entry lower = stack[low];
            stack[low] = stack[--high];
            stack[high] = lower;
        }
    }
    level->updater->count = 0;
    if (level->trace_listener)
        level->trace_listener->cause = cause;
}

// Queues an entry, and runs the chain if this starts one. `requests` is how many of the game's
// entries it stands for. As in the game, updates past the limit of a chain are dropped.
static inline void add_update(sc_level *level, update_entry update, int32_t requests) {
    if (level->updater->count >= MAX_CHAINED_UPDATES)
        return;
    update.cause = level->trace_listener ? level->trace_listener->cause : 0;
    SC_PUSH(level->updater->stack, update);
    level->updater->count += requests;
    if (level->updater->count == requests)
        run_chain(level);
}

void sc_update_neighbours(sc_level *level, sc_pos pos, sc_block source) {
    sc_emit_trace_event(level, SC_DID_REQUEST_NEIGHBOUR_UPDATES, pos, source, 0);
    // Outside a chain it would run at once, so it can be skipped if no neighbour would react now.
    if (level->updater->count > 0 ||
        turns_that_react(level, NEIGHBOURS, sc_cursor_at(level, pos), EVERY_TURN))
        add_update(
            level,
            (update_entry){.pos = pos, .source = source, .kind = NEIGHBOURS, .turns = EVERY_TURN},
            1);
}

void sc_update_neighbours_except(sc_level *level, sc_pos pos, sc_block source,
                                 sc_direction skipped) {
    sc_emit_trace_event(level, SC_DID_REQUEST_NEIGHBOUR_UPDATES, pos, source, 0);
    add_update(level,
               (update_entry){.pos = pos,
                              .source = source,
                              .kind = NEIGHBOURS,
                              .turns = EVERY_TURN ^ turn_of(NEIGHBOURS, skipped)},
               1);
}

void sc_update_two_deep(sc_level *level, sc_pos pos, sc_block source) {
    SC_EACH_SIDE (side) {
        sc_update_neighbours(level, sc_step(pos, side), source);
    }
}

void sc_update_block(sc_level *level, sc_pos pos, sc_block source) {
    sc_emit_trace_event(level, SC_DID_REQUEST_UPDATE, pos, source, 0);
    add_update(level, (update_entry){.pos = pos, .source = source, .kind = ONE_BLOCK}, 1);
}

void sc_update_block_as(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    sc_emit_trace_event(level, SC_DID_REQUEST_UPDATE, pos, source, 0);
    add_update(level,
               (update_entry){.pos = pos, .source = source, .kind = ONE_WITH_STATE, .flags = state},
               1);
}

void sc_update_comparators(sc_level *level, sc_pos pos, sc_block source) {
    SC_EACH_HORIZONTAL (side) {
        sc_pos next = sc_step(pos, side);
        if (!sc_loaded_chunk(level, sc_chunk_of(next)))
            continue;
        if (sc_state_has(sc_get_block(level, next), SC_IS_CONDUCTOR))
            next = sc_step(next, side);
        sc_state state = sc_get_block(level, next);
        if (sc_state_is(state, SC_BLOCK_COMPARATOR))
            sc_update_block_as(level, next, state, source);
    }
}

static inline update_entry shape_entry(sc_pos pos, sc_state state, uint8_t turns, unsigned flags,
                                       int depth_left) {
    return (update_entry){.pos = pos,
                          .source = state,
                          .kind = SHAPES,
                          .turns = turns,
                          .flags = (uint16_t)flags,
                          .depth_left = (uint16_t)depth_left};
}

void sc_update_shape(sc_level *level, sc_pos pos, sc_state state, sc_direction side, unsigned flags,
                     int depth_left) {
    sc_emit_trace_event(level, SC_DID_REQUEST_SHAPE_UPDATE, sc_step(pos, side), 0, 0);
    add_update(level, shape_entry(pos, state, turn_of(SHAPES, side), flags, depth_left), 1);
}

void sc_update_shapes(sc_level *level, sc_pos pos, sc_state state, unsigned flags, int depth_left) {
    // The game asks for six shape updates. Within a chain they would run one after another, so they
    // can wait as one entry, unless the limit might cut them short or a trace must show each.
    bool as_one = level->updater->count > 0 &&
                  level->updater->count < MAX_CHAINED_UPDATES - SC_DIRECTIONS &&
                  !level->trace_listener;
    if (as_one) {
        add_update(level, shape_entry(pos, state, EVERY_TURN, flags, depth_left), SC_DIRECTIONS);
        return;
    }
    // Outside a chain, each starts a chain of its own, which may change the other neighbours.
    for (unsigned turns = EVERY_TURN; turns; turns &= turns - 1) {
        unsigned reacting = turns;
        if (level->updater->count == 0)
            reacting = turns_that_react(level, SHAPES, sc_cursor_at(level, pos), turns);
        if (!reacting)
            return;
        int turn = __builtin_ctz(reacting);
        turns &= ~0U << turn;
        sc_update_shape(level, pos, state, orders[SHAPES][turn], flags, depth_left);
    }
}

sc_state sc_update_from_neighbour_shapes(sc_level *level, sc_pos pos, sc_state state) {
    for (int turn = 0; turn < SC_DIRECTIONS; turn++) {
        sc_direction side = orders[SHAPES][turn];
        if (reacts_to_update(level, SHAPES, state, sc_opposite(side)))
            state = level->rules.update_shape(
                &level->view, (sc_shape_change){pos, state, side, sc_get_beside(level, pos, side)});
    }
    return state;
}
