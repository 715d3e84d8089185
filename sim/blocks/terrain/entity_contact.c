// Blocks that act on an entity in or on them. Cobwebs and powder snow slow it, it slides down the
// side of honey, and slime slows its walk.
//
// Unverified: no capture of the game checks powder snow's slowing. The evidence is
// this project's tests alone.
#include "sim/blocks/families.h"

// An entity that falls along the side of a honey block is slowed to 0.05 blocks per tick. The game
// finds its speed by undoing a mob's gravity (0.08) and drag (0.98), whatever the entity is, and
// applies them again afterwards. The block is 15 sixteenths high and 7 from its centre to a side.
static void slide_down_honey(sc_pos pos, sc_entity *entity) {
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
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (sc_state_is(state, SC_BLOCK_COBWEB) && entity->type != SC_ENTITY_SPIDER &&
        entity->type != SC_ENTITY_CAVE_SPIDER)
        sc_make_stuck_in_block(entity, 0.25, 0.05F);
    if (sc_state_is(state, SC_BLOCK_POWDER_SNOW) &&
        (entity->kind != SC_KIND_LIVING || sc_get_block(level, sc_pos_at(entity->pos)) == state))
        sc_make_stuck_in_block(entity, 0.9F, 1.5);
    if (sc_state_is(state, SC_BLOCK_HONEY_BLOCK))
        slide_down_honey(pos, entity);
}

static void step_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity) {
    double rise = fabs(entity->velocity.y);
    if (sc_state_is(state, SC_BLOCK_SLIME_BLOCK) && rise < 0.1)
        sc_scale_velocity(entity, 0.4 + rise * 0.2, 1, 0.4 + rise * 0.2);
}

const sc_block_rules sc_entity_contact_rules = {.entity_inside = entity_inside, .step_on = step_on};
