// What a scenario does to mobs, and the fields that their longer lines have.
//
// To add a verb, a dump, a field of `set` or a field of an entity's line, write a function and name
// it in the subject at the end. subjects.h has the helpers, and entity_verbs.c has examples.
#include "replay/scenario/subjects.h"

static void describe_more(sc_scenario *self, sc_entity *entity) {
    if (entity->kind == SC_KIND_LIVING && entity->type != SC_ENTITY_ARMOR_STAND)
        sc_show_flag(self, "noai", entity->living->has_no_ai);
}

const sc_scenario_subject sc_mob_subject = {.describe_more = describe_more};
