// What mobs and armour stands wear and hold, and the chances that they drop it. 1.20.5 made the
// body a slot, and 1.21.5 made the saddle one and gathered all slots in `equipment`.
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/tables.h"

#define DEFAULT_DROP_CHANCE 0.085F

// Any chance above 1 means that the item always drops, and without damage.
#define ALWAYS_DROPS 2.0

// A list that had an element for each of some slots.
typedef struct {
    const char *items, *chances;
    const char *slots[5]; // ends with NULL
} slot_list;

static const slot_list slot_lists[] = {
    {"ArmorItems", "ArmorDropChances", {"feet", "legs", "chest", "head"}},
    {"HandItems", "HandDropChances", {"mainhand", "offhand"}},
};

static void put_in_slot(sc_upgrade *upgrade, sc_nbt *mob, const char *key, const char *slot,
                        sc_nbt *value) {
    sc_put_key(sc_ensure_key(upgrade, mob, key, SC_NBT_COMPOUND), slot, value);
}

static sc_nbt *new_chance(sc_upgrade *upgrade, double chance) {
    return sc_nbt_new_number(upgrade->arena, SC_NBT_FLOAT, chance);
}

static sc_nbt *chest_element(sc_nbt *mob, const char *key) {
    sc_nbt *element = sc_first_to_edit(sc_nbt_get_to_edit(mob, key, SC_NBT_LIST));
    return element && element->next ? element->next->next : NULL;
}

static bool wear_on_body(sc_upgrade *upgrade, sc_nbt *mob, const char *key) {
    if (!sc_rename_key(mob, key, "body_armor_item"))
        return false;
    sc_put_key(mob, "body_armor_drop_chance", new_chance(upgrade, ALWAYS_DROPS));
    return true;
}

// A horse had a second copy of its armour in its chest slot.
static void move_horse_armour(sc_upgrade *upgrade, sc_nbt *horse) {
    if (!wear_on_body(upgrade, horse, "ArmorItem"))
        return;
    sc_replace_value(chest_element(horse, "ArmorItems"),
                     sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND));
    sc_replace_value(chest_element(horse, "ArmorDropChances"),
                     new_chance(upgrade, DEFAULT_DROP_CHANCE));
}

static void move_carpet(sc_upgrade *upgrade, sc_nbt *llama) {
    wear_on_body(upgrade, llama, "DecorItem");
}

// The saddle and the armour were the first two slots of a pack animal's inventory.
static void renumber_chest_slot(sc_upgrade *upgrade, sc_nbt *stack) {
    sc_put_integer(upgrade, stack, "Slot", SC_NBT_BYTE,
                   (int8_t)sc_nbt_integer(stack, "Slot", 2) - 2);
}

static void keep_chance(sc_upgrade *upgrade, sc_nbt *mob, const char *slot, sc_nbt *chance) {
    sc_retype_number(upgrade, chance, SC_NBT_FLOAT);
    if (sc_nbt_is_number(chance) && sc_nbt_number(chance) != DEFAULT_DROP_CHANCE)
        put_in_slot(upgrade, mob, "drop_chances", slot, chance);
}

static void keep_item(sc_upgrade *upgrade, sc_nbt *mob, const char *slot, sc_nbt *stack) {
    if (!sc_is_empty_stack(stack))
        put_in_slot(upgrade, mob, "equipment", slot, stack);
}

typedef void slot_keeper(sc_upgrade *upgrade, sc_nbt *mob, const char *slot, sc_nbt *value);

static void share_out(sc_upgrade *upgrade, sc_nbt *mob, const char *key, const char *const *slots,
                      slot_keeper *keep) {
    sc_nbt *list = sc_take_typed(mob, key, SC_NBT_LIST);
    SC_NBT_EACH_TO_EDIT (element, list) {
        if (*slots)
            keep(upgrade, mob, *slots++, element);
    }
}

static void gather_drop_chances(sc_upgrade *upgrade, sc_nbt *mob) {
    for (size_t i = 0; i < G_N_ELEMENTS(slot_lists); i++)
        share_out(upgrade, mob, slot_lists[i].chances, slot_lists[i].slots, keep_chance);
    keep_chance(upgrade, mob, "body", sc_take_key(mob, "body_armor_drop_chance"));
}

static void gather_equipment(sc_upgrade *upgrade, sc_nbt *mob) {
    for (size_t i = 0; i < G_N_ELEMENTS(slot_lists); i++)
        share_out(upgrade, mob, slot_lists[i].items, slot_lists[i].slots, keep_item);
    keep_item(upgrade, mob, "body", sc_take_key(mob, "body_armor_item"));
    keep_item(upgrade, mob, "saddle", sc_take_typed(mob, "saddle", SC_NBT_COMPOUND));
}

static void wear_saddle(sc_upgrade *upgrade, sc_nbt *mob, sc_nbt *saddle) {
    if (sc_put_key(mob, "saddle", saddle))
        keep_chance(upgrade, mob, "saddle", new_chance(upgrade, ALWAYS_DROPS));
}

static void move_saddle_item(sc_upgrade *upgrade, sc_nbt *horse) {
    wear_saddle(upgrade, horse, sc_take_key(horse, "SaddleItem"));
}

static void make_saddle_item(sc_upgrade *upgrade, sc_nbt *mob) {
    if (sc_nbt_integer(mob, "Saddle", 0))
        wear_saddle(upgrade, mob, sc_constant_tag(upgrade, "{id:'minecraft:saddle',count:1}"));
    sc_take_key(mob, "Saddle");
}

static const sc_upgrade_step steps[] = {
    SC_STEP(3808, "horse", move_horse_armour),
    SC_STEP(3808, "*llama", move_carpet),
    SC_STEP_AT(3809, "*llama donkey mule", "Items.*", SC_NBT_COMPOUND, renumber_chest_slot),
    SC_STEP(4293, NULL, gather_drop_chances),
    SC_STEP(4300, "*horse *llama camel donkey mule", move_saddle_item),
    SC_STEP(4300, "pig strider", make_saddle_item),
    SC_STEP(4301, NULL, gather_equipment),
};

const sc_upgrade_table sc_equipment_upgrades = {.kind = SC_DATA_ENTITY, SC_STEPS(steps)};
