// How far a player can reach. The server allows somewhat more than a client does.
#pragma once

#include "sim/level/living/attributes.h"

// Returns where an entity's eyes are.
static inline sc_vec sc_eye_of(const sc_entity *entity) {
    return sc_vec_of(entity->pos.x, entity->pos.y + sc_eye_height(entity), entity->pos.z);
}

// Returns the square of the distance from an entity's eyes to the nearest point of a box.
static inline double sc_eye_distance_squared(const sc_entity *entity, sc_box box) {
    sc_vec eye = sc_eye_of(entity), gap;
    for (int axis = 0; axis < 3; axis++)
        gap.at[axis] = fmax(fmax(box.min[axis] - eye.at[axis], eye.at[axis] - box.max[axis]), 0);
    return sc_vec_length_squared(gap);
}

// These return whether a block or an entity is within the player's range plus `allowance`.
static inline bool sc_reaches_block(const sc_entity *player, sc_pos pos, double allowance) {
    double range = sc_attribute_value(player, SC_ATTRIBUTE_BLOCK_INTERACTION_RANGE) + allowance;
    return sc_eye_distance_squared(player, sc_box_of_block(pos)) < range * range;
}
static inline bool sc_reaches_entity(const sc_entity *player, const sc_entity *other,
                                     double allowance) {
    double range = sc_attribute_value(player, SC_ATTRIBUTE_ENTITY_INTERACTION_RANGE) + allowance;
    return sc_eye_distance_squared(player, other->box) < range * range;
}
