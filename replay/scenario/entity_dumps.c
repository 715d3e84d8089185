// A scenario's dumps of entities of any kind, and the fields of items, falling blocks, primed TNT
// and lightning. subjects.h says how to add one.
#include "replay/scenario/subjects.h"

#include "sim/entity/lightning_bolt.h"
#include "sim/level/entity_nbt.h"

static const char *pose_of(const sc_entity *entity) {
    const char *pose = NULL;
    for (size_t i = 0; sc_scenario_subjects[i] && !pose; i++)
        if (sc_scenario_subjects[i]->pose)
            pose = sc_scenario_subjects[i]->pose(entity);
    return pose ? pose : "standing";
}

static const char *boolean_text(bool value) {
    return value ? "true" : "false";
}

static void describe_item(sc_scenario *self, const sc_entity *entity) {
    const sc_item_state *item = sc_as_item(entity);
    sc_show_text(self, "item", sc_stack_text(self, item->stack, false));
    sc_show_int(self, "age", item->age);
    sc_show_int(self, "pickup", item->pickup_delay);
    sc_show_int(self, "health", item->health);
    sc_show_text(self, "owner", sc_name_in_tag(self, sc_nbt_child(entity->rest, "Owner")));
    sc_show_text(self, "thrower", sc_name_in_tag(self, sc_nbt_child(entity->rest, "Thrower")));
}

static void describe_falling_block(sc_scenario *self, const sc_falling_block_state *falling) {
    sc_show_text(self, "state", sc_state_text(self, falling->block));
    sc_show_int(self, "time", falling->time);
    sc_show_text(self, "hurt", boolean_text(falling->hurts));
    sc_show_text(self, "cancel", boolean_text(falling->cancels_drop));
    sc_show_text(self, "drop", boolean_text(falling->drops));
}

static void describe_lightning(sc_scenario *self, const sc_lightning_bolt_state *bolt) {
    sc_show_int(self, "life", bolt->life);
    sc_show_int(self, "flashes", bolt->flashes);
    sc_show_int(self, "seed", bolt->seed);
    sc_show_int(self, "fires", bolt->fires);
}

static void describe(sc_scenario *self, sc_entity *entity) {
    sc_show_text(self, "pos", sc_vec_text(self, entity->pos));
    sc_show_text(self, "delta", sc_vec_text(self, entity->velocity));
    sc_show_text(self, "rot",
                 sc_scenario_text(self, "%s,%s", sc_float_text(self, entity->yaw),
                                  sc_float_text(self, entity->pitch)));
    sc_show_flag(self, "og", entity->is_on_ground);
    sc_show_double(self, "fall", entity->fall_distance);
    sc_show_int(self, "fire", entity->fire_ticks);
    sc_show_int(self, "air", entity->air_ticks);
    sc_show_flag(self, "alive", sc_is_alive(entity));
    sc_show_text(self, "pose", pose_of(entity));
    if (entity->kind == SC_KIND_ITEM)
        describe_item(self, entity);
    else if (entity->kind == SC_KIND_FALLING_BLOCK)
        describe_falling_block(self, sc_as_falling_block(entity));
    else if (entity->kind == SC_KIND_TNT)
        sc_show_int(self, "fuse", sc_as_primed_tnt(entity)->fuse);
    else if (entity->kind == SC_KIND_LIGHTNING)
        describe_lightning(self, sc_as_lightning_bolt(entity));
}

void sc_print_entity(sc_scenario *self, sc_entity *entity, bool is_long) {
    if (!entity)
        return;
    g_string_printf(self->text, "%s %s minecraft:%s", entity->player ? "P" : "E",
                    sc_name_of(self, entity), sc_entity_types[entity->type].name);
    for (size_t i = 0; sc_scenario_subjects[i]; i++)
        if (sc_scenario_subjects[i]->describe)
            sc_scenario_subjects[i]->describe(self, entity);
    for (size_t i = 0; sc_scenario_subjects[i] && is_long; i++)
        if (sc_scenario_subjects[i]->describe_more)
            sc_scenario_subjects[i]->describe_more(self, entity);
    sc_print_line(self, "%s", self->text->str);
}

void sc_print_entities(sc_scenario *self, bool (*is_wanted)(const sc_entity *), bool is_long) {
    SC_AUTO sc_entities wanted = {0};
    for (size_t i = 0; i < self->named.count; i++) {
        sc_entity *entity = self->named.items[i].entity;
        if (!entity->player && sc_is_alive(entity) && (!is_wanted || is_wanted(entity)))
            SC_PUSH(wanted, entity);
    }
    SC_SORT(wanted, sc_entity_compare);
    for (size_t i = 0; i < wanted.count && sc_scenario_is_ok(self); i++)
        sc_print_entity(self, wanted.items[i], is_long);
}

static bool is_mob(const sc_entity *entity) {
    return entity->living && entity->type != SC_ENTITY_ARMOR_STAND &&
           entity->type != SC_ENTITY_MANNEQUIN;
}

static void entity(sc_scenario *self) {
    sc_print_entity(self, sc_take_entity(self), false);
}

static void long_entity(sc_scenario *self) {
    sc_print_entity(self, sc_take_entity(self), true);
}

static void entities(sc_scenario *self) {
    sc_print_entities(self, NULL, false);
}

static void long_entities(sc_scenario *self) {
    sc_print_entities(self, NULL, true);
}

static void mobs(sc_scenario *self) {
    sc_print_entities(self, is_mob, true);
}

static void all_players(sc_scenario *self) {
    for (size_t i = 0; i < self->named.count; i++)
        if (self->named.items[i].entity->player)
            sc_print_entity(self, self->named.items[i].entity, false);
}

static void nbt(sc_scenario *self) {
    sc_entity *saved = sc_take_entity(self);
    if (!saved)
        return;
    sc_nbt *data = sc_entity_save(saved->level, saved, &self->scratch, false);
    sc_nbt_remove(data, sc_nbt_child(data, "id"));
    sc_nbt_remove(data, sc_nbt_child(data, "UUID"));
    sc_print_line(self, "N %s %s", sc_name_of(self, saved), sc_snbt_text(self, data, false));
}

static void rng(sc_scenario *self) {
    const char *name = sc_take_word(self);
    const sc_entity *owner = strcmp(name, "level") == 0 ? NULL : sc_entity_named(self, name);
    sc_print_line(self, "RNG %s %" G_GUINT64_FORMAT, name,
                  owner ? owner->random.low : self->level->random.low);
}

static void counter(sc_scenario *self) {
    sc_print_line(self, "COUNTER %d", sc_wrap_add32(self->server->next_entity_id, -1));
}

static void portal(sc_scenario *self) {
    const sc_entity *traveller = sc_take_entity(self);
    if (!traveller)
        return;
    sc_entity_portal state = traveller->portal;
    sc_print_line(self, "PORTAL %s cooldown=%d time=%s", sc_name_of(self, traveller),
                  state.cooldown,
                  state.kind || state.entered ? sc_scenario_text(self, "%d", state.ticks) : "-");
}

static const sc_scenario_verb dumps[] = {
    {"all_players", all_players},
    {"counter", counter},
    {"entities", entities},
    {"entity", entity},
    {"mob", long_entity},
    {"mobs", mobs},
    {"nbt", nbt},
    {"player", entity},
    {"portal", portal},
    {"rng", rng},
    {"xentities", long_entities},
    {"xentity", long_entity},
    {0},
};

const sc_scenario_subject sc_entity_dumps = {.dumps = dumps, .describe = describe};
