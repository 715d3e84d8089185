#include "replay/simulation/saves/old_terrain.h"

#include "corpus/anvil/saved_chunk.h"
#include "sim/data/identifier.h"
#include "sim/level/unsupported.h"
#include "worldgen/ladder/requests.h"
#include "worldgen/terrain/block_boxes.h"

// Deepening also turns the old floor of bedrock, which reaches this high, into deepslate.
enum { OLD_FLOOR_TOP = 4 };

// The game bends new terrain towards old chunks that are up to this many chunks away.
enum { BLENDING_RANGE = 7 };

#define JOINING "joining up the blocks of a chunk that an older version saved"

void sc_unmodelled_parts_clear(sc_unmodelled_parts *parts) {
    sc_arena_free(&parts->arena);
}

static void add_part(sc_unmodelled_parts *parts, sc_block_box box, const char *what) {
    SC_PUSH_IN(&parts->arena, parts->all, (sc_unmodelled_part){box, what, false});
}

static void add_act(sc_unmodelled_parts *parts, sc_pos pos, const char *what) {
    SC_PUSH_IN(&parts->arena, parts->all,
               (sc_unmodelled_part){{pos, pos}, sc_arena_text(&parts->arena, what), true});
}

static sc_block_box column_of(const sc_chunk_provider *provider, sc_chunk_pos pos) {
    sc_dimension_type type = provider->generator->type;
    return (sc_block_box){{pos.x * 16, type.min_y, pos.z * 16},
                          {pos.x * 16 + 15, type.min_y + type.height - 1, pos.z * 16 + 15}};
}

static sc_pos clamped_to(sc_block_box box, sc_pos pos) {
    return (sc_pos){CLAMP(pos.x, box.low.x, box.high.x), CLAMP(pos.y, box.low.y, box.high.y),
                    CLAMP(pos.z, box.low.z, box.high.z)};
}

// "Indices" has, under the number of each section, the blocks in it that are to get shape updates.
static void add_listed_blocks(sc_unmodelled_parts *parts, sc_block_box column,
                              const sc_nbt *by_section) {
    SC_NBT_EACH (indices, by_section) {
        gint64 section;
        if (indices->type != SC_NBT_INT_ARRAY ||
            !g_ascii_string_to_signed(indices->name, 10, 0, (column.high.y - column.low.y) / 16,
                                      &section, NULL))
            continue;
        for (size_t i = 0; i < indices->count; i++) {
            int32_t index = (int32_t)sc_nbt_element(indices, i) & (SC_SECTION_BLOCKS - 1);
            sc_pos pos =
                sc_pos_add(column.low, (sc_pos){index & 15, (int32_t)section * 16 + (index >> 8),
                                                index >> 4 & 15});
            sc_unmodelled_part *last = i ? &parts->all.items[parts->all.count - 1] : NULL;
            if (last)
                last->box = sc_block_box_union(last->box, (sc_block_box){pos, pos});
            else
                add_part(parts, (sc_block_box){pos, pos}, JOINING);
        }
    }
}

