// Growths that cling to faces: glow lichen, sculk veins and vines.
#include "worldgen/features/plants/multiface.h"

#include "worldgen/features/plants/types.h"

typedef struct {
    sc_pos pos;
    sc_direction face;
} spot;

static bool has_face(sc_state state, sc_direction face) {
    return sc_state_test(state, sc_side_property(face));
}

bool sc_growth_state(const sc_worldgen_level *level, sc_block block, sc_pos pos, sc_direction face,
                     sc_state *state) {
    sc_state old = sc_worldgen_get_block(level, pos);
    if (!sc_state_is(old, block))
        old = sc_state_with_flag(sc_default_state(block), SC_PROPERTY_WATERLOGGED,
                                 sc_is_water_source(old));
    *state = sc_state_with_flag(old, sc_side_property(face), true);
    return *state != old && sc_bears_growth(sc_worldgen_beside(level, pos, face), face);
}

// A vein keeps off sculk, and cannot turn a corner through a solid face.
static bool bars_vein(const sc_worldgen_level *level, sc_pos from, spot to, sc_state old) {
    sc_block host = sc_state_block[sc_worldgen_beside(level, to.pos, to.face)];
    return host == SC_BLOCK_SCULK || host == SC_BLOCK_SCULK_CATALYST ||
           host == SC_BLOCK_MOVING_PISTON ||
           (sc_steps_between(from, to.pos) == 2 &&
            sc_face_sturdy(sc_worldgen_beside(level, from, sc_opposite(to.face)), to.face)) ||
           (sc_state_has(old, SC_HAS_FLUID) && !sc_is_water_source(old)) ||
           sc_tagged(&level->view, SC_TAG_FIRE, old);
}

static bool has_room(const sc_worldgen_level *level, sc_block block, sc_pos from, spot to) {
    sc_state old = sc_worldgen_get_block(level, to.pos);
    if (block == SC_BLOCK_SCULK_VEIN)
        return (sc_state_has(old, SC_IS_REPLACEABLE) || sc_state_is(old, block)) &&
               !bars_vein(level, from, to, old);
    return sc_state_has(old, SC_IS_AIR) || sc_state_is(old, block) ||
           old == sc_default_state(SC_BLOCK_WATER);
}

static bool spread(sc_worldgen_level *level, sc_spreader spreader, sc_state source, spot from,
                   sc_direction way) {
    bool is_host = spreader.block == SC_BLOCK_SCULK_VEIN && !sc_state_is(source, spreader.block);
    if (sc_same_axis(way, from.face) ||
        (!is_host && (!has_face(source, from.face) || has_face(source, way))))
        return false;
    // Into the corner, along the wall, or over its edge.
    sc_pos ahead = sc_step(from.pos, way);
    spot spots[] = {
        {from.pos, way}, {ahead, from.face}, {sc_step(ahead, from.face), sc_opposite(way)}};
    for (int i = 0; i < (spreader.stays_in_place ? 1 : 3); i++) {
        sc_state grown;
        if (!has_room(level, spreader.block, from.pos, spots[i]) ||
            !sc_growth_state(level, spreader.block, spots[i].pos, spots[i].face, &grown))
            continue;
        if (spreader.marks)
            sc_worldgen_mark(level, spots[i].pos);
        return sc_worldgen_set_state(level, spots[i].pos, grown);
    }
    return false;
}

// Of the 3 by 3 by 3 blocks around a source: those that have been looked at, and have no room.
typedef struct {
    sc_block block; // that spreads
    uint32_t known, full;
} surroundings;

// Spreading fills no block that had room, so one look at each is enough.
static inline bool may_have_room(const sc_worldgen_level *level, surroundings *around,
                                 sc_pos source, sc_pos offset) {
    uint32_t bit = 1U << (offset.x * 9 + offset.y * 3 + offset.z + 13);
    if (!(around->known & bit)) {
        sc_state state = sc_worldgen_get_block(level, sc_pos_add(source, offset));
        around->known |= bit;
        around->full |=
            sc_state_has(state, SC_IS_REPLACEABLE) || sc_state_is(state, around->block) ? 0 : bit;
    }
    return !(around->full & bit);
}

int32_t sc_spread_everywhere(sc_worldgen_level *level, sc_spreader spreader, sc_state source,
                             sc_pos pos) {
    bool is_host = spreader.block == SC_BLOCK_SCULK_VEIN && !sc_state_is(source, spreader.block);
    surroundings around = {.block = spreader.block};
    int32_t count = 0;
    SC_EACH_SIDE (face) {
        if (!is_host && !has_face(source, face))
            continue;
        SC_EACH_SIDE (way) {
            sc_pos here = {0}, ahead = sc_step(here, way);
            if (!sc_same_axis(way, face) &&
                (may_have_room(level, &around, pos, here) ||
                 may_have_room(level, &around, pos, ahead) ||
                 may_have_room(level, &around, pos, sc_step(ahead, face))))
                count += spread(level, spreader, source, (spot){pos, face}, way);
        }
    }
    return count;
}

