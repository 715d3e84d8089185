// The table from an item's class to its uses. A class that it leaves out is unsupported.
#include "sim/blocks/interaction/item_use.h"

#include "sim/blocks/fluids/buckets.h"
#include "sim/blocks/interaction/entity_items.h"
#include "sim/blocks/interaction/hanging_items.h"
#include "sim/blocks/interaction/placement.h"
#include "sim/blocks/interaction/small_uses.h"
#include "sim/blocks/interaction/tools.h"
#include "sim/data/item_classes.h"
#include "sim/item/components.h"
#include "sim/level/foreign.h"
#include "sim/level/living/attributes.h"

static sc_item_result do_nothing(sc_level *level, const sc_click *click) {
    return SC_ITEM_PASSES;
}

static const struct {
    sc_item_use *on_block;
    sc_item_use *aimed;       // it is given a click on what the line of sight hits
    sc_clipped_fluids fluids; // those that stop that line
} uses[SC_ITEM_CLASSES] = {
    [SC_CLASS_BLOCK] = {.on_block = sc_place_held},
    [SC_CLASS_DOUBLE_HIGH_BLOCK] = {.on_block = sc_place_held},
    [SC_CLASS_STANDING_AND_WALL_BLOCK] = {.on_block = sc_place_held},
    [SC_CLASS_HANGING_SIGN] = {.on_block = sc_place_held},
    [SC_CLASS_BED] = {.on_block = sc_place_held},
    [SC_CLASS_GAME_MASTER_BLOCK] = {.on_block = sc_place_held},
    [SC_CLASS_SCAFFOLDING_BLOCK] = {.on_block = sc_place_held},
    [SC_CLASS_SOLID_BUCKET] = {.on_block = sc_place_powder_snow},
    [SC_CLASS_PLACE_ON_WATER_BLOCK] = {.on_block = do_nothing,
                                       .aimed = sc_place_on_water,
                                       .fluids = SC_CLIP_SOURCES},
    [SC_CLASS_BUCKET] = {.on_block = do_nothing, .aimed = sc_use_bucket},
    [SC_CLASS_MOB_BUCKET] = {.on_block = do_nothing, .aimed = sc_use_bucket},
    [SC_CLASS_BOTTLE] = {.on_block = do_nothing,
                         .aimed = sc_fill_bottle,
                         .fluids = SC_CLIP_SOURCES},
    [SC_CLASS_POTION] = {.on_block = sc_pour_potion},
    [SC_CLASS_PLAIN] = {.on_block = sc_use_transformer},
    [SC_CLASS_AXE] = {.on_block = sc_use_axe},
    [SC_CLASS_HOE] = {.on_block = sc_use_hoe},
    [SC_CLASS_SHOVEL] = {.on_block = sc_use_shovel},
    [SC_CLASS_SHEARS] = {.on_block = sc_use_shears},
    [SC_CLASS_HONEYCOMB] = {.on_block = sc_use_honeycomb},
    [SC_CLASS_FLINT_AND_STEEL] = {.on_block = sc_start_fire},
    [SC_CLASS_FIRE_CHARGE] = {.on_block = sc_start_fire},
    [SC_CLASS_BONE_MEAL] = {.on_block = sc_spread_bone_meal},
    [SC_CLASS_ENDER_EYE] = {.on_block = sc_use_ender_eye},
    [SC_CLASS_COMPASS] = {.on_block = sc_use_compass},
    [SC_CLASS_DEBUG_STICK] = {.on_block = sc_use_debug_stick},
    [SC_CLASS_LEAD] = {.on_block = sc_use_lead},
    [SC_CLASS_BRUSH] = {.on_block = sc_use_brush},
    [SC_CLASS_HANGING_ENTITY] = {.on_block = sc_hang_entity},
    [SC_CLASS_CUSHION] = {.on_block = sc_place_cushion},
    [SC_CLASS_MAP] = {.on_block = sc_use_map},
    [SC_CLASS_SPAWN_EGG] = {.on_block = sc_use_spawn_egg,
                            .aimed = sc_use_spawn_egg_in_fluid,
                            .fluids = SC_CLIP_SOURCES},
    [SC_CLASS_BOAT] = {.on_block = do_nothing, .aimed = sc_place_boat, .fluids = SC_CLIP_ANY_FLUID},
    [SC_CLASS_MINECART] = {.on_block = sc_place_minecart},
    [SC_CLASS_ARMOR_STAND] = {.on_block = sc_place_armour_stand},
    [SC_CLASS_END_CRYSTAL] = {.on_block = sc_place_end_crystal},
    [SC_CLASS_FIREWORK_ROCKET] = {.on_block = sc_launch_firework},
    // These classes keep the use on a block that every item has.
    [SC_CLASS_ARROW] = {.on_block = sc_use_transformer},
    [SC_CLASS_BOW] = {.on_block = sc_use_transformer},
    [SC_CLASS_BUNDLE] = {.on_block = sc_use_transformer},
    [SC_CLASS_CROSSBOW] = {.on_block = sc_use_transformer},
    [SC_CLASS_DYE] = {.on_block = sc_use_transformer},
    [SC_CLASS_EGG] = {.on_block = sc_use_transformer},
    [SC_CLASS_EMPTY_MAP] = {.on_block = sc_use_transformer},
    [SC_CLASS_ENDER_PEARL] = {.on_block = sc_use_transformer},
    [SC_CLASS_EXPERIENCE_BOTTLE] = {.on_block = sc_use_transformer},
    [SC_CLASS_FISHING_ROD] = {.on_block = sc_use_transformer},
    [SC_CLASS_FOOD_ON_A_STICK] = {.on_block = sc_use_transformer},
    [SC_CLASS_INK_SAC] = {.on_block = sc_use_transformer},
    [SC_CLASS_INSTRUMENT] = {.on_block = sc_use_transformer},
    [SC_CLASS_KNOWLEDGE_BOOK] = {.on_block = sc_use_transformer},
    [SC_CLASS_MACE] = {.on_block = sc_use_transformer},
    [SC_CLASS_NAME_TAG] = {.on_block = sc_use_transformer},
    [SC_CLASS_SNOWBALL] = {.on_block = sc_use_transformer},
    [SC_CLASS_SPYGLASS] = {.on_block = sc_use_transformer},
    [SC_CLASS_THROWABLE_POTION] = {.on_block = sc_pour_potion},
    [SC_CLASS_TRIDENT] = {.on_block = sc_use_transformer},
    [SC_CLASS_WIND_CHARGE] = {.on_block = sc_use_transformer},
    [SC_CLASS_WRITABLE_BOOK] = {.on_block = sc_use_transformer},
    [SC_CLASS_WRITTEN_BOOK] = {.on_block = sc_use_transformer},
};

