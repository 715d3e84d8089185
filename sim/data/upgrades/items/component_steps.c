// The changes to components since 1.20.5, and the places where they hold other kinds of data.
#include "sim/data/upgrades/items/items.h"
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/tables.h"
#include "sim/data/upgrades/texts.h"

static void move_lodestone_target(sc_upgrade *upgrade, sc_nbt *components) {
    sc_nbt *tracker =
        sc_rename_key(components, "minecraft:lodestone_target", "minecraft:lodestone_tracker");
    if (!sc_nbt_child(tracker, "pos") || !sc_nbt_child(tracker, "dimension"))
        return;
    sc_nbt *target = sc_ensure_key(upgrade, tracker, "target", SC_NBT_COMPOUND);
    sc_put_key(target, "pos", sc_take_key(tracker, "pos"));
    sc_put_key(target, "dimension", sc_take_key(tracker, "dimension"));
}

// The banner's gold name gave way to a rarity.
static void make_banner_uncommon(sc_upgrade *upgrade, sc_nbt *components) {
    const sc_nbt *name = sc_nbt_child(components, "minecraft:item_name");
    if (strcmp(sc_translation_key(upgrade, name), "block.minecraft.ominous_banner") != 0)
        return;
    sc_put_string(upgrade, components, "minecraft:rarity", "uncommon");
    sc_put_string(upgrade, components, "minecraft:item_name",
                  "{\"translate\":\"block.minecraft.ominous_banner\"}");
}

static void split_food(sc_upgrade *upgrade, sc_nbt *components) {
    sc_nbt *food = sc_nbt_get_to_edit(components, "minecraft:food", SC_NBT_COMPOUND);
    if (!food)
        return;
    sc_nbt *consumable =
        sc_ensure_key(upgrade, components, "minecraft:consumable", SC_NBT_COMPOUND);
    sc_put_key(components, "minecraft:use_remainder", sc_take_key(food, "using_converts_to"));
    sc_put_key(consumable, "consume_seconds", sc_take_key(food, "eat_seconds"));
    SC_NBT_EACH_TO_EDIT (
        entry, sc_put_key(consumable, "on_consume_effects", sc_take_key(food, "effects"))) {
        sc_nbt *effect = sc_take_key(entry, "effect");
        if (!effect)
            continue;
        sc_put_string(upgrade, entry, "type", "minecraft:apply_effects");
        sc_nbt_append(sc_put_key(entry, "effects", sc_nbt_new(upgrade->arena, SC_NBT_LIST)),
                      effect);
    }
}

static void resist_fire(sc_upgrade *upgrade, sc_nbt *components) {
    if (sc_take_key(components, "minecraft:fire_resistant"))
        sc_put_key(components, "minecraft:damage_resistant",
                   sc_constant_tag(upgrade, "{types:'#minecraft:is_fire'}"));
}

static void password_to_lock(sc_upgrade *upgrade, sc_nbt *components) {
    sc_password_to_lock(upgrade, components, "minecraft:lock", "minecraft:lock");
}

static void drop_empty_lock(sc_upgrade *upgrade, sc_nbt *components) {
    sc_drop_empty_lock(upgrade, components, "minecraft:lock");
}

static void list_model_data(sc_upgrade *upgrade, sc_nbt *data) {
    if (!sc_nbt_is_number(data))
        return;
    sc_nbt *floats = sc_nbt_new(upgrade->arena, SC_NBT_LIST);
    sc_nbt_append(floats, sc_nbt_new_number(upgrade->arena, SC_NBT_FLOAT, sc_nbt_number(data)));
    sc_replace_value(data, floats);
    sc_wrap_value(upgrade, data, "floats");
}

// The components that had a show_in_tooltip, each with the one field that it was then reduced to.
static const char *const hideable[][2] = {
    {"minecraft:can_place_on", "predicates"},
    {"minecraft:can_break", "predicates"},
    {"minecraft:trim", NULL},
    {"minecraft:unbreakable", NULL},
    {"minecraft:dyed_color", "rgb"},
    {"minecraft:attribute_modifiers", "modifiers"},
    {"minecraft:enchantments", "levels"},
    {"minecraft:stored_enchantments", "levels"},
    {"minecraft:jukebox_playable", "song"},
};

// Those that hide_additional_tooltip hid.
static const char *const additional[] = {
    "minecraft:banner_patterns",     "minecraft:bees",
    "minecraft:block_entity_data",   "minecraft:block_state",
    "minecraft:bundle_contents",     "minecraft:charged_projectiles",
    "minecraft:container",           "minecraft:container_loot",
    "minecraft:firework_explosion",  "minecraft:fireworks",
    "minecraft:instrument",          "minecraft:map_id",
    "minecraft:painting/variant",    "minecraft:pot_decorations",
    "minecraft:potion_contents",     "minecraft:tropical_fish/pattern",
    "minecraft:written_book_content"};

static void gather_tooltip_display(sc_upgrade *upgrade, sc_nbt *components) {
    sc_nbt *hidden = sc_nbt_new(upgrade->arena, SC_NBT_LIST);
    for (size_t i = 0; i < G_N_ELEMENTS(hideable); i++) {
        sc_nbt *component = sc_nbt_get_to_edit(components, hideable[i][0], SC_NBT_COMPOUND);
        if (!sc_nbt_integer(component, "show_in_tooltip", 1))
            sc_nbt_append(hidden, sc_nbt_new_text(upgrade->arena, hideable[i][0]));
        sc_take_key(component, "show_in_tooltip");
        if (hideable[i][1])
            sc_replace_value(component, sc_nbt_child(component, hideable[i][1]));
    }
    bool hides_additional = sc_take_key(components, "minecraft:hide_additional_tooltip") != NULL;
    for (size_t i = 0; hides_additional && i < G_N_ELEMENTS(additional); i++)
        if (sc_nbt_child(components, additional[i]))
            sc_nbt_append(hidden, sc_nbt_new_text(upgrade->arena, additional[i]));
    bool hides_all = sc_take_key(components, "minecraft:hide_tooltip") != NULL;
    if (!hides_all && hidden->count == 0)
        return;
    sc_nbt *display =
        sc_ensure_key(upgrade, components, "minecraft:tooltip_display", SC_NBT_COMPOUND);
    sc_put_integer(upgrade, display, "hide_tooltip", SC_NBT_BYTE, hides_all);
    sc_put_key(display, "hidden_components", hidden);
}

