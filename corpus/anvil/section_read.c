#include "corpus/anvil/section_read.h"

#include "corpus/digests/palette.h"
#include "sim/data/foreign_names.h"
#include "sim/data/game/presence.h"
#include "sim/data/identifier.h"
#include "sim/data/state_nbt.h"
#include "sim/world/heightmap.h"
#include "sim/world/stand_ins.h"

#include <xxhash.h>

enum {
    // The most biomes in a chunk, which is one for each cell of the tallest.
    MAX_BIOMES = 256 * SC_SECTION_BIOMES,
    // The size of the cache of palette entries. It is prime, so that hashes spread evenly.
    CACHE_SIZE = 251
};

// A palette entry that has been parsed. The sections of a chunk mostly have the same states, so
// remembering them saves most of the parsing.
typedef struct {
    const sc_nbt *entry;
    uint16_t state;
} cached_state;

typedef struct {
    sc_chunk *chunk;
    const sc_game *game;  // NULL if simctl does not simulate the chunk's version.
    sc_names biome_names; // Those met so far. A biome's id is its index here.
    sc_error *error;
    cached_state cache[CACHE_SIZE]; // Indexed by a hash of the entry.
} reader;

char *sc_checked_identifier(const char *text, const char *what, sc_error *error) {
    char *identifier = sc_identifier(text);
    if (!*text || !sc_identifier_valid(identifier)) {
        g_autofree char *shown = g_strescape(text, NULL);
        sc_fail(error, "\"%s\" is not a valid name for a %s", shown, what);
    }
    return identifier;
}

// Returns the chunk's own id for a state that is not in the block table.
static uint16_t foreign_state(reader *in, sc_stored_state stored) {
    g_autofree char *name = sc_foreign_state_name(stored, in->error);
    return sc_chunk_foreign_state(in->chunk, name, in->error);
}

// Converts a palette entry to a state id. Anything that is not exactly a state of the chunk's
// version becomes a foreign state. In a version that simctl does not simulate, the block may not
// have had a property that is left out, so only a bare name stands for the defaults there.
static uint16_t parse_state(reader *in, const sc_nbt *entry, sc_stored_state stored) {
    int block = sc_block_find(stored.name);
    if (block < 0)
        return foreign_state(in, stored);
    sc_state_pattern pattern = {.state = sc_default_state((sc_block)block)};
    sc_error unknown; // Only its kind is set, because clearing the message would be slow.
    unknown.kind = SC_OK;
    SC_NBT_EACH (property, stored.properties) {
        sc_pattern_set(&pattern, property->name,
                       property->type == SC_NBT_STRING ? property->text : "", &unknown);
    }
    // `named` has a bit for each property that was given.
    bool complete = pattern.named + 1 == 1 << sc_state_info(pattern.state)->property_count;
    bool is_bare = entry->type == SC_NBT_STRING || sc_nbt_child(entry, "");
    bool is_known = in->game ? sc_game_has_state(in->game, pattern.state) : complete || is_bare;
    if (!sc_failed(&unknown) && is_known)
        return pattern.state;
    return foreign_state(in, stored);
}

// Returns whether two tags are equal, in the same order, and made only of compounds and strings, as
// a well-formed palette entry is. A tag of any other type equals nothing.
static bool same_texts(const sc_nbt *a, const sc_nbt *b) {
    if (a->type != b->type || strcmp(a->name, b->name) != 0)
        return false;
    if (a->type != SC_NBT_COMPOUND)
        return a->type == SC_NBT_STRING && strcmp(a->text, b->text) == 0;
    for (a = a->first, b = b->first; a && b && same_texts(a, b); b = b->next)
        a = a->next;
    return !a && !b;
}

// Does what parse_state does, through the cache. The hash is a cheap one, of the name and the first
// letter of each value; a collision only costs another parse.
static uint16_t read_state(reader *in, const sc_nbt *entry) {
    sc_stored_state stored = sc_stored_state_of(entry);
    uint64_t hash = XXH3_64bits(stored.name, strlen(stored.name));
    SC_NBT_EACH (property, stored.properties) {
        hash = hash * 31 + (property->type == SC_NBT_STRING ? (uint8_t)property->text[0] : 0);
    }
    cached_state *cached = &in->cache[hash % CACHE_SIZE];
    if (!cached->entry || !same_texts(cached->entry, entry))
        *cached = (cached_state){entry, parse_state(in, entry, stored)};
    return cached->state;
}

