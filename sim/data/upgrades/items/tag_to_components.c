// The step of 1.20.5 that turned an item's `tag` into components. As in the game, the keys that
// mean nothing for an item become its custom_data.
#include "sim/data/upgrades/items/items.h"
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/texts.h"

#define NEW(path) "components.minecraft:" path
#define MOVE(ids, old_path, new_path) SC_MOVE_KEY(0, ids, "tag." old_path, NEW(new_path))
#define RESHAPE(ids, old_path, type, function) SC_STEP_AT(0, ids, "tag." old_path, type, function)
#define MOVE_TO_BUCKET(key) MOVE(BUCKETS, key, "bucket_entity_data." key)

#define BUCKETS                                                                                    \
    "axolotl_bucket cod_bucket pufferfish_bucket salmon_bucket tadpole_bucket "                    \
    "tropical_fish_bucket"
#define CONTAINERS                                                                                 \
    "barrel blast_furnace brewing_stand campfire *chest chiseled_bookshelf crafter dispenser "     \
    "dropper furnace hopper shulker_box smoker"

static sc_nbt *components_of(sc_upgrade *upgrade, sc_nbt *stack) {
    return sc_ensure_key(upgrade, stack, "components", SC_NBT_COMPOUND);
}

static void fill_pot(sc_upgrade *upgrade, sc_nbt *pot) {
    sc_nbt *item = sc_take_typed(pot, "item", SC_NBT_COMPOUND);
    if (item)
        sc_nbt_append(sc_put_key(pot, "Items", sc_nbt_new(upgrade->arena, SC_NBT_LIST)), item);
}

// The ids of these rows are those of block entities.
static const sc_upgrade_step of_block_entities[] = {
    MOVE(NULL, "BlockEntityTag.Lock", "lock"),
    SC_OMIT_DEFAULTS(0, NULL, "tag.BlockEntityTag", "{LootTableSeed:0}"),
    MOVE(NULL, "BlockEntityTag.LootTable", "container_loot.loot_table"),
    SC_STEP_AT(0, "decorated_pot", "tag.BlockEntityTag", SC_NBT_COMPOUND, fill_pot),
    SC_OMIT_DEFAULTS(0, CONTAINERS, "tag.BlockEntityTag", "{Items:[]}"),
    RESHAPE(CONTAINERS " decorated_pot", "BlockEntityTag.Items.*", SC_NBT_COMPOUND,
            sc_reshape_slot),
    MOVE(CONTAINERS " decorated_pot", "BlockEntityTag.Items", "container"),
    MOVE("decorated_pot", "BlockEntityTag.sherds", "pot_decorations"),
    MOVE("banner", "BlockEntityTag.patterns", "banner_patterns"),
    RESHAPE("banner", "BlockEntityTag.Base", SC_NBT_END, sc_name_colour),
    MOVE("banner", "BlockEntityTag.Base", "base_color"),
    MOVE("beehive", "BlockEntityTag.bees", "bees"),
    MOVE("skull", "BlockEntityTag.note_block_sound", "note_block_sound"),
};

// The component needs an id. Data without one had no effect, and stays among the custom data.
static void move_block_entity(sc_upgrade *upgrade, sc_nbt *stack, sc_nbt *tag) {
    sc_nbt *data = sc_nbt_get_to_edit(tag, "BlockEntityTag", SC_NBT_COMPOUND);
    if (!data)
        return;
    const char *id = sc_nbt_text(data, "id", NULL);
    sc_run_upgrade_rows(upgrade, stack, id, of_block_entities, G_N_ELEMENTS(of_block_entities));
    sc_nbt *components = components_of(upgrade, stack);
    sc_nbt *loot = sc_nbt_child_to_edit(components, "minecraft:container_loot");
    if (loot)
        sc_put_key(loot, "seed", sc_take_key(data, "LootTableSeed"));
    if (data->count == (id != NULL))
        sc_take_key(tag, "BlockEntityTag");
    else if (id)
        sc_put_key(components, "minecraft:block_entity_data", sc_take_key(tag, "BlockEntityTag"));
}

static void move_entity(sc_upgrade *upgrade, sc_nbt *stack, sc_nbt *tag) {
    if (sc_nbt_text(sc_nbt_child(tag, "EntityTag"), "id", NULL))
        sc_put_key(components_of(upgrade, stack), "minecraft:entity_data",
                   sc_take_key(tag, "EntityTag"));
}

// A list with no real enchantment in it was the way to make an item glint.
static void move_enchantments(sc_upgrade *upgrade, sc_nbt *stack, const char *key,
                              const char *component) {
    sc_nbt *value = sc_take_typed(sc_nbt_child_to_edit(stack, "tag"), key, SC_NBT_LIST);
    if (!value)
        return;
    sc_reshape_enchantments(upgrade, value);
    if (value->first->count > 0)
        sc_put_key(components_of(upgrade, stack), component, value);
    else
        sc_put_integer(upgrade, components_of(upgrade, stack),
                       "minecraft:enchantment_glint_override", SC_NBT_BYTE, 1);
}

