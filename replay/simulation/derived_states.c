#include "replay/simulation/derived_states.h"

#include "sim/blocks/families.h"

// A view of a level through which a shape update can only read. It has a random source of its own,
// so that the level's is left as it was.
typedef struct {
    sc_view view;
    sc_view *real;
    sc_random random;
} reading_view;

static sc_view *real_of(sc_view *view) {
    return ((reading_view *)view)->real;
}

static sc_state get(sc_view *view, sc_pos pos) {
    return sc_view_get(real_of(view), pos);
}

static int strong_signal(sc_view *view, sc_pos pos, sc_direction side) {
    return real_of(view)->strong_signal(real_of(view), pos, side);
}

static int brightness(sc_view *view, sc_pos pos) {
    return real_of(view)->brightness(real_of(view), pos);
}

static void ignore_tick(sc_view *view, sc_tick_kind kind, sc_pos pos, uint16_t type,
                        int32_t delay_ticks) {
}

static void ignore_unsupported(sc_view *view, sc_pos pos, const char *what) {
}

// Java's own shape updates do the work. One that would make another block is passed over, unless
// it turns the head of a plant such as kelp into its body, since Bedrock has one block for both.
static sc_state with_shape(sc_view *view, sc_pos pos, sc_state state) {
    SC_EACH_SIDE (side) {
        sc_state fitted = sc_state_after_shape_update(
            view, (sc_shape_change){pos, state, side, sc_view_beside(view, pos, side)});
        if (sc_same_block(fitted, state) || sc_family_of(fitted) == SC_FAMILY_GROWING_PLANT)
            state = fitted;
    }
    return state;
}

static sc_state with_power(sc_level *level, sc_pos pos, sc_state state) {
    switch (sc_family_of(state)) {
    case SC_FAMILY_DOOR: {
        sc_pos other =
            sc_state_get(state, SC_PROPERTY_HALF) == SC_LOWER_HALF ? sc_above(pos) : sc_below(pos);
        return sc_state_with_powered(state,
                                     sc_is_powered(level, pos) || sc_is_powered(level, other));
    }
    case SC_FAMILY_FENCE_GATE:
    case SC_FAMILY_NOTE_BLOCK:
    case SC_FAMILY_SKULL:
    case SC_FAMILY_TRAPDOOR: return sc_state_with_powered(state, sc_is_powered(level, pos));
    default: return state;
    }
}

// Returns whether the block changed.
static bool put(sc_level *level, sc_pos pos, sc_state state) {
    return sc_set_block(level, pos, state, SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
}

// Each pass carries the distance at least one block farther from a log.
static void derive_leaves(sc_level *level, const sc_build_block *blocks, size_t count) {
    enum { FARTHEST = 7 };
    bool has_changed = true;
    for (int pass = 0; pass < FARTHEST && has_changed; pass++) {
        has_changed = false;
        for (size_t i = 0; i < count; i++) {
            sc_state state = sc_get_block(level, blocks[i].pos);
            if (sc_family_of(state) == SC_FAMILY_LEAVES)
                has_changed |= put(level, blocks[i].pos,
                                   sc_leaves_with_distance(&level->view, blocks[i].pos, state));
        }
    }
}

void sc_derive_states(sc_level *level, const sc_build_block *blocks, size_t count) {
    reading_view reading = {.view = level->view, .real = &level->view, .random = level->random};
    reading.view.get = get;
    reading.view.schedule = ignore_tick;
    reading.view.has_tick = sc_static_view_has_tick;
    reading.view.strong_signal = strong_signal;
    reading.view.moving_support = sc_static_view_support;
    reading.view.brightness = brightness;
    reading.view.unsupported = ignore_unsupported;
    reading.view.random = &reading.random;
    for (size_t i = 0; i < count; i++) {
        sc_pos pos = blocks[i].pos;
        put(level, pos,
            with_power(level, pos, with_shape(&reading.view, pos, sc_get_block(level, pos))));
    }
    derive_leaves(level, blocks, count);
}
