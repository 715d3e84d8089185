#include "sim/loot/listed_blocks.h"

#include "sim/data/nbt_json.h"
#include "sim/level/block_entities.h"
#include "sim/level/reads.h"
#include "sim/loot/predicates/predicates.h"

bool sc_lists_block(sc_level *level, const sc_nbt *tests, sc_pos pos) {
    if (!tests)
        return false;
    sc_loot_situation situation = {.level = level, .origin = sc_centre_of(pos)};
    g_auto(sc_loot_run) run;
    sc_loot_context context = sc_loot_start(&run, &situation);
    g_autofree char *text = sc_nbt_to_json(tests);
    g_autoptr(cJSON) json = sc_json_parse(text, strlen(text), "a list of blocks", 1, &run.error);
    context = sc_loot_in_file(context, SC_DOC("a list of blocks", json, &run.error));
    for (const cJSON *test = cJSON_IsArray(json) ? json->child : json; test; test = test->next) {
        if (sc_block_matches(&context, test, sc_get_block(level, pos),
                             sc_find_block_entity(level, pos)))
            return true;
    }
    return false;
}
