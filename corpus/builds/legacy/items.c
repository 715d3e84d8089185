// Flattens item stacks. "Damage" was the item's variant, its wear, a map's number, a potion's
// effect or an egg's mob. Ids were numbers until 1.8, and those of enchantments until 1.13.
#include "corpus/builds/legacy/legacy.h"
#include "sim/data/identifier.h"
#include "sim/data/upgrades/steps.h"

// Returns the potion that "Damage" meant until 1.9.
static const char *potion_of(sc_upgrade *upgrade, int64_t damage) {
    enum { AWKWARD = 16, STRONG = 32, LONG = 64 };
    static const struct {
        const char *name;
        bool may_be_strong, may_be_long;
    } effects[16] = {
        [1] = {"regeneration", true, true},     [2] = {"swiftness", true, true},
        [3] = {"fire_resistance", false, true}, [4] = {"poison", true, true},
        [5] = {"healing", true, false},         [6] = {"night_vision", false, true},
        [8] = {"weakness", false, true},        [9] = {"strength", true, true},
        [10] = {"slowness", false, true},       [11] = {"leaping", true, true},
        [12] = {"harming", true, false},        [13] = {"water_breathing", false, true},
        [14] = {"invisibility", false, true}};
    const char *name = effects[damage & 15].name, *prefix = "";
    if (!name) {
        switch (damage & 127) {
        case AWKWARD: return "minecraft:awkward";
        case STRONG: return "minecraft:thick";
        case LONG: return "minecraft:mundane";
        default: return "minecraft:water";
        }
    }
    if (damage & STRONG && effects[damage & 15].may_be_strong)
        prefix = "strong_";
    else if (damage & LONG && effects[damage & 15].may_be_long)
        prefix = "long_";
    return sc_upgrade_format(upgrade, "minecraft:%s%s", prefix, name);
}

// Returns the mob that an egg's "Damage" meant until 1.9, or NULL.
static const char *mob_of_egg(int64_t damage) {
    static const char *const mobs[] = {
        [50] = "creeper",     [51] = "skeleton",   [52] = "spider",        [54] = "zombie",
        [55] = "slime",       [56] = "ghast",      [57] = "zombie_pigman", [58] = "enderman",
        [59] = "cave_spider", [60] = "silverfish", [61] = "blaze",         [62] = "magma_cube",
        [65] = "bat",         [66] = "witch",      [67] = "endermite",     [68] = "guardian",
        [90] = "pig",         [91] = "sheep",      [92] = "cow",           [93] = "chicken",
        [94] = "squid",       [95] = "wolf",       [96] = "mooshroom",     [98] = "ocelot",
        [100] = "horse",      [101] = "rabbit",    [120] = "villager"};
    return (uint64_t)damage < G_N_ELEMENTS(mobs) ? mobs[damage] : NULL;
}

// Returns the stack's short name in 1.13, and moves what else "Damage" meant into its "tag".
static const char *flatten_id(const sc_legacy *legacy, sc_nbt *stack, const cJSON *row,
                              int64_t damage) {
    enum { SPLASH = 1 << 14 };
    sc_upgrade *upgrade = legacy->upgrade;
    const sc_nbt *tag = sc_nbt_child(stack, "tag");
    bool is_map = strcmp(row->string, "filled_map") == 0;
    if (is_map || (sc_json_get(row, "wears") && damage != 0))
        sc_put_integer(upgrade, sc_ensure_key(upgrade, stack, "tag", SC_NBT_COMPOUND),
                       is_map ? "map" : "Damage", SC_NBT_INT, damage);
    if (strcmp(row->string, "potion") == 0 && !sc_nbt_child(tag, "Potion")) {
        sc_put_string(upgrade, sc_ensure_key(upgrade, stack, "tag", SC_NBT_COMPOUND), "Potion",
                      potion_of(upgrade, damage));
        return damage & SPLASH ? "splash_potion" : "potion";
    }
    const char *mob = sc_nbt_text(sc_nbt_child(tag, "EntityTag"), "id", mob_of_egg(damage));
    if (mob && strcmp(row->string, "spawn_egg") == 0)
        return sc_upgrade_format(upgrade, "%s_spawn_egg", sc_short_name(mob));
    return sc_legacy_form(row, damage);
}

