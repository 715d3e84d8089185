// Skeletons, strays, bogged, parched and wither skeletons.
#include "sim/entity/mobs/conversion.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/spawn_rolls.h"

enum { FREEZING_TICKS = 140, EVENT_BECAME_STRAY = 1048 };

static void finalize(sc_mob_spawn *spawn) {
    sc_entity *skeleton = spawn->mob;
    sc_finalize_mob(spawn);
    if (skeleton->type == SC_ENTITY_WITHER_SKELETON) {
        sc_give_item(skeleton, SC_MAINHAND, SC_ITEM_STONE_SWORD);
        sc_set_attribute_base(skeleton, SC_ATTRIBUTE_ATTACK_DAMAGE, 4);
    } else {
        sc_roll_armour(spawn);
        sc_give_item(skeleton, SC_MAINHAND, SC_ITEM_BOW);
        sc_roll_enchantments(spawn);
    }
    skeleton->living->can_pick_up_loot = sc_random_float(spawn->random) < 0.55F * spawn->special;
}

// Unlike a drowning zombie, it recovers if it gets out.
static void freeze(sc_level *level, sc_entity *skeleton) {
    if (!skeleton->is_in_powder_snow && !skeleton->living->has_no_ai)
        sc_as_mob(skeleton)->conversion.has_begun = false;
    if (!sc_tick_conversion(skeleton, skeleton->is_in_powder_snow, FREEZING_TICKS))
        return;
    sc_entity *stray =
        sc_convert_mob(skeleton, SC_ENTITY_STRAY, SC_KEEPS_EQUIPMENT | SC_KEEPS_LOOTING);
    if (stray)
        sc_mob_level_event(stray, EVENT_BECAME_STRAY);
}

static void fields(const sc_codec *codec, sc_entity *skeleton) {
    if (sc_view_has_change(&skeleton->level->view, SC_FREEZING_TIME_IS_SAVED))
        sc_exposure_field(codec, "FreezingTime", skeleton->is_in_powder_snow,
                          &sc_as_mob(skeleton)->conversion);
    sc_conversion_field(codec, "StrayConversionTime", &sc_as_mob(skeleton)->conversion);
}

static bool can_be_affected(const sc_entity *skeleton, sc_effect effect, bool usual) {
    return usual &&
           !(skeleton->type == SC_ENTITY_WITHER_SKELETON && effect.type == SC_EFFECT_WITHER) &&
           !(skeleton->type == SC_ENTITY_PARCHED && effect.type == SC_EFFECT_WEAKNESS);
}

static bool shear(sc_level *level, sc_entity *bogged, sc_stack shears) {
    if (bogged->type != SC_ENTITY_BOGGED || sc_mob_flag(bogged, "sheared") || !sc_is_alive(bogged))
        return false;
    sc_drop_from_table(bogged, "shearing/bogged", &shears, bogged->height);
    sc_set_mob_flag(bogged, "sheared", true);
    return true;
}

const sc_mob_rules sc_skeleton_mob = {SC_MONSTER_HOOKS, .living.never_freezes = true,
                                      .fields = fields, .finalize = finalize,
                                      .before_tick = freeze};

const sc_mob_rules sc_other_skeleton_mob = {
    SC_MONSTER_HOOKS, .living.can_be_affected = can_be_affected, .living.shear = shear,
    .finalize = finalize, .interact = sc_shear_by_hand};
