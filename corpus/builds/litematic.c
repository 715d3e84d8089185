// Reads the .litematic files of the Litematica mod.
//
// The root has a compound "Regions" of named boxes, which have nothing to do with a save's region
// files. Each has a "Position", a "Size", a list of states in "BlockStatePalette", and a long array
// "BlockStates" with a palette index for each cell. An index has just enough bits for the palette,
// but at least 2. Unlike in a chunk, the indices are packed with no padding, so one may be split
// across two longs. A region also lists its "TileEntities" (block entities), its "Entities" and its
// scheduled ticks. The build is the bounding box of all the regions.
//
// Version 1 of the format has each block entity under "TileNBT" and each entity under "EntityData",
// beside its coordinates. Version 5 is the first for 1.13.
#include "corpus/builds/stored_build.h"

enum { FIRST_FLATTENED_FORMAT = 5 };

// A scheduled tick. Its "SubTick" is its number in the order of scheduling in its world, which
// decides between ticks of the same time and priority, whatever regions they are in.
typedef struct {
    sc_saved_tick tick;
    sc_tick_kind kind;
    int64_t sub_tick;
} numbered_tick;

typedef SC_LIST(numbered_tick) numbered_ticks;

// Returns the blocks that a region covers. Its size is negative along any axis on which it runs
// backwards from its position.
static sc_block_box box_of(const sc_nbt *region, sc_error *error) {
    sc_pos corner = sc_build_pos(sc_nbt_child(region, "Position"), "Position", error),
           size = sc_build_pos(sc_nbt_child(region, "Size"), "Size", error);
    sc_pos last = {size.x - SC_COMPARE(size.x, 0), size.y - SC_COMPARE(size.y, 0),
                   size.z - SC_COMPARE(size.z, 0)};
    return sc_block_box_between(corner, sc_pos_add(corner, last));
}

// Litematica passes over a region with a side of 0.
static bool is_empty(const sc_nbt *region, sc_error *error) {
    sc_pos size = sc_build_pos(sc_nbt_child(region, "Size"), "Size", error);
    return size.x == 0 || size.y == 0 || size.z == 0;
}

static void read_cells(sc_stored_build *stored, sc_nbt *region, sc_block_box box) {
    sc_error *error = stored->error;
    const sc_nbt *longs = sc_nbt_get(region, "BlockStates", SC_NBT_LONG_ARRAY);
    size_t first = stored->palette.count;
    SC_NBT_EACH_TO_EDIT (state, sc_nbt_get_to_edit(region, "BlockStatePalette", SC_NBT_LIST)) {
        sc_add_palette_entry(stored, state);
    }
    uint64_t palette_size = stored->palette.count - first,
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
            sc_add_cell(stored, box, (int64_t)cell, (uint32_t)(first + index));
    }
}

// A tick's "Time" counts from the moment of saving.
static void read_ticks(const sc_nbt *region, sc_pos low, numbered_ticks *ticks, sc_error *error) {
    // For each kind of tick: the key of the list, and the key that names the block or the fluid.
    static const char *const keys[SC_TICK_KINDS][2] = {{"PendingBlockTicks", "Block"},
                                                       {"PendingFluidTicks", "Fluid"}};
    for (sc_tick_kind kind = 0; kind < SC_TICK_KINDS; kind++) {
        SC_NBT_EACH (each, sc_nbt_child(region, keys[kind][0])) {
            sc_saved_tick tick = {sc_pos_add(low, sc_build_pos(each, "a pending tick", error)),
                                  sc_nbt_text(each, keys[kind][1], ""), sc_build_int(each, "Time"),
                                  sc_build_int(each, "Priority")};
            SC_PUSH(*ticks, (numbered_tick){tick, kind, sc_nbt_integer(each, "SubTick", 0)});
        }
    }
}