bool sc_spread_once(sc_worldgen_level *level, sc_spreader spreader, sc_state source, sc_pos pos,
                    sc_direction face, sc_random *random) {
    sc_direction ways[] = {SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH, SC_WEST, SC_EAST};
    sc_shuffle(random, ways, SC_DIRECTIONS, sizeof *ways);
    for (int i = 0; i < SC_DIRECTIONS; i++)
        if (spread(level, spreader, source, (spot){pos, face}, ways[i]))
            return true;
    return false;
}

typedef struct {
    sc_direction items[SC_DIRECTIONS];
    size_t count;
} faces;

typedef struct {
    sc_block block;
    sc_block_set hosts;
    faces allowed;
    float spread_chance;
} growth;

const void *sc_read_multiface_growth(sc_feature_loader *loader, const sc_doc *doc,
                                     const cJSON *json) {
    static const char *const blocks[] = {"glow_lichen", "sculk_vein"};
    growth *self = SC_NEW_SETTINGS(loader, growth);
    bool is_vein =
        sc_json_get(json, "block") && sc_doc_choice(doc, json, "block", "growth", blocks, 2) == 1;
    self->block = is_vein ? SC_BLOCK_SCULK_VEIN : SC_BLOCK_GLOW_LICHEN;
    self->hosts = sc_doc_blocks(loader, doc, json, "can_be_placed_on");
    self->spread_chance = (float)sc_doc_number_or(doc, json, "chance_of_spreading", 0, 1, 0.5);
    // The game's search never gets past its first step, so the range changes nothing.
    sc_doc_int_or(doc, json, "search_range", 1, 64, 1);
    if (sc_doc_flag(doc, json, "can_place_on_ceiling"))
        self->allowed.items[self->allowed.count++] = SC_UP;
    if (sc_doc_flag(doc, json, "can_place_on_floor"))
        self->allowed.items[self->allowed.count++] = SC_DOWN;
    if (sc_doc_flag(doc, json, "can_place_on_wall"))
        SC_EACH_HORIZONTAL (side) {
            self->allowed.items[self->allowed.count++] = side;
        }
    return self;
}

static faces shuffled_without(const growth *self, sc_direction barred, sc_random *random) {
    faces list = {0};
    for (size_t i = 0; i < self->allowed.count; i++)
        if (self->allowed.items[i] != barred)
            list.items[list.count++] = self->allowed.items[i];
    sc_shuffle(random, list.items, list.count, sizeof *list.items);
    return list;
}

// Only the first face that has a host is tried.
static bool cling(sc_worldgen_level *level, const growth *self, sc_random *random, sc_pos pos,
                  faces list) {
    for (size_t i = 0; i < list.count; i++) {
        sc_state state;
        if (!sc_block_set_holds(&self->hosts, sc_worldgen_beside(level, pos, list.items[i])))
            continue;
        if (!sc_growth_state(level, self->block, pos, list.items[i], &state))
            return false;
        sc_worldgen_write(level, pos, state, SC_TELL_NEIGHBOURS);
        sc_worldgen_mark(level, pos);
        if (sc_draw_under(random, self->spread_chance))
            sc_spread_once(level, (sc_spreader){.block = self->block, .marks = true}, state, pos,
                           list.items[i], random);
        return true;
    }
    return false;
}

static bool is_open(sc_state state) {
    return sc_state_has(state, SC_IS_AIR) || sc_state_is(state, SC_BLOCK_WATER);
}

bool sc_place_multiface_growth(sc_worldgen_level *level, const void *settings, sc_random *random,
                               sc_pos origin) {
    const growth *self = settings;
    if (!is_open(sc_worldgen_get_block(level, origin)))
        return false;
    faces ways = shuffled_without(self, SC_DIRECTIONS, random);
    if (cling(level, self, random, origin, ways))
        return true;
    for (size_t i = 0; i < ways.count; i++) {
        faces onward = shuffled_without(self, sc_opposite(ways.items[i]), random);
        sc_state state = sc_worldgen_beside(level, origin, ways.items[i]);
        if ((is_open(state) || sc_state_is(state, self->block)) &&
            cling(level, self, random, sc_step(origin, ways.items[i]), onward))
            return true;
    }
    return false;
}

bool sc_place_vines(sc_worldgen_level *level, const void *settings, sc_random *random,
                    sc_pos origin) {
    if (!sc_worldgen_is_air(level, origin))
        return false;
    for (sc_direction side = SC_UP; side < SC_DIRECTIONS; side++)
        if (sc_bears_growth(sc_worldgen_beside(level, origin, side), side))
            return sc_worldgen_set_state(level, origin, sc_vine_on(side));
    return false;
}
