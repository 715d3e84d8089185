// What a bucket takes from a block and leaves in it. Captures check the buckets that dispensers
// use.
#include "sim/blocks/fluids/buckets.h"

sc_item sc_fill_bucket(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    if (sc_state_test(state, SC_PROPERTY_WATERLOGGED)) {
        sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, false),
                     SC_UPDATE_NEIGHBOURS);
        sc_break_if_unsupported(level, pos, state);
        return SC_ITEM_WATER_BUCKET;
    }
    bool is_source = sc_family_of(state) == SC_FAMILY_BUBBLE_COLUMN ||
                     (sc_family_of(state) == SC_FAMILY_LIQUID && sc_state_fluid[state].source);
    if (!is_source && !sc_state_is(state, SC_BLOCK_POWDER_SNOW))
        return SC_ITEM_AIR;
    sc_set_block(level, pos, SC_AIR, SC_UPDATE_NEIGHBOURS);
    if (!is_source)
        return SC_ITEM_POWDER_SNOW_BUCKET;
    return sc_state_is(state, SC_BLOCK_LAVA) ? SC_ITEM_LAVA_BUCKET : SC_ITEM_WATER_BUCKET;
}

bool sc_empty_bucket(sc_level *level, sc_pos pos, sc_item bucket) {
    sc_state state = sc_get_block(level, pos);
    if (bucket == SC_ITEM_POWDER_SNOW_BUCKET)
        return sc_state_has(state, SC_IS_AIR) &&
               sc_set_block(level, pos, sc_default_state(SC_BLOCK_POWDER_SNOW),
                            SC_UPDATE_NEIGHBOURS);
    bool is_water = bucket == SC_ITEM_WATER_BUCKET;
    bool is_double_slab =
        sc_tagged(&level->view, SC_TAG_SLABS, state) && sc_state_has(state, SC_IS_FULL_CUBE);
    bool waterlogs = is_water && sc_has_property(state, SC_PROPERTY_WATERLOGGED) && !is_double_slab;
    if (!waterlogs && !sc_state_has(state, SC_IS_REPLACEABLE) && sc_state_has(state, SC_IS_SOLID))
        return false;
    // The bucket is emptied to no effect if the water evaporates or the block already holds some.
    if (is_water &&
        (level->view.dimension.water_evaporates ||
         (sc_state_has(state, SC_HAS_FLUID) && sc_family_of(state) != SC_FAMILY_LIQUID)))
        return true;
    if (waterlogs) {
        state = sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, true);
        bool is_extinguished =
            sc_family_of(state) == SC_FAMILY_CAMPFIRE || sc_family_of(state) == SC_FAMILY_CANDLE;
        sc_set_block(level, pos,
                     is_extinguished ? sc_state_with_flag(state, SC_PROPERTY_LIT, false) : state,
                     SC_UPDATE_NEIGHBOURS);
        sc_schedule_fluid_tick(&level->view, pos, sc_state_fluid[state]);
        return true;
    }
    if (sc_family_of(state) != SC_FAMILY_LIQUID)
        sc_destroy_block(level, pos, true);
    sc_set_block(level, pos, sc_default_state(is_water ? SC_BLOCK_WATER : SC_BLOCK_LAVA),
                 SC_UPDATE_NEIGHBOURS);
    return true;
}
