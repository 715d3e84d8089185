// Unverified: no capture of the game checks leads. The evidence is this project's tests alone.
#include "sim/entity/mobs/leads.h"

#include "sim/entity/move.h"
#include "sim/entity/riding.h"

enum {
    SEARCH_REACH = 16,  // within which the mobs on a holder's leads are looked for
    WAITING_TICKS = 100 // for which a mob that was loaded waits for its holder
};

static sc_vec middle_of(const sc_entity *entity) {
    return sc_vec_of(entity->pos.x, sc_lerp(0.5, entity->box.min[1], entity->box.max[1]),
                     entity->pos.z);
}

static double distance_between(const sc_entity *a, const sc_entity *b) {
    return sqrt(sc_vec_length_squared(sc_vec_subtract(middle_of(a), middle_of(b))));
}

static double snap_distance(const sc_entity *mob) {
    return mob->type == SC_ENTITY_HAPPY_GHAST ? 16 : 12;
}

static bool can_tie(const sc_entity *mob, const sc_entity *holder) {
    return sc_mob_has(mob, SC_MOB_TAKES_LEAD) && mob->type != SC_ENTITY_PANDA && mob != holder &&
           distance_between(mob, holder) <= snap_distance(mob);
}

static sc_entity *knot_at(sc_level *level, sc_pos pos) {
    SC_EACH_ENTITY (other, level, sc_box_of_block(pos)) {
        if (other->type == SC_ENTITY_LEASH_KNOT && sc_pos_equal(sc_pos_at(other->pos), pos))
            return other;
    }
    return sc_entity_spawn(level, SC_ENTITY_LEASH_KNOT, sc_centre_of(pos));
}

sc_entity *sc_lead_holder(sc_entity *mob) {
    return sc_is_mob(mob) && sc_as_mob(mob)->is_leashed
               ? sc_referred_entity(mob->level, &sc_as_mob(mob)->lead_holder)
               : NULL;
}

static void list_led_by(const sc_entity *holder, sc_entities *mobs) {
    sc_vec at = middle_of(holder);
    SC_EACH_ENTITY (
        other, holder->level,
        sc_box_inflate((sc_box){{at.x, at.y, at.z}, {at.x, at.y, at.z}}, SEARCH_REACH)) {
        if (sc_lead_holder(other) == holder)
            SC_PUSH(*mobs, other);
    }
}

// A knot goes with its last lead.
static void release(sc_entity *holder) {
    SC_AUTO sc_entities mobs = {0};
    if (!holder || holder->type != SC_ENTITY_LEASH_KNOT)
        return;
    list_led_by(holder, &mobs);
    if (!mobs.count)
        sc_entity_discard(holder->level, holder);
}

void sc_attach_lead(sc_entity *mob, const sc_entity *holder) {
    sc_entity *old = sc_lead_holder(mob);
    sc_kept_data data = sc_entity_data(mob);
    sc_as_mob(mob)->is_leashed = true;
    sc_as_mob(mob)->lead_holder = sc_ref_to(holder);
    if (holder->type == SC_ENTITY_LEASH_KNOT)
        sc_keep_pos(data, "leash", sc_pos_at(holder->pos));
    else
        sc_keep_uuid_of(sc_kept_child(data, "leash"), "UUID", holder);
    release(old);
    sc_stop_riding(mob);
}

void sc_drop_lead(sc_entity *mob, bool drops) {
    sc_mob *self = sc_as_mob(mob);
    sc_entity *holder = sc_lead_holder(mob);
    if (!self->is_leashed)
        return;
    self->is_leashed = false;
    self->lead_spin = 0;
    sc_keep_copy(sc_entity_data(mob), "leash", NULL);
    if (drops)
        sc_drop_from(mob, sc_stack_of(SC_ITEM_LEAD, 1), 0);
    release(holder);
}

