// A write goes through these steps, in the game's order, which redstone depends on:
//
// 1. The state is stored, and the heightmaps and the light take note.
// 2. If it is another block, the old block entity is removed and the old block's removal hook runs.
// 3. The new block's placement hook runs, and its block entity is made.
// 4. Neighbour updates go out, and then updates for comparators.
// 5. Shape updates go out.
//
// Any hook may write to the same position again, so the later steps check what is there.
#include "sim/level/writes.h"

#include "sim/data/light_traits.h"
#include "sim/level/block_entities.h"
#include "sim/level/broadcasts.h"
#include "sim/level/drops.h"
#include "sim/level/game_events.h"
#include "sim/level/lighting.h"
#include "sim/level/reads.h"
#include "sim/world/heightmap.h"
#include "sim/world/stand_ins.h"

sc_state sc_fluid_block(sc_fluid fluid) {
    if (fluid.kind == SC_NO_FLUID)
        return SC_AIR;
    // The property `level` is 0 for a source and rises as the flow thins. Falling adds 8.
    int level = 0;
    if (!fluid.source)
        level = 8 - fluid.amount + (fluid.falling ? 8 : 0);
    return sc_state_with(sc_default_state(fluid.kind == SC_WATER ? SC_BLOCK_WATER : SC_BLOCK_LAVA),
                         SC_PROPERTY_LEVEL, level);
}

// Copper keeps its block entity as it weathers or is waxed.
static bool keeps_block_entity(const sc_level *level, sc_state old, sc_state state) {
    static const sc_rule_tag kinds[] = {SC_TAG_COPPER_CHESTS, SC_TAG_COPPER_GOLEM_STATUES};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (sc_tagged(&level->view, kinds[i], old) && sc_tagged(&level->view, kinds[i], state))
            return true;
    return false;
}

static void remove_block_entity(sc_level *level, sc_pos pos, sc_state old, unsigned flags) {
    sc_block_entity *entity = sc_find_block_entity(level, pos);
    if (entity && !(flags & SC_UPDATE_KEEP_CONTENTS) &&
        sc_rules_of(level, old)->pre_remove_side_effects)
        sc_rules_of(level, old)->pre_remove_side_effects(level, entity);
    sc_block_entity_remove(level, pos);
}

// Stores the state, and brings everything up to date that is derived from the blocks. It runs no
// hook.
static void store(sc_level *level, sc_cached_section *cached, sc_pos pos, sc_state old,
                  sc_state state) {
    sc_chunk *chunk = cached->live->chunk;
    sc_write write = {pos, G_UNLIKELY(old == SC_STAND_IN) ? sc_chunk_true_state(chunk, pos) : old};
    if (cached->blocks == level->chunks.all_air)
        cached->blocks = sc_section_expand(&chunk->sections[(pos.y - chunk->min_y) >> 4]);
    cached->blocks[sc_block_index(pos.x, pos.y, pos.z)] = state;
    level->changes.version++;
    int change = sc_state_has(state, SC_TICKS_RANDOMLY) - sc_state_has(old, SC_TICKS_RANDOMLY);
    if (change) {
        sc_random_ticking_blocks *random_ticking =
            &cached->live->random_ticking[(pos.y - chunk->min_y) >> 4];
        random_ticking->count += change;
        random_ticking->layers |= 1U << (pos.y & 15);
        cached->live->random_ticking_total += change;
    }
    if (sc_is_lit(chunk) && sc_light_traits_differ(old, state))
        SC_PUSH(level->light->changes, pos);
    if (sc_heightmaps_distinguish(chunk, old, state))
        sc_heightmaps_update(chunk, pos);
    SC_PUSH(level->changes.writes, write);
    sc_mark_chunk_dirty(level, cached->live);
    sc_emit_trace_event(level, SC_DID_CHANGE, pos, old, 0);
}

