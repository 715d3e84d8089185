#include "sim/data/upgrades/chunks/new_layout.h"

#include "sim/data/upgrades/chunks/numbered_biomes.h"
#include "sim/data/upgrades/chunks/old_blocks.h"

enum {
    OLD_SECTIONS = 16,
    NEW_SECTIONS = 24,
    ADDED_BELOW = 4, // sections
    SECTION_BLOCKS = 4096,
    SECTION_CELLS = 64,
    COLUMNS = 256,
    HEIGHT_BITS = 9,
};

// The sections that the chunk is to have.
typedef struct {
    int lowest, count;
    int added_below; // how many of them are under those that its lists and arrays count from
} chunk_height;

// The snapshots of 1.17 that tried the new height saved biomes for all of it.
static chunk_height height_of(const sc_upgrade *upgrade, const sc_nbt *level) {
    const sc_nbt *biomes = sc_nbt_get(level, "Biomes", SC_NBT_INT_ARRAY);
    if (biomes && biomes->count == NEW_SECTIONS * SECTION_CELLS)
        return (chunk_height){-ADDED_BELOW, NEW_SECTIONS, 0};
    if (upgrade->chunk.is_in_overworld)
        return (chunk_height){-ADDED_BELOW, NEW_SECTIONS, ADDED_BELOW};
    return (chunk_height){0, OLD_SECTIONS, 0};
}

// Indices that cannot be read are left as they are, for the reader of the chunk to refuse.
static sc_nbt *repacked_indices(sc_upgrade *upgrade, sc_nbt *longs, const sc_nbt *palette) {
    int bits = sc_block_index_bits(palette);
    sc_packed_array old = sc_packed_array_of(upgrade, longs, SECTION_BLOCKS, bits);
    if (!old.longs || (old.bits == bits && (!old.spans || 64 % bits == 0)))
        return longs;
    uint16_t indices[SECTION_BLOCKS];
    for (size_t i = 0; i < SECTION_BLOCKS; i++)
        if ((indices[i] = sc_packed_value(old, i)) >> bits)
            return longs;
    return sc_pack_values(upgrade, indices, SECTION_BLOCKS, bits);
}

static void give_blocks(sc_upgrade *upgrade, sc_nbt *section) {
    sc_nbt *palette = sc_take_typed(section, "Palette", SC_NBT_LIST),
           *longs = sc_take_key(section, "BlockStates");
    if (!palette || !longs)
        return;
    sc_nbt *container = sc_ensure_key(upgrade, section, "block_states", SC_NBT_COMPOUND);
    sc_put_key(container, "palette", palette);
    if (palette->count > 1)
        sc_put_key(container, "data", repacked_indices(upgrade, longs, palette));
}

static void give_containers(sc_upgrade *upgrade, sc_nbt *level, chunk_height height) {
    sc_nbt *list = sc_ensure_key(upgrade, level, "Sections", SC_NBT_LIST);
    const sc_nbt *biomes = sc_take_key(level, "Biomes");
    sc_nbt *sections[NEW_SECTIONS] = {0};
    if (list->first && list->first->type != SC_NBT_COMPOUND)
        return;
    SC_NBT_EACH_TO_EDIT (section, list) {
        int64_t index = (int32_t)sc_nbt_integer(section, "Y", 0) - (int64_t)height.lowest;
        give_blocks(upgrade, section);
        if (index >= 0 && index < height.count)
            sections[index] = section;
    }
    for (int i = 0; i < height.count; i++) {
        sc_nbt *section = sections[i];
        if (!section) {
            section = sc_nbt_append(list, sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND));
            sc_put_integer(upgrade, section, "Y", SC_NBT_BYTE, height.lowest + i);
        }
        if (!sc_nbt_child(section, "block_states"))
            sc_put_key(section, "block_states",
                       sc_constant_tag(upgrade, "{palette:[{Name:'minecraft:air'}]}"));
        sc_put_key(section, "biomes",
                   sc_section_biomes_of(upgrade, biomes, i - height.added_below));
    }
}

// Heights count from the bottom of the world, and 0 stands for a column with nothing in it.
static void raise_heightmaps(sc_upgrade *upgrade, sc_nbt *all, int by) {
    SC_NBT_EACH_TO_EDIT (longs, all) {
        sc_packed_array old = sc_packed_array_of(upgrade, longs, COLUMNS, HEIGHT_BITS);
        if (old.bits != HEIGHT_BITS)
            continue;
        uint16_t heights[COLUMNS];
        for (size_t i = 0; i < COLUMNS; i++) {
            int height = sc_packed_value(old, i);
            heights[i] = (uint16_t)(height ? MIN(height + by, (1 << HEIGHT_BITS) - 1) : 0);
        }
        sc_replace_value(longs, sc_pack_values(upgrade, heights, COLUMNS, HEIGHT_BITS));
    }
}

