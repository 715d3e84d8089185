// Cauldrons, beehives, End portal frames and respawn anchors. They share a
// family because their main part in a machine is their analog output: the signal that a comparator
// reads from them.
//
// Unverified: no capture of the game checks these blocks. The evidence is this project's tests
// alone.
#include "sim/blocks/redstone/analog_sources.h"

#include "sim/blocks/growth/growth.h"
#include "sim/explosion/explosion.h"
#include "sim/level/damage.h"

enum { FULL_CAULDRON = 3, ANCHOR_CHARGES = 4, LAVA_DAMAGE = 4 };

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_LAVA_CAULDRON: return FULL_CAULDRON;
    case SC_BLOCK_WATER_CAULDRON:
    case SC_BLOCK_POWDER_SNOW_CAULDRON: return sc_state_get(state, SC_PROPERTY_LEVEL) + 1;
    case SC_BLOCK_END_PORTAL_FRAME:
        return sc_state_test(state, SC_PROPERTY_EYE) ? SC_FULL_POWER : 0;
    case SC_BLOCK_RESPAWN_ANCHOR:
        return sc_state_get(state, SC_PROPERTY_CHARGES) * SC_FULL_POWER / ANCHOR_CHARGES;
    case SC_BLOCK_CAULDRON: return 0;
    default: return sc_state_get(state, SC_PROPERTY_HONEY_LEVEL);
    }
}

// Water counts if it is above the anchor, or at its side and able to flow in.
static bool is_under_water(sc_level *level, sc_pos pos) {
    bool is_wet = false;
    for (sc_direction side = SC_UP; side < SC_DIRECTIONS; side++) {
        sc_pos next = sc_step(pos, side);
        sc_fluid fluid = sc_state_fluid[sc_get_block(level, next)];
        if (fluid.kind != SC_WATER)
            continue;
        if (side == SC_UP || fluid.source)
            is_wet = true;
        else if (fluid.amount >= 2)
            is_wet |= sc_state_fluid[sc_get_beside(level, next, SC_DOWN)].kind != SC_WATER;
    }
    return is_wet;
}

bool sc_charge_anchor(sc_level *level, sc_pos pos, const sc_entity *user) {
    sc_state state = sc_get_block(level, pos);
    int charges = sc_state_get(state, SC_PROPERTY_CHARGES);
    if (charges == ANCHOR_CHARGES)
        return false;
    state = sc_state_with(state, SC_PROPERTY_CHARGES, charges + 1);
    sc_set_block(level, pos, state, SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, user, state);
    sc_block_sound(level, pos, NULL, "block.respawn_anchor.charge", 1, 1);
    return true;
}

// Glowstone charges the anchor. In a dimension where anchors do not work, a charged one explodes.
static bool use_respawn_anchor(sc_level *level, const sc_click *click, sc_state state) {
    int charges = sc_state_get(state, SC_PROPERTY_CHARGES);
    if (sc_held_stack(click)->item == SC_ITEM_GLOWSTONE &&
        sc_charge_anchor(level, click->pos, click->player)) {
        sc_use_up_held(click);
        return true;
    }
    if (charges == 0 || level->view.dimension.anchors_work)
        return charges > 0;
    bool is_wet = is_under_water(level, click->pos);
    sc_remove_block(level, click->pos);
    sc_explode(level, (sc_explosion){.center = sc_centre_of(click->pos),
                                     .radius = 5,
                                     .is_under_water = is_wet,
                                     .decay_rule = SC_RULE_BLOCK_EXPLOSION_DROP_DECAY,
                                     .makes_fire = true});
    return true;
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    sc_item item = sc_held_stack(click)->item;
    if (sc_state_is(state, SC_BLOCK_RESPAWN_ANCHOR))
        return use_respawn_anchor(level, click, state);
    if (sc_state_is(state, SC_BLOCK_END_PORTAL_FRAME))
        return false;
    // Buckets, bottles, shears and the like may act on these blocks in ways that simctl lacks.
    bool might_act = (item && !sc_items[item].block) || item == SC_ITEM_POWDER_SNOW_BUCKET;
    return might_act ? sc_open_screen(level, click, state) : false;
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (sc_state_is(state, SC_BLOCK_LAVA_CAULDRON) &&
        sc_boxes_intersect(entity->box, sc_column_box(pos, 12, 4, 15)))
        sc_entity_hurt(level, entity, LAVA_DAMAGE, sc_damage_of("lava"));
}

// Bees in a hive would come out and act, so they count as mobs, whose AI a run reports as missing.
static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    if (codec->is_reading && sc_nbt_children(sc_nbt_child(codec->tag, "bees")))
        level->server->has_mobs = true;
}

const sc_block_rules sc_analog_source_rules = {.tick = sc_cauldron_receive_drip,
                                               .analog_output = analog_output,
                                               .use = use,
                                               .entity_inside = entity_inside,
                                               .block_entity_fields = fields};
