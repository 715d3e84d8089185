// The steps that act on an item stack as a whole, and those for its `tag` before 1.20.5.
#include "sim/data/game/presence.h"
#include "sim/data/identifier.h"
#include "sim/data/upgrades/items/items.h"
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/tables.h"
#include "sim/data/upgrades/texts.h"

static void name_enchantment(sc_upgrade *upgrade, sc_nbt *id) {
    static const char *const names[] = {[0] = "protection",
                                        "fire_protection",
                                        "feather_falling",
                                        "blast_protection",
                                        "projectile_protection",
                                        "respiration",
                                        "aqua_affinity",
                                        "thorns",
                                        "depth_strider",
                                        "frost_walker",
                                        "binding_curse",
                                        [16] = "sharpness",
                                        "smite",
                                        "bane_of_arthropods",
                                        "knockback",
                                        "fire_aspect",
                                        "looting",
                                        "sweeping",
                                        [32] = "efficiency",
                                        "silk_touch",
                                        "unbreaking",
                                        "fortune",
                                        [48] = "power",
                                        "punch",
                                        "flame",
                                        "infinity",
                                        [61] = "luck_of_the_sea",
                                        "lure",
                                        [65] = "loyalty",
                                        "impaling",
                                        "riptide",
                                        "channeling",
                                        [70] = "mending",
                                        "vanishing_curse"};
    if (!sc_nbt_is_number(id))
        return;
    sc_retype_number(upgrade, id, SC_NBT_INT);
    if ((uint64_t)id->integer < G_N_ELEMENTS(names) && names[id->integer])
        sc_replace_value(id, sc_nbt_new_id(upgrade->arena, names[id->integer]));
    else
        sc_upgrade_note_unknown(upgrade, "the enchantment with the number %d", (int)id->integer);
}

static void join_modifier_uuid(sc_upgrade *upgrade, sc_nbt *modifier) {
    sc_put_key(modifier, "UUID", sc_take_uuid_halves(upgrade, modifier, "UUIDMost", "UUIDLeast"));
}

static void name_instrument(sc_upgrade *upgrade, sc_nbt *tag) {
    static const char *const horns[] = {"ponder_goat_horn", "sing_goat_horn",   "seek_goat_horn",
                                        "feel_goat_horn",   "admire_goat_horn", "call_goat_horn",
                                        "yearn_goat_horn",  "dream_goat_horn"};
    sc_name_number(upgrade, sc_rename_key(tag, "SoundVariant", "instrument"), horns,
                   G_N_ELEMENTS(horns));
}

// The egg of a mob that had none was left as a pig's, with the mob in its tag.
static void give_own_egg(sc_upgrade *upgrade, sc_nbt *stack) {
    const char *mob = sc_nbt_text(sc_nbt_child(sc_nbt_child(stack, "tag"), "EntityTag"), "id", "");
    const char *egg = sc_upgrade_format(upgrade, "minecraft:%s_spawn_egg", sc_short_name(mob));
    if (sc_item_find(egg) >= 0)
        sc_put_string(upgrade, stack, "id", egg);
}

static void name_stew_effect(sc_upgrade *upgrade, sc_nbt *effect) {
    sc_name_effect(upgrade, effect, "EffectId", "id");
    sc_rename_key(effect, "EffectDuration", "duration");
}

// The names that the game itself gives were custom ones, which an anvil could take off.
static void make_item_name(sc_upgrade *upgrade, sc_nbt *components) {
    const char *key =
        sc_translation_key(upgrade, sc_nbt_child(components, "minecraft:custom_name"));
    if (sc_id_is_among(key, "block.minecraft.ominous_banner filled_map.buried_treasure "
                            "filled_map.explorer_* filled_map.mansion filled_map.monument "
                            "filled_map.trial_chambers filled_map.village_*"))
        sc_rename_key(components, "minecraft:custom_name", "minecraft:item_name");
}

static void name_axolotl(sc_upgrade *upgrade, sc_nbt *variant) {
    static const char *const names[] = {"lucy", "wild", "gold", "cyan", "blue"};
    sc_name_number(upgrade, variant, names, G_N_ELEMENTS(names));
}

// From the lowest, the bytes of the number are the size, the pattern and two colours.
static void unpack_fish(sc_upgrade *upgrade, sc_nbt *components) {
    static const char *const patterns[2][6] = {
        {"kob", "sunstreak", "snooper", "dasher", "brinely", "spotty"},
        {"flopper", "stripey", "glitter", "blockfish", "betty", "clayfish"}};
    const sc_nbt *variant =
        sc_take_typed(sc_nbt_child_to_edit(components, "minecraft:bucket_entity_data"),
                      "BucketVariantTag", SC_NBT_INT);
    if (!variant)
        return;
    uint32_t bits = (uint32_t)variant->integer, size = bits & 0xFF, pattern = bits >> 8 & 0xFF;
    sc_put_string(upgrade, components, "minecraft:tropical_fish/pattern",
                  size < 2 && pattern < 6 ? patterns[size][pattern] : patterns[0][0]);
    sc_name_colour(upgrade,
                   sc_put_key(components, "minecraft:tropical_fish/base_color",
                              sc_nbt_new_integer(upgrade->arena, SC_NBT_INT, bits >> 16 & 0xFF)));
    sc_name_colour(upgrade, sc_put_key(components, "minecraft:tropical_fish/pattern_color",
                                       sc_nbt_new_integer(upgrade->arena, SC_NBT_INT, bits >> 24)));
}