static void split_swing_animation(sc_upgrade *upgrade, sc_nbt *components) {
    const sc_nbt *animation =
        sc_rename_key(components, "minecraft:swing_animation", "minecraft:attack_animation");
    sc_put_key(components, "minecraft:interact_animation", sc_nbt_copy(upgrade->arena, animation));
}

static const sc_upgrade_step steps[] = {
    SC_STEP(3820, NULL, move_lodestone_target),
    SC_STEP_AT(3945, NULL, "minecraft:attribute_modifiers.modifiers", SC_NBT_LIST,
               sc_identify_modifiers),
    SC_STEP(4054, NULL, make_banner_uncommon),
    SC_STEP(4059, NULL, split_food),
    SC_STEP(4064, NULL, resist_fire),
    SC_STEP(4068, NULL, password_to_lock),
    SC_RENAME_KEY(4175, NULL, "minecraft:equippable", "model", "asset_id"),
    SC_STEP_AT(4175, NULL, "minecraft:custom_model_data", SC_NBT_END, list_model_data),
    SC_STEP(4176, NULL, drop_empty_lock),
    SC_STEP(4307, NULL, gather_tooltip_display),
    SC_RENAME_VALUE(4649, NULL, "minecraft:consumable.animation", "spear", "trident"),
    SC_STEP_AT(4996, NULL, "minecraft:pot_decorations", SC_NBT_LIST, sc_sherds_to_sides),
    SC_STEP(5007, NULL, split_swing_animation),
    SC_REMOVE_KEY(5008, NULL, "", "minecraft:map_color"),
    SC_REMOVE_KEY(5014, NULL, "", "minecraft:block_transformer"),
};

// A predicate has one block or a list of them.
static void enter_blocks(sc_upgrade *upgrade, sc_nbt *blocks, sc_version_span span) {
    sc_upgrade_across(upgrade, SC_DATA_BLOCK_NAME, blocks, span);
    SC_NBT_EACH_TO_EDIT (block, blocks)
        sc_upgrade_across(upgrade, SC_DATA_BLOCK_NAME, block, span);
}

// A text may stand for a whole page.
static void enter_page(sc_upgrade *upgrade, sc_nbt *page, sc_version_span span) {
    if (!sc_nbt_child(page, "raw"))
        sc_wrap_value(upgrade, page, "raw");
    sc_upgrade_across(upgrade, SC_DATA_TEXT, sc_nbt_child_to_edit(page, "raw"), span);
    sc_upgrade_across(upgrade, SC_DATA_TEXT, sc_nbt_child_to_edit(page, "filtered"), span);
}

#define IN(kind, path) SC_NEST(kind, NULL, "minecraft:" path)
#define UNREAD(kind, path) SC_NEST_BETWEEN(kind, NULL, "minecraft:" path, 0, SC_KEPT_UNREAD)
#define BLOCKS(path_)                                                                              \
    { SC_DATA_BLOCK_NAME, .path = "minecraft:" path_, .enter = enter_blocks }

static const sc_upgrade_nest nests[] = {
    IN(SC_DATA_ITEM_STACK, "container.*.item"),
    IN(SC_DATA_ITEM_STACK, "bundle_contents.*"),
    IN(SC_DATA_ITEM_STACK, "charged_projectiles.*"),
    IN(SC_DATA_ITEM_STACK, "food.using_converts_to"),
    IN(SC_DATA_ITEM_STACK, "use_remainder"),
    IN(SC_DATA_ITEM_STACK, "sulfur_cube_content"),
    IN(SC_DATA_ITEM_NAME, "pot_decorations.*"),
    IN(SC_DATA_ATTRIBUTE_NAME, "attribute_modifiers.modifiers.*.type"),
    IN(SC_DATA_ATTRIBUTE_NAME, "attribute_modifiers.*.type"),
    IN(SC_DATA_COMPONENTS, "lock.components"),
    IN(SC_DATA_TEXT, "custom_name"),
    IN(SC_DATA_TEXT, "item_name"),
    IN(SC_DATA_TEXT, "lore.*"),
    {SC_DATA_TEXT, .path = "minecraft:written_book_content.pages.*", .enter = enter_page},
    UNREAD(SC_DATA_BLOCK_ENTITY, "block_entity_data"),
    UNREAD(SC_DATA_ENTITY, "entity_data"),
    UNREAD(SC_DATA_ENTITY, "bees.*.entity_data"),
    BLOCKS("can_break.predicates.*.blocks"),
    BLOCKS("can_break.*.blocks"),
    BLOCKS("can_break.blocks"),
    BLOCKS("can_place_on.predicates.*.blocks"),
    BLOCKS("can_place_on.*.blocks"),
    BLOCKS("can_place_on.blocks"),
};

const sc_upgrade_table sc_component_upgrades = {
    .kind = SC_DATA_COMPONENTS, SC_STEPS(steps), SC_NESTS(nests)};
