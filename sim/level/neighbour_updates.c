#include "sim/level/neighbour_updates.h"

#include "sim/level/writes.h"

enum { BLOCKS, SHAPES, ITSELF, AS_IT_WAS };
enum { EVERY_TURN = 63 };

enum { REMEMBERED_UPDATES = 512, MAX_CHAINED_UPDATES = 1000000 };

// An entry of the neighbour updater: updates of one kind for some of the blocks around a position.
typedef struct {
    sc_pos pos;
    uint16_t source; // the block that changed; for shape updates, its state
    uint8_t kind;
    uint8_t turns; // a bit for each that is still to be told, in the order of its kind
    uint16_t flags, depth_left;
    uint64_t cause;
} sc_update;

// A block that has had an update at that moment.
typedef struct {
    sc_pos pos;
    uint64_t moment;
} sc_heard;

struct sc_neighbour_updater {
    SC_LIST(sc_update) stack;
    int32_t count; // of the updates asked for in this chain
    sc_heard heard[REMEMBERED_UPDATES];
    uint8_t update_mask[SC_STATE_COUNT]; // the updates that each state could react to
};

static const sc_direction orders[2][SC_DIRECTIONS] = {
    [BLOCKS] = {SC_WEST, SC_EAST, SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH},
    [SHAPES] = {SC_WEST, SC_EAST, SC_NORTH, SC_SOUTH, SC_DOWN, SC_UP}};

static uint8_t turn_of(int kind, sc_direction side) {
    static const uint8_t turns[2][SC_DIRECTIONS] = {
        [BLOCKS] = {4, 8, 16, 32, 1, 2}, [SHAPES] = {16, 32, 4, 8, 1, 2}};
    return turns[kind][side];
}

static inline bool has_just_heard(sc_level *level, sc_pos pos) {
    sc_heard *last = &level->updater->heard[(pos.x & 7) | (pos.y & 7) << 3 | (pos.z & 7) << 6];
    if (last->moment == level->changes.moment && sc_pos_equal(last->pos, pos))
        return true;
    *last = (sc_heard){pos, level->changes.moment};
    return false;
}

// The bits under these are the sides toward which a state takes shape updates.
enum { HEARS_BLOCKS = 1 << SC_DIRECTIONS, HEARS_ONCE = 2 << SC_DIRECTIONS };

void sc_neighbour_updater_create(sc_level *level) {
    level->updater = SC_ARENA_NEW(&level->arena, struct sc_neighbour_updater, 1);
    SC_OWN(&level->arena, level->updater->stack);
    for (int i = 0; i < SC_STATE_COUNT; i++) {
        sc_state state = (sc_state)i;
        const sc_block_rules *rules = sc_rules_of(level, state);
        unsigned sides = sc_state_has(state, SC_HAS_FLUID) ? EVERY_TURN
                         : rules->watched_side             ? 1U << rules->watched_side(state)
                         : rules->update_shape             ? EVERY_TURN
                                                           : 0;
        level->updater->update_mask[i] =
            (uint8_t)(sides | (rules->neighbour_changed ? HEARS_BLOCKS : 0) |
                      (rules->ignores_repeated_update ? HEARS_ONCE : 0));
    }
}

// `side` is the one on which it lies from the change.
static inline bool reacts_to_update(const sc_level *level, int kind, sc_state state,
                                    sc_direction side) {
    return level->updater->update_mask[state] &
           (kind == SHAPES ? 1 << sc_opposite(side) : HEARS_BLOCKS);
}

