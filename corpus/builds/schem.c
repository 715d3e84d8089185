// Reads Sponge schematics (.schem), the format of WorldEdit, in versions 1 to 3.
//
// A schematic is one box of "Width" by "Height" by "Length". Its "Palette" is a compound from each
// state's name to a number. A byte array holds that number for every cell as a varint: seven bits
// to the byte, lowest first, with the high bit set if more follow. Versions 1 and 2 keep the
// palette, the array ("BlockData") and the block entities in the root. Version 3 keeps them in a
// compound "Blocks", and calls the array "Data".
#include "corpus/builds/build_formats.h"
#include "sim/data/nbt_edit.h"

// A palette's numbers may have gaps, which are filled with UNLISTED.
enum { MAX_PALETTE = 1 << 20, UNLISTED = UINT16_MAX };

static void read_cells(sc_build *build, sc_block_box box, const sc_nbt *listed, const sc_nbt *bytes,
                       sc_error *error) {
    size_t palette_size = 0;
    SC_NBT_EACH (entry, listed) {
        if (entry->type > SC_NBT_LONG || entry->integer < 0 || entry->integer >= MAX_PALETTE)
            sc_fail(error, "the palette's number for %s is out of range", entry->name);
        else
            palette_size = MAX(palette_size, (size_t)entry->integer + 1);
    }
    g_autofree sc_state *palette = g_new(sc_state, palette_size + 1);
    for (size_t i = 0; i <= palette_size; i++)
        palette[i] = UNLISTED;
    SC_NBT_EACH (entry, listed) {
        sc_state_pattern pattern;
        if (!sc_failed(error) && sc_pattern_parse(&pattern, entry->name, error))
            palette[entry->integer] = pattern.state;
    }
    int64_t cell = 0, cells = (int64_t)sc_block_box_volume(box);
    for (size_t at = 0, index = 0, shift = 0;
         bytes && at < bytes->count && cell < cells && !sc_failed(error); at++) {
        index |= (size_t)(bytes->bytes[at] & 127) << shift;
        shift += 7;
        // A varint is cut off after four bytes, which is more than any valid index needs.
        if (bytes->bytes[at] > 127 && shift < 28)
            continue;
        if (index >= palette_size || palette[index] == UNLISTED)
            sc_fail(error, "a block's state is not in the palette");
        else
            sc_build_add_cell(build, box, cell++, palette[index], error);
        index = shift = 0;
    }
    if (cell < cells)
        sc_fail(error, "its block data is too short for its size");
}

// Converts a block entity or an entity to the game's own NBT. Version 3 keeps the game's fields
// under "Data", and earlier versions mix them with the schematic's own. In all of them the type is
// under "Id", where the game has "id".
static const sc_nbt *data_of(sc_build *build, const sc_nbt *entry) {
    const sc_nbt *fields = sc_nbt_get(entry, "Data", SC_NBT_COMPOUND);
    if (!fields && entry->type == SC_NBT_COMPOUND)
        fields = entry;
    sc_nbt *data = sc_nbt_new(&build->arena, SC_NBT_COMPOUND);
    sc_nbt_merge(&build->arena, data, fields);
    sc_nbt_remove(data, sc_nbt_child(data, "Id"));
    sc_nbt_set(
        data, "id",
        sc_nbt_new_text(&build->arena, sc_nbt_text(entry, "Id", sc_nbt_text(data, "id", ""))));
    return data;
}

void sc_read_schem(sc_build *build, const sc_nbt *root, sc_error *error) {
    if (sc_nbt_get(root, "Blocks", SC_NBT_BYTE_ARRAY))
        sc_fail(error, "it is an MCEdit schematic, with the numbered blocks from before 1.13");
    // The sizes are unsigned, but stored in NBT's signed shorts.
    build->size = (sc_pos){(uint16_t)sc_nbt_integer(root, "Width", 0),
                           (uint16_t)sc_nbt_integer(root, "Height", 0),
                           (uint16_t)sc_nbt_integer(root, "Length", 0)};
    if (!sc_build_check_size(build->size, error) || !build->size.x || !build->size.y ||
        !build->size.z)
        return;
    const sc_nbt *version_3_blocks = sc_nbt_get(root, "Blocks", SC_NBT_COMPOUND),
                 *blocks = version_3_blocks ? version_3_blocks : root;
    sc_block_box box = {{0, 0, 0}, sc_pos_subtract(build->size, (sc_pos){1, 1, 1})};
    SC_PUSH(build->boxes, box);
    read_cells(build, box, sc_nbt_get(blocks, "Palette", SC_NBT_COMPOUND),
               sc_nbt_get(blocks, version_3_blocks ? "Data" : "BlockData", SC_NBT_BYTE_ARRAY),
               error);
    const sc_nbt *block_entities = sc_nbt_child(blocks, "TileEntities"); // Version 1's name.
    if (!block_entities)
        block_entities = sc_nbt_child(blocks, "BlockEntities");
    SC_NBT_EACH (entry, block_entities) {
        sc_build_attach_block_entity(
            build, 0, sc_build_pos(sc_nbt_child(entry, "Pos"), "a block entity's Pos", error),
            data_of(build, entry));
    }
    // In version 2, WorldEdit gives an entity the position that it had in the world, where the box
    // was at "Offset". The offset is taken off only if that brings the entity to within a block of
    // the box, so a position that is already relative stays as it is.
    sc_vec offset = {0};
    if (!version_3_blocks)
        sc_nbt_numbers(sc_nbt_child(root, "Offset"), offset.at, 3);
    SC_NBT_EACH (entry, sc_nbt_child(root, "Entities")) {
        sc_vec pos = sc_build_point(sc_nbt_child(entry, "Pos"), "an entity's Pos", error),
               moved = sc_vec_subtract(pos, offset);
        if (sc_block_box_contains(sc_block_box_grow(box, 1), sc_pos_at(moved)))
            pos = moved;
        SC_PUSH(build->entities, (sc_build_entity){pos, data_of(build, entry)});
    }
}
