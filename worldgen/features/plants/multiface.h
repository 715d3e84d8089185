// Glow lichen and sculk veins as they spread during generation.
#pragma once

#include "sim/blocks/plants/multiface_spreader.h"
#include "worldgen/features/worldgen_level.h"

// Sets a block that has spread, and marks it for post-processing.
static inline bool sc_worldgen_set_spread(sc_view *view, sc_pos pos, sc_state state) {
    sc_worldgen_mark_for_post_processing((sc_worldgen_level *)view, pos);
    return sc_worldgen_set_state((sc_worldgen_level *)view, pos, state);
}

// Returns a spreader of that block that works on the level.
static inline sc_multiface_spreader sc_worldgen_spreader(sc_worldgen_level *level, sc_block block) {
    return (sc_multiface_spreader){
        .view = &level->view, .set = sc_worldgen_set_spread, .block = block};
}
