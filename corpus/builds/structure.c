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
#include "corpus/builds/build_formats.h"
#include "sim/data/state_nbt.h"

void sc_read_structure(sc_build *build, const sc_nbt *root, sc_error *error) {
    build->size = sc_build_pos(sc_nbt_child(root, "size"), "size", error);
    const sc_nbt *variants = sc_nbt_children(sc_nbt_child(root, "palettes")),
                 *listed = variants ? variants : sc_nbt_get(root, "palette", SC_NBT_LIST);
    const sc_nbt *blocks = sc_nbt_child(root, sc_nbt_child(root, "data") ? "data" : "blocks");
    g_autofree sc_state *palette = sc_build_palette(listed, error);
    if (!blocks || blocks->type != SC_NBT_LIST)
        sc_fail(error, "it has no list of blocks");
    if (!sc_build_check_size(build->size, error))
        return;
    SC_NBT_EACH (entry, blocks) {
        sc_build_block block = {sc_build_pos(sc_nbt_child(entry, "pos"), "pos", error), SC_AIR,
                                sc_nbt_get(entry, "nbt", SC_NBT_COMPOUND)};
        int64_t index = sc_nbt_integer(entry, "state", -1);
        if (sc_nbt_get(entry, "state", SC_NBT_STRING))
            sc_state_from_nbt(sc_nbt_child(entry, "state"), &block.state, error);
        else if (listed && index >= 0 && index < listed->count)
            block.state = palette[index];
        else
            sc_fail(error, "its state is not in the palette");
        if (!sc_block_box_contains(
                sc_block_box_grow((sc_block_box){{0, 0, 0}, build->size}, SC_MAX_BUILD_SIDE),
                block.pos))
            sc_fail(error, "it is far outside the structure");
        if (sc_failed(error)) {
            sc_fail_within(error, "block %zu", build->blocks.count + 1);
            return;
        }
        SC_PUSH(build->blocks, block);
    }
    SC_NBT_EACH (entry, sc_nbt_child(root, "entities")) {
        SC_PUSH(build->entities, (sc_build_entity){sc_build_point(sc_nbt_child(entry, "pos"),
                                                                  "an entity's pos", error),
                                                   sc_nbt_get(entry, "nbt", SC_NBT_COMPOUND)});
    }
}
