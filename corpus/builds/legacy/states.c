// Flattens block states. A schematic has a block's data value, which the table takes. Structure
// files and Litematica's spell out the properties of 1.12 instead. Those that choose the block, or
// whose values changed, are turned back into a data value, and the rest keep their values.
#include "corpus/builds/legacy/legacy.h"
#include "sim/data/state_nbt.h"
#include "sim/data/upgrades/state_text.h"

// The property under which a numbered state has its data value. No block of the game had it.
#define DATA_VALUE "data"

#define WOODS "oak spruce birch jungle acacia dark_oak"

// A property that adds `step` times the index of its value to the data value. Its values are in
// order between spaces, with "-" for a gap, and the blocks are as sc_id_is_among takes them.
static const struct {
    const char *blocks, *key, *values;
    int step;
} parts[] = {
    {"stone", "variant",
     "stone granite smooth_granite diorite smooth_diorite andesite smooth_andesite", 1},
    {"dirt", "variant", "dirt coarse_dirt podzol", 1},
    {"planks *wooden_slab log leaves", "variant", WOODS, 1},
    {"sapling", "type", WOODS, 1},
    {"log2 leaves2", "variant", "acacia dark_oak", 1},
    {"log log2", "axis", "y x z none", 4},
    {"leaves leaves2", "decayable", "true false", 4},
    {"sand", "variant", "sand red_sand", 1},
    {"sponge", "wet", "false true", 1},
    {"sandstone", "type", "sandstone chiseled_sandstone smooth_sandstone", 1},
    {"red_sandstone", "type", "red_sandstone chiseled_red_sandstone smooth_red_sandstone", 1},
    {"tallgrass", "type", "dead_bush tall_grass fern", 1},
    {"wool carpet stained_* concrete*", "color",
     "white orange magenta light_blue yellow lime pink gray silver cyan purple blue brown green "
     "red black",
     1},
    {"red_flower", "type",
     "poppy blue_orchid allium houstonia red_tulip orange_tulip white_tulip pink_tulip oxeye_daisy",
     1},
    {"*stone_slab", "variant",
     "stone sandstone wood_old cobblestone brick stone_brick nether_brick quartz", 1},
    {"*_slab *_slab2", "half", "bottom top", 8},
    {"double_stone_slab*", "seamless", "false true", 8},
    {"*torch", "facing", "- east west south north up", 1},
    {"lever", "facing", "down_x east west south north up_z up_x down_z", 1},
    {"*_button", "facing", "down east west south north up", 1},
    {"monster_egg", "variant",
     "stone cobblestone stone_brick mossy_brick cracked_brick chiseled_brick", 1},
    {"stonebrick", "variant", "stonebrick mossy_stonebrick cracked_stonebrick chiseled_stonebrick",
     1},
    {"*_mushroom_block", "variant",
     "all_inside north_west north north_east west center east south_west south south_east stem - - "
     "- all_outside all_stem",
     1},
    {"cobblestone_wall", "variant", "cobblestone mossy_cobblestone", 1},
    {"skull", "facing", "down up north south west east", 1},
    {"anvil", "damage", "0 1 2", 4},
    {"quartz_block", "variant", "default chiseled lines_y lines_x lines_z", 1},
    {"prismarine", "variant", "prismarine prismarine_bricks dark_prismarine", 1},
    {"double_plant", "variant", "sunflower syringa double_grass double_fern double_rose paeonia",
     1},
};

sc_nbt *sc_numbered_state(const sc_legacy *legacy, const char *name, int64_t value) {
    sc_upgrade *upgrade = legacy->upgrade;
    sc_nbt *state = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    sc_put_string(upgrade, state, "Name", name);
    sc_put_string(upgrade, sc_ensure_key(upgrade, state, "Properties", SC_NBT_COMPOUND), DATA_VALUE,
                  sc_upgrade_format(upgrade, "%d", (int)(value & 15)));
    return state;
}

bool sc_is_numbered_state(const sc_nbt *state) {
    return sc_nbt_child(sc_stored_state_of(state).properties, DATA_VALUE) != NULL;
}

bool sc_could_be_legacy_state(const sc_legacy *legacy, const sc_nbt *state) {
    sc_stored_state old = sc_stored_state_of(state);
    SC_NBT_EACH (property, old.properties) {
        // These came with 1.13.
        if (sc_id_is_among(property->name, "face lit waterlogged"))
            return false;
    }
    return sc_legacy_row_named(legacy, "blocks", old.name) != NULL;
}

// Returns the index in `parts` of a block's property, or -1.
static int find_part(const char *block, const char *key) {
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (strcmp(parts[i].key, key) == 0 && sc_id_is_among(block, parts[i].blocks))
            return (int)i;
    return -1;
}

bool sc_has_legacy_spelling(const sc_nbt *state) {
    sc_stored_state old = sc_stored_state_of(state);
    SC_NBT_EACH (property, old.properties) {
        if (find_part(old.name, property->name) >= 0)
            return true;
    }
    return sc_block_find(old.name) < 0;
}

static int64_t data_value_of(const sc_legacy *legacy, sc_stored_state old) {
    const char *given = sc_nbt_text(old.properties, DATA_VALUE, NULL);
    if (given)
        return g_ascii_strtoll(given, NULL, 10);
    int64_t value = 0;
    SC_NBT_EACH (property, old.properties) {
        int part = find_part(old.name, property->name);
        if (part < 0 || property->type != SC_NBT_STRING)
            continue;
        g_auto(GStrv) values = g_strsplit(parts[part].values, " ", -1);
        int index = 0;
        while (values[index] && strcmp(values[index], property->text) != 0)
            index++;
        if (values[index])
            value += (int64_t)index * parts[part].step;
        else
            sc_upgrade_note_unknown(legacy->upgrade, "the old block %s[%s=%s]", old.name,
                                    property->name, property->text);
    }
    return value;
}

sc_nbt *sc_flatten_state(const sc_legacy *legacy, sc_nbt *state) {
    sc_stored_state old = sc_stored_state_of(state);
    const cJSON *row = sc_legacy_row_named(legacy, "blocks", old.name);
    if (!row)
        return state;
    int64_t value = data_value_of(legacy, old);
    // A torch's first form is on a wall, but one with no side is on the floor.
    if (value == 0 && g_str_has_suffix(old.name, "torch"))
        value = 5;
    sc_nbt *flat =
        sc_state_of_text(legacy->upgrade, sc_upgrade_format(legacy->upgrade, "minecraft:%s",
                                                            sc_legacy_form(row, value)));
    SC_NBT_EACH_TO_EDIT (property, sc_nbt_child_to_edit(flat, "Properties")) {
        if (find_part(old.name, property->name) < 0)
            property->text = sc_nbt_text(old.properties, property->name, property->text);
    }
    return flat;
}

void sc_flatten_block_fields(const sc_legacy *legacy, sc_nbt *holder, const char *id_key,
                             const char *value_key, const char *state_key) {
    const sc_nbt *id = sc_take_key(holder, id_key);
    if (!id || (id->type != SC_NBT_STRING && id->type > SC_NBT_LONG))
        return;
    // Some numbers were saved in a signed byte.
    int64_t number = id->type == SC_NBT_BYTE ? id->integer & 255 : id->integer;
    const char *name = id->type == SC_NBT_STRING ? id->text : sc_legacy_block_name(legacy, number);
    sc_nbt *state = sc_numbered_state(legacy, name, sc_nbt_integer(holder, value_key, 0));
    sc_take_key(holder, value_key);
    if (*name)
        sc_put_key(holder, state_key, sc_flatten_state(legacy, state));
}
