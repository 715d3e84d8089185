// What a scenario does to mobs, and the fields that their longer lines have. subjects.h says how to
// add to it.
#include "replay/scenario/subjects.h"

#include "sim/data/identifier.h"
#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/leads.h"
#include "sim/entity/mobs/pets.h"
#include "sim/level/entity_nbt.h"

static const char *equipment_text(sc_scenario *self, const sc_entity *mob) {
    const char *text = "";
    for (sc_equipment_slot slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++)
        if (sc_equipment(mob, slot)->count)
            text = sc_scenario_text(self, "%s%s%s:%s", text, *text ? ";" : "", sc_slot_names[slot],
                                    sc_stack_text(self, *sc_equipment(mob, slot), true));
    return *text ? text : "-";
}

// Only the values that are not their attributes' defaults are listed, sorted as text.
static const char *attributes_text(sc_scenario *self, const sc_entity *mob) {
    SC_AUTO sc_names parts = {0};
    for (sc_attribute each = 0; each < SC_ATTRIBUTE_COUNT; each++)
        if (sc_has_attribute(mob, each) &&
            sc_attribute_value(mob, each) != sc_attributes[each].usual)
            SC_PUSH(parts, sc_scenario_text(self, "minecraft:%s:%s", sc_attributes[each].name,
                                            sc_double_text(self, sc_attribute_value(mob, each))));
    return sc_sorted_text(self, &parts, ";");
}

static const char *name_of_reference(sc_scenario *self, sc_entity_ref *reference) {
    return sc_name_of(self, sc_referred_entity(self->level, reference));
}

static const char *memory_text(sc_scenario *self, const sc_nbt *memory) {
    const sc_nbt *value = sc_nbt_child(memory, "value");
    sc_pos pos;
    const char *text =
        sc_kept_pos(value, "pos", &pos)
            ? sc_scenario_text(self, "%s@%d,%d,%d", sc_nbt_text(value, "dimension", ""), pos.x,
                               pos.y, pos.z)
            : sc_scenario_text(self, "%" G_GINT64_FORMAT, sc_nbt_integer(memory, "value", 0));
    int64_t ticks = sc_nbt_integer(memory, "ttl", -1);
    return sc_scenario_text(self, "%s:%s:%s", sc_short_name(memory->name), text,
                            ticks < 0 ? "inf" : sc_scenario_text(self, "%" G_GINT64_FORMAT, ticks));
}

static void describe_brain(sc_scenario *self, const sc_entity *mob) {
    SC_AUTO sc_names parts = {0};
    SC_NBT_EACH (memory, sc_nbt_child(sc_nbt_child(mob->rest, "Brain"), "memories"))
        SC_PUSH(parts, memory_text(self, memory));
    sc_show_text(self, "acts", "core;idle");
    sc_show_text(self, "mem", sc_sorted_text(self, &parts, ";"));
}

// A mob whose AI has never run has the AI state that it was made with.
static void describe_ai(sc_scenario *self, sc_entity *mob) {
    static const char *const idle[][2] = {
        {"target", "-"}, {"speed", "0.0"}, {"zza", "0.0"},      {"xxa", "0.0"},   {"yya", "0.0"},
        {"nav", "done"}, {"stuck", "0"},   {"navspeed", "0.0"}, {"ntarget", "-"}, {"path", "-"},
        {"nodes", "-"},  {"goals", "-"},   {"tgoals", "-"}};
    if (!mob->living->has_no_ai && mob->ticks > 0)
        return;
    // A panda with the aggressive gene says so in the place of the usual flag.
    sc_show_flag(self, "aggr", strcmp(sc_nbt_text(mob->rest, "MainGene", ""), "aggressive") == 0);
    for (size_t i = 0; i < G_N_ELEMENTS(idle); i++)
        sc_show_text(self, idle[i][0], idle[i][1]);
    if (!sc_mob_types[mob->type].sensors || mob->ticks == 0)
        describe_brain(self, mob);
}

static void describe_cube(sc_scenario *self, const sc_entity *cube) {
    const sc_mob *state = sc_as_mob(cube);
    sc_show_int(self, "size", state->size);
    sc_show_float(self, "squish", state->phase);
    sc_show_float(self, "tsquish", state->speed);
    sc_show_float(self, "osquish", state->old_phase);
    sc_show_flag(self, "wasground", state->flag);
    if (!cube->living->has_no_ai && cube->ticks > 0)
        return;
    sc_show_int(self, "jdelay", 0);
    sc_show_float(self, "mrot", state->heading);
    sc_show_flag(self, "maggr", false);
}

static void describe_villager(sc_scenario *self, const sc_entity *villager) {
    const sc_nbt *data = sc_nbt_child(villager->rest, "VillagerData");
    sc_show_text(self, "vdata",
                 sc_scenario_text(self, "minecraft:%s/minecraft:%s/%d",
                                  sc_short_name(sc_nbt_text(data, "type", "plains")),
                                  sc_short_name(sc_nbt_text(data, "profession", "none")),
                                  (int32_t)sc_nbt_integer(data, "level", 1)));
    sc_show_int(self, "vxp", sc_nbt_integer(villager->rest, "Xp", 0));
}

static void describe_coat(sc_scenario *self, sc_entity *pet) {
    const sc_nbt *data = sc_entity_save(pet->level, pet, &self->scratch, false);
    sc_show_text(self, "variant", sc_nbt_text(data, "variant", ""));
    sc_show_text(self, "svariant", sc_nbt_text(data, "sound_variant", ""));
}

