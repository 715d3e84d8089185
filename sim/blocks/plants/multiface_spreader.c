#include "sim/blocks/plants/multiface_spreader.h"

#include "sim/base/block_offsets.h"
#include "sim/base/shuffle.h"
#include "sim/blocks/families.h"
#include "sim/data/water.h"

static bool set_in_level(sc_view *view, sc_pos pos, sc_state state) {
    return sc_set_block((sc_level *)view, pos, state, 0);
}

sc_multiface_spreader sc_level_spreader(sc_level *level, sc_block block) {
    return (sc_multiface_spreader){.view = &level->view, .set = set_in_level, .block = block};
}

// The game's SpreadPos: one face of one block position.
typedef struct {
    sc_pos pos;
    sc_direction face;
} spread_pos;

static bool has_face(sc_state state, sc_direction face) {
    return sc_state_test(state, sc_side_property(face));
}

bool sc_multiface_state_with(sc_view *view, sc_block block, sc_pos pos, sc_direction face,
                             sc_state *state) {
    sc_state old = sc_view_get(view, pos);
    if (!sc_state_is(old, block))
        old = sc_state_with_flag(sc_default_state(block), SC_PROPERTY_WATERLOGGED,
                                 sc_is_water_source(old));
    *state = sc_state_with_flag(old, sc_side_property(face), true);
    return *state != old && sc_can_attach_to(sc_view_beside(view, pos, face), face);
}

// A sculk vein does not cover sculk, a catalyst or a moving piston, cannot wrap around a corner
// through a sturdy face, and replaces neither fire nor any fluid but a water source.
static bool blocks_sculk_vein(sc_view *view, sc_pos from, spread_pos to, sc_state old) {
    sc_block host = sc_state_block[sc_view_beside(view, to.pos, to.face)];
    return host == SC_BLOCK_SCULK || host == SC_BLOCK_SCULK_CATALYST ||
           host == SC_BLOCK_MOVING_PISTON ||
           (sc_manhattan(from, to.pos) == 2 &&
            sc_face_sturdy(sc_view_beside(view, from, sc_opposite(to.face)), to.face)) ||
           (sc_state_has(old, SC_HAS_FLUID) && !sc_is_water_source(old)) ||
           sc_tagged(view, SC_TAG_FIRE, old);
}

static bool has_room(sc_view *view, sc_block block, sc_pos from, spread_pos to) {
    sc_state old = sc_view_get(view, to.pos);
    if (block == SC_BLOCK_SCULK_VEIN)
        return (sc_state_has(old, SC_IS_REPLACEABLE) || sc_state_is(old, block)) &&
               !blocks_sculk_vein(view, from, to, old);
    return sc_state_has(old, SC_IS_AIR) || sc_state_is(old, block) ||
           old == sc_default_state(SC_BLOCK_WATER);
}

// Spreads from one face in one direction, to the first of the three places that has room and
// support.
static bool spread(sc_multiface_spreader spreader, sc_state source, spread_pos from,
                   sc_direction way) {
    bool is_other_block =
        spreader.block == SC_BLOCK_SCULK_VEIN && !sc_state_is(source, spreader.block);
    if (sc_same_axis(way, from.face) ||
        (!is_other_block && (!has_face(source, from.face) || has_face(source, way))))
        return false;
    // The game's SpreadTypes, in order: another face of the same position, the same face of the
    // next position, and around the edge of the supporting block.
    sc_pos ahead = sc_step(from.pos, way);
    spread_pos spots[] = {
        {from.pos, way}, {ahead, from.face}, {sc_step(ahead, from.face), sc_opposite(way)}};
    for (int i = 0; i < (spreader.stays_in_place ? 1 : 3); i++) {
        sc_state grown;
        if (!has_room(spreader.view, spreader.block, from.pos, spots[i]) ||
            !sc_multiface_state_with(spreader.view, spreader.block, spots[i].pos, spots[i].face,
                                     &grown))
            continue;
        return spreader.set(spreader.view, spots[i].pos, grown);
    }
    return false;
}

// A cache over the 3 by 3 by 3 blocks around a source, with a bit for each: `known` for those that
// have been read, and `full` for those of them that have no room.
typedef struct {
    sc_block block; // that spreads
    uint32_t known, full;
} surroundings;

// A cheap test that rules out most tries, since the blocks around are mostly rock. Spreading never
// takes away a block's room or gives it any, so each is read only once.
static inline bool may_have_room(sc_view *view, surroundings *around, sc_pos source,
                                 sc_pos offset) {
    uint32_t bit = 1U << (offset.x * 9 + offset.y * 3 + offset.z + 13);
    if (!(around->known & bit)) {
        sc_state state = sc_view_get(view, sc_pos_add(source, offset));
        around->known |= bit;
        around->full |=
            sc_state_has(state, SC_IS_REPLACEABLE) || sc_state_is(state, around->block) ? 0 : bit;
    }
    return !(around->full & bit);
}

int32_t sc_spread_everywhere(sc_multiface_spreader spreader, sc_state source, sc_pos pos) {
    bool is_other_block =
        spreader.block == SC_BLOCK_SCULK_VEIN && !sc_state_is(source, spreader.block);
    surroundings around = {.block = spreader.block};
    int32_t count = 0;
    SC_EACH_SIDE (face) {
        if (!is_other_block && !has_face(source, face))
            continue;
        SC_EACH_SIDE (way) {
            sc_pos here = {0}, ahead = sc_step(here, way);
            if (!sc_same_axis(way, face) &&
                (may_have_room(spreader.view, &around, pos, here) ||
                 may_have_room(spreader.view, &around, pos, ahead) ||
                 may_have_room(spreader.view, &around, pos, sc_step(ahead, face))))
                count += spread(spreader, source, (spread_pos){pos, face}, way);
        }
    }
    return count;
}

bool sc_spread_once(sc_multiface_spreader spreader, sc_state source, sc_pos pos, sc_direction face,
                    sc_random *random) {
    sc_direction ways[] = {SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH, SC_WEST, SC_EAST};
    sc_shuffle(random, ways, SC_DIRECTIONS, sizeof *ways);
    for (int i = 0; i < SC_DIRECTIONS; i++)
        if (spread(spreader, source, (spread_pos){pos, face}, ways[i]))
            return true;
    return false;
}