sc_item_result sc_use_item_on(sc_level *level, const sc_click *click) {
    sc_stack held = *sc_held_stack(click);
    if (!held.count || !sc_may_act_on(level, click, click->pos, "can_place_on"))
        return SC_ITEM_PASSES;
    sc_touch_stack(level, held, click->pos);
    sc_item_use *use = uses[sc_item_classes[held.item]].on_block;
    if (use)
        return use(level, click);
    sc_note_unsupported(level, click->pos, "using %s", sc_items[held.item].name);
    return SC_ITEM_FAILS;
}

bool sc_is_aimed_item(sc_item item) {
    return uses[sc_item_classes[item]].aimed != NULL;
}

// Returns the first block along the line of sight of the click's player, within its reach.
static sc_block_hit look_at_block(sc_level *level, const sc_click *click,
                                  sc_clipped_fluids fluids) {
    const sc_entity *player = click->player;
    sc_vec eyes = sc_vec_add(player->pos, sc_vec_of(0, sc_eye_height(player), 0));
    sc_vec sight = sc_vec_scale(sc_view_vector(click->yaw, click->pitch),
                                sc_attribute_value(player, SC_ATTRIBUTE_BLOCK_INTERACTION_RANGE));
    return sc_clip(level, (sc_ray){.from = eyes,
                                   .to = sc_vec_add(eyes, sight),
                                   .uses_outlines = true,
                                   .fluids = fluids,
                                   .entity = player});
}

sc_item_result sc_use_aimed_item(sc_level *level, const sc_click *click, bool looks) {
    sc_item item = sc_held_stack(click)->item;
    if (!sc_is_aimed_item(item))
        return SC_ITEM_PASSES;
    if (item == SC_ITEM_GLASS_BOTTLE && sc_bottle_dragons_breath(level, click))
        return SC_ITEM_ACTS;
    sc_click aimed = *click;
    if (looks) {
        sc_block_hit hit = look_at_block(
            level, click,
            item == SC_ITEM_BUCKET ? SC_CLIP_SOURCES : uses[sc_item_classes[item]].fluids);
        if (!hit.is_hit)
            return SC_ITEM_PASSES;
        aimed.pos = hit.pos;
        aimed.face = hit.face;
        aimed.is_inside = hit.is_inside;
        aimed.cursor = sc_vec_subtract(hit.point, sc_corner_of(hit.pos));
    } else {
        // A line of sight would end on the face, and a session's cursor may be within the block.
        aimed.cursor.at[sc_axis_of(click->face)] = sc_sign_of(click->face) > 0 ? 1 : 0;
    }
    return uses[sc_item_classes[item]].aimed(level, &aimed);
}
