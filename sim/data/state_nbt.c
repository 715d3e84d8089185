#include "sim/data/state_nbt.h"

#include "sim/data/game/pack_changes.h"
#include "sim/data/identifier.h"

static const sc_state_keys by_name = {"Name", "Properties"}, by_id = {"id", "properties"};

sc_state_keys sc_state_keys_of(const sc_game *game) {
    return sc_game_has(game, SC_STATES_BY_ID) ? by_id : by_name;
}

sc_stored_state sc_stored_state_of(const sc_nbt *tag) {
    if (tag && tag->type == SC_NBT_STRING)
        return (sc_stored_state){tag->text, NULL};
    const char *name = sc_nbt_text(tag, by_name.name, NULL);
    if (name)
        return (sc_stored_state){name, sc_nbt_get(tag, by_name.properties, SC_NBT_COMPOUND)};
    name = sc_nbt_text(tag, by_id.name, NULL);
    if (name)
        return (sc_stored_state){name, sc_nbt_get(tag, by_id.properties, SC_NBT_COMPOUND)};
    return (sc_stored_state){sc_nbt_text(tag, "", ""), NULL};
}

bool sc_state_from_nbt(const sc_nbt *tag, sc_state *state, sc_error *error) {
    sc_stored_state stored = sc_stored_state_of(tag);
    sc_state_pattern pattern = {0};
    if (strpbrk(stored.name, "[{") && !stored.properties) {
        g_autofree char *text = g_strdup(stored.name);
        char *listed = strchr(text, '{');
        if (listed)
            g_strdelimit(g_strdelimit(g_strdelimit(listed, "{", '['), "}", ']'), ":", '=');
        sc_pattern_parse(&pattern, text, error);
    } else if (sc_pattern_start(&pattern, stored.name, error)) {
        SC_NBT_EACH (property, stored.properties) {
            sc_pattern_set(&pattern, property->name,
                           property->type == SC_NBT_STRING ? property->text
                                                           : "a value that is not text",
                           error);
        }
    }
    *state = pattern.state;
    return !sc_failed(error);
}

sc_nbt *sc_state_to_compound(sc_arena *arena, const sc_game *game, sc_state state) {
    const sc_block_info *block = sc_state_info(state);
    sc_state_keys keys = sc_state_keys_of(game);
    sc_nbt *tag = sc_nbt_new(arena, SC_NBT_COMPOUND),
           *properties = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_set(tag, keys.name, sc_nbt_new_id(arena, block->name));
    for (int i = 0; i < block->property_count; i++) {
        const sc_block_property *each = &block->properties[i];
        sc_nbt_set(properties, sc_property_names[each->property],
                   sc_nbt_new_text(arena, each->values[sc_state_get(state, each->property)]));
    }
    if (properties->count)
        sc_nbt_set(tag, keys.properties, properties);
    return tag;
}

sc_nbt *sc_state_to_nbt(sc_arena *arena, const sc_game *game, sc_state state) {
    if (sc_game_has(game, SC_STATES_BY_ID) && state == sc_default_state(sc_state_block[state]))
        return sc_nbt_new_id(arena, sc_state_info(state)->name);
    return sc_state_to_compound(arena, game, state);
}
