#include "corpus/builds/stored_build.h"

#include "sim/data/identifier.h"
#include "sim/data/state_nbt.h"
#include "sim/data/upgrades/state_text.h"

#include <stdlib.h>

void sc_stored_build_clear(sc_stored_build *stored) {
    SC_LIST_FREE(stored->palette);
    SC_LIST_FREE(stored->blocks);
    SC_LIST_FREE(stored->entities);
}

sc_vec sc_build_point(const sc_nbt *tag, const char *what, sc_error *error) {
    static const char *const axis_names[] = {"x", "y", "z"};
    sc_vec point = {0};
    bool is_read = sc_nbt_numbers(tag, point.at, 3);
    for (int axis = 0; axis < 3; axis++) {
        const sc_nbt *field = NULL;
        if (tag && tag->type == SC_NBT_COMPOUND)
            field = sc_nbt_child(tag, axis_names[axis]);
        if (sc_nbt_is_number(field))
            point.at[axis] = sc_nbt_number(field);
        // The comparison is negated so that NaN fails it too.
        if (!(is_read || sc_nbt_is_number(field)) ||
            !(fabs(point.at[axis]) <= SC_MAX_BLOCK_COORDINATE)) {
            sc_fail(error, "%s: expected three coordinates", what);
            return (sc_vec){0};
        }
    }
    return point;
}

sc_pos sc_build_pos(const sc_nbt *tag, const char *what, sc_error *error) {
    return sc_pos_at(sc_build_point(tag, what, error));
}

bool sc_build_check_size(sc_pos size, sc_error *error) {
    if (MIN(size.x, MIN(size.y, size.z)) < 0 ||
        MAX(size.x, MAX(size.y, size.z)) > SC_MAX_BUILD_SIDE ||
        (double)size.x * size.y * size.z > SC_MAX_BUILD_VOLUME)
        sc_fail(error, "its size is %d by %d by %d; the limits are %d on a side and %d in all",
                size.x, size.y, size.z, SC_MAX_BUILD_SIDE, SC_MAX_BUILD_VOLUME);
    return !sc_failed(error);
}

sc_block_box sc_read_schematic_box(sc_stored_build *stored, const sc_nbt *root) {
    // The sizes are unsigned, but stored in NBT's signed shorts.
    sc_pos size = {(uint16_t)sc_nbt_integer(root, "Width", 0),
                   (uint16_t)sc_nbt_integer(root, "Height", 0),
                   (uint16_t)sc_nbt_integer(root, "Length", 0)};
    stored->build->size = sc_build_check_size(size, stored->error) ? size : (sc_pos){0};
    return (sc_block_box){{0, 0, 0}, sc_pos_subtract(stored->build->size, (sc_pos){1, 1, 1})};
}

uint32_t sc_add_palette_entry(sc_stored_build *stored, sc_nbt *state) {
    sc_stored_state parts = sc_stored_state_of(state);
    sc_upgrade scratch = {.arena = &stored->build->arena};
    sc_nbt *spelt = parts.properties ? NULL : sc_state_of_text(&scratch, parts.name);
    if (spelt)
        state = spelt;
    SC_PUSH(stored->palette,
            (sc_palette_entry){state, sc_names_vanilla(sc_stored_state_of(state).name, "air")});
    return (uint32_t)stored->palette.count - 1;
}

void sc_add_cell(sc_stored_build *stored, sc_block_box box, int64_t index, uint32_t entry) {
    if (stored->palette.items[entry].is_air)
        return;
    int64_t width = box.high.x - box.low.x + 1, length = box.high.z - box.low.z + 1;
    sc_pos pos = {(int32_t)(index % width), (int32_t)(index / width / length),
                  (int32_t)(index / width % length)};
    if (stored->blocks.count == SC_MAX_BUILD_BLOCKS)
        sc_fail(stored->error, "it has more than the limit of %d blocks", SC_MAX_BUILD_BLOCKS);
    else
        SC_PUSH(stored->blocks, (sc_stored_block){sc_pos_add(box.low, pos), entry, NULL});
}

int sc_compare_cells(const void *first, const void *second) {
    const sc_pos *a = first, *b = second;
    if (a->y != b->y)
        return SC_COMPARE(a->y, b->y);
    if (a->z != b->z)
        return SC_COMPARE(a->z, b->z);
    return SC_COMPARE(a->x, b->x);
}

void sc_attach_block_entity(sc_stored_build *stored, size_t first, sc_pos pos, sc_nbt *data) {
    if (first >= stored->blocks.count || !data || data->type != SC_NBT_COMPOUND)
        return;
    sc_stored_block *block = bsearch(&pos, stored->blocks.items + first,
                                     stored->blocks.count - first, sizeof *block, sc_compare_cells);
    if (block)
        block->data = data;
}

void sc_add_schematic_entity(sc_stored_build *stored, sc_vec pos, sc_vec origin, sc_nbt *data) {
    sc_block_box near = {{-1, -1, -1}, stored->build->size};
    sc_vec moved = sc_vec_subtract(pos, origin);
    SC_PUSH(stored->entities,
            (sc_stored_entity){sc_block_box_contains(near, sc_pos_at(moved)) ? moved : pos, data});
}
