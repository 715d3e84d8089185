// The root has a "size" and a "structure". That has "block_indices", which is two layers of an
// index for each cell, with x outermost, then y, and z fastest. The index -1 is structure void. The
// compound "palette.default" has the "block_palette" that they index, and "block_position_data",
// which has a cell's block entity and pending ticks under the cell's number.
#include "corpus/bedrock/mcstructure.h"

#include "corpus/bedrock/block_entities.h"
#include "corpus/bedrock/little_endian.h"
#include "corpus/builds/block_changes.h"
#include "corpus/builds/stored_build.h"
#include "sim/blocks/families.h"
#include "sim/data/identifier.h"

// A cell that has no block, and the most entries that a palette may have. No version of the game
// has that many states.
enum { VOID = -1, MAX_PALETTE = 1 << 16 };

typedef struct {
    sc_bedrock_state bedrock;
    int state; // -1 if Java has none.
    bool is_mapped;
} palette_entry;

typedef struct {
    sc_build *build;
    sc_java_states *states;
    SC_LIST(palette_entry) palette;
    size_t cells;
    int32_t *indices;  // For each cell, its entry in layer 0, or VOID.
    int32_t *block_at; // For each cell, its index in the build's blocks, or VOID.
    GString *lacking;  // The blocks that Java has no counterpart of.
    sc_error *error;
} reader;

// The root's name is empty, and its first key is short. So the byte order shows in that key's
// length, which follows the key's type.
bool sc_is_mcstructure(const GString *bytes) {
    return bytes->len > 6 && memcmp(bytes->str, "\n\0\0", 3) == 0 && bytes->str[3] != SC_NBT_END &&
           bytes->str[4] != 0 && bytes->str[5] == 0;
}

static sc_pos pos_of_cell(const reader *in, size_t cell) {
    size_t height = (size_t)in->build->size.y, length = (size_t)in->build->size.z;
    return (sc_pos){(int32_t)(cell / length / height), (int32_t)(cell / length % height),
                    (int32_t)(cell % length)};
}

// Returns a layer's indices, to be freed with g_free. The game writes a layer as a list, but newer
// versions write an array. One that is missing or empty is all void.
static int32_t *read_layer(reader *in, const sc_nbt *layer, int number) {
    int32_t *indices = g_new(int32_t, in->cells + 1);
    const sc_nbt *element = sc_nbt_children(layer);
    bool is_given = layer && layer->count > 0;
    if (is_given && (layer->count != in->cells ||
                     (layer->type != SC_NBT_INT_ARRAY &&
                      !(element && element->type == SC_NBT_INT && layer->type == SC_NBT_LIST))))
        sc_fail(in->error, "layer %d of block_indices must have %zu ints", number, in->cells);
    for (size_t cell = 0; cell < in->cells; cell++) {
        int64_t index = VOID;
        if (is_given && !sc_failed(in->error))
            index = element ? element->integer : sc_nbt_element(layer, cell);
        if (index < VOID || index >= (int64_t)in->palette.count)
            sc_fail(in->error, "cell %zu of layer %d is not in the palette", cell, number);
        indices[cell] = sc_failed(in->error) ? VOID : (int32_t)index;
        element = element ? element->next : NULL;
    }
    return indices;
}

// Java has entities where Bedrock has these blocks. A block that is being moved has nothing but its
// block entity to say what it is.
static bool is_left_out(const char *name) {
    static const char *const names[] = {"frame", "glow_frame", "moving_block", "movingBlock"};
    return sc_find_name(name, names, G_N_ELEMENTS(names)) >= 0;
}

// An entry is mapped only when a cell has it, since a palette may list blocks that are not used.
static int state_of_entry(reader *in, int32_t index) {
    palette_entry *entry = &in->palette.items[index];
    if (entry->is_mapped)
        return entry->state;
    entry->is_mapped = true;
    entry->state = sc_java_state_of(in->states, entry->bedrock);
    if (entry->state < 0 && in->lacking->len < SC_ERROR_MESSAGE_BYTES) {
        g_autofree char *text = sc_bedrock_state_text(entry->bedrock);
        g_string_append_printf(in->lacking, "%s%s", in->lacking->len ? ", " : "", text);
    }
    return entry->state;
}

