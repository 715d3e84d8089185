// What a scenario does with explosions, and prints of projectiles and vehicles.
#include "replay/scenario/subjects.h"

#include "sim/blocks/containers/containers.h"
#include "sim/blocks/families.h"
#include "sim/entity/projectiles/kinds.h"
#include "sim/explosion/explosion.h"

// An explosion's work is about the number of blocks in the cube that its rays can reach.
enum { WORK_PER_RADIUS_CUBED = 64 };

// explode X Y Z RADIUS [fire] [none|block|mob|tnt|trigger] [source=NAME]
static void explode(sc_scenario *self) {
    const char *source = sc_take_option(self, "source");
    sc_explosion explosion = {.makes_fire = sc_take_flag(self, "fire")};
    explosion.center = sc_take_vec(self);
    explosion.radius = (float)sc_clamp(sc_take_double(self), 0, 2 * SC_MAX_EXPLOSION_RADIUS);
    int kind =
        self->words.count ? sc_take_choice(self, "none trigger block mob tnt") : SC_EXPLOSION_TNT;
    explosion.source = source ? sc_entity_named(self, source) : NULL;
    sc_set_interaction(self->level, &explosion, (sc_explosion_interaction)kind);
    double radius = explosion.radius + 4;
    if (sc_scenario_is_ok(self) &&
        sc_spend_work(self, WORK_PER_RADIUS_CUBED * radius * radius * radius))
        sc_explode(self->level, explosion);
}

// signal NAME X Y Z
static void signal_eye(sc_scenario *self) {
    sc_entity *eye = sc_take_entity(self);
    sc_vec target = sc_take_vec(self);
    if (eye && eye->kind != SC_KIND_EYE_OF_ENDER)
        sc_fail(self->error, "only an eye of ender can be given a target");
    if (eye && sc_scenario_is_ok(self))
        sc_aim_eye_of_ender(eye, target);
}

static void show_ref(sc_scenario *self, const char *key, const sc_entity_ref *ref) {
    sc_show_text(self, key, sc_name_of_uuid(self, ref->is_set ? ref->uuid : NULL));
}

static void describe_arrow(sc_scenario *self, const sc_arrow_state *arrow) {
    sc_show_flag(self, "ground", arrow->is_in_ground);
    sc_show_flag(self, "crit", arrow->is_critical);
    sc_show_int(self, "pierce", arrow->pierce_level);
    sc_show_int(self, "pickup", arrow->pickup);
    sc_show_int(self, "shake", arrow->shake_ticks);
    sc_show_int(self, "life", arrow->life);
    sc_show_double(self, "dmg", arrow->base_damage);
}

static void show_cargo(sc_scenario *self, const sc_entity *vehicle, bool with_components) {
    g_autoptr(GString) items = g_string_new(NULL);
    const sc_stack *slots = sc_as_vehicle(vehicle)->slots;
    for (int i = 0; i < sc_entity_slot_count(vehicle); i++)
        if (slots[i].count)
            g_string_append_printf(items, "%s%d:%s", items->len ? ";" : "", i,
                                   sc_stack_text(self, slots[i], with_components));
    sc_show_text(self, "items", items->len ? items->str : "-");
}

static const char *shake_text(sc_scenario *self, const sc_vehicle_state *vehicle) {
    return sc_scenario_text(self, "%d/%d", vehicle->shake_ticks, vehicle->shakes_back ? -1 : 1);
}

// Only a client works the paddles, and no scenario's does.
static void describe_boat(sc_scenario *self, const sc_entity *entity) {
    static const char *const statuses[] = {
        "-", "in_water", "under_water", "under_flowing_water", "on_land", "in_air"};
    const sc_boat_state *boat = sc_as_boat(entity);
    sc_show_text(self, "status", statuses[boat->status]);
    sc_show_float(self, "dmg", boat->vehicle.damage);
    sc_show_text(self, "hurt", shake_text(self, &boat->vehicle));
    sc_show_text(self, "bubble",
                 sc_scenario_text(self, "%s/%d", boat->is_over_bubbles ? "true" : "false",
                                  boat->bubble_ticks));
    sc_show_text(self, "paddle", "00");
    const char *names = "-";
    for (size_t i = 0; i < entity->passengers.count; i++) {
        const char *name = sc_name_of(self, sc_passenger_of(entity, i));
        names = i == 0 ? name : sc_scenario_text(self, "%s;%s", names, name);
    }
    sc_show_text(self, "pass", names);
    if (boat->has_chest)
        show_cargo(self, entity, false);
}

