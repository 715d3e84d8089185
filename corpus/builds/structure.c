// Reads the game's structure files (StructureTemplate), which structure blocks save and game tests
// use.
//
// The root has a "size", a "palette" of block states, and lists of "blocks" and "entities". Each
// block has a "pos", a "state" that is an index into the palette, and perhaps the "nbt" of a block
// entity. Air is listed like any other block, and a position that is not listed is structure void.
// A file may have several "palettes" in place of one, and then the first is used.
//
// The text form (.snbt) may also have the layout of the game's data generator. There the blocks are
// under "data", and each "state" is spelled out as a string.
#include "corpus/builds/stored_build.h"

// Returns the index in the palette of a block's state. `listed` is how many entries the file's own
// palette has, and `spelt` gives 1 more than the index of each text that has been added after them.
static uint32_t entry_of(sc_stored_build *stored, sc_nbt *block, size_t listed, GHashTable *spelt) {
    sc_nbt *text = sc_nbt_get_to_edit(block, "state", SC_NBT_STRING);
    if (!text) {
        int64_t index = sc_nbt_integer(block, "state", -1);
        if (index < 0 || (uint64_t)index >= listed)
            sc_fail(stored->error, "its state is not in the palette");
        return (uint32_t)index;
    }
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(spelt, text->text));
    if (!place) {
        place = sc_add_palette_entry(stored, text) + 1;
        g_hash_table_insert(spelt, g_strdup(text->text), GUINT_TO_POINTER(place));
    }
    return place - 1;
}

static void read_blocks(sc_stored_build *stored, sc_nbt *blocks) {
    g_autoptr(GHashTable) spelt = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t listed = stored->palette.count;
    sc_block_box near =
        sc_block_box_grow((sc_block_box){{0, 0, 0}, stored->build->size}, SC_MAX_BUILD_SIDE);
    SC_NBT_EACH_TO_EDIT (each, blocks) {
        sc_stored_block block = {sc_build_pos(sc_nbt_child(each, "pos"), "pos", stored->error), 0,
                                 sc_nbt_get_to_edit(each, "nbt", SC_NBT_COMPOUND)};
        block.entry = entry_of(stored, each, listed, spelt);
        if (!sc_block_box_contains(near, block.pos))
            sc_fail(stored->error, "it is far outside the structure");
        if (sc_failed(stored->error)) {
            sc_fail_within(stored->error, "block %zu", stored->blocks.count + 1);
            return;
        }
        SC_PUSH(stored->blocks, block);
    }
}

void sc_read_structure(sc_stored_build *stored, sc_nbt *root) {
    sc_error *error = stored->error;
    stored->data_version = sc_nbt_integer(root, "DataVersion", 0);
    stored->is_from_before_1_13 = stored->data_version > 0;
    stored->build->size = sc_build_pos(sc_nbt_child(root, "size"), "size", error);
    sc_nbt *variant = sc_first_to_edit(sc_nbt_child_to_edit(root, "palettes"));
    SC_NBT_EACH_TO_EDIT (state,
                         variant ? variant : sc_nbt_get_to_edit(root, "palette", SC_NBT_LIST)) {
        sc_add_palette_entry(stored, state);
    }
    sc_nbt *blocks =
        sc_nbt_get_to_edit(root, sc_nbt_child(root, "data") ? "data" : "blocks", SC_NBT_LIST);
    if (!blocks)
        sc_fail(error, "it has no list of blocks");
    if (!sc_build_check_size(stored->build->size, error))
        return;
    read_blocks(stored, blocks);
    SC_NBT_EACH_TO_EDIT (each, sc_nbt_child_to_edit(root, "entities")) {
        SC_PUSH(
            stored->entities,
            (sc_stored_entity){sc_build_point(sc_nbt_child(each, "pos"), "an entity's pos", error),
                               sc_nbt_get_to_edit(each, "nbt", SC_NBT_COMPOUND)});
    }
}
