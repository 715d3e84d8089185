// Entities that simctl keeps but does not simulate. Each is named as unsupported when it would act:
// one that never moves, such as a painting, when it is hurt, and any other when it ticks.
#include "sim/entity/kinds.h"
#include "sim/level/damage.h"
#include "sim/level/projectiles.h"

static void report_tick(sc_level *level, sc_entity *entity) {
    sc_note_unsupported(level, sc_pos_at(entity->pos), "the entity %s",
                        sc_entity_types[entity->type].name);
}

static bool report_damage(sc_level *level, sc_entity *entity, float damage,
                          sc_damage_source source) {
    sc_note_unsupported(level, sc_pos_at(entity->pos), "breaking a %s",
                        sc_entity_types[entity->type].name);
    return true;
}

const sc_entity_rules sc_still_entity_rules = {.hurt = report_damage};
const sc_entity_rules sc_unmodelled_entity_rules = {.state_bytes = sizeof(sc_arrow_state),
                                                    .tick = report_tick};