static void move_own_enchantments(sc_upgrade *upgrade, sc_nbt *stack) {
    move_enchantments(upgrade, stack, "Enchantments", "minecraft:enchantments");
}

static void move_stored_enchantments(sc_upgrade *upgrade, sc_nbt *stack) {
    move_enchantments(upgrade, stack, "StoredEnchantments", "minecraft:stored_enchantments");
}

static void make_empty(sc_upgrade *upgrade, sc_nbt *tag) {
    sc_replace_value(tag, sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND));
}

static void make_translation(sc_upgrade *upgrade, sc_nbt *key) {
    sc_plain_text_to_json(upgrade, key);
    key->text = sc_upgrade_format(upgrade, "{\"translate\"%s", key->text + strlen("{\"text\""));
}

static void complete_written_book(sc_upgrade *upgrade, sc_nbt *tag) {
    sc_wrap_value(
        upgrade,
        sc_put_key(tag, "title", sc_nbt_new_text(upgrade->arena, sc_nbt_text(tag, "title", ""))),
        "raw");
    sc_put_string(upgrade, tag, "author", sc_nbt_text(tag, "author", ""));
}

static void move_lodestone(sc_upgrade *upgrade, sc_nbt *stack) {
    sc_nbt *tag = sc_nbt_child_to_edit(stack, "tag");
    sc_nbt *pos = sc_take_key(tag, "LodestonePos"),
           *dimension = sc_take_key(tag, "LodestoneDimension");
    if (!pos && !dimension)
        return;
    sc_nbt *tracker = sc_ensure_key(upgrade, components_of(upgrade, stack),
                                    "minecraft:lodestone_tracker", SC_NBT_COMPOUND);
    sc_put_key(tracker, "tracked", sc_take_key(tag, "LodestoneTracked"));
    if (pos && dimension) {
        sc_nbt *target = sc_ensure_key(upgrade, tracker, "target", SC_NBT_COMPOUND);
        sc_put_key(target, "pos", pos);
        sc_put_key(target, "dimension", dimension);
    }
}

static const sc_upgrade_step of_items[] = {
    SC_OMIT_DEFAULTS(
        0, NULL, "tag",
        "{Damage:0,RepairCost:0,Unbreakable:0,AttributeModifiers:[],CanDestroy:[],CanPlaceOn:[]}"),
    MOVE(NULL, "Damage", "damage"),
    MOVE(NULL, "RepairCost", "repair_cost"),
    MOVE(NULL, "CustomModelData", "custom_model_data"),
    MOVE(NULL, "Trim", "trim"),
    RESHAPE(NULL, "Unbreakable", SC_NBT_END, make_empty),
    MOVE(NULL, "Unbreakable", "unbreakable"),
    RESHAPE(NULL, "BlockStateTag", SC_NBT_COMPOUND, sc_reshape_block_state),
    MOVE(NULL, "BlockStateTag", "block_state"),
    SC_STEP(0, NULL, move_own_enchantments),
    MOVE(NULL, "display.Name", "custom_name"),
    MOVE(NULL, "display.Lore", "lore"),
    MOVE(NULL, "display.color", "dyed_color.rgb"),
    RESHAPE(NULL, "display.LocName", SC_NBT_STRING, make_translation),
    MOVE(NULL, "display.LocName", "item_name"),
    RESHAPE(NULL, "CanDestroy.*", SC_NBT_STRING, sc_reshape_block_predicate),
    MOVE(NULL, "CanDestroy", "can_break.predicates"),
    RESHAPE(NULL, "CanPlaceOn.*", SC_NBT_STRING, sc_reshape_block_predicate),
    MOVE(NULL, "CanPlaceOn", "can_place_on.predicates"),
    RESHAPE(NULL, "AttributeModifiers.*", SC_NBT_COMPOUND, sc_reshape_modifier),
    MOVE(NULL, "AttributeModifiers", "attribute_modifiers.modifiers"),

    SC_STEP(0, "enchanted_book", move_stored_enchantments),
    SC_STEP(0, "compass", move_lodestone),
    SC_REMOVE_KEY(0, "crossbow", "tag", "Charged"),
    MOVE("crossbow", "ChargedProjectiles", "charged_projectiles"),
    MOVE("bundle", "Items", "bundle_contents"),
    MOVE("debug_stick", "DebugProperty", "debug_stick_state"),
    MOVE("goat_horn", "instrument", "instrument"),
    MOVE("knowledge_book", "Recipes", "recipes"),
    MOVE("suspicious_stew", "effects", "suspicious_stew_effects"),
    RESHAPE("player_head", "SkullOwner", SC_NBT_END, sc_owner_to_profile),
    MOVE("player_head", "SkullOwner", "profile"),

    MOVE("filled_map", "map", "map_id"),
    MOVE("filled_map", "display.MapColor", "map_color"),
    RESHAPE("filled_map", "Decorations", SC_NBT_LIST, sc_reshape_decorations),
    MOVE("filled_map", "Decorations", "map_decorations"),

    SC_OMIT_DEFAULTS(0, SC_POTION_ITEMS, "tag", "{Potion:empty}"),
    MOVE(SC_POTION_ITEMS, "Potion", "potion_contents.potion"),
    MOVE(SC_POTION_ITEMS, "CustomPotionColor", "potion_contents.custom_color"),
    MOVE(SC_POTION_ITEMS, "custom_potion_effects", "potion_contents.custom_effects"),

    SC_STEP_AT(0, "writable_book written_book", "tag", SC_NBT_COMPOUND, sc_reshape_book),
    MOVE("writable_book", "pages", "writable_book_content.pages"),
    SC_STEP_AT(0, "written_book", "tag", SC_NBT_COMPOUND, complete_written_book),
    MOVE("written_book", "pages", "written_book_content.pages"),
    MOVE("written_book", "title", "written_book_content.title"),
    MOVE("written_book", "filtered_title", "written_book_content.title.filtered"),
    MOVE("written_book", "author", "written_book_content.author"),
    MOVE("written_book", "generation", "written_book_content.generation"),
    MOVE("written_book", "resolved", "written_book_content.resolved"),

    RESHAPE("firework_star", "Explosion", SC_NBT_COMPOUND, sc_reshape_explosion),
    MOVE("firework_star", "Explosion", "firework_explosion"),
    RESHAPE("firework_rocket", "Fireworks.Explosions.*", SC_NBT_COMPOUND, sc_reshape_explosion),
    SC_ADD_DEFAULT(0, "firework_rocket", "tag.Fireworks", "Flight", "0b"),
    MOVE("firework_rocket", "Fireworks.Flight", "fireworks.flight_duration"),
    MOVE("firework_rocket", "Fireworks.Explosions", "fireworks.explosions"),
    SC_OMIT_DEFAULTS(0, "firework_rocket", "tag", "{Fireworks:{}}"),

    MOVE_TO_BUCKET("Age"),
    MOVE_TO_BUCKET("BucketVariantTag"),
    MOVE_TO_BUCKET("Glowing"),
    MOVE_TO_BUCKET("Health"),
    MOVE_TO_BUCKET("HuntingCooldown"),
    MOVE_TO_BUCKET("Invulnerable"),
    MOVE_TO_BUCKET("NoAI"),
    MOVE_TO_BUCKET("NoGravity"),
    MOVE_TO_BUCKET("Silent"),
    MOVE_TO_BUCKET("Variant"),
    SC_OMIT_DEFAULTS(0, NULL, "tag", "{display:{}}"),
};

