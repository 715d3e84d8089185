// Reads the .litematic files of the Litematica mod.
//
// The root has a compound "Regions" of named boxes, which have nothing to do with a save's region
// files. Each has a "Position", a "Size", a list of states in "BlockStatePalette", and a long array
// "BlockStates" with a palette index for each cell. An index has just enough bits for the palette,
// but at least 2. Unlike in a chunk, the indices are packed with no padding, so one may be split
// across two longs. A region also lists its "TileEntities" (block entities), its "Entities" and its
// scheduled ticks. The build is the bounding box of all the regions.
#include "corpus/builds/build_formats.h"

// Returns the blocks that a region covers. Its size is negative along any axis on which it runs
// backwards from its position.
static sc_block_box box_of(const sc_nbt *region, sc_error *error) {
    sc_pos corner = sc_build_pos(sc_nbt_child(region, "Position"), "Position", error),
           size = sc_build_pos(sc_nbt_child(region, "Size"), "Size", error);
    sc_pos last = {size.x - SC_COMPARE(size.x, 0), size.y - SC_COMPARE(size.y, 0),
                   size.z - SC_COMPARE(size.z, 0)};
    return sc_block_box_between(corner, sc_pos_add(corner, last));
}

static void read_cells(sc_build *build, const sc_nbt *region, sc_block_box box, sc_error *error) {
    const sc_nbt *listed = sc_nbt_get(region, "BlockStatePalette", SC_NBT_LIST),
                 *longs = sc_nbt_get(region, "BlockStates", SC_NBT_LONG_ARRAY);
    g_autofree sc_state *palette = sc_build_palette(listed, error);
    uint64_t palette_size = listed ? listed->count : 0,
             highest_index = palette_size > 0 ? palette_size - 1 : 0;
    uint64_t bits = MAX(2, g_bit_storage(highest_index)),
             cells = (uint64_t)sc_block_box_volume(box);
    if (!longs || longs->count * 64ULL < cells * bits)
        sc_fail(error, "BlockStates is too short for its size");
    for (uint64_t cell = 0; cell < cells && !sc_failed(error); cell++) {
        uint64_t word = cell * bits / 64, shift = cell * bits % 64,
                 index = (uint64_t)sc_nbt_element(longs, word) >> shift;
        if (shift + bits > 64)
            index |= (uint64_t)sc_nbt_element(longs, word + 1) << (64 - shift);
        index &= (1ULL << bits) - 1;
        if (index >= palette_size)
            sc_fail(error, "a block's state is not in the palette");
        else
            sc_build_add_cell(build, box, (int64_t)cell, palette[index], error);
    }
}

// `origin` is the lowest corner of the whole build, in the file's coordinates.
static void read_region(sc_build *build, const sc_nbt *region, sc_pos origin, sc_error *error) {
    // For each kind of tick: the key of the list, and the key that names the block or the fluid.
    static const char *const tick_keys[SC_TICK_KINDS][2] = {{"PendingBlockTicks", "Block"},
                                                            {"PendingFluidTicks", "Fluid"}};
    sc_block_box box = box_of(region, error);
    box = (sc_block_box){sc_pos_subtract(box.low, origin), sc_pos_subtract(box.high, origin)};
    size_t first = build->blocks.count;
    SC_PUSH(build->boxes, box);
    read_cells(build, region, box, error);
    SC_NBT_EACH (data, sc_nbt_child(region, "TileEntities")) {
        sc_build_attach_block_entity(
            build, first, sc_pos_add(box.low, sc_build_pos(data, "a block entity", error)), data);
    }
    // An entity's position is relative to the region's "Position". All other positions are relative
    // to
    // the region's lowest corner.
    sc_vec corner = sc_corner_of(
        sc_pos_subtract(sc_build_pos(sc_nbt_child(region, "Position"), "Position", error), origin));
    SC_NBT_EACH (data, sc_nbt_child(region, "Entities")) {
        sc_vec pos = sc_build_point(sc_nbt_child(data, "Pos"), "an entity's Pos", error);
        SC_PUSH(build->entities, (sc_build_entity){sc_vec_add(corner, pos), data});
    }
    for (int kind = 0; kind < SC_TICK_KINDS; kind++) {
        SC_NBT_EACH (tick, sc_nbt_child(region, tick_keys[kind][0])) {
            SC_PUSH(
                build->ticks[kind],
                (sc_saved_tick){sc_pos_add(box.low, sc_build_pos(tick, "a pending tick", error)),
                                sc_nbt_text(tick, tick_keys[kind][1], ""),
                                (int32_t)sc_nbt_integer(tick, "Time", 0),
                                (int32_t)sc_nbt_integer(tick, "Priority", 0)});
        }
    }
}

void sc_read_litematic(sc_build *build, const sc_nbt *root, sc_error *error) {
    const sc_nbt *regions = sc_nbt_get(root, "Regions", SC_NBT_COMPOUND);
    if (!sc_nbt_children(regions))
        return;
    sc_box all = sc_block_box_bounds(box_of(regions->first, error));
    double volume = 0;
    SC_NBT_EACH (region, regions) {
        all = sc_box_union(all, sc_block_box_bounds(box_of(region, error)));
        volume += sc_block_box_volume(box_of(region, error));
    }
    sc_block_box bounds = sc_blocks_in(all);
    build->size = sc_pos_subtract(bounds.high, bounds.low);
    if (sc_build_check_size(build->size, error) && volume > SC_MAX_BUILD_VOLUME)
        sc_fail(error, "its regions hold more than the limit of %d cells", SC_MAX_BUILD_VOLUME);
    for (const sc_nbt *region = regions->first; region && !sc_failed(error);
         region = region->next) {
        read_region(build, region, bounds.low, error);
        if (sc_failed(error))
            sc_fail_within(error, "region \"%s\"", region->name);
    }
}
