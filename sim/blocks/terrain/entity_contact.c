// Blocks that act on an entity in or on them. Cobwebs and powder snow slow it, it slides down the
// side of honey, slime slows its walk, and all but cobwebs soften a fall, as hay does.
#include "sim/blocks/families.h"
#include "sim/data/sound_types.h"
#include "sim/level/entity_sounds.h"
#include "sim/level/inside_effects.h"

// An entity that falls along the side of a honey block is slowed to 0.05 blocks per tick. The game
// finds its speed by undoing a mob's gravity (0.08) and drag (0.98), whatever the entity is, and
// applies them again afterwards. The block is 15 sixteenths high and 7 from its centre to a side.
static void slide_down_honey(sc_level *level, sc_pos pos, sc_entity *entity) {
    double fall = entity->velocity.y / 0.98F + 0.08, side = 0.4375 + entity->width / 2;
    bool is_beside = fabs(pos.x + 0.5 - entity->pos.x) + SC_EPSILON > side ||
                     fabs(pos.z + 0.5 - entity->pos.z) + SC_EPSILON > side;
    if (entity->is_on_ground || entity->pos.y > pos.y + 0.9375 - SC_EPSILON || fall >= -0.08 ||
        !is_beside)
        return;
    double braking = fall < -0.13 ? -0.05 / fall : 1;
    sc_set_velocity(entity, sc_vec_of(entity->velocity.x * braking, (-0.05 - 0.08) * 0.98F,
                                      entity->velocity.z * braking));
    entity->fall_distance = 0;
    if (!entity->living && !sc_as_vehicle(entity) && entity->kind != SC_KIND_TNT)
        return;
    if (sc_random_below(&level->random, 5) == 0)
        sc_entity_sound(entity, "block.honey_block.slide", 1, 1);
    // This draw decides whether clients show particles.
    sc_random_below(&level->random, 5);
}

static void catch_in_web(sc_entity *entity) {
    if (entity->type == SC_ENTITY_SPIDER || entity->type == SC_ENTITY_CAVE_SPIDER)
        return;
    if (sc_has_effect(entity, SC_EFFECT_WEAVING))
        sc_make_stuck_in_block(entity, 0.5, 0.25);
    else
        sc_make_stuck_in_block(entity, 0.25, 0.05F);
}

static void melt_if_burning(sc_level *level, sc_pos pos, sc_entity *entity) {
    if (sc_is_on_fire(entity) &&
        (entity->player || level->server->game_rules[SC_RULE_MOB_GRIEFING]))
        sc_destroy_block(level, pos, false);
}

static void sink_in_snow(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity) {
    if (!entity->living || sc_get_block(level, sc_pos_at(entity->pos)) == state)
        sc_make_stuck_in_block(entity, 0.9F, 1.5);
    sc_add_inside_effect(entity, SC_INSIDE_FREEZE, pos, NULL, NULL);
    sc_add_inside_effect(entity, SC_INSIDE_EXTINGUISH, pos, melt_if_burning, NULL);
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (sc_state_is(state, SC_BLOCK_COBWEB))
        catch_in_web(entity);
    else if (sc_state_is(state, SC_BLOCK_POWDER_SNOW))
        sink_in_snow(level, pos, state, entity);
    else if (sc_state_is(state, SC_BLOCK_HONEY_BLOCK))
        slide_down_honey(level, pos, entity);
}

// Powder snow is a little lower for what has fallen some way.
static bool inside_shape(sc_pos pos, sc_state state, const sc_entity *entity, sc_box *shape) {
    *shape = sc_column_box(pos, 16, 0, 0.9F * 16);
    return sc_state_is(state, SC_BLOCK_POWDER_SNOW) && entity->fall_distance > 2.5;
}

static void step_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity) {
    double rise = fabs(entity->velocity.y);
    if (sc_state_is(state, SC_BLOCK_SLIME_BLOCK) && rise < 0.1 && !sc_is_sneaking(entity))
        sc_scale_velocity(entity, 0.4 + rise * 0.2, 1, 0.4 + rise * 0.2);
}

static void land_on_honey(sc_level *level, sc_state state, sc_entity *entity, double distance) {
    const sc_sound_type *type = sc_sound_type_of(state);
    sc_entity_sound(entity, "block.honey_block.slide", 1, 1);
    if (sc_cause_fall_damage(level, entity, distance, 0.2F, sc_damage_of("fall")))
        sc_entity_sound(entity, type->fall_sound, type->volume * 0.5F, type->pitch * 0.75F);
}

static void fall_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                    double distance) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_HONEY_BLOCK: land_on_honey(level, state, entity, distance); break;
    case SC_BLOCK_HAY_BLOCK:
        sc_cause_fall_damage(level, entity, distance, 0.2F, sc_damage_of("fall"));
        break;
    case SC_BLOCK_SLIME_BLOCK:
        if (!sc_is_sneaking(entity))
            sc_cause_fall_damage(level, entity, distance, 0, sc_damage_of("fall"));
        break;
    case SC_BLOCK_POWDER_SNOW:
        if (entity->living && distance >= 4)
            sc_play_fall_sound(entity, distance >= 7);
        break;
    default: sc_cause_fall_damage(level, entity, distance, 1, sc_damage_of("fall"));
    }
}

const sc_block_rules sc_entity_contact_rules = {.entity_inside = entity_inside,
                                                .inside_shape = inside_shape,
                                                .step_on = step_on,
                                                .fall_on = fall_on};
