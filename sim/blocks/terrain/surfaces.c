// Blocks that act on what moves in or over them, and soil that cannot bear a solid block.
#include "sim/blocks/families.h"

// The game undoes a living body's gravity and drag, whatever the entity is.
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

static void touched(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity, bool is_there) {
    if (sc_state_is(state, SC_BLOCK_COBWEB) && entity->type != SC_ENTITY_SPIDER &&
        entity->type != SC_ENTITY_CAVE_SPIDER)
        sc_entangle(entity, 0.25, 0.05F);
    if (sc_state_is(state, SC_BLOCK_POWDER_SNOW) &&
        (entity->kind != SC_KIND_LIVING || sc_get_block(level, sc_pos_at(entity->pos)) == state))
        sc_entangle(entity, 0.9F, 1.5);
    if (sc_state_is(state, SC_BLOCK_HONEY_BLOCK))
        slide_down_honey(pos, entity);
}

static void step_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity) {
    double rise = fabs(entity->velocity.y);
    if (sc_state_is(state, SC_BLOCK_SLIME_BLOCK) && rise < 0.1)
        sc_scale_velocity(entity, 0.4 + rise * 0.2, 1, 0.4 + rise * 0.2);
    // Redstone ore.
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_LIT, true), SC_TELL_NEIGHBOURS);
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    sc_set_block(level, click->pos, sc_state_with_flag(state, SC_PROPERTY_LIT, true),
                 SC_TELL_NEIGHBOURS);
    return sc_has_property(state, SC_PROPERTY_LIT) && !sc_items[sc_held(click)->item].block;
}

static bool soil_survives(sc_view *view, sc_pos pos, sc_state state) {
    sc_state above = sc_view_beside(view, pos, SC_UP);
    return !sc_state_has(above, SC_IS_SOLID) ||
           (sc_state_is(state, SC_BLOCK_FARMLAND)
                ? sc_tagged(view, SC_TAG_MAINTAINS_FARMLAND, above)
                : sc_family_of(above) == SC_FAMILY_FENCE_GATE);
}

static sc_state update_soil_shape(sc_view *view, sc_shape_change change) {
    if (change.toward == SC_UP && !soil_survives(view, change.pos, change.state))
        sc_view_schedule(view, change, 1);
    return change.state;
}

// Dirt is a sixteenth taller, and lifts what stood there.
void sc_turn_to_dirt(sc_level *level, sc_pos pos) {
    SC_EACH_ENTITY (entity, level, sc_column_box(pos, 16, 15, 16)) {
        sc_entity_set_pos(level, entity, sc_vec_of(entity->pos.x, pos.y + 1, entity->pos.z));
    }
    sc_set_block(level, pos, sc_default_state(SC_BLOCK_DIRT), SC_TELL_NEIGHBOURS);
}

static void tick_soil(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_state_is(state, SC_BLOCK_FARMLAND) || !soil_survives(&level->view, pos, state))
        sc_turn_to_dirt(level, pos);
}

const sc_block_rules sc_contact_rules = {.use = use, .touched = touched, .step_on = step_on};
const sc_block_rules sc_soil_rules = {
    .update_shape = update_soil_shape, .can_survive = soil_survives, .tick = tick_soil};
