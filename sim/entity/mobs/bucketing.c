// Catching a mob in a bucket, which keeps its name, its variant and a few of its fields.
//
// Unverified: no capture of the game checks this. The evidence is this project's tests alone.
#include "sim/data/item_classes.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/leads.h"
#include "sim/level/entity_nbt.h"

static const struct {
    sc_item bucket;
    const char *sound;
} buckets[SC_ENTITY_COUNT] = {
    [SC_ENTITY_AXOLOTL] = {SC_ITEM_AXOLOTL_BUCKET, "item.bucket.fill_axolotl"},
    [SC_ENTITY_COD] = {SC_ITEM_COD_BUCKET, "item.bucket.fill_fish"},
    [SC_ENTITY_PUFFERFISH] = {SC_ITEM_PUFFERFISH_BUCKET, "item.bucket.fill_fish"},
    [SC_ENTITY_SALMON] = {SC_ITEM_SALMON_BUCKET, "item.bucket.fill_fish"},
    [SC_ENTITY_SULFUR_CUBE] = {SC_ITEM_SULFUR_CUBE_BUCKET, "item.bucket.fill_sulfur_cube"},
    [SC_ENTITY_TADPOLE] = {SC_ITEM_TADPOLE_BUCKET, "item.bucket.fill_tadpole"},
    [SC_ENTITY_TROPICAL_FISH] = {SC_ITEM_TROPICAL_FISH_BUCKET, "item.bucket.fill_fish"}};

static void keep_variant(sc_kept_data components, const sc_entity *mob, const sc_nbt *saved) {
    static const char *const axolotls[] = {"lucy", "wild", "gold", "cyan", "blue"};
    static const char *const patterns[2][6] = {
        {"kob", "sunstreak", "snooper", "dasher", "brinely", "spotty"},
        {"flopper", "stripey", "glitter", "blockfish", "betty", "clayfish"}};
    uint32_t variant = (uint32_t)sc_nbt_integer(saved, "Variant", 0);
    if (mob->type == SC_ENTITY_AXOLOTL) {
        sc_keep_text(components, "minecraft:axolotl/variant", axolotls[variant < 5 ? variant : 0]);
    } else if (mob->type == SC_ENTITY_TROPICAL_FISH) {
        sc_keep_text(components, "minecraft:tropical_fish/pattern",
                     patterns[variant & 1][(variant >> 8 & 255) % 6]);
        sc_keep_text(components, "minecraft:tropical_fish/base_color",
                     sc_dye_colours[variant >> 16 & 15].name);
        sc_keep_text(components, "minecraft:tropical_fish/pattern_color",
                     sc_dye_colours[variant >> 24 & 15].name);
    } else if (mob->type == SC_ENTITY_SALMON) {
        sc_keep_copy(components, "minecraft:salmon/size", sc_nbt_child(saved, "type"));
    } else if (mob->type == SC_ENTITY_SULFUR_CUBE) {
        sc_keep_copy(components, "minecraft:sulfur_cube_content",
                     sc_nbt_child(sc_nbt_child(saved, "equipment"), "body"));
    }
}

static sc_stack bucket_of(sc_level *level, sc_entity *mob) {
    static const char *const flags[] = {"NoAI",    "Silent",       "NoGravity",
                                        "Glowing", "Invulnerable", "PersistenceRequired"};
    static const char *const numbers[] = {"Health", "Age", "AgeLocked"};
    sc_arena arena = {0};
    const sc_nbt *saved = sc_entity_save(level, mob, &arena, false);
    sc_kept_data components = {&arena, sc_nbt_new(&arena, SC_NBT_COMPOUND)},
                 data = sc_kept_child(components, "minecraft:bucket_entity_data");
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        sc_keep_unless_zero(data, flags[i], SC_NBT_BYTE, sc_nbt_integer(saved, flags[i], 0) != 0);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sc_keep_copy(data, numbers[i], sc_nbt_child(saved, numbers[i]));
    sc_keep_copy(components, "minecraft:custom_name", sc_nbt_child(saved, "CustomName"));
    keep_variant(components, mob, saved);
    sc_stack bucket = sc_stack_with_components(
        &level->server->components, sc_stack_of(buckets[mob->type].bucket, 1), components.tag);
    sc_arena_free(&arena);
    return bucket;
}

bool sc_catch_in_bucket(sc_level *level, sc_entity *mob, const sc_click *click) {
    sc_item empty = mob->type == SC_ENTITY_SULFUR_CUBE ? SC_ITEM_BUCKET : SC_ITEM_WATER_BUCKET;
    if (sc_held_stack(click)->item != empty)
        return false;
    sc_entity_sound(mob, buckets[mob->type].sound, 1, 1);
    sc_exchange_held(level, click, bucket_of(level, mob));
    sc_drop_lead(mob, true);
    sc_entity_discard(level, mob);
    return true;
}
