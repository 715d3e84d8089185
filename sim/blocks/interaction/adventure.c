// What a player in adventure mode may place blocks on, or break.
//
// Unverified: no capture of the game checks these components.
#include "sim/blocks/interaction/item_use.h"

#include "sim/data/nbt_json.h"
#include "sim/item/components.h"
#include "sim/loot/predicates/predicates.h"

// The component is one test of a block, or a list of which any may pass.
bool sc_may_act_on(sc_level *level, const sc_click *click, sc_pos pos, const char *component) {
    if (sc_may_build(click))
        return true;
    const sc_nbt *tests =
        sc_component(&level->server->components, *sc_held_stack(click), component);
    if (!tests)
        return false;
    sc_loot_situation situation = {.level = level, .origin = sc_centre_of(pos)};
    g_auto(sc_loot_run) run;
    sc_loot_context context = sc_loot_start(&run, &situation);
    g_autofree char *text = sc_nbt_to_json(tests);
    g_autoptr(cJSON) json = sc_json_parse(text, strlen(text), component, 1, &run.error);
    context = sc_loot_in_file(context, SC_DOC(component, json, &run.error));
    for (const cJSON *test = cJSON_IsArray(json) ? json->child : json; test; test = test->next) {
        if (sc_block_matches(&context, test, sc_get_block(level, pos),
                             sc_find_block_entity(level, pos)))
            return true;
    }
    return false;
}