// Returns the chunk's id for a biome. A name that has been met before is not checked again.
static uint16_t read_biome(reader *in, const sc_nbt *entry) {
    const char *text = entry->type == SC_NBT_STRING ? entry->text : "";
    for (size_t i = 0; i < MIN(in->biome_names.count, CACHE_SIZE); i++)
        if (strcmp(in->biome_names.items[i], text) == 0)
            return (uint16_t)i;
    g_autofree char *name = sc_checked_identifier(text, "biome", in->error);
    sc_names *names = &in->biome_names;
    size_t index = 0;
    while (index < names->count && strcmp(names->items[index], name) != 0)
        index++;
    if (index == MAX_BIOMES)
        return sc_fail(in->error, "more than %d different names", MAX_BIOMES);
    if (index == names->count)
        SC_PUSH(*names, sc_arena_text(&in->chunk->arena, name));
    return (uint16_t)index;
}

// Unpacks `count` indices of any width. The caller has checked the length of the array.
static void unpack(const sc_nbt *longs, int bits, uint16_t *cells, size_t count) {
    size_t per_long = (size_t)(64 / bits);
    for (size_t first = 0, at = 0; first < count; first += per_long, at += 8) {
        uint64_t word = sc_load_big_endian(longs->bytes + at, 8);
        for (size_t i = first; i < MIN(first + per_long, count); i++, word >>= bits)
            cells[i] = (uint16_t)(word & ((1U << bits) - 1));
    }
}

// Unpacks a section's blocks, and looks each index up in `values`, which must have an entry for
// every number of that width. It is inlined with `bits` as a constant, so that the inner loop
// unrolls; 12 is the most indices in a long, at 5 bits.
static inline void unpack_blocks(const uint8_t *longs, int bits, const uint16_t *values,
                                 uint16_t *restrict cells) {
    int per_long = 64 / bits, whole = SC_SECTION_BLOCKS / per_long, mask = (1 << bits) - 1;
    for (int i = 0; i < whole; i++, longs += 8) {
        uint64_t word = sc_load_big_endian(longs, 8);
#pragma GCC unroll 12
        for (int part = 0; part < per_long; part++)
            *cells++ = values[word >> part * bits & (uint64_t)mask];
    }
    for (int part = 0; part < SC_SECTION_BLOCKS % per_long; part++)
        *cells++ = values[sc_load_big_endian(longs, 8) >> part * bits & (uint64_t)mask];
}

// Does the same for 4 bits, the commonest width, with a table from a byte to its two blocks. The
// longs are big-endian, so the first cells of each are in its last byte.
static void unpack_nibbles(const uint8_t *longs, const uint16_t *values, uint16_t *restrict cells) {
    uint16_t pairs[16][16][2];
    for (int high = 0; high < 16; high++)
        for (int low = 0; low < 16; low++)
            memcpy(pairs[high][low], (uint16_t[]){values[low], values[high]}, sizeof **pairs);
    for (int i = 0; i < SC_SECTION_BLOCKS / 2; i += 8)
#pragma GCC unroll 8
        for (int part = 0; part < 8; part++)
            memcpy(cells + 2 * (i + part), (uint8_t *)pairs + longs[i + 7 - part] * sizeof **pairs,
                   sizeof **pairs);
}

// The fast path for blocks with 4 to 6 bits to an index. Returns false if they are wider, or if an
// index is past the end of the palette; the general path then runs, and reports the error. To find
// such an index without a branch, `values` is padded with UINT16_MAX, which is no state.
static bool unpack_quickly(const sc_nbt *longs, int bits, uint16_t *values, size_t count,
                           uint16_t *cells) {
    if (bits > 6)
        return false;
    for (size_t i = count; i < 1U << bits; i++)
        values[i] = UINT16_MAX;
    if (bits == 4)
        unpack_nibbles(longs->bytes, values, cells);
    else if (bits == 5)
        unpack_blocks(longs->bytes, 5, values, cells);
    else
        unpack_blocks(longs->bytes, 6, values, cells);
    uint16_t is_past = 0;
    for (int i = 0; i < SC_SECTION_BLOCKS; i++)
        is_past |= cells[i] == UINT16_MAX ? UINT16_MAX : 0;
    return !is_past;
}

