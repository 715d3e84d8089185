// A biome is read from the packs when a level first asks about it, and is then cached by name.
//
// Unverified: no capture of the real game checks weather, growth or mob spawning in a ticking
// world, which are what these answers decide. The evidence is simctl's own tests.
#include "replay/simulation/climate.h"

#include "sim/data/identifier.h"
#include "worldgen/biome/zoom.h"
#include "worldgen/structures/locate.h"
#include "worldgen/structures/structure_lookup.h"

#define FEATURES "worldgen/configured_feature"
#define FLOWER_TAG "can_spawn_from_bone_meal"

typedef struct {
    const char *name;
    sc_biome biome;
    bool has_precipitation, is_humid, melts_snow_golems;
    sc_spawn_settings spawn_settings;
    sc_names flowers; // the configured features that bone meal can grow
} cached_biome;

// Before the tag existed, bone meal grew the features whose type is "flower".
static bool is_flower(sc_packs *packs, GPtrArray *tagged, const char *name, sc_error *error) {
    g_autofree char *id = sc_identifier(name);
    if (tagged && g_ptr_array_find_with_equal_func(tagged, id, g_str_equal, NULL))
        return true;
    sc_doc doc;
    return sc_packs_has(packs, FEATURES, id) && sc_packs_read(packs, FEATURES, id, &doc, error) &&
           sc_names_vanilla(sc_doc_text(&doc, doc.root, "type"), "flower");
}

// Lists the biome's features that bone meal can grow, in the biome's own order.
static void read_flowers(sc_chunk_provider *provider, sc_packs *packs, cached_biome *cached) {
    const sc_doc *biome = &cached->biome.doc;
    g_autoptr(cJSON) tag = cJSON_CreateString("#" FLOWER_TAG);
    g_autoptr(GPtrArray) tagged = sc_packs_has(packs, "tags/" FEATURES, FLOWER_TAG)
                                      ? sc_doc_id_set(packs, FEATURES, biome, tag)
                                      : NULL;
    const cJSON *steps = sc_json_get(biome->root, "features"), *step, *placed;
    cJSON_ArrayForEach (step, steps) {
        cJSON_ArrayForEach (placed, step) {
            sc_doc doc;
            const char *name = cJSON_GetStringValue(
                sc_json_get(sc_packs_resolve(packs, "worldgen/placed_feature", biome, placed, &doc),
                            "feature"));
            if (name && is_flower(packs, tagged, name, biome->error))
                SC_PUSH_IN(&provider->arena, cached->flowers, name);
        }
    }
}

// A save may have biomes that the packs lack. They count as mild, dry and lifeless.
static const cached_biome *biome_named(sc_chunk_provider *provider, sc_level *level,
                                       const char *name) {
    cached_biome *cached = g_hash_table_lookup(provider->biomes, name);
    if (cached)
        return cached;
    cached = SC_ARENA_NEW(&provider->arena, cached_biome, 1);
    cached->biome.temperature = 0.5F;
    cached->name = sc_arena_text(&provider->arena, name);
    g_hash_table_insert(provider->biomes, sc_arena_text(&provider->arena, name), cached);
    sc_packs *packs = provider->generator->packs;
    sc_doc *doc = &cached->biome.doc;
    if (!sc_packs_has(packs, "worldgen/biome", name) ||
        !sc_packs_read(packs, "worldgen/biome", name, doc, &level->error)) {
        provider->has_unknown_biomes = true;
        return cached;
    }
    const char *modifier = cJSON_GetStringValue(sc_json_get(doc->root, "temperature_modifier"));
    cached->biome.temperature = sc_doc_float(doc, doc->root, "temperature");
    cached->biome.has_frozen_patches = modifier && sc_names_vanilla(modifier, "frozen");
    cached->has_precipitation = sc_doc_flag(doc, doc->root, "has_precipitation");
    cached->is_humid =
        cJSON_IsTrue(sc_find_attribute(doc->root, "gameplay/increased_fire_burnout"));
    cached->melts_snow_golems =
        cJSON_IsTrue(sc_find_attribute(doc->root, "gameplay/snow_golem_melts"));
    cached->spawn_settings = sc_read_spawn_settings(packs, &provider->arena, doc, name);
    read_flowers(provider, packs, cached);
    return cached;
}

