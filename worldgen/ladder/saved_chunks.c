#include "worldgen/ladder/saved_chunks.h"

#include "sim/data/identifier.h"
#include "sim/world/heightmap.h"
#include "worldgen/features/block_entity_defaults.h"

// A saved chunk numbers its biomes in its own way. Returns false if it has one that the generator
// does not know.
static bool renumber_biomes(const sc_generator *generator, sc_chunk *chunk, const sc_chunk *saved) {
    int32_t last = -1, own = -1;
    for (int32_t section = 0; section < chunk->section_count; section++) {
        for (int cell = 0; cell < SC_SECTION_BIOMES; cell++) {
            sc_biome_id biome = saved->sections[section].biomes[cell];
            if (biome != last)
                own = sc_biome_find(&generator->biomes, saved->biome_names[biome]);
            if (own < 0)
                return false;
            last = biome;
            chunk->sections[section].biomes[cell] = (sc_biome_id)own;
        }
    }
    chunk->biome_names = generator->biomes.names.items;
    return true;
}

static void take_blocks(sc_chunk *chunk, sc_chunk *saved) {
    for (int32_t i = 0; i < chunk->section_count; i++) {
        chunk->sections[i].uniform = saved->sections[i].uniform;
        chunk->sections[i].blocks = g_steal_pointer(&saved->sections[i].blocks);
    }
}

static void copy_heightmap(sc_chunk *into, const sc_chunk *from, sc_heightmap_kind kind) {
    into->heightmaps[kind] =
        from->heightmaps[kind]
            ? sc_arena_copy(&into->arena, from->heightmaps[kind], SC_COLUMNS * sizeof(int16_t))
            : NULL;
}

// The game does not save the two _WG heightmaps of a carved chunk, and works them out again from
// its blocks, trees and all. simctl does save them, so that its own worlds go on as they began.
static void take_heightmaps(sc_chunk *chunk, const sc_chunk *saved) {
    for (sc_heightmap_kind kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++) {
        bool is_of_terrain = kind == SC_WORLD_SURFACE_WG || kind == SC_OCEAN_FLOOR_WG;
        if (!is_of_terrain && saved->status < SC_STATUS_CARVERS)
            continue;
        copy_heightmap(chunk, saved, kind);
        if (!chunk->heightmaps[kind])
            sc_heightmap_compute(chunk, kind);
        for (int column = 0; column < SC_COLUMNS; column++)
            chunk->heightmaps[kind][column] = (int16_t)CLAMP(chunk->heightmaps[kind][column],
                                                             chunk->min_y, sc_chunk_end_y(chunk));
    }
}

void sc_start_from_saved(sc_worker_context *worker, sc_proto_chunk *own, sc_chunk *saved) {
    own->saved_status = saved->status;
    if (!saved->biome_names || !renumber_biomes(worker->generator, own->chunk, saved))
        sc_fill_biomes(worker->biomes, own->chunk);
    if (saved->status < SC_STATUS_NOISE)
        return;
    own->was_reloaded = !saved->heightmaps[SC_OCEAN_FLOOR_WG];
    take_blocks(own->chunk, saved);
    take_heightmaps(own->chunk, saved);
}

sc_chunk_step sc_last_saved_step(sc_status status) {
    return status >= SC_STATUS_FEATURES ? SC_STEP_DECORATED : sc_chunk_step_for(status);
}

// The sections keep the true states of their stand-ins.
static void carry_blocks(sc_chunk *saved, const sc_chunk *made) {
    for (int32_t i = 0; i < saved->section_count; i++) {
        sc_section *section = &saved->sections[i];
        g_free(section->blocks);
        section->blocks = g_memdup2(made->sections[i].blocks, SC_SECTION_BLOCKS * sizeof(sc_state));
        section->uniform = made->sections[i].uniform;
    }
}

static sc_pos position_of(const sc_nbt *block_entity) {
    return (sc_pos){(int32_t)sc_nbt_integer(block_entity, "x", 0),
                    (int32_t)sc_nbt_integer(block_entity, "y", 0),
                    (int32_t)sc_nbt_integer(block_entity, "z", 0)};
}

// Returns whether a saved block entity's block is still there. In a proto chunk the game saves one
// that nothing has touched as "DUMMY", and that gets its real form here.
static bool renew_block_entity(sc_chunk *chunk, sc_nbt *tag) {
    sc_pos pos = position_of(tag);
    sc_state state = sc_chunk_get(chunk, pos.x, pos.y, pos.z);
    if (state == SC_STAND_IN)
        return true;
    const char *type = sc_block_entity_type(state), *id = sc_nbt_text(tag, "id", "");
    if (!type || strcmp(id, "DUMMY") != 0)
        return type && sc_names_vanilla(id, type);
    sc_nbt_set(tag, "id", sc_nbt_new_id(&chunk->arena, type));
    sc_complete_block_entity(sc_chunk_game(chunk), &chunk->arena, tag);
    return true;
}