static void flatten_enchantments(const sc_legacy *legacy, sc_nbt *list) {
    SC_NBT_EACH_TO_EDIT (each, list) {
        const cJSON *row = sc_legacy_row(legacy, "enchantments", sc_nbt_child(each, "id"));
        if (row)
            sc_put_key(each, "id", sc_nbt_new_id(legacy->upgrade->arena, row->string));
        else
            sc_upgrade_note_unknown(legacy->upgrade, "the enchantment with the old number %d",
                                    (int)(sc_nbt_integer(each, "id", 0) & INT16_MAX));
    }
}

static void flatten_block_names(const sc_legacy *legacy, sc_nbt *list) {
    SC_NBT_EACH_TO_EDIT (each, list) {
        const cJSON *row = sc_legacy_row(legacy, "blocks", each);
        const char *form = row ? sc_legacy_form(row, 0) : NULL;
        if (form && each->type == SC_NBT_STRING)
            each->text =
                sc_upgrade_format(legacy->upgrade, "minecraft:%.*s", (int)strcspn(form, "["), form);
    }
}

// The block entity in a stack need not have an id. It is given one only while it is flattened.
static void flatten_held_block_entity(const sc_legacy *legacy, sc_nbt *data, const char *item) {
    int block = sc_block_find(item);
    const char *type = block >= 0 ? sc_blocks[block].block_entity : NULL;
    bool had_id = sc_take_key(data, "id") != NULL, is_shield = strcmp(item, "shield") == 0;
    if (is_shield && sc_nbt_child(data, "Base"))
        sc_put_integer(legacy->upgrade, data, "Base", SC_NBT_INT,
                       15 - (sc_nbt_integer(data, "Base", 0) & 15));
    if (is_shield)
        type = "banner";
    if (type)
        sc_put_key(data, "id", sc_nbt_new_id(legacy->upgrade->arena, type));
    sc_flatten_block_entity(legacy, data);
    if (!had_id)
        sc_take_key(data, "id");
}

void sc_flatten_stack(const sc_legacy *legacy, sc_nbt *stack) {
    sc_upgrade *upgrade = legacy->upgrade;
    const sc_nbt *id = sc_nbt_child(stack, "id");
    const cJSON *row = sc_legacy_row(legacy, "items", id);
    if (!row) {
        if (id && id->type <= SC_NBT_LONG)
            sc_put_string(
                upgrade, stack, "id",
                sc_upgrade_format(upgrade, "numbered:item_%" G_GINT64_FORMAT, id->integer));
        return;
    }
    sc_nbt *tag = sc_nbt_get_to_edit(stack, "tag", SC_NBT_COMPOUND);
    if (sc_nbt_child(sc_nbt_child(tag, "EntityTag"), "id"))
        sc_flatten_entity(legacy, sc_nbt_child_to_edit(tag, "EntityTag"));
    const char *name = flatten_id(legacy, stack, row, sc_nbt_integer(stack, "Damage", 0));
    sc_take_key(stack, "Damage");
    sc_put_key(stack, "id", sc_nbt_new_id(upgrade->arena, name));
    flatten_enchantments(legacy, sc_rename_key(tag, "ench", "Enchantments"));
    flatten_enchantments(legacy, sc_nbt_child_to_edit(tag, "StoredEnchantments"));
    flatten_block_names(legacy, sc_nbt_child_to_edit(tag, "CanDestroy"));
    flatten_block_names(legacy, sc_nbt_child_to_edit(tag, "CanPlaceOn"));
    sc_flatten_name(legacy, sc_nbt_child_to_edit(tag, "display"), "Name");
    flatten_held_block_entity(legacy, sc_nbt_child_to_edit(tag, "BlockEntityTag"), name);
    if (strcmp(name, "written_book") == 0) {
        SC_NBT_EACH_TO_EDIT (page, sc_nbt_child_to_edit(tag, "pages")) {
            sc_flatten_line(legacy, page);
        }
    }
}

void sc_flatten_stacks_in(const sc_legacy *legacy, sc_nbt *holder, const char *keys) {
    SC_NBT_EACH_TO_EDIT (child, holder) {
        if (!sc_id_is_among(child->name, keys))
            continue;
        if (child->type == SC_NBT_COMPOUND) {
            sc_flatten_stack(legacy, child);
            continue;
        }
        SC_NBT_EACH_TO_EDIT (stack, child) {
            sc_flatten_stack(legacy, stack);
        }
    }
}
