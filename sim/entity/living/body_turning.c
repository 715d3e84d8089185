// How a mob's body follows its motion and its head (the game's BodyRotationControl).
#include "sim/entity/living/parts.h"

// How far its head can turn from its body, and how far it turns before its body takes notice.
#define MAX_HEAD_TURN 75.0F
#define SLIGHT_TURN 15.0F

enum { STEADY_TICKS = 10 };

// Returns the angle, turned no further than it must be to come within `limit` of the target.
static float keep_within(float angle, float target, float limit) {
    return target - (float)sc_clamp((float)sc_wrap_degrees(target - angle), -limit, limit);
}

void sc_turn_body(sc_entity *entity) {
    sc_living *living = entity->living;
    if (sc_vec_horizontal_squared(sc_vec_subtract(entity->pos, entity->old_pos)) > 2.5000003e-7F) {
        living->body_yaw = entity->yaw;
        living->head_yaw = keep_within(living->head_yaw, living->body_yaw, MAX_HEAD_TURN);
        living->steady_head_yaw = living->head_yaw;
        living->steady_head_ticks = 0;
    } else if (entity->passengers.count && sc_is_mob(sc_passenger_of(entity, 0))) {
        return;
    } else if (fabsf(living->head_yaw - living->steady_head_yaw) > SLIGHT_TURN) {
        living->steady_head_yaw = living->head_yaw;
        living->steady_head_ticks = 0;
        living->body_yaw = keep_within(living->body_yaw, living->head_yaw, MAX_HEAD_TURN);
    } else {
        living->steady_head_ticks = MIN(living->steady_head_ticks + 1, 2 * STEADY_TICKS);
        float part = (float)(living->steady_head_ticks - STEADY_TICKS) / STEADY_TICKS;
        if (part > 0)
            living->body_yaw =
                keep_within(living->body_yaw, living->head_yaw, MAX_HEAD_TURN * (1 - part));
    }
}