// Runs steps 2 and 3. Returns false if the old block's hooks have put another block there.
static bool run_hooks(sc_level *level, sc_pos pos, sc_state old, sc_state state, unsigned flags) {
    bool is_other_block = !sc_state_is(old, sc_state_block[state]);
    // As in the game, a rail that only changes its state counts as removed.
    if (is_other_block || sc_family_of(state) == SC_FAMILY_RAIL) {
        if (sc_has_block_entity(&level->view, old) && !keeps_block_entity(level, old, state))
            remove_block_entity(level, pos, old, flags);
        if ((flags & (SC_UPDATE_NEIGHBOURS | SC_UPDATE_MOVE_BY_PISTON)) &&
            sc_rules_of(level, old)->affect_neighbours_after_removal)
            sc_rules_of(level, old)
                ->affect_neighbours_after_removal(level, pos, old,
                                                  flags & SC_UPDATE_MOVE_BY_PISTON);
        if (!sc_state_is(sc_get_block(level, pos), sc_state_block[state]))
            return false;
    }
    if (!(flags & SC_UPDATE_SKIP_ON_PLACE) && sc_rules_of(level, state)->on_place)
        sc_rules_of(level, state)->on_place(level, pos, state, old);
    sc_block_entity *entity =
        sc_has_block_entity(&level->view, state) ? sc_block_entity_at(level, pos) : NULL;
    if (entity)
        entity->state = sc_get_block(level, pos);
    return true;
}

static bool set_block(sc_level *level, sc_pos pos, sc_state state, unsigned flags, int depth_left) {
    sc_cached_section *cached = sc_section_at(level, pos);
    sc_state old = cached->blocks[sc_block_index(pos.x, pos.y, pos.z)];
    if (!cached->live || old == state)
        return false;
    store(level, cached, pos, old, state);
    if (!run_hooks(level, pos, old, state, flags))
        return false;
    // If a hook changed the block again, that write has sent its own updates.
    if (sc_get_block(level, pos) != state)
        return true;
    if (flags & SC_UPDATE_NEIGHBOURS) {
        sc_update_neighbours(level, pos, sc_state_block[old]);
        if (sc_state_has(state, SC_HAS_ANALOG_OUTPUT))
            sc_update_comparators(level, pos, sc_state_block[state]);
    }
    if (!(flags & SC_UPDATE_KNOWN_SHAPE) && depth_left > 0) {
        flags &= ~(unsigned)(SC_UPDATE_NEIGHBOURS | SC_UPDATE_SUPPRESS_DROPS);
        sc_update_indirect_shapes(level, pos, old, flags, depth_left - 1);
        sc_update_shapes(level, pos, state, flags, depth_left - 1);
        sc_update_indirect_shapes(level, pos, state, flags, depth_left - 1);
    }
    return true;
}

static bool destroy_block(sc_level *level, sc_pos pos, bool drops, sc_entity *breaker,
                          int depth_left) {
    sc_state state = sc_get_block(level, pos);
    if (sc_state_has(state, SC_IS_AIR))
        return false;
    if (sc_family_of(state) != SC_FAMILY_FIRE)
        sc_block_broken_event(level, pos, NULL, state);
    if (drops)
        sc_drop_loot_by(level, pos, state, (sc_breaker){.entity = breaker});
    if (!set_block(level, pos, sc_fluid_block(sc_state_fluid[state]), SC_UPDATE_NEIGHBOURS,
                   depth_left))
        return false;
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_DESTROY, pos, breaker, state);
    return true;
}

bool sc_set_block(sc_level *level, sc_pos pos, sc_state state, unsigned flags) {
    return set_block(level, pos, state, flags, SC_MAX_SHAPE_DEPTH);
}

bool sc_remove_block(sc_level *level, sc_pos pos) {
    return sc_set_block(level, pos, sc_fluid_block(sc_state_fluid[sc_get_block(level, pos)]),
                        SC_UPDATE_NEIGHBOURS);
}

bool sc_destroy_block(sc_level *level, sc_pos pos, bool drops) {
    return destroy_block(level, pos, drops, NULL, SC_MAX_SHAPE_DEPTH);
}

bool sc_destroy_block_by(sc_level *level, sc_pos pos, bool drops, sc_entity *breaker) {
    return destroy_block(level, pos, drops, breaker, SC_MAX_SHAPE_DEPTH);
}

void sc_set_or_destroy(sc_level *level, sc_pos pos, sc_state state, unsigned flags,
                       int depth_left) {
    if (sc_state_has(state, SC_IS_AIR))
        destroy_block(level, pos, !(flags & SC_UPDATE_SUPPRESS_DROPS), NULL, depth_left);
    else
        set_block(level, pos, state, flags & ~(unsigned)SC_UPDATE_SUPPRESS_DROPS, depth_left);
}
