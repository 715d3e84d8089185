// A mob's melee attack. Its AI would choose when to make one.
//
// Unverified: no capture of the game checks such an attack. The evidence is simctl's own tests.
#include "sim/entity/living/parts.h"
#include "sim/item/components.h"
#include "sim/level/broadcasts.h"
#include "sim/level/damage.h"
#include "sim/level/living/equipment.h"
#include "sim/loot/enchantments/enchantments.h"

bool sc_mob_attack(sc_level *level, sc_entity *entity, sc_entity *target) {
    sc_stack weapon = *sc_equipment(entity, SC_MAINHAND);
    const sc_nbt *type = sc_component(&level->server->components, weapon, "damage_type");
    sc_damage_source source =
        sc_damage_by(type && type->type == SC_NBT_STRING ? type->text : "mob_attack", entity);
    if (weapon.item == SC_ITEM_MACE && entity->fall_distance > 1.5)
        sc_note_unsupported(level, sc_pos_at(entity->pos), "a mob's smash with a mace");
    sc_loot_situation hit = {
        .level = level, .origin = target->pos, .entity = target, .damage = &source};
    float damage = sc_enchanted_value(
        &hit, weapon, "damage", (float)sc_attribute_value(entity, SC_ATTRIBUTE_ATTACK_DAMAGE));
    if (!sc_entity_hurt(level, target, damage, source))
        return false;
    float knockback =
        sc_enchanted_value(&hit, weapon, "knockback",
                           (float)sc_attribute_value(entity, SC_ATTRIBUTE_ATTACK_KNOCKBACK)) /
        2;
    if (knockback > 0 && target->living) {
        float angle = entity->yaw * SC_RADIANS_PER_DEGREE;
        sc_knock_back(target, knockback, sc_sin(angle), -sc_cos(angle));
        sc_scale_velocity(entity, 0.6, 1, 0.6);
    }
    sc_run_post_attack(target, source, weapon);
    const char *sound = sc_living_sound_of(entity, SC_SOUND_ATTACK, NULL);
    if (sound)
        sc_entity_sound(entity, sound, 1, 1);
    return true;
}