static void describe(sc_scenario *self, sc_entity *entity) {
    if (entity->kind == SC_KIND_ARROW)
        describe_arrow(self, sc_as_arrow(entity));
    else if (entity->kind == SC_KIND_BOAT)
        describe_boat(self, entity);
}

static void describe_firework(sc_scenario *self, const sc_firework_state *rocket) {
    sc_show_int(self, "life", rocket->life);
    sc_show_int(self, "lifetime", rocket->lifetime);
    show_ref(self, "attached", &rocket->carrier);
    sc_show_flag(self, "angle", rocket->is_shot_at_angle);
}

static void describe_bullet(sc_scenario *self, const sc_shulker_bullet_state *bullet) {
    sc_show_int(self, "steps", bullet->turn_ticks);
    sc_show_text(self, "dir",
                 bullet->direction == SC_DIRECTIONS ? "-" : sc_direction_names[bullet->direction]);
    sc_show_double(self, "txd", bullet->wanted.x);
    sc_show_double(self, "tyd", bullet->wanted.y);
    sc_show_double(self, "tzd", bullet->wanted.z);
    show_ref(self, "target", &bullet->target);
}

static void describe_bobber(sc_scenario *self, const sc_bobber_state *bobber) {
    static const char *const phases[] = {"flying", "hooked_in_entity", "bobbing"};
    sc_show_text(self, "state", phases[bobber->phase]);
    sc_show_int(self, "life", bobber->life);
    sc_show_int(self, "nibble", bobber->bite_ticks);
    sc_show_int(self, "lured", bobber->wait_ticks);
    sc_show_int(self, "hooked", bobber->approach_ticks);
    sc_show_float(self, "angle", bobber->fish_angle);
    sc_show_flag(self, "biting", bobber->bite_ticks > 0);
    sc_show_flag(self, "openwater", bobber->is_in_open_water);
    sc_show_int(self, "out", bobber->dry_ticks);
    show_ref(self, "hookedin", &bobber->hooked);
    sc_show_int(self, "luck", bobber->luck);
    sc_show_int(self, "lure", bobber->lure_ticks);
}

static void describe_cloud(sc_scenario *self, const sc_entity *entity) {
    const sc_effect_cloud_state *cloud = sc_as_effect_cloud(entity);
    sc_show_float(self, "radius", cloud->radius);
    sc_show_flag(self, "waiting", cloud->is_waiting);
    sc_show_int(self, "duration", cloud->duration);
    sc_show_int(self, "age", entity->ticks);
}

static void describe_fangs(sc_scenario *self, const sc_evoker_fangs_state *fangs) {
    sc_show_int(self, "warmup", fangs->warmup_ticks);
    sc_show_flag(self, "spike", fangs->has_risen);
    sc_show_int(self, "life", fangs->life);
    show_ref(self, "owner", &fangs->owner);
}

static void describe_eye(sc_scenario *self, const sc_eye_of_ender_state *eye) {
    sc_show_text(self, "target", eye->has_target ? sc_vec_text(self, eye->target) : "-");
    sc_show_int(self, "life", eye->life);
    sc_show_flag(self, "survive", eye->survives);
}

static void describe_item_spawner(sc_scenario *self, const sc_item_spawner_state *spawner) {
    sc_show_text(self, "item", sc_stack_text(self, spawner->stack, false));
    sc_show_int(self, "ticks", spawner->delay_ticks);
}