void sc_lead_fields(const sc_codec *codec, sc_entity *mob) {
    sc_mob *self = sc_as_mob(mob);
    if (codec->is_reading) {
        const sc_nbt *leash = sc_nbt_child(codec->tag, "leash");
        self->is_leashed = leash != NULL;
        self->lead_holder = (sc_entity_ref){0};
        self->lead_holder.is_set =
            sc_read_uuid(sc_nbt_child(leash, "UUID"), self->lead_holder.uuid);
    }
    if (codec->is_snapshot && self->is_leashed)
        sc_field_entity_ref(codec, "simctl:lead_holder", &self->lead_holder);
}

// Returns where a lead is fixed to an entity, from its feet, `ahead` of its middle by a share of
// its width.
static sc_vec fixing_of(const sc_entity *entity, double ahead) {
    float turn = -(entity->yaw * SC_RADIANS_PER_DEGREE);
    double reach = ahead * entity->width;
    return sc_vec_of(reach * sc_sin(turn), 0.5 * entity->height, reach * sc_cos(turn));
}

// The lead is a spring, which pulls less while the mob is already coming, and turns it too.
static void pull(sc_entity *mob, const sc_entity *holder, double slack) {
    sc_vec arm = fixing_of(mob, 0.5),
           span = sc_vec_subtract(sc_vec_add(holder->pos, fixing_of(holder, 0)),
                                  sc_vec_add(mob->pos, arm)),
           motion = mob->living->has_no_ai ? (sc_vec){0} : mob->velocity;
    double length = sqrt(sc_vec_length_squared(span));
    if (length < slack)
        return;
    sc_vec force = sc_vec_scale(sc_vec_normalise(span), length - slack);
    sc_as_mob(mob)->lead_spin += 10 * (arm.z * force.x - arm.x * force.z);
    if (motion.x * force.x + motion.y * force.y + motion.z * force.z >= 0)
        force = sc_vec_scale(force, 0.3F);
    bool is_still = holder->living && holder->living->has_no_ai;
    sc_vec drag = sc_vec_scale(
               sc_vec_subtract(is_still ? (sc_vec){0} : holder->velocity, mob->velocity), 0.11),
           push = sc_vec_add(sc_vec_multiply(force, 0.8, 0.2, 0.8), drag);
    sc_add_velocity(mob, push.x, push.y, push.z);
    mob->fall_distance = mob->velocity.y > -0.5 ? fmin(mob->fall_distance, 1) : mob->fall_distance;
}

static void spin(sc_level *level, sc_entity *mob) {
    sc_mob *self = sc_as_mob(mob);
    float kept = sc_is_in_water(mob) || sc_is_in_lava(mob) ? 0.8F : 0.91F;
    if (mob->is_on_ground)
        kept = sc_ground_friction(level, mob) * 0.91F;
    if (fabs(self->lead_spin) < 1e9)
        mob->yaw -= (float)self->lead_spin;
    self->lead_spin *= kept;
}

void sc_tick_lead(sc_level *level, sc_entity *mob) {
    sc_mob *self = sc_as_mob(mob);
    sc_pos fence;
    if (!self->lead_holder.is_set && sc_kept_pos(mob->rest, "leash", &fence) &&
        sc_loaded_chunk(level, sc_chunk_of(fence)))
        self->lead_holder = sc_ref_to(knot_at(level, fence));
    bool was_found = self->lead_holder.handle.generation != 0;
    const sc_entity *holder = sc_lead_holder(mob);
    if (!holder || !sc_is_alive(holder) || !sc_is_alive(mob)) {
        if (holder || was_found || mob->ticks > WAITING_TICKS)
            sc_drop_lead(mob, level->server->game_rules[SC_RULE_ENTITY_DROPS]);
        return;
    }
    double distance = distance_between(mob, holder), slack = snap_distance(mob) - 6;
    if (holder->type == SC_ENTITY_HAPPY_GHAST)
        sc_note_unsupported(level, sc_pos_at(mob->pos), "a lead from a happy ghast");
    if (distance > snap_distance(mob)) {
        sc_mob_sound_as(holder, "neutral", NULL, "item.lead.break", 1);
        sc_drop_lead(mob, true);
        return;
    }
    if (distance > slack - holder->width - mob->width)
        pull(mob, holder, slack);
    spin(level, mob);
}

