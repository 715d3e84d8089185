#include "sim/entity/friction.h"

#include "sim/entity/base_tick.h"
#include "sim/entity/move.h"
#include "sim/level/game_events.h"
#include "sim/level/living/attributes.h"
#include "sim/level/living/living_rules.h"
#include "sim/level/reads.h"
#include "sim/movement/bounce.h"
#include "sim/movement/fluid_push.h"

// Returns the block whose friction and speed factor apply to the entity.
static const sc_block_info *block_underfoot(sc_level *level, const sc_entity *entity) {
    bool is_loose = entity->kind == SC_KIND_ITEM || entity->type == SC_ENTITY_EXPERIENCE_ORB;
    return sc_state_info(
        sc_get_block(level, sc_ground_of(level, entity, is_loose ? 0.999999F : 0.500001F)));
}

float sc_ground_friction(sc_level *level, const sc_entity *entity) {
    return block_underfoot(level, entity)->friction;
}

float sc_modified_friction(const sc_entity *entity, float kept, sc_attribute modifier) {
    return (float)sc_clamp(1 - (1 - kept) * (float)sc_attribute_value(entity, modifier), 0, 1);
}

float sc_air_drag(const sc_entity *entity) {
    bool is_even = entity->living && entity->living->rules->has_even_drag;
    return sc_modified_friction(entity, is_even ? 0.91F : 0.98F, SC_ATTRIBUTE_AIR_DRAG_MODIFIER);
}

// The block that it is in decides, or else the one under it.
float sc_speed_factor(sc_level *level, const sc_entity *entity) {
    sc_state inside = sc_get_block(level, sc_pos_at(entity->pos));
    bool ignores_ground =
        sc_state_is(inside, SC_BLOCK_WATER) || sc_state_is(inside, SC_BLOCK_BUBBLE_COLUMN) ||
        (entity->kind == SC_KIND_MINECART && sc_family_of(inside) == SC_FAMILY_RAIL);
    float factor = ignores_ground || sc_state_info(inside)->speed_factor != 1
                       ? sc_state_info(inside)->speed_factor
                       : block_underfoot(level, entity)->speed_factor;
    if (!entity->living)
        return factor;
    if (sc_is_flying(entity))
        return 1;
    return factor +
           (float)sc_attribute_value(entity, SC_ATTRIBUTE_MOVEMENT_EFFICIENCY) * (1 - factor);
}

// Unless it bounces, each part that was stopped is a zero with the sign that it has in the game.
void sc_rebound(sc_level *level, sc_entity *entity, const bool *hit, double moved_y) {
    bool reverses = sc_view_has_change(&level->view, SC_BOUNCE_BY_RESTITUTION),
         is_damped = entity->player && sc_is_sneaking(entity);
    double bounciness =
        entity->living && !is_damped ? sc_attribute_value(entity, SC_ATTRIBUTE_BOUNCINESS) : 0;
    sc_vec velocity = entity->velocity;
    for (int axis = SC_X; axis <= SC_Z; axis += 2)
        if (hit[axis])
            velocity.at[axis] = reverses ? -velocity.at[axis] * bounciness : 0;
    bool has_bounced = bounciness > 0 && (hit[SC_X] || hit[SC_Z]);
    if (hit[SC_Y]) {
        sc_impact impact = {.ground = sc_get_block(level, sc_ground_of(level, entity, 0.2F)),
                            .velocity = velocity.y,
                            .moved = moved_y,
                            .gravity = sc_effective_gravity(entity),
                            .bounciness = bounciness,
                            .drag = entity->living ? sc_air_drag(entity) : 0.98F,
                            .is_on_ground = entity->is_on_ground,
                            .is_living = entity->living};
        if (!is_damped && sc_bounce(&level->view, impact, &velocity.y))
            has_bounced = true;
        else
            velocity.y = (reverses ? 0.0 - velocity.y : velocity.y) * 0;
    }
    if (has_bounced && reverses)
        sc_entity_game_event(entity, SC_GAME_EVENT_BOUNCE, entity);
    sc_set_velocity(entity, velocity);
}

bool sc_breaks_fall(sc_level *level, const sc_entity *entity, sc_vec move) {
    sc_vec ray = sc_vec_scale(sc_vec_normalise(move), fmin(sqrt(sc_vec_length_squared(move)), 8));
    sc_pos start = sc_pos_at(entity->pos);
    sc_block_box around = sc_block_box_between(start, sc_pos_at(sc_vec_add(entity->pos, ray)));
    SC_EACH_POS (pos, around) {
        sc_state state = sc_get_block(level, pos);
        sc_box box = sc_box_of_block(pos);
        if (!sc_tagged(&level->view, SC_TAG_FALL_DAMAGE_RESETTING, state)) {
            if (sc_state_fluid[state].kind != SC_WATER)
                continue;
            box.max[SC_Y] =
                (double)pos.y + sc_fluid_height(&level->view, pos, sc_state_fluid[state]);
        }
        double part = 1;
        sc_direction face;
        if ((sc_pos_equal(pos, start) && entity->pos.y < box.max[SC_Y]) ||
            sc_ray_enters(box, entity->pos, ray, &part, &face))
            return true;
    }
    return false;
}
