// Armour stands: wearing what a hand gives them, and breaking. Their poses are kept as given.
//
// Unverified: captures check only how they fall, and that lightning spares them.
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/item/components.h"
#include "sim/level/drops.h"
#include "sim/loot/enchantments/enchantments.h"

enum {
    SECOND_HIT_TICKS = 5, // a second punch within this time breaks it
    BURNING_TICKS = 100,
    // `DisabledSlots` has a bit for each slot at each of these offsets.
    NO_USE = 0,
    NO_TAKING = 8,
    NO_PUTTING = 16,
};

static int64_t *last_hit_of(const sc_entity *stand) {
    return stand->living->own;
}

static bool has_physics(const sc_entity *stand) {
    return !stand->living->is_marker && !stand->has_no_gravity;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *stand) {
    static const char *const flags[] = {"Invisible", "ShowArms", "NoBasePlate"};
    sc_living *living = stand->living;
    sc_field_flag(codec, "Small", &living->is_small);
    if (codec->is_reading || living->is_marker)
        sc_field_flag(codec, "Marker", &living->is_marker);
    if (codec->is_snapshot)
        sc_field_long(codec, "simctl:last_hit", last_hit_of(stand));
    if (codec->is_reading) {
        stand->passes_through_blocks = !has_physics(stand);
        return;
    }
    sc_kept_data data = {codec->arena, codec->tag};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        sc_keep_integer(data, flags[i], SC_NBT_BYTE, sc_mob_flag(stand, flags[i]));
    sc_keep_integer(data, "DisabledSlots", SC_NBT_INT,
                    sc_nbt_integer(stand->rest, "DisabledSlots", 0));
    sc_kept_child(data, "Pose");
    sc_kept_child(sc_kept_child(data, "Brain"), "memories");
}

static sc_dimensions dimensions(const sc_entity *stand, sc_dimensions usual) {
    if (stand->living->is_small)
        usual.eye_height = 0.9875F;
    return stand->living->is_marker ? (sc_dimensions){0} : usual;
}

static void travel(sc_level *level, sc_entity *stand) {
    stand->passes_through_blocks = !has_physics(stand);
    if (has_physics(stand))
        sc_living_travel(level, stand);
}

static bool is_pushable(const sc_entity *stand, bool usual) {
    return false;
}

// It pushes only a plain minecart that is very close to it.
static void push_entities(sc_level *level, sc_entity *stand) {
    SC_EACH_ENTITY (other, level, stand->box) {
        if (other->type == SC_ENTITY_MINECART &&
            sc_vec_length_squared(sc_vec_subtract(stand->pos, other->pos)) <= 0.2)
            sc_push_entity(level, other, stand);
    }
}

static void vanish(sc_level *level, sc_entity *stand, sc_damage_source source) {
    sc_entity_discard(level, stand);
    sc_entity_game_event(stand, SC_GAME_EVENT_ENTITY_DIE,
                         source.attacker ? source.attacker : stand);
}

static void fall_apart(sc_level *level, sc_entity *stand, sc_damage_source source) {
    sc_sound_at_entity(stand, "entity.armor_stand.break", 1, 1);
    sc_drop_death_loot(level, stand, source);
    for (sc_equipment_slot slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++) {
        sc_stack worn = sc_stack_split(sc_equipment(stand, slot), SC_MAX_STACK);
        if (worn.count && !sc_has_enchantment_effect(level, worn, "prevent_equipment_drop"))
            sc_pop_item(level, sc_above(sc_pos_at(stand->pos)), worn);
    }
    vanish(level, stand, source);
}

static void char_by(sc_level *level, sc_entity *stand, float damage, sc_damage_source source) {
    if (stand->living->health - damage <= 0.5F) {
        fall_apart(level, stand, source);
        return;
    }
    sc_set_health(stand, stand->living->health - damage);
    sc_entity_game_event(stand, SC_GAME_EVENT_ENTITY_DAMAGE, source.attacker);
}

// Only a stand that is struck down drops itself.
static bool strike(sc_level *level, sc_entity *stand, sc_damage_source source) {
    const sc_entity *attacker = source.attacker;
    bool is_fatal = sc_damage_is(level, source, "always_kills_armor_stands");
    if ((!is_fatal && !sc_damage_is(level, source, "can_break_armor_stand")) ||
        (attacker &&
         (sc_is_player_in(attacker, SC_ADVENTURE) || sc_is_player_in(attacker, SC_SPECTATOR))))
        return false;
    if (attacker && sc_is_player_in(attacker, SC_CREATIVE)) {
        sc_sound_at_entity(stand, "entity.armor_stand.break", 1, 1);
        vanish(level, stand, source);
    } else if (!is_fatal && level->game_time - SECOND_HIT_TICKS > *last_hit_of(stand)) {
        sc_entity_game_event(stand, SC_GAME_EVENT_ENTITY_DAMAGE, attacker);
        *last_hit_of(stand) = level->game_time;
    } else {
        const sc_nbt *name = sc_nbt_child(stand->rest, "CustomName");
        sc_stack item = sc_stack_of(SC_ITEM_ARMOR_STAND, 1);
        sc_pop_item(level, sc_pos_at(stand->pos),
                    name ? sc_with_component(&level->server->components, item, "custom_name", name)
                         : item);
        fall_apart(level, stand, source);
    }
    return true;
}

