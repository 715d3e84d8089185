#include "sim/entity/mobs/ageing.h"

#include "sim/level/experience.h"

enum {
    GROWING_TICKS = 24000,
    BREEDING_COOLDOWN = 6000,
    LOVE_TICKS = 600,
    PARTICLE_TICKS = 40,
    POSITION_DRAWS = 6, // a particle's place takes three doubles
};

static void change_stage(sc_entity *mob) {
    sc_refresh_size(mob);
    if (sc_mob_hooks(mob)->on_age_change)
        sc_mob_hooks(mob)->on_age_change(mob);
}

void sc_set_age(sc_entity *mob, int32_t age) {
    if (sc_mob_has(mob, SC_MOB_NEVER_YOUNG))
        age = MAX(age, 0);
    bool crosses = (age < 0) != (mob->living->age < 0);
    mob->living->age = age;
    if (crosses)
        change_stage(mob);
}

void sc_make_baby(sc_entity *mob) {
    if (sc_mob_has(mob, SC_MOB_STAYS_YOUNG)) {
        mob->living->is_small = true;
        change_stage(mob);
    } else if (sc_mob_has(mob, SC_MOB_AGES)) {
        sc_set_age(mob, mob->type == SC_ENTITY_SNIFFER ? -2 * GROWING_TICKS : -GROWING_TICKS);
    }
}

bool sc_can_age_up(const sc_entity *mob) {
    bool is_undead_foal =
        mob->type == SC_ENTITY_ZOMBIE_HORSE || mob->type == SC_ENTITY_SKELETON_HORSE;
    return mob->living->age < 0 && !sc_as_mob(mob)->is_age_locked &&
           !(is_undead_foal && sc_view_has_change(&mob->level->view, SC_AGE_LOCKS));
}

void sc_age_up(sc_entity *mob, int32_t seconds, bool was_fed) {
    sc_mob *self = sc_as_mob(mob);
    int64_t old = mob->living->age, age = MIN(old + (int64_t)seconds * 20, 0);
    sc_set_age(mob, (int32_t)age);
    if (was_fed) {
        self->forced_age = sc_wrap_add32(self->forced_age, (int32_t)(age - old));
        self->feeding_ticks = self->feeding_ticks ? self->feeding_ticks : PARTICLE_TICKS;
    }
    if (age == 0)
        sc_set_age(mob, self->forced_age);
}

static void tick_love(sc_entity *animal) {
    sc_mob *self = sc_as_mob(animal);
    if (animal->living->age != 0)
        self->love_ticks = 0;
    if (self->love_ticks <= 0 || --self->love_ticks % 10)
        return;
    // A heart floats up, whose speed and place the server draws too.
    for (int axis = 0; axis < 3; axis++)
        sc_random_gaussian(&animal->random);
    sc_random_skip(&animal->random, POSITION_DRAWS);
}

void sc_tick_age(sc_entity *mob) {
    sc_mob *self = sc_as_mob(mob);
    if (self->feeding_ticks > 0 && self->feeding_ticks-- % 4 == 0)
        sc_random_skip(&mob->random, POSITION_DRAWS);
    if (sc_is_alive(mob) && (mob->living->age > 0 || sc_can_age_up(mob)))
        sc_set_age(mob, mob->living->age + (mob->living->age < 0 ? 1 : -1));
    if (self->age_lock_ticks > 0 && self->age_lock_ticks-- % 2 == 0)
        sc_random_skip(&mob->random, POSITION_DRAWS);
    tick_love(mob);
}

void sc_age_fields(const sc_codec *codec, sc_entity *mob) {
    sc_mob *self = sc_as_mob(mob);
    bool was_baby = sc_is_baby(mob);
    if (sc_mob_has(mob, SC_MOB_STAYS_YOUNG))
        sc_field_flag(codec, "IsBaby", &mob->living->is_small);
    if (sc_mob_has(mob, SC_MOB_AGES) && !sc_mob_has(mob, SC_MOB_NEVER_YOUNG)) {
        sc_field_int(codec, "Age", SC_NBT_INT, &mob->living->age);
        sc_field_int(codec, "ForcedAge", SC_NBT_INT, &self->forced_age);
        if (sc_view_has_change(&mob->level->view, SC_AGE_LOCKS))
            sc_field_flag(codec, "AgeLocked", &self->is_age_locked);
    } else if (codec->is_snapshot) {
        sc_field_int(codec, "simctl:age", SC_NBT_INT, &mob->living->age);
    }
    if (sc_mob_has(mob, SC_MOB_LOVES)) {
        sc_field_int(codec, "InLove", SC_NBT_INT, &self->love_ticks);
        sc_field_entity_ref(codec, "LoveCause", &self->love_cause);
    }
    if (was_baby != sc_is_baby(mob))
        change_stage(mob);
}

void sc_fall_in_love(sc_entity *animal, const sc_entity *player) {
    sc_as_mob(animal)->love_ticks = LOVE_TICKS;
    if (player)
        sc_as_mob(animal)->love_cause = sc_ref_to(player);
}

sc_entity *sc_spawn_offspring(sc_entity *parent, sc_entity *partner) {
    if (!sc_mob_has(parent, SC_MOB_AGES | SC_MOB_STAYS_YOUNG) ||
        sc_mob_has(parent, SC_MOB_NEVER_YOUNG) || parent->type == SC_ENTITY_WANDERING_TRADER)
        return NULL;
    bool is_hybrid = parent->type != partner->type &&
                     (parent->type == SC_ENTITY_DONKEY || partner->type == SC_ENTITY_DONKEY);
    sc_entity *baby =
        sc_entity_spawn(parent->level, is_hybrid ? SC_ENTITY_MULE : parent->type, parent->pos);
    if (sc_mob_hooks(parent)->inherit)
        sc_mob_hooks(parent)->inherit(baby, parent, partner);
    sc_make_baby(baby);
    return baby;
}

void sc_breed(sc_entity *parent, sc_entity *partner) {
    sc_level *level = parent->level;
    if (parent->type == SC_ENTITY_SNIFFER || !sc_spawn_offspring(parent, partner)) {
        sc_note_unsupported(level, sc_pos_at(parent->pos), "the breeding of a %s",
                            sc_entity_types[parent->type].name);
        return;
    }
    sc_set_age(parent, BREEDING_COOLDOWN);
    sc_set_age(partner, BREEDING_COOLDOWN);
    sc_as_mob(parent)->love_ticks = sc_as_mob(partner)->love_ticks = 0;
    if (level->server->game_rules[SC_RULE_MOB_DROPS])
        sc_spawn_orb(level, parent->pos, (sc_vec){0}, sc_random_below(&parent->random, 7) + 1);
}
