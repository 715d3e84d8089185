// Reads Sponge schematics (.schem), the format of WorldEdit, in versions 1 to 3.
//
// A schematic is one box of "Width" by "Height" by "Length". Its "Palette" is a compound from each
// state's name to a number. A byte array holds that number for every cell as a varint: seven bits
// to the byte, lowest first, with the high bit set if more follow. Versions 1 and 2 keep the
// palette, the array ("BlockData") and the block entities in the root. Version 3 keeps them in a
// compound "Blocks", and calls the array "Data".
#include "corpus/builds/stored_build.h"

enum { MAX_PALETTE = 1 << 20 };

// Returns, for each of the file's numbers, 1 more than the index of its entry. The numbers may have
// gaps, which get 0.
static uint32_t *read_palette(sc_stored_build *stored, const sc_nbt *listed, size_t *size) {
    SC_NBT_EACH (entry, listed) {
        if (entry->type > SC_NBT_LONG || entry->integer < 0 || entry->integer >= MAX_PALETTE)
            sc_fail(stored->error, "the palette's number for %s is out of range", entry->name);
        else
            *size = MAX(*size, (size_t)entry->integer + 1);
    }
    uint32_t *places = g_new0(uint32_t, *size + 1);
    SC_NBT_EACH (entry, sc_failed(stored->error) ? NULL : listed) {
        places[entry->integer] =
            sc_add_palette_entry(stored, sc_nbt_new_text(&stored->build->arena, entry->name)) + 1;
    }
    return places;
}

static void read_cells(sc_stored_build *stored, sc_block_box box, const sc_nbt *listed,
                       const sc_nbt *bytes) {
    size_t palette_size = 0;
    g_autofree uint32_t *places = read_palette(stored, listed, &palette_size);
    int64_t cell = 0, cells = (int64_t)sc_block_box_volume(box);
    for (size_t at = 0, index = 0, shift = 0;
         bytes && at < bytes->count && cell < cells && !sc_failed(stored->error); at++) {
        index |= (size_t)(bytes->bytes[at] & 127) << shift;
        shift += 7;
        // A varint is cut off after four bytes, which is more than any valid index needs.
        if (bytes->bytes[at] > 127 && shift < 28)
            continue;
        if (index >= palette_size || !places[index])
            sc_fail(stored->error, "a block's state is not in the palette");
        else
            sc_add_cell(stored, box, cell++, places[index] - 1);
        index = shift = 0;
    }
    if (cell < cells)
        sc_fail(stored->error, "its block data is too short for its size");
}

// Turns a block entity or an entity into the game's own NBT. Version 3 keeps the game's fields
// under "Data", and earlier versions mix them with the schematic's own. In all of them the type is
// under "Id", where the game has "id".
static sc_nbt *data_of(sc_nbt *entry) {
    sc_nbt *data = sc_nbt_get_to_edit(entry, "Data", SC_NBT_COMPOUND),
           *id = sc_take_typed(entry, "Id", SC_NBT_STRING);
    if (!data)
        data = entry;
    sc_take_key(data, "Id");
    sc_put_key(data, "id", id);
    return data;
}

// A schematic may have only entities or biomes. It then says nothing of blocks, and so clears none.
static void read_blocks(sc_stored_build *stored, sc_block_box box, sc_nbt *blocks,
                        const char *key) {
    const sc_nbt *palette = sc_nbt_get(blocks, "Palette", SC_NBT_COMPOUND),
                 *bytes = sc_nbt_get(blocks, key, SC_NBT_BYTE_ARRAY);
    if (sc_block_box_volume(box) == 0 || (!sc_nbt_children(palette) && !(bytes && bytes->count)))
        return;
    SC_PUSH(stored->build->boxes, box);
    read_cells(stored, box, palette, bytes);
    // Version 1 has the first name.
    bool has_old_name = sc_nbt_child(blocks, "TileEntities") != NULL;
    SC_NBT_EACH_TO_EDIT (
        entry, sc_nbt_child_to_edit(blocks, has_old_name ? "TileEntities" : "BlockEntities")) {
        sc_pos pos =
            sc_build_pos(sc_nbt_child(entry, "Pos"), "a block entity's Pos", stored->error);
        sc_take_key(entry, "Pos");
        sc_attach_block_entity(stored, 0, pos, data_of(entry));
    }
}

void sc_read_schem(sc_stored_build *stored, sc_nbt *root) {
    int64_t version = sc_nbt_integer(root, "Version", 0);
    sc_nbt *blocks = sc_nbt_get_to_edit(root, "Blocks", SC_NBT_COMPOUND);
    // Version 1 has no DataVersion, and WorldEdit wrote it for 1.13.
    stored->data_version = sc_nbt_integer(root, "DataVersion", 0);
    stored->is_from_1_13 = version == 1;
    sc_block_box box = sc_read_schematic_box(stored, root);
    read_blocks(stored, box, blocks ? blocks : root, blocks ? "Data" : "BlockData");
    // Until version 3, "Offset" is where the box was in the world.
    sc_vec origin = {0};
    if (!blocks && version < 3)
        sc_nbt_numbers(sc_nbt_child(root, "Offset"), origin.at, 3);
    SC_NBT_EACH_TO_EDIT (entry, sc_nbt_child_to_edit(root, "Entities")) {
        sc_vec pos = sc_build_point(sc_nbt_child(entry, "Pos"), "an entity's Pos", stored->error);
        sc_add_schematic_entity(stored, pos, origin, data_of(entry));
    }
}
