// Illagers, witches and ravagers. Raids and patrols rest on AI.
//
// Unverified: recordings check only the rolls with which most of these spawn.
#include "sim/data/snbt.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/spawn_rolls.h"

#define LAYER(colour, pattern) "{color:" colour ",pattern:'minecraft:" pattern "'},"

static void give_ominous_banner(sc_level *level, sc_entity *captain) {
    // clang-format off
    const char *text =
        "{'minecraft:banner_patterns':["
        LAYER("cyan", "rhombus") LAYER("light_gray", "stripe_bottom") LAYER("gray", "stripe_center")
        LAYER("light_gray", "border") LAYER("black", "stripe_middle")
        LAYER("light_gray", "half_horizontal") LAYER("light_gray", "circle")
        "{color:black,pattern:'minecraft:border'}],"
        "'minecraft:item_name':{translate:'block.minecraft.ominous_banner'},"
        "'minecraft:rarity':uncommon,"
        "'minecraft:tooltip_display':{hidden_components:['minecraft:banner_patterns']}}";
    // clang-format on
    sc_arena arena = {0};
    sc_equip(captain, SC_HEAD,
             sc_stack_with_components(&level->server->components,
                                      sc_stack_of(SC_ITEM_WHITE_BANNER, 1),
                                      sc_snbt_read(&arena, &text, &level->error)));
    captain->living->drop_chances[SC_HEAD] = SC_GUARANTEED_DROP;
    sc_arena_free(&arena);
}

// Every raider makes the draw, but only an illager can become a captain.
static void roll_captain(sc_mob_spawn *spawn) {
    sc_entity *raider = spawn->mob;
    sc_spawn_reason reason = spawn->reason;
    bool is_witch = raider->type == SC_ENTITY_WITCH;
    sc_set_mob_flag(raider, "CanJoinRaid", !is_witch || reason != SC_SPAWN_REASON_NATURAL);
    if (reason != SC_SPAWN_REASON_PATROL && reason != SC_SPAWN_REASON_EVENT &&
        reason != SC_SPAWN_REASON_STRUCTURE && sc_random_float(spawn->random) < 0.06F &&
        !is_witch && raider->type != SC_ENTITY_RAVAGER)
        sc_set_mob_flag(raider, "PatrolLeader", true);
    if (sc_mob_flag(raider, "PatrolLeader"))
        give_ominous_banner(spawn->level, raider);
    if (reason == SC_SPAWN_REASON_PATROL)
        sc_set_mob_flag(raider, "Patrolling", true);
}

static void finalize(sc_mob_spawn *spawn) {
    sc_entity *raider = spawn->mob;
    if (raider->type == SC_ENTITY_ILLUSIONER)
        sc_give_item(raider, SC_MAINHAND, SC_ITEM_BOW);
    if (raider->type == SC_ENTITY_PILLAGER) {
        sc_give_item(raider, SC_MAINHAND, SC_ITEM_CROSSBOW);
        sc_roll_enchantments(spawn);
    }
    roll_captain(spawn);
    sc_finalize_mob(spawn);
    if (raider->type == SC_ENTITY_VINDICATOR) {
        sc_give_item(raider, SC_MAINHAND, SC_ITEM_IRON_AXE);
        sc_roll_enchantments(spawn);
    }
}

// A witch takes little harm from magic, and none from her own potions.
static float resist(sc_level *level, sc_entity *raider, sc_damage_source source, float usual) {
    if (raider->type != SC_ENTITY_WITCH)
        return usual;
    if (source.attacker == raider)
        return 0;
    return sc_damage_is(level, source, "witch_resistant_to") ? usual * 0.15F : usual;
}

const sc_mob_rules sc_raider_mob = {SC_MONSTER_HOOKS, .living.resist = resist,
                                    .finalize = finalize};