typedef SC_LIST(sc_nbt *) tag_list;

// Returns a list of the tags, followed by a copy of each in `added`.
static sc_nbt *join(sc_arena *arena, const tag_list *tags, const sc_nbt *added) {
    sc_nbt *list = added ? sc_nbt_copy(arena, added) : sc_nbt_new(arena, SC_NBT_LIST);
    for (size_t i = tags->count; i-- > 0;) {
        tags->items[i]->next = NULL;
        sc_nbt_prepend(list, tags->items[i]);
    }
    return list;
}

static void carry_block_entities(sc_chunk *saved, const sc_chunk *made) {
    g_auto(sc_pos_set) taken = {.order = SC_SET_ORDER_INSERTION};
    SC_NBT_EACH (tag, made->block_entities) {
        sc_pos_set_add(&taken, position_of(tag));
    }
    SC_AUTO tag_list kept = {0};
    for (sc_nbt *tag = saved->block_entities ? saved->block_entities->first : NULL; tag;
         tag = tag->next)
        if (tag->type == SC_NBT_COMPOUND && renew_block_entity(saved, tag) &&
            sc_pos_set_add(&taken, position_of(tag)))
            SC_PUSH(kept, tag);
    saved->block_entities = join(&saved->arena, &kept, made->block_entities);
}

static void carry_entities(sc_chunk *saved, const sc_chunk *made) {
    SC_AUTO tag_list kept = {0};
    for (sc_nbt *tag = saved->entities ? saved->entities->first : NULL; tag; tag = tag->next)
        if (tag->type == SC_NBT_COMPOUND)
            SC_PUSH(kept, tag);
    saved->entities = join(&saved->arena, &kept, made->entities);
    saved->knows_entities = true;
}

static void carry_ticks_and_marks(sc_chunk *saved, const sc_chunk *made) {
    for (sc_tick_kind kind = 0; kind < SC_TICK_KINDS; kind++) {
        for (size_t i = 0; i < made->ticks[kind].count; i++)
            SC_PUSH(saved->ticks[kind], made->ticks[kind].items[i]);
        sc_drop_repeated_ticks(saved, kind);
    }
    for (size_t i = 0; i < made->post_processing.count; i++)
        SC_PUSH(saved->post_processing, made->post_processing.items[i]);
}

static void carry_structures(sc_chunk *saved, const sc_chunk *made) {
    sc_arena *arena = &saved->arena;
    sc_nbt *starts = sc_nbt_get_to_edit(saved->structures, "starts", SC_NBT_COMPOUND);
    const sc_nbt *references = sc_nbt_child(made->structures, "References");
    if (!references)
        return;
    saved->knows_structures = true;
    if (!starts || saved->status < SC_STATUS_STRUCTURE_STARTS) {
        saved->structures = sc_nbt_copy(arena, made->structures);
        return;
    }
    sc_apply_settled_pieces(arena, starts, made->settled_pieces);
    if (saved->status < SC_STATUS_STRUCTURE_REFERENCES)
        sc_nbt_set(saved->structures, "References", sc_nbt_copy(arena, references));
}

// Gives a chunk that has no terrain yet the height of the other. It keeps its biomes if it has any.
static void prepare_for_terrain(sc_chunk *saved, const sc_chunk *made) {
    sc_chunk_drop_blocks(saved);
    if (saved->biome_names)
        return;
    g_free(saved->sections);
    saved->min_y = made->min_y;
    saved->section_count = made->section_count;
    saved->sections = g_new0(sc_section, made->section_count);
    saved->biome_names = made->biome_names;
    for (int32_t i = 0; i < made->section_count; i++)
        memcpy(saved->sections[i].biomes, made->sections[i].biomes, sizeof made->sections->biomes);
}

void sc_carry_over(sc_chunk *saved, const sc_chunk *made) {
    if (saved->status < SC_STATUS_NOISE)
        prepare_for_terrain(saved, made);
    saved->data_version = made->data_version;
    carry_blocks(saved, made);
    for (sc_heightmap_kind kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++)
        copy_heightmap(saved, made, kind);
    saved->light[SC_LIGHT_LAYER_BLOCK] = saved->light[SC_LIGHT_LAYER_SKY] = NULL;
    carry_ticks_and_marks(saved, made);
    carry_block_entities(saved, made);
    carry_entities(saved, made);
    carry_structures(saved, made);
    saved->status = MAX(saved->status, made->status);
}

void sc_finish_spawned(sc_chunk *saved) {
    carry_block_entities(saved, &(sc_chunk){0});
    saved->status = SC_STATUS_FULL;
}
