#include "sim/level/writes.h"

#include "sim/data/light_traits.h"
#include "sim/level/block_entities.h"
#include "sim/level/drops.h"
#include "sim/level/lighting.h"
#include "sim/world/heightmap.h"

sc_state sc_fluid_block(sc_fluid fluid) {
    if (fluid.kind == SC_NO_FLUID)
        return SC_AIR;
    int level = fluid.source ? 0 : 8 - fluid.amount + 8 * fluid.falling;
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

static void end_block_entity(sc_level *level, sc_pos pos, sc_state old, unsigned flags) {
    sc_block_entity *entity = sc_find_block_entity(level, pos);
    if (entity && !(flags & SC_KEEP_CONTENTS) && sc_rules_of(level, old)->ending)
        sc_rules_of(level, old)->ending(level, entity);
    sc_block_entity_remove(level, pos);
}

static void store(sc_level *level, sc_near_section *near, sc_pos pos, sc_state old,
                  sc_state state) {
    sc_chunk *chunk = near->live->chunk;
    if (near->blocks == level->chunks.all_air)
        near->blocks = sc_section_expand(&chunk->sections[(pos.y - chunk->min_y) >> 4]);
    near->blocks[sc_block_index(pos.x, pos.y, pos.z)] = state;
    level->changes.moment++;
    int grows = sc_state_has(state, SC_TICKS_RANDOMLY) - sc_state_has(old, SC_TICKS_RANDOMLY);
    if (grows) {
        sc_growing *growing = &near->live->growing[(pos.y - chunk->min_y) >> 4];
        growing->count += grows;
        growing->layers |= 1U << (pos.y & 15);
        near->live->growing_total += grows;
    }
    if (sc_is_lit(chunk) && sc_light_tells_apart(old, state))
        SC_PUSH(level->light->changes, pos);
    if (sc_heightmaps_tell_apart(old, state))
        sc_heightmaps_update(chunk, pos);
    SC_PUSH(level->changes.writes, (sc_write){pos, old});
    sc_level_touch(level, near->live);
    sc_notify(level, SC_DID_CHANGE, pos, old, 0);
}

// False if a hook has put another block there.
static bool run_hooks(sc_level *level, sc_pos pos, sc_state old, sc_state state, unsigned flags) {
    bool is_other_block = !sc_state_is(old, sc_state_block[state]);
    if (is_other_block || sc_family_of(state) == SC_FAMILY_RAIL) {
        if (sc_state_has(old, SC_HAS_BLOCK_ENTITY) && !keeps_block_entity(level, old, state))
            end_block_entity(level, pos, old, flags);
        if ((flags & (SC_TELL_NEIGHBOURS | SC_BY_PISTON)) && sc_rules_of(level, old)->removed)
            sc_rules_of(level, old)->removed(level, pos, old, flags & SC_BY_PISTON);
        if (!sc_state_is(sc_get_block(level, pos), sc_state_block[state]))
            return false;
    }
    if (!(flags & SC_SKIP_PLACED_HOOK) && sc_rules_of(level, state)->placed)
        sc_rules_of(level, state)->placed(level, pos, state, old);
    sc_block_entity *entity =
        sc_state_has(state, SC_HAS_BLOCK_ENTITY) ? sc_block_entity_at(level, pos) : NULL;
    if (entity)
        entity->state = sc_get_block(level, pos);
    return true;
}

static bool set_block(sc_level *level, sc_pos pos, sc_state state, unsigned flags, int depth_left) {
    sc_near_section *near = sc_section_at(level, pos);
    sc_state old = near->blocks[sc_block_index(pos.x, pos.y, pos.z)];
    if (!near->live || old == state)
        return false;
    store(level, near, pos, old, state);
    if (!run_hooks(level, pos, old, state, flags))
        return false;
    // If a hook changed the block again, that change has told everyone.
    if (sc_get_block(level, pos) != state)
        return true;
    if (flags & SC_TELL_NEIGHBOURS) {
        sc_update_neighbours(level, pos, sc_state_block[old]);
        if (sc_state_has(state, SC_HAS_ANALOG_OUTPUT))
            sc_update_comparators(level, pos, sc_state_block[state]);
    }
    if (!(flags & SC_KEEP_SHAPES) && depth_left > 0) {
        flags &= ~(unsigned)(SC_TELL_NEIGHBOURS | SC_NO_DROPS);
        sc_update_diagonals(level, pos, old, flags, depth_left - 1);
        sc_update_shapes(level, pos, state, flags, depth_left - 1);
        sc_update_diagonals(level, pos, state, flags, depth_left - 1);
    }
    return true;
}

static bool destroy_block(sc_level *level, sc_pos pos, bool drops, int depth_left) {
    sc_state state = sc_get_block(level, pos);
    if (sc_state_has(state, SC_IS_AIR))
        return false;
    if (drops)
        sc_drop_loot(level, pos, state);
    return set_block(level, pos, sc_fluid_block(sc_state_fluid[state]), SC_TELL_NEIGHBOURS,
                     depth_left);
}

bool sc_set_block(sc_level *level, sc_pos pos, sc_state state, unsigned flags) {
    return set_block(level, pos, state, flags, SC_MAX_SHAPE_DEPTH);
}

bool sc_remove_block(sc_level *level, sc_pos pos) {
    return sc_set_block(level, pos, sc_fluid_block(sc_state_fluid[sc_get_block(level, pos)]),
                        SC_TELL_NEIGHBOURS);
}

bool sc_destroy_block(sc_level *level, sc_pos pos, bool drops) {
    return destroy_block(level, pos, drops, SC_MAX_SHAPE_DEPTH);
}

void sc_set_or_destroy(sc_level *level, sc_pos pos, sc_state state, unsigned flags,
                       int depth_left) {
    if (sc_state_has(state, SC_IS_AIR))
        destroy_block(level, pos, !(flags & SC_NO_DROPS), depth_left);
    else
        set_block(level, pos, state, flags & ~(unsigned)SC_NO_DROPS, depth_left);
}
