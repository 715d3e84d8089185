// What a scenario does to spawn mobs by the game's rules, and prints of the mob caps.
//
// To add a verb, a dump, a field of `set` or a field of an entity's line, write a function and name
// it in the subject at the end. subjects.h has the helpers, and entity_verbs.c has examples.
#include "replay/scenario/subjects.h"

#include "sim/level/mob_spawning.h"

static void mobspawn(sc_scenario *self) {
    bool is_finalised = !sc_take_flag(self, "nofinalize");
    if (sc_take_option(self, "reason") || sc_take_option(self, "group"))
        sc_fail_unsupported(self->error, "a spawn's reason or group is not supported");
    sc_entity *mob = sc_spawn_from_words(self);
    if (mob && mob->living && is_finalised)
        sc_finalize_spawn(self->level, mob, SC_SPAWN_REASON_COMMAND);
}

static const sc_scenario_verb verbs[] = {{"mobspawn", mobspawn}, {0}};

const sc_scenario_subject sc_spawning_subject = {.verbs = verbs};