// `origin` is the lowest corner of the whole build, in the file's coordinates. An entity's position
// is relative to the region's "Position", and all others to the region's lowest corner.
static void read_region(sc_stored_build *stored, sc_nbt *region, sc_pos origin,
                        numbered_ticks *ticks) {
    sc_error *error = stored->error;
    sc_block_box box = box_of(region, error);
    box = (sc_block_box){sc_pos_subtract(box.low, origin), sc_pos_subtract(box.high, origin)};
    size_t first = stored->blocks.count;
    SC_PUSH(stored->build->boxes, box);
    read_cells(stored, region, box);
    SC_NBT_EACH_TO_EDIT (entry, sc_nbt_child_to_edit(region, "TileEntities")) {
        sc_nbt *inner = sc_nbt_get_to_edit(entry, "TileNBT", SC_NBT_COMPOUND);
        sc_attach_block_entity(stored, first,
                               sc_pos_add(box.low, sc_build_pos(entry, "a block entity", error)),
                               inner ? inner : entry);
    }
    sc_vec corner = sc_corner_of(
        sc_pos_subtract(sc_build_pos(sc_nbt_child(region, "Position"), "Position", error), origin));
    SC_NBT_EACH_TO_EDIT (entry, sc_nbt_child_to_edit(region, "Entities")) {
        sc_nbt *inner = sc_nbt_get_to_edit(entry, "EntityData", SC_NBT_COMPOUND);
        sc_vec pos =
            sc_build_point(inner ? entry : sc_nbt_child(entry, "Pos"), "an entity's Pos", error);
        SC_PUSH(stored->entities,
                (sc_stored_entity){sc_vec_add(corner, pos), inner ? inner : entry});
    }
    read_ticks(region, box.low, ticks, error);
}

// Gives the build its size, and returns its lowest corner.
static sc_pos measure(sc_build *build, const sc_nbt *regions, sc_error *error) {
    sc_box all = {0};
    double volume = 0;
    SC_NBT_EACH (region, regions) {
        if (is_empty(region, error))
            continue;
        sc_block_box box = box_of(region, error);
        all = volume > 0 ? sc_box_union(all, sc_block_box_bounds(box)) : sc_block_box_bounds(box);
        volume += sc_block_box_volume(box);
    }
    sc_block_box bounds = sc_blocks_in(all);
    build->size = sc_pos_subtract(bounds.high, bounds.low);
    if (sc_build_check_size(build->size, error) && volume > SC_MAX_BUILD_VOLUME)
        sc_fail(error, "its regions hold more than the limit of %d cells", SC_MAX_BUILD_VOLUME);
    return bounds.low;
}

static int by_sub_tick(const void *a, const void *b, void *unused) {
    return SC_COMPARE(((const numbered_tick *)a)->sub_tick, ((const numbered_tick *)b)->sub_tick);
}

void sc_read_litematic(sc_stored_build *stored, sc_nbt *root) {
    sc_error *error = stored->error;
    stored->data_version = sc_nbt_integer(root, "MinecraftDataVersion", 0);
    stored->is_from_before_1_13 =
        sc_nbt_integer(root, "Version", FIRST_FLATTENED_FORMAT) < FIRST_FLATTENED_FORMAT;
    sc_nbt *regions = sc_nbt_get_to_edit(root, "Regions", SC_NBT_COMPOUND);
    sc_pos origin = measure(stored->build, regions, error);
    SC_AUTO numbered_ticks ticks = {0};
    for (sc_nbt *region = sc_first_to_edit(regions); region && !sc_failed(error);
         region = region->next) {
        if (!is_empty(region, error))
            read_region(stored, region, origin, &ticks);
        if (sc_failed(error))
            sc_fail_within(error, "region \"%s\"", region->name);
    }
    SC_SORT(ticks, by_sub_tick);
    for (size_t i = 0; i < ticks.count; i++)
        SC_PUSH(stored->build->ticks[ticks.items[i].kind], ticks.items[i].tick);
}