static bool hurt(sc_level *level, sc_entity *stand, float damage, sc_damage_source source) {
    if (source.attacker && sc_is_mob(source.attacker) &&
        !level->server->game_rules[SC_RULE_MOB_GRIEFING])
        return false;
    if (sc_damage_is(level, source, "bypasses_invulnerability")) {
        vanish(level, stand, source);
        return false;
    }
    if (stand->living->is_marker || sc_mob_flag(stand, "Invisible"))
        return false;
    if (sc_damage_is(level, source, "is_explosion"))
        fall_apart(level, stand, source);
    else if (sc_damage_is(level, source, "ignites_armor_stands") && !sc_is_on_fire(stand))
        sc_ignite(stand, BURNING_TICKS);
    else if (sc_damage_is(level, source, "ignites_armor_stands"))
        char_by(level, stand, 0.15F, source);
    else if (sc_damage_is(level, source, "burns_armor_stands") && stand->living->health > 0.5F)
        char_by(level, stand, 4, source);
    else
        return strike(level, stand, source);
    return false;
}

// The game numbers the off hand after the armour.
static bool forbids(const sc_entity *stand, sc_equipment_slot slot, int offset) {
    static const int bits[SC_EQUIPMENT_SLOTS] = {0, 5, 1, 2, 3, 4, 6, 7};
    return (sc_nbt_integer(stand->rest, "DisabledSlots", 0) >> (bits[slot] + offset) & 1) != 0;
}

static bool can_use_slot(const sc_entity *stand, sc_equipment_slot slot) {
    return slot < SC_BODY && !forbids(stand, slot, NO_USE) &&
           (slot > SC_OFFHAND || sc_mob_flag(stand, "ShowArms"));
}

// Returns the slot whose item is at that height.
static sc_equipment_slot slot_at(const sc_entity *stand, double y) {
    static const struct {
        sc_equipment_slot slot;
        double bottom[2], top[2]; // of a large stand and of a small one
    } parts[] = {{SC_FEET, {0.1, 0.1}, {0.55, 0.9}},
                 {SC_CHEST, {0.9, 1.2}, {1.6, 1.9}},
                 {SC_LEGS, {0.4, 0.4}, {1.2, 1.4}},
                 {SC_HEAD, {1.6, 1.6}, {INFINITY, INFINITY}}};
    bool is_small = stand->living->is_small;
    y /= stand->living->scale * (is_small ? 0.5 : 1);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (y >= parts[i].bottom[is_small] && y < parts[i].top[is_small] &&
            sc_equipment(stand, parts[i].slot)->count)
            return parts[i].slot;
    return sc_equipment(stand, SC_MAINHAND)->count ? SC_MAINHAND : SC_OFFHAND;
}

static bool swap(sc_entity *stand, sc_equipment_slot slot, const sc_click *click) {
    sc_stack worn = *sc_equipment(stand, slot), *held = sc_held_stack(click);
    if (forbids(stand, slot, worn.count ? NO_TAKING : NO_PUTTING) ||
        (worn.count && held->count > 1) || (!worn.count && !held->count))
        return false;
    sc_equip(stand, slot, sc_stack_with_count(*held, MIN(held->count, 1)));
    if (worn.count)
        *held = worn;
    else
        sc_use_up_held(click);
    return true;
}

static bool interact(sc_level *level, sc_entity *stand, const sc_click *click) {
    sc_stack held = *sc_held_stack(click);
    if (stand->living->is_marker || held.item == SC_ITEM_NAME_TAG)
        return sc_use_name_tag(level, stand, click);
    sc_equipment_slot slot =
        held.count ? sc_slot_for(stand, held) : slot_at(stand, click->cursor.y);
    if (!can_use_slot(stand, slot)) {
        if (held.count)
            return false;
        slot = SC_MAINHAND;
    }
    return swap(stand, slot, click);
}

static bool ignore_lightning(sc_level *level, sc_entity *stand, sc_entity *bolt) {
    return true;
}

static const char *sound(sc_entity *stand, sc_living_sound sound, const sc_damage_source *source,
                         const char *usual) {
    return sound == SC_SOUND_SMALL_FALL || sound == SC_SOUND_BIG_FALL ? "entity.armor_stand.fall"
                                                                      : usual;
}

const sc_living_rules sc_armour_stand_rules = {.state_bytes = sizeof(int64_t),
                                               .fields = fields,
                                               .dimensions = dimensions,
                                               .travel = travel,
                                               .is_pushable = is_pushable,
                                               .push_entities = push_entities,
                                               .hurt = hurt,
                                               .can_use_slot = can_use_slot,
                                               .sound = sound,
                                               .interact = interact,
                                               .thunder_hit = ignore_lightning};