static void show_loot_table(sc_scenario *self, const sc_entity *vehicle) {
    sc_show_text(self, "loot", sc_nbt_text(vehicle->rest, "LootTable", "-"));
    sc_show_int(self, "seed", sc_nbt_integer(vehicle->rest, "LootTableSeed", 0));
}

static void describe_minecart(sc_scenario *self, const sc_entity *entity) {
    const sc_minecart_state *cart = sc_as_minecart(entity);
    sc_direction facing = sc_direction_of_yaw(entity->yaw);
    sc_show_flag(self, "rails", cart->is_on_rails);
    sc_show_flag(self, "flipped", cart->is_flipped);
    sc_show_text(self, "vhurt",
                 sc_scenario_text(self, "%s/%s", shake_text(self, &cart->vehicle),
                                  sc_float_text(self, cart->vehicle.damage)));
    sc_show_text(self, "mdir",
                 sc_direction_names[sc_clockwise(cart->is_flipped ? sc_opposite(facing) : facing)]);
    sc_show_text(self, "rider",
                 sc_name_of(self, entity->passengers.count ? sc_passenger_of(entity, 0) : NULL));
    if (sc_entity_slot_count(entity)) {
        show_cargo(self, entity, true);
        show_loot_table(self, entity);
    }
    if (entity->type == SC_ENTITY_HOPPER_MINECART)
        sc_show_flag(self, "enabled", cart->is_enabled);
    if (entity->type == SC_ENTITY_TNT_MINECART)
        sc_show_int(self, "fuse", cart->fuse);
    if (entity->type != SC_ENTITY_FURNACE_MINECART)
        return;
    sc_show_int(self, "fuel", cart->fuel);
    sc_show_text(self, "push",
                 sc_scenario_text(self, "%s/%s", sc_double_text(self, cart->push.x),
                                  sc_double_text(self, cart->push.z)));
}

static void describe_boat_more(sc_scenario *self, const sc_entity *boat) {
    sc_show_text(self, "mdir", sc_direction_names[sc_clockwise(sc_direction_of_yaw(boat->yaw))]);
    sc_show_text(self, "leash",
                 sc_name_in_tag(self, sc_nbt_child(sc_nbt_child(boat->rest, "leash"), "UUID")));
    sc_show_float(self, "ooc", (float)sc_as_boat(boat)->submerged_ticks);
    if (sc_as_boat(boat)->has_chest)
        show_loot_table(self, boat);
}

static void describe_more(sc_scenario *self, sc_entity *entity) {
    if (sc_is_projectile(entity)) {
        const sc_projectile_state *projectile = sc_as_projectile(entity);
        show_ref(self, "owner", &projectile->owner);
        sc_show_flag(self, "leftowner", projectile->has_left_owner);
        sc_show_flag(self, "shot", projectile->has_been_shot);
        sc_show_flag(self, "canbreak", sc_nbt_child(entity->rest, "can_break") != NULL);
    }
    switch (entity->kind) {
    case SC_KIND_FIREWORK: describe_firework(self, sc_as_firework(entity)); break;
    case SC_KIND_SHULKER_BULLET: describe_bullet(self, sc_as_shulker_bullet(entity)); break;
    case SC_KIND_FISHING_BOBBER: describe_bobber(self, sc_as_bobber(entity)); break;
    case SC_KIND_EFFECT_CLOUD: describe_cloud(self, entity); break;
    case SC_KIND_EVOKER_FANGS: describe_fangs(self, sc_as_evoker_fangs(entity)); break;
    case SC_KIND_EYE_OF_ENDER: describe_eye(self, sc_as_eye_of_ender(entity)); break;
    case SC_KIND_ITEM_SPAWNER: describe_item_spawner(self, sc_as_item_spawner(entity)); break;
    case SC_KIND_MINECART: describe_minecart(self, entity); break;
    case SC_KIND_BOAT: describe_boat_more(self, entity); break;
    default: break;
    }
}

static const sc_scenario_verb verbs[] = {{"explode", explode}, {"signal", signal_eye}, {0}};

const sc_scenario_subject sc_projectile_subject = {
    .verbs = verbs, .describe = describe, .describe_more = describe_more};
