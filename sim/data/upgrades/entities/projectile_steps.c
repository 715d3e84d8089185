// The upgrade of arrows, thrown potions and area effect clouds.
//
// Unverified: no capture holds these before and after an upgrade.
#include "sim/data/identifier.h"
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/tables.h"

// The flag said whether a player had shot the arrow, and so could pick it up.
static void set_pickup(sc_upgrade *upgrade, sc_nbt *arrow) {
    if (!sc_nbt_child(arrow, "pickup"))
        sc_put_integer(upgrade, arrow, "pickup", SC_NBT_BYTE,
                       sc_nbt_integer(arrow, "player", 1) != 0);
    sc_take_key(arrow, "player");
}

static void give_arrow_item(sc_upgrade *upgrade, sc_nbt *arrow) {
    bool is_tipped = !sc_names_vanilla(sc_nbt_text(arrow, "Potion", "empty"), "empty");
    sc_put_string(upgrade, sc_put_key(arrow, "item", sc_constant_tag(upgrade, "{Count:1b}")), "id",
                  is_tipped ? "minecraft:tipped_arrow" : "minecraft:arrow");
}

// Takes out a potion, a colour and a list of effects, and returns them as the component
// potion_contents, or NULL if that would be empty.
static sc_nbt *take_potion_contents(sc_upgrade *upgrade, sc_nbt *holder, const char *effects_key) {
    sc_nbt *contents = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    sc_nbt *potion = sc_take_typed(holder, "Potion", SC_NBT_STRING);
    if (potion && !sc_names_vanilla(potion->text, "empty"))
        sc_put_key(contents, "potion", potion);
    sc_put_key(contents, "custom_color", sc_take_key(holder, "Color"));
    sc_put_key(contents, "custom_effects", sc_take_key(holder, effects_key));
    return contents->count > 0 ? contents : NULL;
}

static void move_arrow_potion(sc_upgrade *upgrade, sc_nbt *arrow) {
    sc_nbt *stack = sc_nbt_get_to_edit(arrow, "item", SC_NBT_COMPOUND);
    sc_nbt *contents = stack ? take_potion_contents(upgrade, arrow, "custom_potion_effects") : NULL;
    if (contents)
        sc_put_key(sc_ensure_key(upgrade, stack, "components", SC_NBT_COMPOUND),
                   "minecraft:potion_contents", contents);
}

static void move_cloud_potion(sc_upgrade *upgrade, sc_nbt *cloud) {
    sc_put_key(cloud, "potion_contents", take_potion_contents(upgrade, cloud, "effects"));
}

static void split_potion(sc_upgrade *upgrade, sc_nbt *potion) {
    const char *item = sc_nbt_text(sc_nbt_child(potion, "Item"), "id", "");
    sc_put_string(upgrade, potion, "id",
                  sc_names_vanilla(item, "lingering_potion") ? "minecraft:lingering_potion"
                                                             : "minecraft:splash_potion");
}

#define CLOUD "area_effect_cloud"

static const sc_upgrade_step steps[] = {
    SC_STEP(2702, "*arrow trident", set_pickup),
    SC_RENAME_KEY(3568, "arrow", "", "CustomPotionEffects", "custom_potion_effects"),
    SC_STEP_AT(3568, "arrow", "custom_potion_effects.*", SC_NBT_COMPOUND, sc_rename_effect_keys),
    SC_STEP(3685, "arrow", give_arrow_item),
    SC_ADD_DEFAULT(3685, "spectral_arrow", "", "item", "{id:'minecraft:spectral_arrow',Count:1b}"),
    SC_RENAME_KEY(3685, "trident", "", "Trident", "item"),
    SC_STEP(3818, "arrow", move_arrow_potion),

    SC_RENAME_KEY(2511, "potion", "", "Potion", "Item"),
    SC_STEP(4306, "potion", split_potion),

    SC_RENAME_KEY(3568, CLOUD, "", "Effects", "effects"),
    SC_STEP_AT(3568, CLOUD, "effects.*", SC_NBT_COMPOUND, sc_rename_effect_keys),
    SC_STEP(3818, CLOUD, move_cloud_potion),
    SC_REMOVE_KEY(3837, CLOUD, "potion_contents.custom_effects.*", "factor_calculation_data"),
    SC_ADD_DEFAULT(4296, CLOUD, "", "potion_duration_scale", "0.25f"),
};

const sc_upgrade_table sc_projectile_upgrades = {.kind = SC_DATA_ENTITY, SC_STEPS(steps)};
