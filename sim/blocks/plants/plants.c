// Plants of one block, attached melon and pumpkin stems, and double plants. Each breaks at once
// without the right ground. Crops also need light, and mushrooms shade.
//
// Unverified: no capture of a ticking world checks these rules. The captures of world generation
// exercise them only where a feature asks whether its plant can survive. The other evidence is this
// project's tests.
#include "sim/blocks/plants/plants.h"
#include "sim/blocks/growth/growth.h"
#include "sim/blocks/plants/berries.h"
#include "sim/blocks/plants/plant_contact.h"
#include "sim/data/water.h"

enum { TALL_PITCHER_AGE = 3, RIPE_STEM_AGE = 7, CROP_LIGHT = 8, TOO_BRIGHT_FOR_MUSHROOMS = 13 };

static bool reaches_top_face(sc_state state) {
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    for (int i = 0; i < shape.box_count; i++)
        if (sc_boxes[shape.first_box + i].max[SC_Y] >= 1)
            return true;
    return sc_face_sturdy(state, SC_UP);
}

bool sc_can_plant_survive(sc_view *view, sc_pos pos, sc_state state) {
    sc_state ground = sc_view_beside(view, pos, SC_DOWN);
    bool is_own_soil = sc_tagged(view, sc_state_info(state)->soil, ground);
    if (sc_state_info(state)->soil == SC_TAG_SUPPORTS_CROPS)
        return is_own_soil && view->brightness(view, pos) >= CROP_LIGHT;
    switch (sc_state_block[state]) {
    case SC_BLOCK_BROWN_MUSHROOM:
    case SC_BLOCK_RED_MUSHROOM:
        return sc_tagged(view, SC_TAG_OVERRIDES_MUSHROOM_LIGHT_REQUIREMENT, ground) ||
               (sc_state_has(ground, SC_IS_OPAQUE_CUBE) &&
                view->brightness(view, pos) < TOO_BRIGHT_FOR_MUSHROOMS);
    case SC_BLOCK_LILY_PAD:
    case SC_BLOCK_FROGSPAWN:
        return (sc_is_water_source(ground) || is_own_soil) &&
               !sc_state_has(sc_view_get(view, pos), SC_HAS_FLUID);
    case SC_BLOCK_SEAGRASS:
    case SC_BLOCK_TALL_SEAGRASS:
        return sc_face_sturdy(ground, SC_UP) &&
               !sc_tagged(view, SC_TAG_CANNOT_SUPPORT_SEAGRASS, ground);
    case SC_BLOCK_SEA_PICKLE: return reaches_top_face(ground);
    case SC_BLOCK_LEAF_LITTER: return sc_face_sturdy(ground, SC_UP);
    case SC_BLOCK_CACTUS_FLOWER:
        return sc_tagged(view, SC_TAG_SUPPORT_OVERRIDE_CACTUS_FLOWER, ground) ||
               sc_has_support_type(ground, SC_SUPPORT_CENTER_UP);
    case SC_BLOCK_SMALL_DRIPLEAF:
        return is_own_soil || (sc_is_water_source(sc_view_get(view, pos)) &&
                               sc_tagged(view, SC_TAG_SUPPORTS_VEGETATION, ground));
    default:
        return sc_state_test(state, SC_PROPERTY_HANGING)
                   ? sc_tagged(view, SC_TAG_SUPPORTS_HANGING_MANGROVE_PROPAGULE,
                               sc_view_beside(view, pos, SC_UP))
                   : is_own_soil;
    }
}

sc_state sc_update_plant_shape(sc_view *view, sc_shape_change change) {
    return sc_can_plant_survive(view, change.pos, change.state) ? change.state : SC_AIR;
}

// Only an eyeblossom is ever given a tick.
static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_is(state, SC_BLOCK_OPEN_EYEBLOSSOM) ||
        sc_state_is(state, SC_BLOCK_CLOSED_EYEBLOSSOM))
        sc_follow_eyeblossom(level, pos, state);
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (entity->living)
        sc_brush_against_plant(level, pos, state, entity);
    if (sc_state_is(state, SC_BLOCK_LILY_PAD) && entity->kind == SC_KIND_BOAT)
        sc_destroy_block(level, pos, true);
}

// An attached stem that loses its fruit becomes a ripe stem again.
static sc_state update_stem_shape(sc_view *view, sc_shape_change change) {
    bool is_melon = sc_state_is(change.state, SC_BLOCK_ATTACHED_MELON_STEM);
    if (change.toward == sc_facing(change.state) &&
        !sc_state_is(change.neighbour, is_melon ? SC_BLOCK_MELON : SC_BLOCK_PUMPKIN))
        return sc_state_with(
            sc_default_state(is_melon ? SC_BLOCK_MELON_STEM : SC_BLOCK_PUMPKIN_STEM),
            SC_PROPERTY_AGE, RIPE_STEM_AGE);
    return sc_update_plant_shape(view, change);
}

static bool is_lower(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_HALF) == SC_LOWER_HALF;
}

static bool tall_survives(sc_view *view, sc_pos pos, sc_state state) {
    sc_state below = sc_view_beside(view, pos, SC_DOWN);
    return is_lower(state) ? sc_can_plant_survive(view, pos, state)
                           : sc_same_block(below, state) && is_lower(below);
}

// Each half of a double plant breaks without the other. A young pitcher crop has only its lower
// half.
static sc_state update_tall_shape(sc_view *view, sc_shape_change change) {
    sc_state state = change.state;
    bool is_short = sc_state_is(state, SC_BLOCK_PITCHER_CROP) &&
                    sc_state_get(state, SC_PROPERTY_AGE) < TALL_PITCHER_AGE;
    bool has_lost_half =
        !is_short && change.toward == (is_lower(state) ? SC_UP : SC_DOWN) &&
        (!sc_same_block(change.neighbour, state) || is_lower(change.neighbour) == is_lower(state));
    return has_lost_half || !tall_survives(view, change.pos, state) ? SC_AIR : state;
}

const sc_block_rules sc_plant_rules = {.use_item_on = sc_offer_to_berries,
                                       .use = sc_pick_berries,
                                       .update_shape = sc_update_plant_shape,
                                       .can_survive = sc_can_plant_survive,
                                       .tick = tick,
                                       .entity_inside = entity_inside};
const sc_block_rules sc_attached_stem_rules = {.update_shape = update_stem_shape,
                                               .can_survive = sc_can_plant_survive};
const sc_block_rules sc_double_plant_rules = {.update_shape = update_tall_shape,
                                              .can_survive = tall_survives,
                                              .set_placed_by = sc_place_upper_half,
                                              .entity_inside = entity_inside};