// `quart` is in biome cells of 4 x 4 x 4 blocks.
static const cached_biome *biome_in(sc_chunk_provider *provider, sc_level *level, sc_pos quart) {
    static const cached_biome none = {.biome.temperature = 0.5F};
    const sc_live_chunk *live = sc_level_chunk(level, (sc_chunk_pos){quart.x >> 2, quart.z >> 2});
    return live && live->chunk->biome_names
               ? biome_named(provider, level,
                             live->chunk->biome_names[sc_chunk_biome(live->chunk, quart)])
               : &none;
}

sc_local_climate sc_provider_climate(void *context, sc_level *level, sc_pos pos) {
    sc_chunk_provider *provider = context;
    const cached_biome *cached =
        biome_in(provider, level, sc_zoomed_quart(provider->zoom_seed, pos));
    return (sc_local_climate){cached->has_precipitation,
                              sc_temperature_at(&provider->temperature_noise, &cached->biome, pos) <
                                  SC_FREEZING_POINT,
                              cached->is_humid,
                              &cached->spawn_settings,
                              &cached->flowers,
                              cached->name,
                              cached->melts_snow_golems};
}

const sc_spawn_settings *sc_provider_noise_spawn_settings(void *context, sc_level *level,
                                                          sc_pos pos) {
    return &biome_in(context, level, (sc_pos){pos.x >> 2, pos.y >> 2, pos.z >> 2})->spawn_settings;
}

static const sc_nbt *saved_structures(void *level, sc_chunk_pos pos) {
    const sc_live_chunk *live = sc_loaded_chunk(level, pos);
    return live ? live->chunk->structures : NULL;
}

// On nether bricks, a fortress's mobs spawn anywhere in its box, and not only in its pieces.
static void widen_fortress(sc_structure_matches *present, sc_level *level, sc_pos pos) {
    for (size_t i = 0; i < present->count; i++)
        present->items[i].is_in_piece |=
            sc_names_vanilla(present->items[i].structure->id, "fortress") &&
            sc_state_is(sc_get_beside(level, pos, SC_DOWN), SC_BLOCK_NETHER_BRICKS);
}

static sc_structure_matches structures_at(sc_chunk_provider *provider, sc_level *level,
                                          sc_pos pos) {
    if (!sc_nbt_children(sc_nbt_child(saved_structures(level, sc_chunk_of(pos)), "References")))
        return (sc_structure_matches){0};
    return provider->save
               ? sc_saved_structures_at(provider->structure_finder, saved_structures, level, pos)
               : sc_structures_at(provider->structure_finder, pos);
}

bool sc_provider_is_in_structure(void *context, sc_level *level, const GPtrArray *ids, sc_pos pos) {
    SC_AUTO sc_structure_matches present = structures_at(context, level, pos);
    for (size_t i = 0; i < present.count; i++)
        for (guint n = 0; n < ids->len && present.items[i].is_in_piece; n++)
            if (g_str_equal(ids->pdata[n], present.items[i].structure->id))
                return true;
    return false;
}

bool sc_provider_locate_structure(void *context, sc_level *level, const GPtrArray *ids,
                                  int32_t radius, const sc_positions *skipped, sc_pos *pos) {
    sc_chunk_provider *provider = context;
    if (provider->session->world <= SC_WORLD_FLAT ||
        (provider->save && provider->generator->omits_structures))
        return false;
    return sc_provider_can_generate(provider, "finding a structure", &level->error) &&
           sc_locate_structure(provider->structure_finder, ids, radius, skipped, pos);
}

const sc_spawn_list *sc_provider_structure_mobs(void *context, sc_level *level, sc_pos pos,
                                                sc_mob_category category) {
    sc_chunk_provider *provider = context;
    SC_AUTO sc_structure_matches present = structures_at(provider, level, pos);
    widen_fortress(&present, level, pos);
    sc_doc doc;
    const cJSON *spawns = sc_spawn_override(&present, sc_mob_categories[category].name, &doc);
    if (!spawns)
        return NULL;
    g_autofree char *key = g_strconcat(doc.file, " ", sc_mob_categories[category].name, NULL);
    sc_spawn_list *list = g_hash_table_lookup(provider->spawn_lists, key);
    if (!list) {
        doc.error = &level->error;
        list = SC_ARENA_NEW(&provider->arena, sc_spawn_list, 1);
        *list = sc_doc_spawn_list(&provider->arena, &doc, spawns);
        g_hash_table_insert(provider->spawn_lists, sc_arena_text(&provider->arena, key), list);
    }
    return list;
}