// An explorer map became an item of its own, which has the name that the filled map was given.
static void make_explorer_map(sc_upgrade *upgrade, sc_nbt *stack) {
    static const struct {
        const char *decoration, *item, *name;
    } maps[] = {
        {"jungle_temple", "jungle_explorer_map", "filled_map.explorer_jungle"},
        {"mansion", "woodland_explorer_map", "filled_map.mansion"},
        {"monument", "ocean_explorer_map", "filled_map.monument"},
        {"red_x", "buried_treasure_map", "filled_map.buried_treasure"},
        {"swamp_hut", "swamp_explorer_map", "filled_map.explorer_swamp"},
        {"trial_chambers", "trial_explorer_map", "filled_map.trial_chambers"},
        {"village_desert", "desert_village_map", "filled_map.village_desert"},
        {"village_plains", "plains_village_map", "filled_map.village_plains"},
        {"village_savanna", "savanna_village_map", "filled_map.village_savanna"},
        {"village_snowy", "snowy_village_map", "filled_map.village_snowy"},
        {"village_taiga", "taiga_village_map", "filled_map.village_taiga"},
    };
    sc_nbt *components = sc_nbt_child_to_edit(stack, "components");
    const sc_nbt *goal = sc_nbt_child(sc_nbt_child(components, "minecraft:map_decorations"), "+");
    const sc_nbt *name = sc_nbt_get(components, "minecraft:item_name", SC_NBT_COMPOUND);
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        if (!sc_names_vanilla(sc_nbt_text(goal, "type", ""), maps[i].decoration))
            continue;
        sc_put_key(stack, "id", sc_nbt_new_id(upgrade->arena, maps[i].item));
        if (name && name->count == 1 &&
            strcmp(sc_translation_key(upgrade, name), maps[i].name) == 0)
            sc_take_key(components, "minecraft:item_name");
    }
}

#define COMPONENT(path) "components.minecraft:" path

static const sc_upgrade_step steps[] = {
    SC_STEP_AT(1458, NULL, "tag.display.Name", SC_NBT_STRING, sc_plain_text_to_json),
    SC_RENAME_KEY(1494, NULL, "tag", "ench", "Enchantments"),
    SC_STEP_AT(1494, NULL, "tag.Enchantments.*.id", SC_NBT_END, name_enchantment),
    SC_STEP_AT(1494, NULL, "tag.StoredEnchantments.*.id", SC_NBT_END, name_enchantment),
    SC_STEP_AT(1803, NULL, "tag.display.Lore.*", SC_NBT_STRING, sc_plain_text_to_json),
    SC_STEP_AT(1948, "white_banner", "tag.display.Name", SC_NBT_STRING, sc_rename_illager_banner),
    SC_STEP_AT(2514, NULL, "tag.AttributeModifiers.*", SC_NBT_COMPOUND, join_modifier_uuid),
    SC_STEP_AT(3094, "goat_horn", "tag", SC_NBT_COMPOUND, name_instrument),
    SC_REMOVE_KEY(3097, "writable_book written_book", "tag", "filtered_title"),
    SC_REMOVE_KEY(3097, "writable_book written_book", "tag", "filtered_pages"),
    SC_STEP(3209, "pig_spawn_egg", give_own_egg),
    SC_RENAME_KEY(3568, SC_POTION_ITEMS, "tag", "CustomPotionEffects", "custom_potion_effects"),
    SC_STEP_AT(3568, SC_POTION_ITEMS, "tag.custom_potion_effects.*", SC_NBT_COMPOUND,
               sc_rename_effect_keys),
    SC_RENAME_KEY(3568, "suspicious_stew", "tag", "Effects", "effects"),
    SC_STEP_AT(3568, "suspicious_stew", "tag.effects.*", SC_NBT_COMPOUND, name_stew_effect),
    SC_RENAME_VALUE(3803, NULL, "tag.Enchantments.*.id", "sweeping", "minecraft:sweeping_edge"),
    SC_RENAME_VALUE(3803, NULL, "tag.StoredEnchantments.*.id", "sweeping",
                    "minecraft:sweeping_edge"),
    SC_STEP_AT(3813, "compass", "tag.LodestonePos", SC_NBT_COMPOUND, sc_position_to_array),
    SC_STEP(SC_COMPONENTS_VERSION, NULL, sc_tag_to_components),
    SC_STEP_AT(3825, "white_banner filled_map", "components", SC_NBT_COMPOUND, make_item_name),
    SC_MOVE_KEY(4299, "axolotl_bucket", COMPONENT("bucket_entity_data.Variant"),
                COMPONENT("axolotl/variant")),
    SC_STEP_AT(4299, "axolotl_bucket", COMPONENT("axolotl/variant"), SC_NBT_END, name_axolotl),
    SC_MOVE_KEY(4299, "salmon_bucket", COMPONENT("bucket_entity_data.type"),
                COMPONENT("salmon/size")),
    SC_STEP_AT(4299, "tropical_fish_bucket", "components", SC_NBT_COMPOUND, unpack_fish),
    SC_MOVE_KEY(4299, "painting", COMPONENT("entity_data.variant"), COMPONENT("painting/variant")),
    SC_OMIT_DEFAULTS(4299, "painting", "components", "{'minecraft:entity_data':{id:painting}}"),
    SC_STEP(5008, "filled_map", make_explorer_map),
    SC_RENAME_VALUE(5016, "map", COMPONENT("item_name.translate"), "filled_map.buried_treasure",
                    "item.minecraft.buried_treasure_map"),
    SC_STEP_AT(SC_AFTER_ALL_STEPS, NULL, "id", SC_NBT_STRING, sc_add_namespace),
    SC_STEP(SC_AFTER_ALL_STEPS, NULL, sc_omit_default_components),
};