static void add_block(reader *in, size_t cell) {
    int32_t index = in->indices[cell];
    sc_pos pos = pos_of_cell(in, cell);
    in->block_at[cell] = VOID;
    if (index == VOID)
        return;
    const char *name = in->palette.items[index].bedrock.name;
    if (is_left_out(name)) {
        sc_build_add_loss(in->build, pos, "Bedrock's block %s", name);
        SC_PUSH(in->build->blocks, (sc_build_block){.pos = pos, .state = SC_AIR});
        return;
    }
    int state = state_of_entry(in, index);
    if (state < 0 || sc_state_is((sc_state)state, SC_BLOCK_STRUCTURE_VOID))
        return;
    in->block_at[cell] = (int32_t)in->build->blocks.count;
    SC_PUSH(in->build->blocks, (sc_build_block){.pos = pos, .state = (sc_state)state});
}

// Returns NULL if the cell has no block.
static sc_build_block *block_of_cell(const reader *in, size_t cell) {
    return in->block_at[cell] == VOID ? NULL : &in->build->blocks.items[in->block_at[cell]];
}

// Bedrock lets more blocks stand in water than Java does, and also in flowing water or in snow.
static void add_layer_1(reader *in, size_t cell, sc_bedrock_state second) {
    sc_build_block *block = block_of_cell(in, cell);
    int state = sc_java_state_of(in->states, second);
    if (state == SC_AIR)
        return;
    if (block && state == sc_default_state(SC_BLOCK_WATER)) {
        block->state = sc_state_with_flag(block->state, SC_PROPERTY_WATERLOGGED, true);
        if (sc_state_fluid[block->state].kind == SC_WATER)
            return;
    }
    g_autofree char *text = sc_bedrock_state_text(second);
    sc_build_add_loss(in->build, pos_of_cell(in, cell), "%s in Bedrock's layer 1 of %s", text,
                      block ? sc_state_info(block->state)->name : "an empty cell");
}

static void read_blocks(reader *in, const int32_t *layer_1) {
    for (size_t cell = 0; cell < in->cells; cell++) {
        add_block(in, cell);
        if (layer_1[cell] != VOID)
            add_layer_1(in, cell, in->palette.items[layer_1[cell]].bedrock);
        sc_build_block *block = block_of_cell(in, cell);
        sc_build_block *below =
            block && block->pos.y > 0 ? block_of_cell(in, cell - (size_t)in->build->size.z) : NULL;
        if (below)
            sc_join_halves(below, block);
    }
    if (in->lacking->len)
        sc_fail_unsupported(in->error, "Java has no counterpart of %s", in->lacking->str);
}

static void add_tick(reader *in, const sc_build_block *block, const sc_nbt *tick) {
    bool is_fluid = sc_family_of(block->state) == SC_FAMILY_LIQUID;
    int64_t delay = sc_nbt_integer(tick, "tick_delay", 0);
    SC_PUSH(in->build->ticks[is_fluid ? SC_FLUID_TICKS : SC_BLOCK_TICKS],
            (sc_saved_tick){block->pos, sc_state_info(block->state)->name,
                            (int32_t)CLAMP(delay, 0, INT32_MAX), 0});
}

static void read_position_data(reader *in, const sc_nbt *data) {
    guint64 cell = 0;
    if (in->cells == 0 ||
        !g_ascii_string_to_unsigned(data->name, 10, 0, in->cells - 1, &cell, NULL)) {
        sc_fail(in->error, "block_position_data: \"%s\" is not the number of a cell", data->name);
        return;
    }
    sc_build_block *block = block_of_cell(in, cell);
    const sc_nbt *entity = sc_nbt_get(data, "block_entity_data", SC_NBT_COMPOUND);
    if (!block)
        return;
    if (sc_nbt_children(entity))
        sc_carry_block_entity(in->build, in->states, block,
                              in->palette.items[in->indices[cell]].bedrock.name, entity);
    SC_NBT_EACH (tick, sc_nbt_child(data, "tick_queue_data")) {
        add_tick(in, block, tick);
    }
}

