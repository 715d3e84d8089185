// Sponge schematics, versions 1 to 3: a palette of state names, and an index for each cell in
// seven bits to the byte.
#include "corpus/builds/build_formats.h"
#include "sim/data/nbt_edit.h"

enum { MAX_PALETTE = 1 << 20, UNLISTED = UINT16_MAX };

static void read_cells(sc_build *build, sc_block_box box, const sc_nbt *listed, const sc_nbt *bytes,
                       sc_error *error) {
    size_t kinds = 0;
    SC_NBT_EACH (entry, listed) {
        if (entry->type > SC_NBT_LONG || entry->integer < 0 || entry->integer >= MAX_PALETTE)
            sc_fail(error, "the palette's number for %s is out of range", entry->name);
        else
            kinds = MAX(kinds, (size_t)entry->integer + 1);
    }
    g_autofree sc_state *palette =
        memset(g_new(sc_state, kinds + 1), 0xFF, (kinds + 1) * sizeof(sc_state));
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
        if (bytes->bytes[at] > 127 && shift < 28)
            continue;
        if (index >= kinds || palette[index] == UNLISTED)
            sc_fail(error, "a block's state is not in the palette");
        else
            sc_build_add_cell(build, box, cell++, palette[index], error);
        index = shift = 0;
    }
    if (cell < cells)
        sc_fail(error, "its block data is too short for its size");
}

// Version 3 keeps the game's own fields under "Data", and the earlier ones beside their own.
static const sc_nbt *data_of(sc_build *build, const sc_nbt *entry) {
    const sc_nbt *inner = sc_nbt_get(entry, "Data", SC_NBT_COMPOUND);
    sc_nbt *data = sc_nbt_new(&build->arena, SC_NBT_COMPOUND);
    sc_nbt_merge(&build->arena, data,
                 inner                            ? inner
                 : entry->type == SC_NBT_COMPOUND ? entry
                                                  : NULL);
    sc_nbt_remove(data, sc_nbt_child(data, "Id"));
    sc_nbt_set(
        data, "id",
        sc_nbt_new_text(&build->arena, sc_nbt_text(entry, "Id", sc_nbt_text(data, "id", ""))));
    return data;
}

void sc_read_schem(sc_build *build, const sc_nbt *root, sc_error *error) {
    if (sc_nbt_get(root, "Blocks", SC_NBT_BYTE_ARRAY))
        sc_fail(error, "it is an MCEdit schematic, with the numbered blocks from before 1.13");
    build->size = (sc_pos){(uint16_t)sc_nbt_integer(root, "Width", 0),
                           (uint16_t)sc_nbt_integer(root, "Height", 0),
                           (uint16_t)sc_nbt_integer(root, "Length", 0)};
    if (!sc_build_check_size(build->size, error) || !build->size.x || !build->size.y ||
        !build->size.z)
        return;
    const sc_nbt *inner = sc_nbt_get(root, "Blocks", SC_NBT_COMPOUND),
                 *blocks = inner ? inner : root;
    sc_block_box box = {{0, 0, 0}, sc_pos_subtract(build->size, (sc_pos){1, 1, 1})};
    SC_PUSH(build->boxes, box);
    read_cells(build, box, sc_nbt_get(blocks, "Palette", SC_NBT_COMPOUND),
               sc_nbt_get(blocks, inner ? "Data" : "BlockData", SC_NBT_BYTE_ARRAY), error);
    SC_NBT_EACH (entry,
                 sc_nbt_child(blocks, sc_nbt_child(blocks, "TileEntities") ? "TileEntities"
                                                                           : "BlockEntities")) {
        sc_build_attach(build, 0,
                        sc_build_pos(sc_nbt_child(entry, "Pos"), "a block entity's Pos", error),
                        data_of(build, entry));
    }
    // WorldEdit writes version 2's entities where they were in its world, which is at the offset.
    sc_vec offset = {0};
    if (!inner)
        sc_nbt_numbers(sc_nbt_child(root, "Offset"), offset.at, 3);
    SC_NBT_EACH (entry, sc_nbt_child(root, "Entities")) {
        sc_vec pos = sc_build_point(sc_nbt_child(entry, "Pos"), "an entity's Pos", error),
               moved = sc_vec_subtract(pos, offset);
        SC_PUSH(build->entities,
                (sc_build_entity){
                    sc_block_box_holds(sc_block_box_grow(box, 1), sc_pos_at(moved)) ? moved : pos,
                    data_of(build, entry)});
    }
}