// What differs between the paletted container of blocks and that of biomes.
typedef struct {
    const char *key;
    size_t cells;
    int least_bits;
    uint16_t (*read_entry)(reader *in, const sc_nbt *entry);
} container_kind;

// Reads one of a section's paletted containers into `cells`, and returns the size of its palette.
// If that is 1, only the first cell is set. Returns 0 if there is no such container, or on failure.
static size_t read_container(reader *in, const sc_nbt *section, container_kind kind,
                             uint16_t *cells) {
    const sc_nbt *container = sc_nbt_get(section, kind.key, SC_NBT_COMPOUND),
                 *palette = sc_nbt_get(container, "palette", SC_NBT_LIST);
    if (!container)
        return 0;
    if (!palette || palette->count == 0 || palette->count > SC_SECTION_BLOCKS)
        return sc_fail(in->error, "%s needs a palette of 1 to 4,096 entries", kind.key);
    uint16_t values[SC_SECTION_BLOCKS], *next = values, highest = 0;
    values[0] = 0;
    SC_NBT_EACH (entry, palette) {
        *next++ = kind.read_entry(in, entry);
    }
    cells[0] = values[0];
    if (palette->count == 1)
        return 1;
    int bits = MAX(sc_bits_for(palette->count), kind.least_bits);
    const sc_nbt *longs = sc_nbt_get(container, "data", SC_NBT_LONG_ARRAY);
    if (!longs || longs->count != sc_longs_for(kind.cells, bits))
        return sc_fail(in->error, "%s has %u longs of data, but its palette of %u needs %zu",
                       kind.key, longs ? longs->count : 0, palette->count,
                       sc_longs_for(kind.cells, bits));
    if (kind.cells == SC_SECTION_BLOCKS &&
        unpack_quickly(longs, bits, values, palette->count, cells))
        return palette->count;
    unpack(longs, bits, cells, kind.cells);
    for (size_t i = 0; i < kind.cells; i++)
        highest = MAX(highest, cells[i]);
    if (highest >= palette->count)
        return sc_fail(in->error, "%s has the index %u in a palette of %u", kind.key, highest,
                       palette->count);
    for (size_t i = 0; i < kind.cells; i++)
        cells[i] = values[cells[i]];
    return palette->count;
}

static void read_section(reader *in, const sc_nbt *tag, sc_section *section) {
    const sc_nbt *palette =
        sc_nbt_get(sc_nbt_get(tag, "block_states", SC_NBT_COMPOUND), "palette", SC_NBT_LIST);
    g_autofree uint16_t *blocks =
        g_new(uint16_t, palette && palette->count > 1 ? SC_SECTION_BLOCKS : 1);
    size_t states = read_container(
        in, tag, (container_kind){"block_states", SC_SECTION_BLOCKS, 4, read_state}, blocks);
    // A file may list the same section twice, and then the last one counts.
    g_free(section->blocks);
    section->uniform = states == 1 ? blocks[0] : SC_AIR;
    section->blocks = states > 1 ? g_steal_pointer(&blocks) : NULL;
    size_t biomes = read_container(
        in, tag, (container_kind){"biomes", SC_SECTION_BIOMES, 1, read_biome}, section->biomes);
    if (biomes != 1)
        return;
    for (int i = 1; i < SC_SECTION_BIOMES; i++)
        section->biomes[i] = section->biomes[0];
}

// Marks the chunk as having this kind of light, with no array stored yet for any section.
static void add_light_arrays(sc_chunk *chunk, sc_light_kind kind) {
    if (!chunk->light[kind])
        chunk->light[kind] =
            sc_arena_alloc(&chunk->arena, (size_t)(chunk->section_count + 2) * sizeof(void *));
}

