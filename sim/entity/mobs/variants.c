#include "sim/entity/mobs/variants.h"

#include "sim/data/identifier.h"
#include "sim/data/item_classes.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/level/difficulty.h"
#include "sim/level/sky.h"

static const char *biome_of(const sc_entity *mob) {
    const char *biome = sc_climate_at(mob->level, sc_pos_at(mob->pos)).biome;
    return biome ? biome : "";
}

bool sc_is_in_biome(const sc_entity *mob, const char *tag) {
    sc_level *level = mob->level;
    return sc_is_in_tag(level->server->packs, "worldgen/biome", biome_of(mob), tag, &level->error);
}

static bool meets(const sc_entity *mob, const sc_doc *doc, const cJSON *condition) {
    static const char *const types[] = {"biome", "structure", "moon_brightness"};
    sc_level *level = mob->level;
    sc_packs *packs = level->server->packs;
    if (!condition)
        return true;
    int type = sc_doc_choice(doc, condition, "type", "spawn condition", types, G_N_ELEMENTS(types));
    if (type == 2) {
        const cJSON *range = sc_json_get(condition, "range"), *low = sc_json_get(range, "min"),
                    *high = sc_json_get(range, "max");
        double moon = sc_moon_brightness(mob->level);
        if (cJSON_IsNumber(range))
            low = high = range;
        return (!low || moon >= sc_doc_number(doc, low, NULL)) &&
               (!high || moon <= sc_doc_number(doc, high, NULL));
    }
    g_autoptr(GPtrArray) ids =
        sc_doc_id_set(packs, type ? "worldgen/structure" : "worldgen/biome", doc,
                      sc_doc_field(doc, condition, type ? "structures" : "biomes"));
    if (type)
        return level->host.is_in_structure &&
               level->host.is_in_structure(level->host.context, level, ids, sc_pos_at(mob->pos));
    g_autofree char *biome = sc_identifier(biome_of(mob));
    return g_ptr_array_find_with_equal_func(ids, biome, g_str_equal, NULL);
}

static void keep_one_of(sc_entity *mob, const char *name, const GPtrArray *ids, sc_random *random) {
    if (ids->len)
        sc_keep_text(sc_entity_data(mob), name,
                     ids->pdata[sc_random_below(random, (int32_t)ids->len)]);
}

void sc_roll_variant(sc_mob_spawn *spawn) {
    sc_packs *packs = spawn->level->server->packs;
    g_autofree char *kind = g_strconcat(sc_entity_types[spawn->mob->type].name, "_variant", NULL);
    g_autoptr(GPtrArray) all = sc_packs_list(packs, kind), best = g_ptr_array_new();
    int32_t best_priority = INT32_MIN;
    for (guint i = 0; i < all->len; i++) {
        sc_doc doc;
        if (!sc_packs_read(packs, kind, all->pdata[i], &doc, &spawn->level->error))
            return;
        const cJSON *selectors = sc_json_get(doc.root, "spawn_conditions"), *selector;
        cJSON_ArrayForEach (selector, selectors) {
            int32_t priority = sc_doc_int(&doc, selector, "priority", INT32_MIN, INT32_MAX);
            if (priority < best_priority ||
                !meets(spawn->mob, &doc, sc_json_get(selector, "condition")))
                continue;
            if (priority > best_priority)
                g_ptr_array_set_size(best, 0);
            best_priority = priority;
            g_ptr_array_add(best, all->pdata[i]);
        }
    }
    keep_one_of(spawn->mob, "variant", best, spawn->random);
}

static char *sound_registry(const sc_entity *mob) {
    return g_strconcat(sc_entity_types[mob->type].name, "_sound_variant", NULL);
}

void sc_roll_sound_variant(sc_entity *mob, sc_random *random) {
    g_autofree char *kind = sound_registry(mob);
    g_autoptr(GPtrArray) all = sc_packs_list(mob->level->server->packs, kind);
    keep_one_of(mob, "sound_variant", all, random);
}

const char *sc_variant_sound_named(const sc_entity *mob, const char *field, const char *usual) {
    sc_level *level = mob->level;
    // The name matters only to a listener.
    if (!level->server->on_broadcast)
        return usual;
    g_autofree char *kind = sound_registry(mob);
    const char *id = sc_nbt_text(mob->rest, "sound_variant", "classic");
    sc_doc doc;
    if (!sc_packs_has(level->server->packs, kind, id) ||
        !sc_packs_read(level->server->packs, kind, id, &doc, &level->error))
        return usual;
    const cJSON *set = sc_json_get(doc.root, sc_is_baby(mob) ? "baby_sounds" : "adult_sounds");
    const char *sound = cJSON_GetStringValue(sc_json_get(set ? set : doc.root, field));
    return sound ? sc_short_name(sound) : usual;
}

const char *sc_variant_sound(sc_entity *mob, sc_living_sound sound, const char *usual) {
    static const char *const fields[] = {"ambient_sound", "hurt_sound", "death_sound",
                                         "step_sound"};
    return sound <= SC_SOUND_STEP && usual ? sc_variant_sound_named(mob, fields[sound], usual)
                                           : usual;
}

void sc_finalize_farm_animal(sc_mob_spawn *spawn) {
    sc_roll_variant(spawn);
    sc_roll_sound_variant(spawn->mob, spawn->random);
    sc_finalize_mob(spawn);
}

void sc_inherit_field(sc_entity *baby, sc_entity *parent, const sc_entity *partner,
                      const char *name) {
    const sc_entity *giver = sc_random_bool(&parent->random) ? parent : partner;
    sc_keep_copy(sc_entity_data(baby), name, sc_nbt_child(giver->rest, name));
}

void sc_inherit_variant(sc_entity *baby, sc_entity *parent, sc_entity *partner) {
    sc_inherit_field(baby, parent, partner, "variant");
}

static int32_t colour_of(sc_item item) {
    return sc_item_classes[item] == SC_CLASS_DYE ? sc_item_colours[item] : -1;
}

int32_t sc_held_dye(const sc_click *click) {
    return colour_of(sc_held_stack(click)->item);
}

static sc_stack dye_of(int32_t colour) {
    sc_item item = 0;
    while (colour_of(item) != colour)
        item++;
    return sc_stack_of(item, 1);
}

int32_t sc_bred_colour(sc_level *level, int32_t first, int32_t second) {
    sc_stack grid[SC_GRID_SLOTS] = {dye_of(first), dye_of(second)};
    int32_t mixed = colour_of(sc_craft(&level->server->recipes, grid, &level->error).result.item);
    if (mixed >= 0)
        return mixed;
    return sc_random_bool(&level->random) ? first : second;
}
