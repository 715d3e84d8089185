// Reads MCEdit schematics (.schematic), which MCEdit, Schematica and WorldEdit wrote before 1.13.
//
// A schematic is one box of "Width" by "Height" by "Length". For each cell, the byte array "Blocks"
// has the low eight bits of a block's number, and "Data" has its data value. Four more bits of the
// number may be in "AddBlocks", two cells to a byte. A mod's blocks have other numbers in every
// world, so a file may also list the names of its numbers.
#include "corpus/builds/legacy/legacy.h"
#include "corpus/builds/stored_build.h"

enum { NUMBERS = 1 << 12, DATA_VALUES = 16 };

typedef struct {
    const sc_nbt *low, *values, *high_halves, *high_bytes;
    bool has_low_half_first;
} cell_arrays;

static int byte_at(const sc_nbt *array, size_t index) {
    return array && index < array->count ? array->bytes[index] : 0;
}

static int number_at(const cell_arrays *arrays, size_t cell) {
    int pair = byte_at(arrays->high_halves, cell / 2);
    int high = (cell % 2 == 0) == arrays->has_low_half_first ? pair : pair >> 4;
    return ((high | byte_at(arrays->high_bytes, cell)) & 15) << 8 | byte_at(arrays->low, cell);
}

// Fills in the names that the file gives: Schematica's by name, and MCEdit's by number.
static void read_names(const sc_nbt *root, const char **names) {
    SC_NBT_EACH (each, sc_nbt_get(root, "BlockIDs", SC_NBT_COMPOUND)) {
        guint64 number = 0;
        if (each->type == SC_NBT_STRING &&
            g_ascii_string_to_unsigned(each->name, 10, 0, NUMBERS - 1, &number, NULL))
            names[number] = each->text;
    }
    SC_NBT_EACH (each, sc_nbt_get(root, "SchematicaMapping", SC_NBT_COMPOUND)) {
        if (each->type <= SC_NBT_LONG && each->integer >= 0 && each->integer < NUMBERS)
            names[each->integer] = each->name;
    }
}

static void read_cells(sc_stored_build *stored, const sc_nbt *root, sc_block_box box) {
    // WorldEdit packs "AddBlocks" the other way round, and early Schematica does not pack it.
    cell_arrays arrays = {sc_nbt_get(root, "Blocks", SC_NBT_BYTE_ARRAY),
                          sc_nbt_get(root, "Data", SC_NBT_BYTE_ARRAY),
                          sc_nbt_get(root, "AddBlocks", SC_NBT_BYTE_ARRAY),
                          sc_nbt_get(root, "Add", SC_NBT_BYTE_ARRAY),
                          sc_nbt_child(root, "WEOffsetX") || sc_nbt_child(root, "WEOriginX")};
    size_t cells = (size_t)sc_block_box_volume(box);
    if (arrays.low->count < cells || !arrays.values || arrays.values->count < cells)
        sc_fail(stored->error, "its Blocks or its Data is too short for its size");
    g_autofree const char **names = g_new0(const char *, NUMBERS);
    read_names(root, names);
    // For each number and data value, 1 more than the index of its entry, or 0 if it has none yet.
    g_autofree uint32_t *places = g_new0(uint32_t, (size_t)NUMBERS * DATA_VALUES);
    g_autoptr(cJSON) table = sc_legacy_table();
    sc_legacy legacy = {&(sc_upgrade){.arena = &stored->build->arena}, table};
    for (size_t cell = 0; cell < cells && !sc_failed(stored->error); cell++) {
        int number = number_at(&arrays, cell), value = byte_at(arrays.values, cell) % DATA_VALUES;
        uint32_t *place = &places[number * DATA_VALUES + value];
        if (!*place) {
            const char *name =
                names[number] ? names[number] : sc_legacy_block_name(&legacy, number);
            *place = sc_add_palette_entry(stored, sc_numbered_state(&legacy, name, value)) + 1;
        }
        sc_add_cell(stored, box, (int64_t)cell, *place - 1);
    }
}

// A tick may give its block's number in place of its name. The flattening names it afresh anyway.
static void read_ticks(sc_stored_build *stored, const sc_nbt *root) {
    SC_NBT_EACH (tick, sc_nbt_child(root, "TileTicks")) {
        SC_PUSH(stored->build->ticks[SC_BLOCK_TICKS],
                (sc_saved_tick){sc_build_pos(tick, "a pending tick", stored->error),
                                sc_nbt_text(tick, "i", ""), sc_build_int(tick, "t"),
                                sc_build_int(tick, "p")});
    }
}

void sc_read_mcedit(sc_stored_build *stored, sc_nbt *root) {
    const char *materials = sc_nbt_text(root, "Materials", "Alpha");
    if (strcmp(materials, "Alpha") != 0)
        sc_fail_unsupported(stored->error,
                            "its blocks have the numbers of \"%s\", not Java Edition's", materials);
    stored->is_from_before_1_13 = true;
    sc_block_box box = sc_read_schematic_box(stored, root);
    if (sc_block_box_volume(box) > 0)
        SC_PUSH(stored->build->boxes, box);
    read_cells(stored, root, box);
    SC_NBT_EACH_TO_EDIT (data, sc_nbt_child_to_edit(root, "TileEntities")) {
        sc_attach_block_entity(stored, 0, sc_build_pos(data, "a block entity", stored->error),
                               data);
    }
    sc_vec origin = {{sc_build_int(root, "WEOriginX"), sc_build_int(root, "WEOriginY"),
                      sc_build_int(root, "WEOriginZ")}};
    SC_NBT_EACH_TO_EDIT (data, sc_nbt_child_to_edit(root, "Entities")) {
        sc_vec pos = sc_build_point(sc_nbt_child(data, "Pos"), "an entity's Pos", stored->error);
        sc_add_schematic_entity(stored, pos, origin, data);
    }
    read_ticks(stored, root);
}
