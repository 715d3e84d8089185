#include "sim/spawning/spawn_settings.h"

#include "sim/data/dimension.h"
#include "sim/data/game/presence.h"
#include "sim/data/game/tick_changes.h"
#include "sim/data/identifier.h"
#include "sim/data/tags.h"

enum { MAX_GROUP_SIZE = 4096 };

static sc_entity_type read_type(const sc_doc *doc, const cJSON *place, const char *name) {
    int type = sc_entity_type_find(name);
    if (type < 0)
        sc_doc_fail(doc, place, "unknown entity \"%s\"", name);
    else if (doc->schema && !sc_game_has(doc->schema, sc_entity_since[type]))
        sc_doc_fail(doc, place, "Minecraft %s has no entity \"%s\"", doc->schema->name, name);
    // The game replaces an entity of the category "misc" with a pig.
    return type < 0 || sc_mob_spawn_info_of((sc_entity_type)type).category == SC_MISC_CATEGORY
               ? SC_ENTITY_PIG
               : (sc_entity_type)type;
}

static void read_count_range(const sc_doc *doc, const cJSON *json, const char *min_key,
                             const char *max_key, sc_spawn_entry *entry) {
    entry->min_count = sc_doc_int(doc, json, min_key, 1, MAX_GROUP_SIZE);
    entry->max_count = sc_doc_int(doc, json, max_key, entry->min_count, MAX_GROUP_SIZE);
}

static void read_count_provider(const sc_doc *doc, const cJSON *json, sc_spawn_entry *entry) {
    const char *type = cJSON_IsObject(json) ? sc_doc_text(doc, json, "type") : "constant";
    const char *value_key = cJSON_IsObject(json) ? "value" : NULL;
    entry->has_constant_count = sc_names_vanilla(type, "constant");
    if (entry->has_constant_count)
        read_count_range(doc, json, value_key, value_key, entry);
    else if (sc_names_vanilla(type, "uniform"))
        read_count_range(doc, json, "min_inclusive", "max_inclusive", entry);
    else
        sc_doc_unsupported(doc, json, "a count that is not constant or uniform is not supported");
}

sc_spawn_list sc_doc_spawn_list(sc_arena *arena, const sc_doc *doc, const cJSON *array) {
    const cJSON *listed = array ? sc_doc_array(doc, array, NULL) : NULL, *json;
    sc_spawn_entry *entries =
        SC_ARENA_NEW(arena, sc_spawn_entry, (size_t)cJSON_GetArraySize(listed) + 1);
    sc_spawn_list list = {entries, 0, 0};
    cJSON_ArrayForEach (json, listed) {
        sc_spawn_entry *entry = &entries[list.count++];
        entry->type = read_type(doc, json, sc_doc_text(doc, json, "type"));
        entry->weight = sc_doc_int(doc, json, "weight", 0, INT32_MAX - list.total_weight);
        if (sc_doc_has_change(doc, SC_SPAWNS_ARE_ATTRIBUTES))
            read_count_provider(doc, sc_doc_field(doc, json, "count"), entry);
        else
            read_count_range(doc, json, "minCount", "maxCount", entry);
        list.total_weight += entry->weight;
    }
    return list;
}

static unsigned read_traits(sc_packs *packs, const sc_doc *biome, const char *id) {
    // The tags are in the order of the bits of sc_spawn_trait.
    static const char *const tags[] = {
        "#allows_surface_slime_spawns", "#allows_tropical_fish_spawns_at_any_height",
        "#more_frequent_drowned_spawns", "#polar_bears_spawn_on_alternate_blocks",
        "#reduce_water_ambient_spawns"};
    unsigned traits = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++) {
        if (!sc_packs_has(packs, "tags/worldgen/biome", tags[i] + 1))
            continue;
        g_autoptr(cJSON) field = cJSON_CreateString(tags[i]);
        g_autoptr(GPtrArray) members = sc_doc_id_set(packs, "worldgen/biome", biome, field);
        if (g_ptr_array_find_with_equal_func(members, id, g_str_equal, NULL))
            traits |= 1U << i;
    }
    return traits;
}

// Returns the value of a biome's attribute, or NULL. Nothing spawns by default, so spawns that are
// laid over the default are the whole value.
static const cJSON *read_attribute(const sc_doc *biome, const char *name) {
    const cJSON *json = sc_find_attribute(biome->root, name);
    if (!sc_json_get(json, "modifier"))
        return json;
    const char *modifier = sc_doc_text(biome, json, "modifier");
    if (!sc_names_vanilla(modifier, "overlay") && !sc_names_vanilla(modifier, "override"))
        sc_doc_unsupported(biome, json, "the modifier \"%s\" is not supported here", modifier);
    return sc_doc_field(biome, json, "argument");
}

sc_spawn_settings sc_read_spawn_settings(sc_packs *packs, sc_arena *arena, const sc_doc *biome,
                                         const char *id) {
    const cJSON *lists = sc_json_get(biome->root, "spawners"),
                *costs = sc_json_get(biome->root, "spawn_costs"),
                *chance = sc_json_get(biome->root, "creature_spawn_probability");
    if (sc_doc_has_change(biome, SC_SPAWNS_ARE_ATTRIBUTES)) {
        const cJSON *spawns = read_attribute(biome, "gameplay/natural_mob_spawns");
        lists = sc_json_get(spawns, "spawns_by_category");
        costs = sc_json_get(spawns, "spawn_costs");
        chance = read_attribute(biome, "gameplay/creature_world_gen_spawn_probability");
    }
    sc_spawn_settings spawn_settings = {.creature_spawn_probability =
                                            chance ? sc_doc_float(biome, chance, NULL) : 0.1F,
                                        .traits = read_traits(packs, biome, id)};
    if (!(spawn_settings.creature_spawn_probability >= 0 &&
          spawn_settings.creature_spawn_probability <= 0.9999999F))
        sc_doc_fail(biome, chance, "expected a chance from 0 to just under 1");
    for (int i = 0; i < SC_MOB_CATEGORIES; i++)
        spawn_settings.lists[i] =
            sc_doc_spawn_list(arena, biome, sc_json_get(lists, sc_mob_categories[i].name));
    sc_spawn_cost *all = SC_ARENA_NEW(arena, sc_spawn_cost, (size_t)cJSON_GetArraySize(costs) + 1);
    spawn_settings.costs = all;
    for (const cJSON *json = cJSON_IsObject(costs) ? costs->child : NULL; json; json = json->next)
        all[spawn_settings.cost_count++] = (sc_spawn_cost){
            read_type(biome, json, json->string), sc_doc_number(biome, json, "charge"),
            sc_doc_number(biome, json, "energy_budget")};
    return spawn_settings;
}

const sc_spawn_entry *sc_pick_spawn(const sc_spawn_list *list, sc_random *random) {
    if (list->total_weight == 0)
        return NULL;
    const sc_spawn_entry *entry = list->entries;
    for (int32_t left = sc_random_below(random, list->total_weight); left >= entry->weight; entry++)
        left -= entry->weight;
    return entry;
}

// Unverified: no capture checks that a constant size makes no draw.
int32_t sc_draw_group_size(const sc_spawn_entry *entry, sc_random *random) {
    return entry->has_constant_count
               ? entry->min_count
               : sc_random_inclusive(random, entry->min_count, entry->max_count);
}

const sc_spawn_cost *sc_spawn_cost_of(const sc_spawn_settings *spawn_settings,
                                      sc_entity_type type) {
    for (size_t i = 0; i < spawn_settings->cost_count; i++)
        if (spawn_settings->costs[i].type == type)
            return &spawn_settings->costs[i];
    return NULL;
}