// `index` counts from the lowest section with blocks, so the light below that is at -1.
static void read_light(reader *in, const sc_nbt *section, int64_t index) {
    sc_chunk *chunk = in->chunk;
    for (sc_light_kind kind = 0; kind < SC_LIGHT_KINDS; kind++) {
        const sc_nbt *nibbles = sc_nbt_get(
            section, kind == SC_LIGHT_LAYER_SKY ? "SkyLight" : "BlockLight", SC_NBT_BYTE_ARRAY);
        if (!nibbles || index < -1 || index > chunk->section_count)
            continue;
        add_light_arrays(chunk, kind);
        if (nibbles->count == SC_LIGHT_BYTES)
            chunk->light[kind][index + 1] =
                sc_arena_copy(&chunk->arena, nibbles->bytes, SC_LIGHT_BYTES);
        else
            sc_fail(in->error, "%s has %u bytes, not 2,048", nibbles->name, nibbles->count);
    }
}

void sc_read_sections(sc_chunk *chunk, const sc_nbt *root, const sc_game *game, sc_error *error) {
    reader *in = &(reader){.chunk = chunk, .game = game, .error = error};
    // Stored light is valid only if "isLightOn" is set, and is ignored otherwise.
    bool is_lit = sc_nbt_integer(root, "isLightOn", 0), has_biomes = false;
    if (is_lit)
        add_light_arrays(chunk, SC_LIGHT_LAYER_BLOCK);
    // A section with no saved biomes keeps id 0.
    // Unverified: the game is taken to read such a section as plains. No capture shows what it
    // reads.
    SC_PUSH(in->biome_names, "minecraft:plains");
    SC_NBT_EACH (section, sc_nbt_get(root, "sections", SC_NBT_LIST)) {
        int64_t y = sc_nbt_integer(section, "Y", 0),
                index = (int32_t)y - (int64_t)chunk->min_y / 16;
        if (index >= 0 && index < chunk->section_count)
            read_section(in, section, &chunk->sections[index]);
        if (is_lit)
            read_light(in, section, index);
        has_biomes |= sc_nbt_get(section, "biomes", SC_NBT_COMPOUND) != NULL;
        if (sc_failed(in->error)) {
            sc_fail_within(in->error, "section %d", (int)y);
            break;
        }
    }
    // Before the biomes status, any biomes that are saved are only placeholders.
    if (has_biomes && chunk->status >= SC_STATUS_BIOMES)
        chunk->biome_names = sc_arena_copy(&chunk->arena, in->biome_names.items,
                                           in->biome_names.count * sizeof(void *));
    SC_LIST_FREE(in->biome_names);
}

// A heightmap is 256 packed heights above the chunk's lowest y. Their width is not stored, but
// follows from the height of the dimension.
bool sc_read_heightmaps(sc_chunk *chunk, const sc_nbt *all, sc_error *error) {
    for (int kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++) {
        const sc_nbt *longs = sc_nbt_get(all, sc_heightmap_names[kind], SC_NBT_LONG_ARRAY);
        if (!longs)
            continue;
        // A writer that leaves out empty sections still packs for the whole height of its
        // dimension, so the width is raised until it fits the array. No height needs more than 12
        // bits.
        int bits = sc_bits_for((size_t)chunk->section_count * 16 + 1);
        while (bits < 12 && sc_longs_for(SC_COLUMNS, bits) < longs->count)
            bits++;
        if (sc_longs_for(SC_COLUMNS, bits) != longs->count)
            return sc_fail(error, "the heightmap %s has %u longs, which fits no height",
                           longs->name, longs->count);
        uint16_t heights[SC_COLUMNS];
        unpack(longs, bits, heights, SC_COLUMNS);
        chunk->heightmaps[kind] = SC_ARENA_NEW(&chunk->arena, int16_t, SC_COLUMNS);
        for (int i = 0; i < SC_COLUMNS; i++)
            chunk->heightmaps[kind][i] = (int16_t)(chunk->min_y + heights[i]);
    }
    return true;
}
