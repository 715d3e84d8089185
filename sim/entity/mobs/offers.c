#include "sim/entity/mobs/offers.h"

#include "sim/entity/mobs/leads.h"
#include "sim/entity/projectiles/kinds.h"
#include "sim/entity/projectiles/states.h"

// A bottle takes half a block from the radius of a cloud that the dragon made.
static bool give_breath(sc_level *level, sc_entity *cloud) {
    sc_effect_cloud_state *state = sc_as_effect_cloud(cloud);
    const sc_entity *owner = sc_entity_of_ref(level->server, &state->owner);
    if (!owner || owner->type != SC_ENTITY_ENDER_DRAGON)
        return false;
    sc_set_cloud_radius(cloud, state->radius - 0.5F);
    return true;
}

bool sc_offer_item(sc_level *level, sc_entity *entity, sc_stack stack) {
    if (stack.item == SC_ITEM_SHEARS)
        return sc_cut_leads(level, entity, NULL);
    if (!sc_is_alive(entity))
        return false;
    switch (entity->type) {
    case SC_ENTITY_AREA_EFFECT_CLOUD:
        return stack.item == SC_ITEM_GLASS_BOTTLE && give_breath(level, entity);
    case SC_ENTITY_ARMADILLO:
        return stack.item == SC_ITEM_BRUSH && sc_brush_off_scute(entity, stack);
    case SC_ENTITY_SULFUR_CUBE: return sc_swallow_block(entity, stack);
    default: return stack.item == SC_ITEM_CHEST && sc_put_chest_on(entity);
    }
}
