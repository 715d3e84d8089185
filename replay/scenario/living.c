// What a scenario does to living entities, and prints of them: health, effects and attributes.
// subjects.h says how to add to it.
#include "replay/scenario/subjects.h"

#include "sim/entity/living/living.h"
#include "sim/level/damage.h"
#include "sim/level/living/attributes.h"

const char *sc_sorted_text(sc_scenario *self, sc_names *parts, const char *separator) {
    g_autoptr(GString) text = g_string_new(NULL);
    SC_SORT(*parts, sc_compare_texts);
    for (size_t i = 0; i < parts->count; i++)
        g_string_append_printf(text, "%s%s", i ? separator : "", parts->items[i]);
    return sc_scenario_text(self, "%s", parts->count ? text->str : "-");
}

static const char *effects_text(sc_scenario *self, const sc_entity *entity) {
    SC_AUTO sc_names parts = {0};
    for (sc_effect_type type = 0; type < SC_EFFECT_COUNT; type++) {
        const sc_effect *effect = sc_effect_of(entity, type);
        if (effect)
            SC_PUSH(parts, sc_scenario_text(self, "minecraft:%s/%d/%d", sc_effect_types[type].name,
                                            effect->amplifier, effect->ticks));
    }
    return sc_sorted_text(self, &parts, ";");
}

static void describe(sc_scenario *self, sc_entity *entity) {
    const sc_living *living = entity->living;
    if (!living)
        return;
    sc_show_float(self, "hp", living->health);
    sc_show_float(self, "abs", living->absorption);
    sc_show_text(self, "hurt",
                 sc_scenario_text(self, "%d/%d", living->hurt_ticks, living->invulnerable_ticks));
    sc_show_int(self, "death", living->dead_ticks);
    sc_show_text(self, "fx", effects_text(self, entity));
}

static const char *pose_of(const sc_entity *entity) {
    static const char *const names[SC_POSES] = {
        NULL,           "fall_flying", "sleeping", "swimming",     "spin_attack", "crouching",
        "long_jumping", "dying",       "croaking", "using_tongue", "sitting",     "roaring",
        "sniffing",     "emerging",    "digging",  "sliding",      "shooting",    "inhaling"};
    return entity->living ? names[entity->living->pose] : NULL;
}

static void attributes(sc_scenario *self) {
    const sc_entity *entity = sc_take_living(self);
    SC_AUTO sc_names parts = {0};
    if (!entity)
        return;
    for (sc_attribute each = 0; each < SC_ATTRIBUTE_COUNT; each++)
        if (sc_has_attribute(entity, each))
            SC_PUSH(parts,
                    sc_scenario_text(self, "minecraft:%s:%s", sc_attributes[each].name,
                                     sc_double_text(self, sc_attribute_value(entity, each))));
    sc_print_line(self, "ATTR %s %s", sc_name_of(self, entity), sc_sorted_text(self, &parts, " "));
}

static void effect(sc_scenario *self) {
    bool is_hidden = sc_take_flag(self, "hidden");
    sc_entity *entity = sc_take_living(self);
    const char *name = sc_take_word(self);
    int type = sc_effect_find(name);
    sc_effect given = {.amplifier = sc_take_int(self)};
    given.ticks = sc_take_int(self);
    given.hides_particles = given.hides_icon = is_hidden;
    if (type < 0)
        sc_fail(self->error, "unknown effect \"%s\"", name);
    if (!sc_scenario_is_ok(self))
        return;
    given.type = (sc_effect_type)type;
    sc_print_line(self, "EFFECT %s %s added=%s", sc_name_of(self, entity), name,
                  sc_add_effect(entity, given) ? "true" : "false");
}

static void attribute(sc_scenario *self) {
    sc_entity *entity = sc_take_living(self);
    const char *name = sc_take_word(self);
    int found = sc_attribute_find(name);
    double base = sc_take_double(self);
    if (entity && (found < 0 || !sc_has_attribute(entity, (sc_attribute)found)))
        sc_fail(self->error, "%s has no attribute \"%s\"", sc_name_of(self, entity), name);
    if (entity && sc_scenario_is_ok(self))
        sc_set_attribute_base(entity, (sc_attribute)found, base);
}

static void hurt(sc_scenario *self) {
    const char *by = sc_take_option(self, "by"), *direct = sc_take_option(self, "direct"),
               *at = sc_take_option(self, "at");
    sc_entity *entity = sc_take_entity(self);
    const char *type = sc_take_word(self), *amount = sc_take_word(self);
    sc_damage_source source = sc_damage_by(type, by ? sc_entity_named(self, by) : NULL);
    if (direct)
        source.direct = sc_entity_named(self, direct);
    sc_unpack_words(self, amount);
    float damage = (float)sc_take_double(self);
    sc_vec origin;
    if (at) {
        sc_unpack_words(self, at);
        origin = sc_take_vec(self);
        source.pos = &origin;
    }
    if (!sc_packs_has(self->server->packs, "damage_type", type))
        sc_fail(self->error, "unknown damage type \"%s\"", type);
    if (sc_scenario_is_ok(self))
        sc_print_line(self, "HURT %s %s %s -> %s", sc_name_of(self, entity), type, amount,
                      sc_entity_hurt(entity->level, entity, damage, source) ? "true" : "false");
}

static void mob_attack(sc_scenario *self) {
    sc_entity *mob = sc_take_living(self), *target = sc_take_entity(self);
    if (!sc_scenario_is_ok(self))
        return;
    const sc_living_rules *rules = mob->living->rules;
    bool has_hit = (rules->attack ? rules->attack : sc_mob_attack)(mob->level, mob, target);
    sc_print_line(self, "MOBATTACK %s %s -> %s", sc_name_of(self, mob), sc_name_of(self, target),
                  has_hit ? "true" : "false");
}

static void set_health(sc_scenario *self) {
    sc_entity *entity = sc_take_living(self);
    if (entity)
        sc_set_health(entity, (float)sc_take_double(self));
}

static void set_absorption(sc_scenario *self) {
    sc_entity *entity = sc_take_living(self);
    if (entity)
        sc_set_absorption(entity, (float)sc_take_double(self));
}

static const sc_scenario_verb verbs[] = {
    {"attribute", attribute}, {"effect", effect}, {"hurt", hurt}, {"mob_attack", mob_attack}, {0}};
static const sc_scenario_verb dumps[] = {{"attrs", attributes}, {0}};
static const sc_scenario_verb setters[] = {
    {"absorption", set_absorption}, {"health", set_health}, {0}};

const sc_scenario_subject sc_living_subject = {
    .verbs = verbs, .dumps = dumps, .setters = setters, .describe = describe, .pose = pose_of};
