// The upgrade of what is particular to one kind of mob, apart from villagers.
//
// Unverified: captures check only a few of these steps, which docs/upgrades.md names.
#include "sim/data/identifier.h"
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/tables.h"

// Purple was the colour of a shulker that had none.
static void undye_shulker(sc_upgrade *upgrade, sc_nbt *shulker) {
    enum { PURPLE = 10, NO_COLOUR = 16 };
    if (sc_nbt_integer(shulker, "Color", 0) == PURPLE)
        sc_put_integer(upgrade, shulker, "Color", SC_NBT_BYTE, NO_COLOUR);
}

static void turn_shulker(sc_upgrade *upgrade, sc_nbt *rotation) {
    sc_nbt *yaw = sc_first_to_edit(rotation);
    if (sc_nbt_is_number(yaw))
        sc_replace_value(yaw,
                         sc_nbt_new_number(upgrade->arena, yaw->type, sc_nbt_number(yaw) - 180));
}

// Taming an ocelot gave it one of three coats. One that had an owner but no coat trusts players.
static void split_ocelot(sc_upgrade *upgrade, sc_nbt *ocelot) {
    int64_t coat = sc_nbt_integer(ocelot, "CatType", 0);
    if (coat >= 1 && coat <= 3)
        sc_put_string(upgrade, ocelot, "id", "minecraft:cat");
    if (coat == 0 && (*sc_nbt_text(ocelot, "Owner", "") || *sc_nbt_text(ocelot, "OwnerUUID", "")))
        sc_put_integer(upgrade, ocelot, "Trusting", SC_NBT_BYTE, 1);
}

// Jellie took the number of the black cat.
static void renumber_black_cat(sc_upgrade *upgrade, sc_nbt *cat) {
    if (sc_nbt_integer(cat, "CatType", 0) == 9)
        sc_put_integer(upgrade, cat, "CatType", SC_NBT_INT, 10);
}

static void name_cat_variant(sc_upgrade *upgrade, sc_nbt *cat) {
    static const char *const names[] = {"tabby",   "black",  "red",      "siamese",
                                        "british", "calico", "persian",  "ragdoll",
                                        "white",   "jellie", "all_black"};
    sc_nbt *variant = sc_rename_key(cat, "CatType", "variant");
    sc_name_number(upgrade, variant, names, G_N_ELEMENTS(names));
    sc_add_namespace(upgrade, variant);
}

static void name_frog_variant(sc_upgrade *upgrade, sc_nbt *frog) {
    static const char *const names[] = {"minecraft:temperate", "minecraft:warm", "minecraft:cold"};
    sc_name_number(upgrade, sc_rename_key(frog, "Variant", "variant"), names, G_N_ELEMENTS(names));
}

static void name_weather_state(sc_upgrade *upgrade, sc_nbt *state) {
    static const char *const names[] = {"unaffected", "exposed", "weathered", "oxidized"};
    sc_name_number(upgrade, state, names, G_N_ELEMENTS(names));
}

// Striders were saved without gravity while they stood in lava.
static void restore_gravity(sc_upgrade *upgrade, sc_nbt *strider) {
    if (sc_nbt_integer(strider, "NoGravity", 0))
        sc_put_integer(upgrade, strider, "NoGravity", SC_NBT_BYTE, 0);
}

static void list_stew_effect(sc_upgrade *upgrade, sc_nbt *mooshroom) {
    sc_nbt *effect = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    sc_put_key(effect, "EffectId", sc_take_key(mooshroom, "EffectId"));
    sc_put_key(effect, "duration", sc_take_key(mooshroom, "EffectDuration"));
    sc_name_effect(upgrade, effect, "EffectId", "id");
    if (effect->count > 0)
        sc_nbt_append(sc_ensure_key(upgrade, mooshroom, "stew_effects", SC_NBT_LIST), effect);
}

