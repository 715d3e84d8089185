#include "replay/simulation/climate.h"

#include "sim/data/identifier.h"
#include "worldgen/biome/zoom.h"
#include "worldgen/structures/structure_lookup.h"

#define FLOWER_TAG "can_spawn_from_bone_meal"

typedef struct {
    sc_biome biome;
    bool has_precipitation, is_humid;
    sc_spawn_settings spawn_settings;
    sc_names flowers;
} known_biome;

static void read_flowers(sc_chunk_provider *world, sc_packs *packs, known_biome *known) {
    const sc_doc *biome = &known->biome.doc;
    if (!sc_packs_has(packs, "tags/worldgen/configured_feature", FLOWER_TAG))
        return;
    g_autoptr(cJSON) tag = cJSON_CreateString("#" FLOWER_TAG);
    g_autoptr(GPtrArray) flowers = sc_doc_id_set(packs, "worldgen/configured_feature", biome, tag);
    const cJSON *steps = sc_json_get(biome->root, "features"), *step, *placed;
    sc_names found = {0};
    cJSON_ArrayForEach (step, steps) {
        cJSON_ArrayForEach (placed, step) {
            sc_doc doc;
            const char *name = cJSON_GetStringValue(
                sc_json_get(sc_packs_resolve(packs, "worldgen/placed_feature", biome, placed, &doc),
                            "feature"));
            g_autofree char *id = name ? sc_identifier(name) : NULL;
            if (id && g_ptr_array_find_with_equal_func(flowers, id, g_str_equal, NULL))
                SC_PUSH(found, name);
        }
    }
    known->flowers = (sc_names){
        found.count ? sc_arena_copy(&world->arena, found.items, found.count * sizeof(char *))
                    : NULL,
        found.count, 0, NULL};
    g_free(found.items);
}

// A save may have biomes that the packs lack. They count as mild, dry and lifeless.
static const known_biome *biome_named(sc_chunk_provider *world, sc_level *level, const char *name) {
    known_biome *known = g_hash_table_lookup(world->biomes, name);
    if (known)
        return known;
    known = SC_ARENA_NEW(&world->arena, known_biome, 1);
    known->biome.temperature = 0.5F;
    g_hash_table_insert(world->biomes, (char *)sc_arena_text(&world->arena, name), known);
    sc_packs *packs = world->generator->packs;
    sc_doc *doc = &known->biome.doc;
    if (!sc_packs_has(packs, "worldgen/biome", name) ||
        !sc_packs_read(packs, "worldgen/biome", name, doc, &level->error)) {
        world->has_unknown_biomes = true;
        return known;
    }
    const char *modifier = cJSON_GetStringValue(sc_json_get(doc->root, "temperature_modifier"));
    known->biome.temperature = sc_doc_float(doc, doc->root, "temperature");
    known->biome.has_frozen_patches = modifier && sc_names_vanilla(modifier, "frozen");
    known->has_precipitation = sc_doc_flag(doc, doc->root, "has_precipitation");
    known->is_humid = cJSON_IsTrue(sc_find_attribute(doc->root, "gameplay/increased_fire_burnout"));
    known->spawn_settings = sc_read_spawn_settings(packs, &world->arena, doc, name);
    read_flowers(world, packs, known);
    return known;
}

static const known_biome *biome_in(sc_chunk_provider *world, sc_level *level, sc_pos quart) {
    static const known_biome none = {.biome.temperature = 0.5F};
    const sc_live_chunk *live = sc_level_chunk(level, (sc_chunk_pos){quart.x >> 2, quart.z >> 2});
    return live && live->chunk->biome_names
               ? biome_named(world, level,
                             live->chunk->biome_names[sc_chunk_biome(live->chunk, quart)])
               : &none;
}

sc_climate_here sc_world_climate(void *context, sc_level *level, sc_pos pos) {
    sc_chunk_provider *world = context;
    const known_biome *known = biome_in(world, level, sc_zoomed_quart(world->zoom_seed, pos));
    return (sc_climate_here){known->has_precipitation,
                             sc_temperature_at(&world->thermometer, &known->biome, pos) < 0.15F,
                             known->is_humid, &known->spawn_settings, &known->flowers};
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
static void widen_fortress(sc_enclosures *present, sc_level *level, sc_pos pos) {
    for (size_t i = 0; i < present->count; i++)
        present->items[i].is_in_piece |=
            sc_names_vanilla(present->items[i].structure->id, "fortress") &&
            sc_state_is(sc_get_beside(level, pos, SC_DOWN), SC_BLOCK_NETHER_BRICKS);
}

const sc_spawn_list *sc_world_structure_mobs(void *context, sc_level *level, sc_pos pos,
                                             sc_mob_category category) {
    sc_chunk_provider *world = context;
    if (!sc_nbt_children(sc_nbt_child(saved_structures(level, sc_chunk_of(pos)), "References")))
        return NULL;
    sc_enclosures present =
        world->save ? sc_saved_structures_at(world->structure_finder, saved_structures, level, pos)
                    : sc_structures_at(world->structure_finder, pos);
    widen_fortress(&present, level, pos);
    sc_doc doc;
    const cJSON *spawns = sc_spawn_override(&present, sc_mob_categories[category].name, &doc);
    g_free(present.items);
    if (!spawns)
        return NULL;
    g_autofree char *key = g_strconcat(doc.file, " ", sc_mob_categories[category].name, NULL);
    sc_spawn_list *list = g_hash_table_lookup(world->spawn_lists, key);
    if (!list) {
        doc.error = &level->error;
        list = SC_ARENA_NEW(&world->arena, sc_spawn_list, 1);
        *list = sc_doc_spawn_list(&world->arena, &doc, spawns);
        g_hash_table_insert(world->spawn_lists, (char *)sc_arena_text(&world->arena, key), list);
    }
    return list;
}