// Returns the item that a stack will be once it is upgraded, or -1.
static int current_item(sc_upgrade *upgrade, const sc_nbt *stack, sc_version_span span) {
    sc_nbt name = {.type = SC_NBT_STRING, .name = "", .text = sc_nbt_text(stack, "id", "")};
    sc_upgrade_across(upgrade, SC_DATA_ITEM_NAME, &name,
                      (sc_version_span){span.from, SC_AFTER_ALL_STEPS});
    return sc_item_find(name.text);
}

// The game took the type of the block entity from the item, whatever the tag said.
static void enter_block_entity(sc_upgrade *upgrade, sc_nbt *stack, sc_version_span span) {
    sc_nbt *data =
        sc_nbt_get_to_edit(sc_nbt_child_to_edit(stack, "tag"), "BlockEntityTag", SC_NBT_COMPOUND);
    int item = data ? current_item(upgrade, stack, span) : -1;
    const char *type =
        item < 0 ? NULL : sc_block_entity_type(sc_default_state(sc_items[item].block));
    if (item == SC_ITEM_SHIELD)
        type = "banner";
    if (type)
        sc_put_key(data, "id", sc_nbt_new_id(upgrade->arena, type));
    sc_upgrade_across(upgrade, SC_DATA_BLOCK_ENTITY, data, span);
}

// Returns the id of the entity that an item made before 1.20.5, or NULL.
static const char *entity_of(sc_upgrade *upgrade, const char *item) {
    if (sc_id_is_among(item, "*_chest_boat *_chest_raft"))
        return "chest_boat";
    if (sc_id_is_among(item, "*_boat *_raft"))
        return "boat";
    if (sc_id_is_among(item, "*_spawn_egg"))
        return sc_upgrade_format(upgrade, "%.*s", (int)(strlen(item) - strlen("_spawn_egg")), item);
    const char *name =
        sc_id_is_among(item, "*_bucket")
            ? sc_upgrade_format(upgrade, "%.*s", (int)(strlen(item) - strlen("_bucket")), item)
            : item;
    return sc_entity_type_find(name) >= 0 ? name : NULL;
}

static void enter_entity(sc_upgrade *upgrade, sc_nbt *stack, sc_version_span span) {
    sc_nbt *data =
        sc_nbt_get_to_edit(sc_nbt_child_to_edit(stack, "tag"), "EntityTag", SC_NBT_COMPOUND);
    const char *type = data && !sc_nbt_child(data, "id")
                           ? entity_of(upgrade, sc_short_name(sc_nbt_text(stack, "id", "")))
                           : NULL;
    if (type)
        sc_put_key(data, "id", sc_nbt_new_id(upgrade->arena, type));
    sc_upgrade_across(upgrade, SC_DATA_ENTITY, data, span);
}

#define IN_TAG(kind, path) SC_NEST_BETWEEN(kind, NULL, "tag." path, 0, SC_COMPONENTS_VERSION)

static const sc_upgrade_nest nests[] = {
    IN_TAG(SC_DATA_ITEM_STACK, "Items.*"),
    IN_TAG(SC_DATA_ITEM_STACK, "ChargedProjectiles.*"),
    IN_TAG(SC_DATA_BLOCK_STATE, "CanDestroy.*"),
    IN_TAG(SC_DATA_BLOCK_STATE, "CanPlaceOn.*"),
    IN_TAG(SC_DATA_ATTRIBUTE_NAME, "AttributeModifiers.*.AttributeName"),
    {SC_DATA_BLOCK_ENTITY, .path = "", .until = SC_COMPONENTS_VERSION, .enter = enter_block_entity},
    {SC_DATA_ENTITY, .path = "", .until = SC_COMPONENTS_VERSION, .enter = enter_entity},
    SC_NEST_BETWEEN(SC_DATA_COMPONENTS, NULL, "components", SC_COMPONENTS_VERSION, 0),
};

const sc_upgrade_table sc_item_upgrades = {
    .kind = SC_DATA_ITEM_STACK, SC_STEPS(steps), SC_NESTS(nests)};