// Those of the turns whose block could react. Most could not, so they are passed over, unless
// someone is watching.
static inline __attribute__((always_inline)) unsigned
turns_that_react(sc_level *level, int kind, sc_spot middle, unsigned turns) {
    if (level->watcher)
        return turns;
    unsigned found = 0;
    if (sc_is_deep_in_section(middle.pos)) {
#pragma GCC unroll 6
        for (int turn = 0; turn < SC_DIRECTIONS; turn++) {
            sc_direction side = orders[kind][turn];
            found |=
                (unsigned)reacts_to_update(level, kind, middle.cell[sc_cell_stride(side)], side)
                << turn;
        }
        return found & turns;
    }
    // Reading a block may load its chunk, so none is read before its turn could come.
#pragma GCC unroll 6
    for (int turn = 0; turn < SC_DIRECTIONS; turn++) {
        sc_direction side = orders[kind][turn];
        if (turns >> turn & 1 &&
            reacts_to_update(level, kind, *sc_spot_beside(level, middle, side).cell, side))
            return turns & ~0U << turn;
    }
    return 0;
}

// Leaves the update's turns as they will be after the one that it finds.
static inline __attribute__((always_inline)) bool
find_listener(sc_level *level, sc_update *update, int kind, sc_direction *side, sc_state *state) {
    sc_spot middle = sc_spot_at(level, update->pos);
    unsigned turns = update->turns;
#pragma GCC unroll 6
    for (int turn = 0; turn < SC_DIRECTIONS; turn++) {
        if (!(turns >> turn & 1))
            continue;
        sc_spot spot = sc_spot_beside(level, middle, orders[kind][turn]);
        if (level->watcher ||
            (reacts_to_update(level, kind, *spot.cell, orders[kind][turn]) &&
             !(kind == BLOCKS && level->updater->update_mask[*spot.cell] & HEARS_ONCE &&
               has_just_heard(level, spot.pos)))) {
            update->turns = (uint8_t)(turns & ~1U << turn);
            *side = orders[kind][turn];
            *state = *spot.cell;
            return true;
        }
    }
    update->turns = 0;
    return false;
}

// Runs one piece of the update on top of the stack, having removed the update if that is its last.
static inline void run_next_piece(sc_level *level, size_t *waiting) {
    sc_update *top = &level->updater->stack.items[level->updater->stack.count - 1];
    sc_direction side = SC_DOWN;
    sc_state state = top->kind == AS_IT_WAS ? top->flags
                     : top->kind == ITSELF  ? sc_get_block(level, top->pos)
                                            : SC_AIR;
    bool is_found = top->kind == BLOCKS
                        ? find_listener(level, top, BLOCKS, &side, &state)
                        : top->kind != SHAPES || find_listener(level, top, SHAPES, &side, &state);
    sc_update update = *top;
    *waiting = level->updater->stack.count -= update.turns == 0;
    if (!is_found)
        return;
    sc_pos pos = update.kind >= ITSELF ? update.pos : sc_step(update.pos, side);
    if (level->watcher)
        level->watcher->cause = update.cause;
    if (update.kind == SHAPES) {
        sc_notify(level, SC_DID_SHAPE_UPDATE, pos, (int32_t)sc_opposite(side), 0);
        sc_state fitted = level->rules.update_shape(
            &level->view, (sc_shape_change){pos, state, sc_opposite(side), update.source});
        if (fitted != state)
            sc_set_or_destroy(level, pos, fitted, update.flags, update.depth_left);
        return;
    }
    sc_notify(level, SC_DID_UPDATE, pos, update.source, 0);
    const sc_block_rules *rules = sc_rules_of(level, state);
    if (rules->neighbour_changed)
        rules->neighbour_changed(level, pos, state, update.source);
}

// Updates caused by an update wait until it returns, then run in order, ahead of those that were
// waiting already.
static void run_chain(sc_level *level) {
    uint64_t cause = level->watcher ? level->watcher->cause : 0;
    level->changes.moment++;
    while (level->updater->stack.count > 0) {
        size_t waiting;
        run_next_piece(level, &waiting);
        sc_update *stack = level->updater->stack.items;
        for (size_t low = waiting, high = level->updater->stack.count; low + 1 < high; low++) {
            sc_update lower = stack[low];
            stack[low] = stack[--high];
            stack[high] = lower;
        }
    }
    level->updater->count = 0;
    if (level->watcher)
        level->watcher->cause = cause;
}

