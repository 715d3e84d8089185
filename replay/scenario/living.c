// What a scenario does to living entities, and prints of them: health, effects and equipment.
//
// To add a verb, a dump, a field of `set` or a field of an entity's line, write a function and name
// it in the subject at the end. subjects.h has the helpers, and entity_verbs.c has examples.
#include "replay/scenario/subjects.h"

static void describe(sc_scenario *self, sc_entity *entity) {
    if (entity->living)
        sc_show_float(self, "hp", entity->living->health);
}

const sc_scenario_subject sc_living_subject = {.describe = describe};
