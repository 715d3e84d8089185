// Entities with no rules. Markers and displays have none in the game either. Any other, such as a
// mod's, stays as it is, and is named as unsupported when it ticks.
#include "sim/entity/kinds.h"
#include "sim/level/entity_nbt.h"

static void report_tick(sc_level *level, sc_entity *entity) {
    sc_note_unsupported(level, sc_pos_at(entity->pos), "the entity %s",
                        sc_entity_type_name(entity));
}

static void start_still(sc_entity *entity) {
    entity->passes_through_blocks = true;
}

const sc_entity_rules sc_still_entity_rules = {.start = start_still};
const sc_entity_rules sc_unmodelled_entity_rules = {.start = start_still, .tick = report_tick};