// Until 1.21.2 no salmon had a size, and its snapshots saved a wrong one for the medium.
static void set_salmon_size(sc_upgrade *upgrade, sc_nbt *salmon) {
    if (!g_str_equal(sc_nbt_text(salmon, "type", ""), "large"))
        sc_put_string(upgrade, salmon, "type", "medium");
}

// Changes an attribute's base value if it is `old`, and returns whether it was. The keys were
// capitalised until 1.21.
static bool change_base(sc_upgrade *upgrade, sc_nbt *mob, const char *name, double old,
                        double value) {
    bool is_capitalised = sc_nbt_child(mob, "Attributes"), has_changed = false;
    const char *base = is_capitalised ? "Base" : "base";
    sc_nbt *attributes = sc_nbt_child_to_edit(mob, is_capitalised ? "Attributes" : "attributes");
    SC_NBT_EACH_TO_EDIT (attribute, attributes) {
        if (!sc_names_vanilla(sc_nbt_text(attribute, is_capitalised ? "Name" : "id", ""), name) ||
            sc_nbt_real(attribute, base, 0) != old)
            continue;
        sc_put_key(attribute, base, sc_nbt_new_number(upgrade->arena, SC_NBT_DOUBLE, value));
        has_changed = true;
    }
    return has_changed;
}

static void double_tame_health(sc_upgrade *upgrade, sc_nbt *wolf) {
    if (change_base(upgrade, wolf, "generic.max_health", 20, 40))
        sc_put_key(
            wolf, "Health",
            sc_nbt_new_number(upgrade->arena, SC_NBT_FLOAT, 2 * sc_nbt_real(wolf, "Health", 0)));
}

static void widen_follow_range(sc_upgrade *upgrade, sc_nbt *villager) {
    change_base(upgrade, villager, "generic.follow_range", 16, 48);
}

static void correct_follow_range(sc_upgrade *upgrade, sc_nbt *mob) {
    static const struct {
        const char *ids;
        double old, value;
    } ranges[] = {
        {"allay bee llama villager", 48, 16}, {"piglin_brute", 16, 12}, {"warden", 16, 24}};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++)
        if (sc_id_is_among(sc_nbt_text(mob, "id", NULL), ranges[i].ids))
            change_base(upgrade, mob, "follow_range", ranges[i].old, ranges[i].value);
}

static const sc_upgrade_step steps[] = {
    SC_STEP(1474, "shulker", undye_shulker),
    SC_STEP(1904, "ocelot", split_ocelot),
    SC_STEP(1917, "cat", renumber_black_cat),
    SC_STEP(2529, "strider", restore_gravity),
    SC_STEP(2533, "villager", widen_follow_range),
    SC_STEP_AT(2535, "shulker", "Rotation", SC_NBT_LIST, turn_shulker),
    SC_STEP(3086, "cat", name_cat_variant),
    SC_STEP(3087, "frog", name_frog_variant),
    SC_ADD_DEFAULT(3093, "goat", "", "HasLeftHorn", "1b"),
    SC_ADD_DEFAULT(3093, "goat", "", "HasRightHorn", "1b"),
    SC_RENAME_VALUE(3097, "cat", "variant", "british", "minecraft:british_shorthair"),
    SC_STEP(3568, "mooshroom", list_stew_effect),
    SC_STEP(3812, "wolf", double_tame_health),
    SC_STEP(4081, "salmon", set_salmon_size),
    SC_STEP(4187, NULL, correct_follow_range),
    SC_RENAME_KEY(4314, "phantom", "", "Size", "size"),
    SC_RENAME_KEY(4314, "turtle", "", "HasEgg", "has_egg"),
    SC_RENAME_KEY(4314, "vex", "", "LifeTicks", "life_ticks"),
    SC_STEP_AT(4535, "copper_golem", "weather_state", SC_NBT_END, name_weather_state),
};

const sc_upgrade_table sc_mob_upgrades = {.kind = SC_DATA_ENTITY, SC_STEPS(steps)};
