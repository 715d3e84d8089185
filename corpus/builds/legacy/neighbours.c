// What a version before 1.13 worked out from a block's neighbours, and what Java's shape updates
// would not give it when it is placed: the halves of doors, plants and chests, and the stems that
// have a fruit.
#include "corpus/builds/block_changes.h"
#include "corpus/builds/legacy/legacy.h"
#include "corpus/builds/stored_build.h"
#include "sim/blocks/containers/containers.h"

#include <stdlib.h>

static int by_cell(const void *a, const void *b, void *unused) {
    return sc_compare_cells(a, b);
}

// Returns NULL if the build has no block there.
static sc_build_block *block_at(const sc_build *build, sc_pos pos) {
    if (build->blocks.count == 0)
        return NULL;
    return bsearch(&pos, build->blocks.items, build->blocks.count, sizeof(sc_build_block),
                   sc_compare_cells);
}

// Two chests of a kind that stood side by side were always one.
static void join_chest(const sc_build *build, sc_build_block *chest) {
    if (sc_state_get(chest->state, SC_PROPERTY_TYPE) != SC_SINGLE_CHEST)
        return;
    for (int half = SC_LEFT_CHEST; half <= SC_RIGHT_CHEST; half++) {
        sc_state joined = sc_state_with(chest->state, SC_PROPERTY_TYPE, half);
        sc_build_block *other = block_at(build, sc_step(chest->pos, sc_chest_partner(joined)));
        if (other && other->state == chest->state) {
            chest->state = joined;
            other->state = sc_state_with(joined, SC_PROPERTY_TYPE, sc_other_chest_half(half));
            return;
        }
    }
}

// The flattening makes every pumpkin a carved one, but not one that has grown from a stem.
static void attach_stem(const sc_build *build, sc_build_block *stem) {
    enum { GROWN = 7 };
    bool is_melon = sc_state_is(stem->state, SC_BLOCK_MELON_STEM);
    if (sc_state_get(stem->state, SC_PROPERTY_AGE) != GROWN)
        return;
    SC_EACH_HORIZONTAL (side) {
        sc_build_block *fruit = block_at(build, sc_step(stem->pos, side));
        if (fruit && !is_melon && sc_state_is(fruit->state, SC_BLOCK_CARVED_PUMPKIN))
            fruit->state = sc_default_state(SC_BLOCK_PUMPKIN);
        if (!fruit || !sc_state_is(fruit->state, is_melon ? SC_BLOCK_MELON : SC_BLOCK_PUMPKIN))
            continue;
        sc_block attached =
            is_melon ? SC_BLOCK_ATTACHED_MELON_STEM : SC_BLOCK_ATTACHED_PUMPKIN_STEM;
        stem->state = sc_state_facing(sc_default_state(attached), side);
        return;
    }
}

// Water and lava had block ticks. A tick's old name says too little, so it takes its block's.
static void name_ticks(sc_build *build) {
    size_t kept = 0;
    for (size_t i = 0; i < build->ticks[SC_BLOCK_TICKS].count; i++) {
        sc_saved_tick tick = build->ticks[SC_BLOCK_TICKS].items[i];
        const sc_build_block *block = block_at(build, tick.pos);
        if (!block)
            continue;
        if (block->state != SC_STAND_IN)
            tick.type = sc_state_info(block->state)->name;
        if (sc_family_of(block->state) == SC_FAMILY_LIQUID)
            SC_PUSH(build->ticks[SC_FLUID_TICKS], tick);
        else
            build->ticks[SC_BLOCK_TICKS].items[kept++] = tick;
    }
    build->ticks[SC_BLOCK_TICKS].count = kept;
}

void sc_complete_legacy_blocks(sc_build *build) {
    SC_SORT(build->blocks, by_cell);
    for (size_t i = 0; i < build->blocks.count; i++) {
        sc_build_block *block = &build->blocks.items[i];
        sc_build_block *above = sc_has_property(block->state, SC_PROPERTY_HALF)
                                    ? block_at(build, sc_above(block->pos))
                                    : NULL;
        if (above)
            sc_join_halves(block, above);
        if (sc_state_is(block->state, SC_BLOCK_CHEST) ||
            sc_state_is(block->state, SC_BLOCK_TRAPPED_CHEST))
            join_chest(build, block);
        if (sc_state_is(block->state, SC_BLOCK_MELON_STEM) ||
            sc_state_is(block->state, SC_BLOCK_PUMPKIN_STEM))
            attach_stem(build, block);
    }
    name_ticks(build);
    build->lacks_derived_states = true;
}