// Moves the leads that one entity holds to another, and returns whether any moved.
static bool hand_over(const sc_entity *from, const sc_entity *to) {
    SC_AUTO sc_entities mobs = {0};
    list_led_by(from, &mobs);
    bool has_moved = false;
    for (size_t i = 0; i < mobs.count; i++) {
        if (can_tie(mobs.items[i], to)) {
            sc_attach_lead(mobs.items[i], to);
            has_moved = true;
        }
    }
    return has_moved;
}

bool sc_cut_leads(sc_level *level, sc_entity *entity, const sc_entity *player) {
    SC_AUTO sc_entities mobs = {0};
    if (sc_is_mob(entity) && sc_lead_holder(entity))
        SC_PUSH(mobs, entity);
    list_led_by(entity, &mobs);
    for (size_t i = 0; i < mobs.count; i++)
        sc_drop_lead(mobs.items[i], true);
    if (!mobs.count)
        return false;
    sc_entity_game_event(entity, SC_GAME_EVENT_SHEAR, player);
    sc_send_broadcast(level,
                      (sc_broadcast){.pos = sc_centre_of(sc_pos_at(entity->pos)),
                                     .sound = "item.shears.snip",
                                     .category = player ? "player" : sc_sound_category(entity),
                                     .volume = 1,
                                     .pitch = 1});
    return true;
}

static bool cut_leads(sc_level *level, sc_entity *entity, const sc_click *click) {
    if (sc_held_stack(click)->item != SC_ITEM_SHEARS || !sc_cut_leads(level, entity, click->player))
        return false;
    sc_wear_held(level, click, 1);
    return true;
}

bool sc_handle_leads(sc_level *level, sc_entity *mob, const sc_click *click) {
    const sc_entity *player = click->player, *holder = sc_lead_holder(mob);
    if (player && click->is_sneaking && sc_mob_has(mob, SC_MOB_TAKES_LEAD) && !sc_is_baby(mob) &&
        hand_over(player, mob)) {
        sc_entity_game_event(mob, SC_GAME_EVENT_ENTITY_ACTION, player);
        sc_entity_sound(mob, "item.lead.tied", 1, 1);
        return true;
    }
    if (cut_leads(level, mob, click))
        return true;
    if (player && holder == player) {
        sc_drop_lead(mob, !sc_is_creative(click));
        sc_entity_game_event(mob, SC_GAME_EVENT_ENTITY_INTERACT, player);
        sc_entity_sound(mob, "item.lead.untied", 1, 1);
        return true;
    }
    if (!player || sc_held_stack(click)->item != SC_ITEM_LEAD || (holder && holder->player) ||
        !can_tie(mob, player))
        return false;
    sc_drop_lead(mob, true);
    sc_attach_lead(mob, player);
    sc_entity_sound(mob, "item.lead.tied", 1, 1);
    sc_use_up_held(click);
    return true;
}

bool sc_use_leash_knot(sc_level *level, sc_entity *knot, const sc_click *click) {
    if (cut_leads(level, knot, click))
        return true;
    if (!click->player || !(hand_over(click->player, knot) ||
                            (!click->is_sneaking && hand_over(knot, click->player))))
        return false;
    sc_entity_game_event(knot, SC_GAME_EVENT_BLOCK_ATTACH, click->player);
    sc_entity_sound(knot, "item.lead.tied", 1, 1);
    return true;
}

bool sc_tie_leads_to_fence(sc_level *level, const sc_click *click) {
    SC_AUTO sc_entities mobs = {0};
    if (click->player)
        list_led_by(click->player, &mobs);
    sc_entity *knot = mobs.count ? knot_at(level, click->pos) : NULL;
    if (!knot || !hand_over(click->player, knot)) {
        release(knot);
        return false;
    }
    sc_entity_sound(knot, "item.lead.tied", 1, 1);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_ATTACH, click->pos, click->player, SC_AIR);
    return true;
}