static void describe_goat(sc_scenario *self, const sc_entity *goat) {
    sc_show_flag(self, "scream", sc_mob_flag(goat, "IsScreamingGoat"));
    sc_show_flag(self, "lhorn", sc_nbt_integer(goat->rest, "HasLeftHorn", true));
    sc_show_flag(self, "rhorn", sc_nbt_integer(goat->rest, "HasRightHorn", true));
}

static void describe_family(sc_scenario *self, sc_entity *mob) {
    sc_mob *state = sc_as_mob(mob);
    if (sc_mob_has(mob, SC_MOB_AGES)) {
        sc_show_int(self, "age", mob->living->age);
        sc_show_flag(self, "baby", sc_is_baby(mob));
        sc_show_int(self, "forcedage", state->forced_age);
    }
    if (sc_mob_has(mob, SC_MOB_LOVES)) {
        sc_show_int(self, "love", state->love_ticks);
        sc_show_text(self, "lovecause", name_of_reference(self, &state->love_cause));
    }
    if (sc_mob_has(mob, SC_MOB_IS_PET)) {
        sc_show_flag(self, "tame", sc_is_tame(mob));
        sc_show_text(self, "owner", sc_name_in_tag(self, sc_nbt_child(mob->rest, "Owner")));
        sc_show_flag(self, "ordered", sc_mob_flag(mob, "Sitting"));
    }
    if (mob->type == SC_ENTITY_WOLF || mob->type == SC_ENTITY_CAT)
        describe_coat(self, mob);
    else if (mob->type == SC_ENTITY_GOAT)
        describe_goat(self, mob);
    else if (mob->type == SC_ENTITY_OCELOT)
        sc_show_flag(self, "trusting", sc_mob_flag(mob, "Trusting"));
    else if (mob->type == SC_ENTITY_VILLAGER)
        describe_villager(self, mob);
    else if (mob->type == SC_ENTITY_GLOW_SQUID)
        sc_show_int(self, "dark", state->timer);
    else if (mob->type == SC_ENTITY_SLIME || mob->type == SC_ENTITY_MAGMA_CUBE ||
             mob->type == SC_ENTITY_SULFUR_CUBE)
        describe_cube(self, mob);
}

static void describe_more(sc_scenario *self, sc_entity *mob) {
    if (!sc_is_mob(mob))
        return;
    sc_living *living = mob->living;
    sc_show_text(self, "hurtby", name_of_reference(self, &living->last_attacker));
    sc_show_flag(self, "noai", living->has_no_ai);
    sc_show_flag(self, "left", living->is_left_handed);
    sc_show_flag(self, "persist", living->is_persistent);
    sc_show_flag(self, "canpickup", living->can_pick_up_loot);
    if ((mob->type == SC_ENTITY_TURTLE || !sc_nbt_child(mob->rest, "home_pos")) &&
        !sc_as_mob(mob)->is_leashed)
        sc_show_text(self, "home", "-");
    sc_show_text(self, "leash", sc_name_of(self, sc_lead_holder(mob)));
    sc_show_float(self, "head", living->head_yaw);
    sc_show_float(self, "body", living->body_yaw);
    describe_ai(self, mob);
    sc_show_text(self, "equip", equipment_text(self, mob));
    sc_show_text(self, "attrs", attributes_text(self, mob));
    describe_family(self, mob);
}

// Takes a mob that is still in the world, and has those traits.
static sc_entity *take_mob(sc_scenario *self, unsigned traits) {
    sc_entity *mob = sc_take_living(self);
    if (mob && (!sc_is_mob(mob) || mob->is_removed || (traits && !sc_mob_has(mob, traits))))
        sc_fail(self->error, "that cannot be done to %s", sc_name_of(self, mob));
    return sc_scenario_is_ok(self) ? mob : NULL;
}

static void age(sc_scenario *self) {
    sc_entity *mob = take_mob(self, SC_MOB_AGES);
    int32_t ticks = sc_take_int(self);
    if (sc_scenario_is_ok(self))
        sc_set_age(mob, ticks);
}

static void love(sc_scenario *self) {
    sc_entity *animal = take_mob(self, SC_MOB_LOVES),
              *player = self->words.count ? sc_take_player(self) : NULL;
    if (sc_scenario_is_ok(self))
        sc_fall_in_love(animal, player);
}

static void breed(sc_scenario *self) {
    sc_entity *parent = take_mob(self, SC_MOB_LOVES);
    sc_entity *partner = take_mob(self, SC_MOB_LOVES);
    if (sc_scenario_is_ok(self))
        sc_breed(parent, partner);
}

static void tame(sc_scenario *self) {
    sc_entity *animal = take_mob(self, SC_MOB_LOVES);
    const sc_entity *player = sc_take_player(self);
    if (sc_scenario_is_ok(self))
        sc_tame(animal, player);
}

static void leash(sc_scenario *self) {
    bool is_untied = sc_take_flag(self, "-");
    sc_entity *mob = take_mob(self, 0);
    const sc_entity *holder = is_untied ? NULL : sc_take_entity(self);
    if (sc_scenario_is_ok(self) && is_untied)
        sc_drop_lead(mob, false);
    else if (sc_scenario_is_ok(self) && holder != mob)
        sc_attach_lead(mob, holder);
}

static const sc_scenario_verb verbs[] = {{"age", age},   {"breed", breed}, {"leash", leash},
                                         {"love", love}, {"tame", tame},   {0}};

const sc_scenario_subject sc_mob_subject = {.verbs = verbs, .describe_more = describe_more};