// Past the limit of one chain, updates are dropped.
static inline void add_update(sc_level *level, sc_update update, int32_t requests) {
    if (level->updater->count >= MAX_CHAINED_UPDATES)
        return;
    update.cause = level->watcher ? level->watcher->cause : 0;
    SC_PUSH(level->updater->stack, update);
    level->updater->count += requests;
    if (level->updater->count == requests)
        run_chain(level);
}

void sc_update_neighbours(sc_level *level, sc_pos pos, sc_block source) {
    sc_notify(level, SC_DID_ASK_AROUND, pos, source, 0);
    // Outside a chain it would run at once, so who hears it is known now.
    if (level->updater->count > 0 ||
        turns_that_react(level, BLOCKS, sc_spot_at(level, pos), EVERY_TURN))
        add_update(level,
                   (sc_update){.pos = pos, .source = source, .kind = BLOCKS, .turns = EVERY_TURN},
                   1);
}

void sc_update_neighbours_but(sc_level *level, sc_pos pos, sc_block source, sc_direction skipped) {
    sc_notify(level, SC_DID_ASK_AROUND, pos, source, 0);
    add_update(level,
               (sc_update){.pos = pos,
                           .source = source,
                           .kind = BLOCKS,
                           .turns = EVERY_TURN ^ turn_of(BLOCKS, skipped)},
               1);
}

void sc_update_two_deep(sc_level *level, sc_pos pos, sc_block source) {
    SC_EACH_SIDE (side) {
        sc_update_neighbours(level, sc_step(pos, side), source);
    }
}

void sc_update_block(sc_level *level, sc_pos pos, sc_block source) {
    sc_notify(level, SC_DID_ASK_UPDATE, pos, source, 0);
    add_update(level, (sc_update){.pos = pos, .source = source, .kind = ITSELF}, 1);
}

void sc_update_block_as(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    sc_notify(level, SC_DID_ASK_UPDATE, pos, source, 0);
    add_update(level, (sc_update){.pos = pos, .source = source, .kind = AS_IT_WAS, .flags = state},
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

void sc_update_shape(sc_level *level, sc_pos pos, sc_state state, sc_direction side, unsigned flags,
                     int depth_left) {
    sc_notify(level, SC_DID_ASK_SHAPE, sc_step(pos, side), 0, 0);
    add_update(level,
               (sc_update){pos, state, SHAPES, turn_of(SHAPES, side), (uint16_t)flags,
                           (uint16_t)depth_left, 0},
               1);
}

void sc_update_shapes(sc_level *level, sc_pos pos, sc_state state, unsigned flags, int depth_left) {
    // Within a chain the six can wait as one entry. Outside one, each starts a chain of its own.
    bool as_one = level->updater->count > 0 &&
                  level->updater->count < MAX_CHAINED_UPDATES - SC_DIRECTIONS && !level->watcher;
    if (as_one)
        add_update(
            level,
            (sc_update){pos, state, SHAPES, EVERY_TURN, (uint16_t)flags, (uint16_t)depth_left, 0},
            SC_DIRECTIONS);
    for (unsigned turns = as_one ? 0 : EVERY_TURN; turns; turns &= turns - 1) {
        unsigned heard = level->updater->count
                             ? turns
                             : turns_that_react(level, SHAPES, sc_spot_at(level, pos), turns);
        if (!heard)
            return;
        int turn = __builtin_ctz(heard);
        turns &= ~0U << turn;
        sc_update_shape(level, pos, state, orders[SHAPES][turn], flags, depth_left);
    }
}

sc_state sc_fit_to_neighbours(sc_level *level, sc_pos pos, sc_state state) {
    for (int turn = 0; turn < SC_DIRECTIONS; turn++) {
        sc_direction side = orders[SHAPES][turn];
        if (reacts_to_update(level, SHAPES, state, sc_opposite(side)))
            state = level->rules.update_shape(
                &level->view, (sc_shape_change){pos, state, side, sc_get_beside(level, pos, side)});
    }
    return state;
}