// An entity has the position that it had in the world.
static void lose_entities(sc_build *build, const sc_nbt *root, const sc_nbt *structure) {
    sc_pos origin = sc_build_pos(sc_nbt_child(root, "structure_world_origin"), "", &(sc_error){0});
    SC_NBT_EACH (entity, sc_nbt_child(structure, "entities")) {
        sc_pos pos = sc_build_pos(sc_nbt_child(entity, "Pos"), "", &(sc_error){0});
        sc_build_add_loss(build, sc_pos_subtract(pos, origin), "Bedrock's entity %s",
                          sc_nbt_text(entity, "identifier", ""));
    }
}

static void read_palette(reader *in, const sc_nbt *list) {
    if (list && list->count > MAX_PALETTE)
        sc_fail(in->error, "its palette has more than the limit of %d entries", MAX_PALETTE);
    SC_NBT_EACH (entry, sc_failed(in->error) ? NULL : list) {
        sc_bedrock_state block = sc_bedrock_state_of(entry);
        if (!block.states && sc_nbt_child(entry, "val"))
            sc_fail_unsupported(in->error, "it has the numbered states from before Bedrock 1.13");
        if (!sc_bedrock_state_is_valid(block))
            sc_fail(in->error,
                    "entry %zu of its palette: expected a name, and states that are bytes, ints or "
                    "strings",
                    in->palette.count);
        SC_PUSH_IN(&in->build->arena, in->palette, (palette_entry){.bedrock = block});
    }
}

static void read_cells(reader *in, const sc_nbt *layers, const sc_nbt *palette) {
    read_palette(in, sc_nbt_get(palette, "block_palette", SC_NBT_LIST));
    // This also bounds the memory for the cells by the size of the file.
    if (!layers || layers->count > 2 || (layers->first ? layers->first->count : 0) != in->cells)
        sc_fail(in->error, "block_indices must be one or two layers of %zu ints", in->cells);
    if (sc_failed(in->error) || in->cells == 0)
        return;
    g_autofree int32_t *layer_0 = read_layer(in, layers->first, 0);
    g_autofree int32_t *layer_1 = read_layer(in, layers->first->next, 1);
    g_autofree int32_t *block_at = g_new(int32_t, in->cells);
    in->indices = layer_0;
    in->block_at = block_at;
    read_blocks(in, layer_1);
    SC_NBT_EACH (data, sc_nbt_get(palette, "block_position_data", SC_NBT_COMPOUND)) {
        read_position_data(in, data);
    }
}

void sc_read_mcstructure(sc_build *build, sc_error *error) {
    sc_cursor cursor = sc_cursor_over(build->bytes);
    const sc_nbt *root = sc_bedrock_nbt_read(&build->arena, &cursor, SC_FILE_NBT, error),
                 *structure = sc_nbt_get(root, "structure", SC_NBT_COMPOUND);
    if (!structure)
        sc_fail(error, "it is Bedrock's NBT, but not a .mcstructure");
    build->size = sc_build_pos(sc_nbt_child(root, "size"), "size", error);
    if (!sc_build_check_size(build->size, error))
        return;
    g_autoptr(sc_java_states) states = sc_java_states_create();
    g_autoptr(GString) lacking = g_string_new("");
    reader in = {.build = build,
                 .states = states,
                 .lacking = lacking,
                 .error = error,
                 .cells = (size_t)build->size.x * (size_t)build->size.y * (size_t)build->size.z};
    if (in.cells > SC_MAX_BUILD_BLOCKS)
        sc_fail(error, "it has more than the limit of %d blocks", SC_MAX_BUILD_BLOCKS);
    read_cells(&in, sc_nbt_get(structure, "block_indices", SC_NBT_LIST),
               sc_nbt_child(sc_nbt_child(structure, "palette"), "default"));
    lose_entities(build, root, structure);
    build->lacks_derived_states = true;
}