// What each bit of HideFlags hides, and the component that is made for it if the item has none.
static const struct {
    int bit;
    const char *ids, *component, *made;
} hidden_parts[] = {
    {0, NULL, "minecraft:enchantments", "{levels:{}}"},
    {1, NULL, "minecraft:attribute_modifiers", NULL},
    {2, NULL, "minecraft:unbreakable", NULL},
    {3, NULL, "minecraft:can_break", NULL},
    {4, NULL, "minecraft:can_place_on", NULL},
    {5, "enchanted_book", "minecraft:stored_enchantments", "{levels:{}}"},
    {6, NULL, "minecraft:dyed_color", "{rgb:10511680}"}, // the colour of undyed leather
    {7, NULL, "minecraft:trim", NULL},
};

static void hide_parts(sc_upgrade *upgrade, sc_nbt *components, const char *id, int64_t flags) {
    enum { HIDES_THE_REST = 1 << 5 };
    for (size_t i = 0; i < G_N_ELEMENTS(hidden_parts); i++) {
        if (!(flags >> hidden_parts[i].bit & 1) || !sc_id_is_among(id, hidden_parts[i].ids))
            continue;
        sc_nbt *part = sc_nbt_child_to_edit(components, hidden_parts[i].component);
        if (!part && hidden_parts[i].made)
            part = sc_put_key(components, hidden_parts[i].component,
                              sc_constant_tag(upgrade, hidden_parts[i].made));
        sc_put_integer(upgrade, part, "show_in_tooltip", SC_NBT_BYTE, 0);
    }
    if (flags & HIDES_THE_REST)
        sc_ensure_key(upgrade, components, "minecraft:hide_additional_tooltip", SC_NBT_COMPOUND);
}

void sc_tag_to_components(sc_upgrade *upgrade, sc_nbt *stack) {
    const char *id = sc_nbt_text(stack, "id", NULL);
    if (!id)
        return;
    sc_retype_number(upgrade, sc_rename_key(stack, "Count", "count"), SC_NBT_INT);
    sc_nbt *tag = sc_nbt_get_to_edit(stack, "tag", SC_NBT_COMPOUND);
    if (!tag)
        return;
    move_block_entity(upgrade, stack, tag);
    move_entity(upgrade, stack, tag);
    sc_run_upgrade_rows(upgrade, stack, id, of_items, G_N_ELEMENTS(of_items));
    sc_nbt *components = components_of(upgrade, stack);
    hide_parts(upgrade, components, id, sc_nbt_integer(tag, "HideFlags", 0));
    sc_take_key(tag, "HideFlags");
    sc_take_key(stack, "tag");
    if (tag->count > 0)
        sc_put_key(components, "minecraft:custom_data", tag);
    if (components->count == 0)
        sc_take_key(stack, "components");
}
