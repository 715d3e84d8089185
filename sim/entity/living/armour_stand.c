// Armour stands.
#include "sim/entity/base_tick.h"
#include "sim/entity/mobs/mobs.h"
#include "sim/level/damage.h"

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_living *living = entity->living;
    if (codec->is_reading || living->is_small)
        sc_field_flag(codec, "Small", &living->is_small);
    if (codec->is_reading || living->is_marker)
        sc_field_flag(codec, "Marker", &living->is_marker);
}

static sc_dimensions dimensions(const sc_entity *entity, sc_dimensions usual) {
    return entity->living->is_marker ? (sc_dimensions){0} : usual;
}

static void travel(sc_level *level, sc_entity *entity) {
    entity->passes_through_blocks = entity->living->is_marker || entity->has_no_gravity;
    if (!entity->passes_through_blocks)
        sc_living_travel(level, entity);
}

static bool is_pushable(const sc_entity *entity, bool usual) {
    return false;
}

// It pushes only a plain minecart that is very close to it.
static void push_entities(sc_level *level, sc_entity *entity) {
    SC_EACH_ENTITY (other, level, entity->box) {
        if (other->type == SC_ENTITY_MINECART &&
            sc_vec_length_squared(sc_vec_subtract(entity->pos, other->pos)) <= 0.2)
            sc_push_entity(level, other, entity);
    }
}

// It ignores all damage but an explosion's, which removes it.
static bool hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    if (sc_damage_is(level, source, "is_explosion"))
        sc_entity_discard(level, entity);
    return false;
}

const sc_living_rules sc_armour_stand_rules = {.fields = fields,
                                               .dimensions = dimensions,
                                               .travel = travel,
                                               .is_pushable = is_pushable,
                                               .push_entities = push_entities,
                                               .hurt = hurt};