// "Sides" has a bit for each edge and corner whose blocks are to get them, clockwise from north.
static void add_sides(sc_unmodelled_parts *parts, sc_block_box column, int64_t sides) {
    static const int8_t ways[8][2] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                      {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    SC_EACH_BIT (side, (unsigned)sides & 255) {
        sc_pos by = {ways[side][0] * 15, 0, ways[side][1] * 15};
        add_part(parts,
                 (sc_block_box){clamped_to(column, sc_pos_add(column.low, by)),
                                clamped_to(column, sc_pos_add(column.high, by))},
                 JOINING);
    }
}

static void add_ticks_of_neighbours(sc_unmodelled_parts *parts, sc_block_box column,
                                    const sc_nbt *ticks) {
    SC_NBT_EACH (tick, ticks) {
        sc_pos pos = {(int32_t)sc_nbt_integer(tick, "x", 0), (int32_t)sc_nbt_integer(tick, "y", 0),
                      (int32_t)sc_nbt_integer(tick, "z", 0)};
        add_act(parts, clamped_to(sc_block_box_grow(column, 16), pos),
                "a scheduled tick that an older version saved in the next chunk");
    }
}

static void add_saved_parts(sc_unmodelled_parts *parts, sc_block_box column,
                            const sc_saved_chunk *saved) {
    for (size_t i = 0; i < saved->unknown.count; i++)
        add_act(parts, clamped_to(column, saved->unknown.items[i].pos),
                saved->unknown.items[i].what);
    if (sc_nbt_child(saved->terrain, "below_zero_retrogen"))
        add_part(parts, (sc_block_box){column.low, {column.high.x, OLD_FLOOR_TOP, column.high.z}},
                 "making the terrain under a chunk from before 1.18");
    const sc_nbt *pending = sc_nbt_child(saved->terrain, "UpgradeData");
    add_listed_blocks(parts, column, sc_nbt_child(pending, "Indices"));
    add_sides(parts, column, sc_nbt_integer(pending, "Sides", 0));
    add_ticks_of_neighbours(parts, column, sc_nbt_child(pending, "neighbor_block_ticks"));
    add_ticks_of_neighbours(parts, column, sc_nbt_child(pending, "neighbor_fluid_ticks"));
}

static const sc_source_entry *entry_at(const sc_chunk_provider *provider, sc_chunk_pos pos) {
    return sc_source_find(provider->save, (sc_place){provider->generator->dimension, pos});
}

// What is known of a saved chunk in the provider's `old_chunks`.
typedef struct {
    sc_chunk_pos pos;
    bool is_old;
} known_chunk;

static bool remember(sc_chunk_provider *provider, sc_chunk_pos pos, const sc_saved_chunk *saved) {
    known_chunk *known = g_new(known_chunk, 1);
    *known = (known_chunk){pos, sc_nbt_child(saved->terrain, "blending_data") != NULL};
    g_hash_table_replace(provider->old_chunks, &known->pos, known);
    return known->is_old;
}

// A chunk that cannot be read is reported only if it is loaded.
static bool is_old(sc_chunk_provider *provider, sc_chunk_pos pos) {
    const known_chunk *known = g_hash_table_lookup(provider->old_chunks, &pos);
    const sc_source_entry *entry = known ? NULL : entry_at(provider, pos);
    if (!entry)
        return known && known->is_old;
    g_auto(sc_saved_chunk) saved = {0};
    sc_saved_chunk_read(&saved, entry, provider->generator->game, &(sc_error){0});
    return remember(provider, pos, &saved);
}

static bool would_be_blended(sc_chunk_provider *provider, sc_chunk_pos centre) {
    if (provider->generator->is_flat ||
        !sc_names_vanilla(provider->generator->dimension, "overworld"))
        return false;
    SC_EACH_CHUNK_AROUND (pos, centre, BLENDING_RANGE) {
        if (is_old(provider, pos))
            return true;
    }
    return false;
}

sc_chunk *sc_read_terrain(sc_chunk_provider *provider, sc_chunk_pos pos, sc_unmodelled_parts *parts,
                          sc_error *error) {
    const sc_source_entry *entry = entry_at(provider, pos);
    // A corpus or a run is always of the session's own version.
    if (!provider->save->files)
        return entry ? sc_source_chunk(provider->save, entry, error) : NULL;
    g_auto(sc_saved_chunk) saved = {.is_flat = provider->generator->is_flat};
    if (entry && !sc_saved_chunk_read(&saved, entry, provider->generator->game, error))
        return NULL;
    if (parts) {
        remember(provider, pos, &saved);
        add_saved_parts(parts, column_of(provider, pos), &saved);
        if ((!saved.chunk || saved.chunk->status < SC_STATUS_NOISE) &&
            would_be_blended(provider, pos))
            add_part(parts, column_of(provider, pos),
                     "blending new terrain into that of an older version");
    }
    return g_steal_pointer(&saved.chunk);
}

void sc_add_entities_without_terrain(sc_chunk_provider *provider, sc_chunk *chunk,
                                     sc_error *error) {
    const sc_source_entry *entry = provider->save ? entry_at(provider, chunk->pos) : NULL;
    g_auto(sc_saved_chunk) saved = {0};
    if (entry && entry->entities.bytes && !entry->terrain.bytes &&
        sc_saved_chunk_read(&saved, entry, provider->generator->game, error))
        sc_chunk_add_entities(chunk, sc_nbt_get(saved.entities, "Entities", SC_NBT_LIST));
}

void sc_note_unmodelled_parts(sc_level *level, const sc_unmodelled_parts *parts) {
    for (size_t i = 0; i < parts->all.count; i++) {
        sc_unmodelled_part part = parts->all.items[i];
        if (part.is_act)
            sc_note_unsupported(level, part.box.low, "%s", part.what);
        else
            sc_note_unsupported_area(level, part.box, part.what);
    }
}

char *sc_unmodelled_part_at(sc_chunk_provider *provider, sc_pos pos) {
    if (!provider->save || sc_unloaded_has(provider->unloaded, sc_chunk_of(pos)))
        return NULL;
    g_auto(sc_unmodelled_parts) parts = {0};
    sc_chunk_free(sc_read_terrain(provider, sc_chunk_of(pos), &parts, &(sc_error){0}));
    for (size_t i = 0; i < parts.all.count; i++)
        if (sc_block_box_contains(parts.all.items[i].box, pos))
            return g_strdup(parts.all.items[i].what);
    return NULL;
}
