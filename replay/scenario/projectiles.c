// What a scenario does with explosions, and prints of projectiles and vehicles.
//
// To add a verb, a dump, a field of `set` or a field of an entity's line, write a function and name
// it in the subject at the end. subjects.h has the helpers, and entity_verbs.c has examples.
#include "replay/scenario/subjects.h"

const sc_scenario_subject sc_projectile_subject = {0};
