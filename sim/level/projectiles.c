#include "sim/level/projectiles.h"

#include "sim/level/living/living.h"
#include "sim/level/player_state.h"

// How far a shot may stray along each axis, for each unit of inaccuracy.
#define SPREAD_PER_INACCURACY 0.0172275

static sc_entity_type type_made_by(sc_item item) {
    switch (item) {
    case SC_ITEM_ARROW:
    case SC_ITEM_TIPPED_ARROW: return SC_ENTITY_ARROW;
    case SC_ITEM_SPECTRAL_ARROW: return SC_ENTITY_SPECTRAL_ARROW;
    case SC_ITEM_TRIDENT: return SC_ENTITY_TRIDENT;
    case SC_ITEM_SNOWBALL: return SC_ENTITY_SNOWBALL;
    case SC_ITEM_EGG:
    case SC_ITEM_BLUE_EGG:
    case SC_ITEM_BROWN_EGG: return SC_ENTITY_EGG;
    case SC_ITEM_ENDER_PEARL: return SC_ENTITY_ENDER_PEARL;
    case SC_ITEM_EXPERIENCE_BOTTLE: return SC_ENTITY_EXPERIENCE_BOTTLE;
    case SC_ITEM_SPLASH_POTION: return SC_ENTITY_SPLASH_POTION;
    case SC_ITEM_LINGERING_POTION: return SC_ENTITY_LINGERING_POTION;
    case SC_ITEM_FIRE_CHARGE: return SC_ENTITY_SMALL_FIREBALL;
    case SC_ITEM_WIND_CHARGE: return SC_ENTITY_WIND_CHARGE;
    case SC_ITEM_FIREWORK_ROCKET: return SC_ENTITY_FIREWORK_ROCKET;
    default: return SC_ENTITY_COUNT;
    }
}

sc_entity *sc_projectile_owner(const sc_entity *projectile) {
    if (!sc_is_projectile(projectile))
        return NULL;
    return sc_entity_of_ref(projectile->level->server, &sc_as_projectile(projectile)->owner);
}

sc_entity *sc_spawn_projectile(sc_level *level, sc_stack ammunition, sc_vec pos, sc_entity *owner,
                               sc_stack weapon) {
    sc_entity_type type = type_made_by(ammunition.item);
    if (type == SC_ENTITY_COUNT)
        return NULL;
    sc_entity *projectile = sc_entity_spawn(level, type, pos);
    sc_projectile_state *state = sc_as_projectile(projectile);
    state->owner = sc_ref_to(owner);
    state->stack = sc_stack_with_count(ammunition, 1);
    state->weapon = weapon;
    if (sc_entity_rules_of(level, projectile)->made_from_item)
        sc_entity_rules_of(level, projectile)->made_from_item(level, projectile);
    return projectile;
}

void sc_shoot(sc_entity *projectile, sc_vec direction, float speed, float inaccuracy) {
    sc_vec way = sc_vec_normalise(direction);
    for (int axis = 0; axis < 3; axis++)
        way.at[axis] +=
            sc_random_triangle(&projectile->random, 0, SPREAD_PER_INACCURACY * inaccuracy);
    way = sc_vec_scale(way, speed);
    sc_set_velocity(projectile, way);
    projectile->yaw = projectile->old_yaw = sc_yaw_of_flight(way);
    projectile->pitch = sc_pitch_of_flight(way);
    projectile->is_random = true;
    if (projectile->kind == SC_KIND_ARROW)
        sc_as_arrow(projectile)->life = 0;
}

void sc_shoot_from(sc_entity *projectile, const sc_entity *shooter, float pitch_offset, float speed,
                   float inaccuracy) {
    float yaw = shooter->yaw * SC_RADIANS_PER_DEGREE,
          pitch = shooter->pitch * SC_RADIANS_PER_DEGREE;
    sc_vec direction = sc_vec_of(-sc_sin(yaw) * sc_cos(pitch),
                                 -sc_sin((shooter->pitch + pitch_offset) * SC_RADIANS_PER_DEGREE),
                                 sc_cos(yaw) * sc_cos(pitch));
    sc_shoot(projectile, direction, speed, inaccuracy);
    sc_vec motion = sc_known_movement(shooter);
    sc_add_velocity(projectile, motion.x, shooter->is_on_ground ? 0 : motion.y, motion.z);
}

const sc_dispense_config *sc_dispense_config_of(sc_item item) {
    static const sc_dispense_config usual = {1.1F, 6, 0}, bottle = {1.1F * 1.25F, 3, 0},
                                    firework = {0.5F, 1, 1004}, fire = {1, 6.6666665F, 1018},
                                    wind = {1, 6.6666665F, 1051};
    switch (type_made_by(item)) {
    case SC_ENTITY_COUNT:
    case SC_ENTITY_ENDER_PEARL: return NULL;
    case SC_ENTITY_EXPERIENCE_BOTTLE:
    case SC_ENTITY_SPLASH_POTION:
    case SC_ENTITY_LINGERING_POTION: return &bottle;
    case SC_ENTITY_FIREWORK_ROCKET: return &firework;
    case SC_ENTITY_SMALL_FIREBALL: return &fire;
    case SC_ENTITY_WIND_CHARGE: return &wind;
    default: return &usual;
    }
}

sc_entity *sc_dispense_projectile(sc_level *level, sc_stack stack, sc_vec pos, sc_direction way) {
    const sc_dispense_config *config = sc_dispense_config_of(stack.item);
    sc_entity *projectile = sc_spawn_projectile(level, stack, pos, NULL, (sc_stack){0});
    // For a charge the game draws an aim from the level's generator, and then replaces it.
    for (int axis = 0; axis < 3 && projectile->kind == SC_KIND_FIREBALL; axis++)
        sc_random_triangle(&level->random, 0, 1);
    if (projectile->kind == SC_KIND_FIREWORK)
        sc_as_firework(projectile)->is_shot_at_angle = true;
    sc_shoot(projectile, sc_vec_toward(way, 1), config->speed, config->inaccuracy);
    return projectile;
}

bool sc_projectile_may_interact(sc_level *level, const sc_entity *projectile) {
    const sc_entity *owner = sc_projectile_owner(projectile);
    return !owner || owner->player || level->server->game_rules[SC_RULE_MOB_GRIEFING];
}

// A projectile breaks freely if its owner is a player who is not in adventure mode, or if it has no
// owner and that is not the world's mode. Any other needs a `can_break` that lists the block.
static bool is_allowed_to_break(sc_level *level, const sc_entity *projectile) {
    const sc_entity *owner = sc_projectile_owner(projectile);
    bool is_free = owner ? owner->player && !sc_is_player_in(owner, SC_ADVENTURE)
                         : level->server->default_game_mode != SC_ADVENTURE;
    return is_free || sc_as_projectile(projectile)->lists_hit_block;
}

bool sc_projectile_may_break(sc_level *level, const sc_entity *projectile) {
    return sc_entity_type_is_in(projectile, "impact_projectiles") &&
           level->server->game_rules[SC_RULE_PROJECTILES_CAN_BREAK_BLOCKS] &&
           (!sc_view_has_change(&level->view, SC_PROJECTILES_NEED_CAN_BREAK) ||
            is_allowed_to_break(level, projectile));
}