// The list has a list for each section.
static void widen_list(sc_upgrade *upgrade, sc_nbt *list, chunk_height height) {
    if (!list || list->count != OLD_SECTIONS || list->first->type != SC_NBT_LIST)
        return;
    for (int i = 0; i < height.added_below; i++) {
        sc_nbt_prepend(list, sc_nbt_new(upgrade->arena, SC_NBT_LIST));
        sc_nbt_append(list, sc_nbt_new(upgrade->arena, SC_NBT_LIST));
    }
}

// A mask has a bit for each block. It was in bytes, from the low end, and is now in longs.
static void widen_masks(sc_upgrade *upgrade, sc_nbt *masks, chunk_height height) {
    size_t length = (size_t)height.count * SECTION_BLOCKS / 64;
    SC_NBT_EACH_TO_EDIT (mask, masks) {
        if (mask->type != SC_NBT_BYTE_ARRAY)
            continue;
        size_t skipped = (size_t)height.added_below * SECTION_BLOCKS / 64,
               used = MIN(skipped + (mask->count + 7U) / 8, length);
        g_autofree int64_t *longs = g_new0(int64_t, used + 1);
        for (size_t i = 0; i < mask->count && skipped + i / 8 < used; i++)
            longs[skipped + i / 8] |= (int64_t)((uint64_t)mask->bytes[i] << i % 8 * 8);
        sc_replace_value(mask, sc_nbt_new_array(upgrade->arena, SC_NBT_LONG_ARRAY, longs,
                                                mask->count ? used : 0));
    }
}

// Each key is the index of a section.
static void shift_keys(sc_upgrade *upgrade, sc_nbt *compound, int by) {
    SC_NBT_EACH_TO_EDIT (child, compound) {
        gint64 index;
        if (g_ascii_string_to_signed(child->name, 10, 0, NEW_SECTIONS, &index, NULL))
            child->name = sc_upgrade_format(upgrade, "%d", (int)index + by);
    }
}

void sc_give_sections_containers(sc_upgrade *upgrade, sc_nbt *level) {
    chunk_height height = height_of(upgrade, level);
    if (height.added_below && !upgrade->chunk.is_flat)
        sc_mark_for_deepening(upgrade, level);
    give_containers(upgrade, level, height);
    sc_put_integer(upgrade, level, "yPos", SC_NBT_INT, height.lowest);
    raise_heightmaps(upgrade, sc_nbt_get_to_edit(level, "Heightmaps", SC_NBT_COMPOUND),
                     height.added_below * 16);
    widen_list(upgrade, sc_nbt_get_to_edit(level, "PostProcessing", SC_NBT_LIST), height);
    widen_masks(upgrade, sc_nbt_get_to_edit(level, "CarvingMasks", SC_NBT_COMPOUND), height);
    shift_keys(
        upgrade,
        sc_nbt_get_to_edit(sc_nbt_child_to_edit(level, "UpgradeData"), "Indices", SC_NBT_COMPOUND),
        height.added_below);
}

// What else the root has, such as its DataVersion or a mod's data, stays unless "Level" has it too.
void sc_lift_level(sc_upgrade *upgrade, sc_nbt *root) {
    sc_nbt *level = sc_take_typed(root, "Level", SC_NBT_COMPOUND);
    if (!level)
        return;
    sc_rename_key(level, "Sections", "sections");
    sc_rename_key(level, "TileEntities", "block_entities");
    sc_rename_key(level, "Entities", "entities");
    sc_rename_key(level, "TileTicks", "block_ticks");
    sc_rename_key(level, "LiquidTicks", "fluid_ticks");
    sc_rename_key(sc_rename_key(level, "Structures", "structures"), "Starts", "starts");
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_NBT_EACH (child, level) {
        g_hash_table_add(keys, g_strdup(child->name));
    }
    SC_NBT_EACH_TO_EDIT (child, root) {
        if (!g_hash_table_contains(keys, child->name)) {
            child->next = level->first;
            level->first = child;
            level->count++;
        }
    }
    sc_replace_value(root, level);
}
