// What a shape rule may see and do, whether in a live level or in a chunk being generated.
#pragma once

#include "sim/base/random.h"
#include "sim/data/dimension.h"
#include "sim/data/rule_tags.h"
#include "sim/world/chunk.h"

typedef struct sc_view {
    sc_state (*get)(struct sc_view *view, sc_pos pos);
    // `type` is a block, or an sc_fluid_type.
    void (*schedule)(struct sc_view *view, sc_tick_kind kind, sc_pos pos, uint16_t type,
                     int32_t delay_ticks);
    bool (*has_tick)(struct sc_view *view, sc_pos pos, sc_state state);
    int (*strong_signal)(struct sc_view *view, sc_pos pos, sc_direction side);
    // A state whose faces bear weight as those of the moving block there do, for now.
    sc_state (*moving_support)(struct sc_view *view, sc_pos pos);
    int (*brightness)(struct sc_view *view, sc_pos pos); // by day
    // Reports a block that would have acted here, had simctl a rule for it.
    void (*unsupported)(struct sc_view *view, sc_pos pos, const char *what);
    sc_random *random;
    const sc_rule_tags *tags;
    sc_dimension_type dimension;
} sc_view;

// The hooks of a view of blocks at rest, where nothing ticks or moves.
bool sc_resting_has_tick(sc_view *view, sc_pos pos, sc_state state);
int sc_resting_signal(sc_view *view, sc_pos pos, sc_direction side);
sc_state sc_resting_support(sc_view *view, sc_pos pos);

// The game counts a source and its flow as two fluids, and a scheduled tick names one of them.
typedef enum {
    SC_FLOWING_WATER,
    SC_STILL_WATER,
    SC_FLOWING_LAVA,
    SC_STILL_LAVA,
    SC_FLUID_TYPES
} sc_fluid_type;

static inline sc_fluid_type sc_fluid_type_of(sc_fluid fluid) {
    return (sc_fluid_type)((fluid.kind == SC_LAVA) * 2 + fluid.source);
}

static inline sc_state sc_view_get(sc_view *view, sc_pos pos) {
    return view->get(view, pos);
}

static inline sc_state sc_view_beside(sc_view *view, sc_pos pos, sc_direction side) {
    return view->get(view, sc_step(pos, side));
}

// The state to ask whether the block at `pos` can hold something up.
static inline sc_state sc_as_support(sc_view *view, sc_pos pos, sc_state state) {
    return sc_family_of(state) == SC_FAMILY_MOVING_PISTON ? view->moving_support(view, pos) : state;
}

static inline sc_state sc_support_beside(sc_view *view, sc_pos pos, sc_direction side) {
    return sc_as_support(view, sc_step(pos, side), sc_view_beside(view, pos, side));
}

static inline bool sc_tagged(const sc_view *view, sc_rule_tag tag, sc_state state) {
    return sc_block_set_holds(&view->tags->sets[tag], state);
}
