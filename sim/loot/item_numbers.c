#include "sim/loot/item_numbers.h"

#include "sim/data/nbt_json.h"
#include "sim/item/components.h"
#include "sim/level/block_entities.h"
#include "sim/loot/context.h"

static const struct {
    const char *component, *field;
} places[] = {[SC_BURN_TIME] = {"cooking_fuel", "burn_time"},
              [SC_COOKING_SPEED] = {"cooking_fuel", "speed_multiplier"},
              [SC_COMPOST_LAYERS] = {"compostable", "layers"},
              [SC_BREWING_USES] = {"brewing_fuel", "uses"},
              [SC_BREWING_SPEED] = {"brewing_fuel", "speed_multiplier"}};

// Returns the id of the provider in the item's default component, or NULL if it has none.
static const char *default_provider(sc_item item, sc_item_number number) {
    if (number == SC_COOKING_SPEED)
        return "cooking/speed_default";
    return number == SC_BURN_TIME ? sc_items[item].burn_time : sc_items[item].compost_layers;
}

static bool has_number(const sc_component_pool *pool, sc_stack stack, sc_item_number number) {
    const char *name = places[number].component;
    return sc_stack_component(pool, stack, name) ||
           (default_provider(stack.item, number) && !sc_stack_removes_component(pool, stack, name));
}

bool sc_is_fuel(const sc_component_pool *pool, sc_stack stack) {
    return sc_game_has(pool->game, SC_FUEL_AND_COMPOST_ARE_DATA)
               ? has_number(pool, stack, SC_BURN_TIME)
               : sc_items[stack.item].fuel_ticks > 0;
}

bool sc_is_compostable(const sc_component_pool *pool, sc_stack stack) {
    return sc_game_has(pool->game, SC_FUEL_AND_COMPOST_ARE_DATA)
               ? has_number(pool, stack, SC_COMPOST_LAYERS)
               : sc_items[stack.item].compost_chance > 0;
}

// Returns the stack's component, or its item's default, as JSON.
static cJSON *component_json(sc_component_pool *pool, sc_stack stack, sc_item_number number,
                             sc_error *error) {
    const sc_nbt *own = sc_component(pool, stack, places[number].component);
    if (own) {
        g_autofree char *text = sc_nbt_to_json(own);
        return sc_json_parse(text, strlen(text), places[number].component, 1, error);
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, places[number].field, default_provider(stack.item, number));
    return json;
}

double sc_item_number_at(sc_level *level, sc_pos pos, sc_stack stack, sc_item_number number) {
    sc_state state = sc_get_block(level, pos);
    sc_loot_situation situation = {.level = level,
                                   .origin = sc_centre_of(pos),
                                   .state = &state,
                                   .block_entity = sc_find_block_entity(level, pos)};
    g_auto(sc_loot_run) run;
    sc_loot_context context = sc_loot_start(&run, &situation);
    g_autoptr(cJSON) json = component_json(context.pool, stack, number, &run.error);
    context.doc = (sc_doc){sc_items[stack.item].name, json, &run.error, context.pool->game};
    const cJSON *provider = sc_doc_field(&context.doc, json, places[number].field);
    if (number == SC_COOKING_SPEED || number == SC_BREWING_SPEED)
        return sc_number_provider_float(&context, provider);
    return sc_number_provider_any_int(&context, provider);
}
