// How an entity enters a portal of any kind. sim/environment/dimension_change.h takes it through.
#pragma once

#include "sim/level/living/living.h"

// Returns whether it can use a portal by itself (the game's canUsePortal).
static inline bool sc_can_use_portal(const sc_entity *entity) {
    return sc_is_alive(entity) && !sc_vehicle_of(entity) && entity->type != SC_ENTITY_WITHER &&
           entity->type != SC_ENTITY_ENDER_DRAGON && entity->type != SC_ENTITY_FISHING_BOBBER &&
           !(entity->living && entity->living->pose == SC_POSE_SLEEPING);
}

// Notes that it is in a portal block (the game's setAsInsidePortal). If it is still on its portal
// cooldown, that starts again instead, so it must step out before it can travel again.
static inline void sc_enter_portal(sc_entity *entity, sc_block portal, sc_pos pos) {
    if (entity->portal.cooldown > 0) {
        entity->portal.cooldown = sc_portal_cooldown_of(entity);
    } else if (entity->portal.entered != portal) {
        entity->portal.entered = portal;
        entity->portal.pos = pos;
    }
}
