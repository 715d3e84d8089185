// The upgrade of what only a player's file has. living_steps.c has what it shares with mobs.
//
// Unverified: no capture holds these before and after an upgrade.
#include "sim/data/upgrades/tables.h"

// The game takes any other number for the overworld.
static void name_dimension(sc_upgrade *upgrade, sc_nbt *player) {
    if (!sc_nbt_is_number(sc_nbt_child(player, "Dimension")))
        return;
    int64_t number = sc_nbt_integer(player, "Dimension", 0);
    const char *name = number == -1 ? "minecraft:the_nether" : "minecraft:overworld";
    sc_put_string(upgrade, player, "Dimension", number == 1 ? "minecraft:the_end" : name);
}

// Returns the slot of `equipment` that a stack of the inventory belongs in, or NULL.
static const char *equipment_slot(const sc_nbt *stack) {
    enum { OFFHAND = -106, FEET = 100, HEAD = 103 };
    static const char *const armour[] = {"feet", "legs", "chest", "head"};
    int64_t slot = sc_nbt_integer(stack, "Slot", 0);
    if (slot >= FEET && slot <= HEAD)
        return armour[slot - FEET];
    return slot == OFFHAND ? "offhand" : NULL;
}

static bool is_equipped(const sc_nbt *stack) {
    return equipment_slot(stack) != NULL;
}

static void gather_equipment(sc_upgrade *upgrade, sc_nbt *player) {
    sc_nbt *inventory = sc_nbt_get_to_edit(player, "Inventory", SC_NBT_LIST);
    sc_nbt *equipment = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    SC_NBT_EACH (stack, inventory) {
        if (is_equipped(stack))
            sc_take_key(
                sc_put_key(equipment, equipment_slot(stack), sc_nbt_copy(upgrade->arena, stack)),
                "Slot");
    }
    sc_remove_elements(inventory, is_equipped);
    if (equipment->count > 0)
        sc_put_key(player, "equipment", equipment);
}

// The other keys of a respawn point meant nothing without its position.
static void gather_respawn(sc_upgrade *upgrade, sc_nbt *player) {
    sc_nbt *respawn = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    sc_put_key(respawn, "angle", sc_take_key(player, "SpawnAngle"));
    sc_put_key(respawn, "dimension", sc_take_key(player, "SpawnDimension"));
    sc_put_key(respawn, "forced", sc_take_key(player, "SpawnForced"));
    if (sc_put_key(respawn, "pos", sc_take_position(upgrade, player, "SpawnX", "SpawnY", "SpawnZ")))
        sc_put_key(player, "respawn", respawn);
}

static void list_coordinates(sc_upgrade *upgrade, sc_nbt *position) {
    static const char *const axes[] = {"x", "y", "z"};
    sc_nbt *list = sc_nbt_new(upgrade->arena, SC_NBT_LIST);
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++)
        sc_nbt_append(list, sc_nbt_new_number(upgrade->arena, SC_NBT_DOUBLE,
                                              sc_nbt_real(position, axes[i], 0)));
    sc_replace_value(position, list);
}

// Most recipes were renamed during the snapshots of 1.13.
static void name_early_recipe_book(sc_upgrade *upgrade, sc_nbt *recipes) {
    if (recipes->count > 0)
        sc_upgrade_note_unknown(upgrade, "a player's recipe book from a snapshot of 1.13");
}

static const sc_upgrade_step steps[] = {
    SC_STEP_AT(1510, NULL, "recipeBook.recipes", SC_NBT_LIST, name_early_recipe_book),
    SC_RENAME_VALUE(2100, NULL, "recipeBook.*.*", "sugar", "minecraft:sugar_from_sugar_cane"),
    SC_STEP(2537, NULL, name_dimension),
    SC_STEP(4312, NULL, gather_equipment),
    SC_STEP(4314, NULL, gather_respawn),
    SC_STEP_AT(4314, NULL, "enteredNetherPosition", SC_NBT_COMPOUND, list_coordinates),
    SC_RENAME_KEY(4314, NULL, "", "enteredNetherPosition", "entered_nether_pos"),
    SC_RENAME_KEY(4548, NULL, "respawn", "angle", "yaw"),
    SC_ADD_DEFAULT(4548, NULL, "respawn", "yaw", "0f"),
    SC_ADD_DEFAULT(4548, NULL, "respawn", "pitch", "0f"),
    SC_ADD_DEFAULT(4548, NULL, "respawn", "dimension", "'minecraft:overworld'"),
};

const sc_upgrade_table sc_player_upgrades = {.kind = SC_DATA_PLAYER, SC_STEPS(steps)};
