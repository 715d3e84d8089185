// Flattens block entities. Those of note blocks and flower pots became part of the block's state,
// as did the colours of beds and banners and the kinds of heads.
#include "corpus/builds/block_changes.h"
#include "corpus/builds/legacy/legacy.h"
#include "sim/data/identifier.h"

static void take_note(sc_build_block *block, const sc_nbt *data) {
    enum { HIGHEST_NOTE = 24 };
    int64_t note = sc_nbt_integer(data, "note", 0);
    block->state = sc_state_with(block->state, SC_PROPERTY_NOTE, (int)CLAMP(note, 0, HIGHEST_NOTE));
    block->data = NULL;
}

// Until 1.7 the block's data value said what the pot held, and the table has seen to that.
static void take_plant(const sc_legacy *legacy, sc_build_block *block, const sc_nbt *data) {
    const sc_nbt *item = sc_nbt_child(data, "Item");
    const cJSON *row = sc_legacy_row(legacy, "items", item);
    const char *plant = row ? sc_legacy_form(row, sc_nbt_integer(data, "Data", 0)) : "air";
    block->data = NULL;
    if (item)
        block->state = sc_default_state(SC_BLOCK_FLOWER_POT);
    if (strcmp(plant, "air") != 0 && !sc_fill_flower_pot(block, plant))
        sc_upgrade_note_unknown(legacy->upgrade, "%s in a flower pot", plant);
}

static void take_head(sc_build_block *block, sc_nbt *data) {
    sc_choose_head(block, sc_nbt_integer(data, "SkullType", 0));
    block->state = sc_state_with(block->state, SC_PROPERTY_ROTATION,
                                 (int)(sc_nbt_integer(data, "Rot", 0) & 15));
    sc_take_key(data, "SkullType");
    sc_take_key(data, "Rot");
}

void sc_take_state_from_block_entity(const sc_legacy *legacy, sc_build_block *block, sc_nbt *data) {
    enum { RED = 14 };
    const char *name = sc_state_info(block->state)->name;
    if (sc_state_is(block->state, SC_BLOCK_NOTE_BLOCK)) {
        take_note(block, data);
    } else if (sc_state_is(block->state, SC_BLOCK_FLOWER_POT) ||
               g_str_has_prefix(name, "potted_")) {
        take_plant(legacy, block, data);
    } else if (sc_family_of(block->state) == SC_FAMILY_SKULL) {
        take_head(block, data);
    } else if (sc_family_of(block->state) == SC_FAMILY_BED) {
        sc_colour_bed(block, sc_nbt_integer(data, "color", RED));
        sc_take_key(data, "color");
    } else if (g_str_has_suffix(name, "_banner")) {
        sc_colour_banner(block, sc_nbt_integer(data, "Base", 0));
        sc_take_key(data, "Base");
    }
}

static void flatten_patterns(const sc_legacy *legacy, sc_nbt *banner) {
    SC_NBT_EACH_TO_EDIT (pattern, sc_nbt_child_to_edit(banner, "Patterns")) {
        sc_put_integer(legacy->upgrade, pattern, "Color", SC_NBT_INT,
                       15 - (sc_nbt_integer(pattern, "Color", 0) & 15));
    }
}

// An early jukebox has only the number of its disc.
static void flatten_record(const sc_legacy *legacy, sc_nbt *jukebox) {
    sc_nbt *number = sc_take_typed(jukebox, "Record", SC_NBT_INT);
    if (!number || number->integer <= 0 || sc_nbt_child(jukebox, "RecordItem"))
        return;
    sc_nbt *stack = sc_ensure_key(legacy->upgrade, jukebox, "RecordItem", SC_NBT_COMPOUND);
    sc_put_key(stack, "id", number);
    sc_put_integer(legacy->upgrade, stack, "Count", SC_NBT_BYTE, 1);
}

// Until 1.9 the id of a spawner's entity was beside its data, and not in it.
void sc_flatten_spawner(const sc_legacy *legacy, sc_nbt *spawner) {
    sc_nbt *id = sc_take_typed(spawner, "EntityId", SC_NBT_STRING);
    if (id)
        sc_put_key(sc_ensure_key(legacy->upgrade, spawner, "SpawnData", SC_NBT_COMPOUND), "id", id);
    sc_flatten_entity(legacy, sc_nbt_child_to_edit(spawner, "SpawnData"));
    SC_NBT_EACH_TO_EDIT (each, sc_nbt_child_to_edit(spawner, "SpawnPotentials")) {
        id = sc_take_typed(each, "Type", SC_NBT_STRING);
        sc_rename_key(each, "Properties", "Entity");
        if (id)
            sc_put_key(sc_ensure_key(legacy->upgrade, each, "Entity", SC_NBT_COMPOUND), "id", id);
        sc_flatten_entity(legacy, sc_nbt_child_to_edit(each, "Entity"));
    }
}

void sc_flatten_block_entity(const sc_legacy *legacy, sc_nbt *data) {
    static const char *const lines[] = {"Text1", "Text2", "Text3", "Text4"};
    const char *id = sc_short_name(sc_nbt_text(data, "id", ""));
    if (strcmp(id, "banner") == 0)
        flatten_patterns(legacy, data);
    if (strcmp(id, "jukebox") == 0)
        flatten_record(legacy, data);
    if (strcmp(id, "mob_spawner") == 0)
        sc_flatten_spawner(legacy, data);
    if (strcmp(id, "piston") == 0)
        sc_flatten_block_fields(legacy, data, "blockId", "blockData", "blockState");
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        sc_flatten_line(legacy, sc_nbt_child_to_edit(data, lines[i]));
    sc_flatten_name(legacy, data, "CustomName");
    sc_flatten_stacks_in(legacy, data, "Items RecordItem");
}
