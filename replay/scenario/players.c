// What a scenario does to players, and prints of them. What their clients do is in clients.c.
#include "replay/scenario/subjects.h"

#include "sim/blocks/containers/menus/workstations.h"
#include "sim/data/identifier.h"
#include "sim/entity/move.h"
#include "sim/entity/player/player.h"
#include "sim/level/experience.h"
#include "sim/level/living/equipment.h"

// With no client to say so, a player that the server does not move starts on any ground below it.
static void spawn_player(sc_scenario *self) {
    bool is_simulated = sc_take_flag(self, "sim");
    sc_take_flag(self, "joinburst");
    const char *name = sc_take_word(self);
    int mode = sc_take_choice(self, "creative survival adventure spectator");
    sc_vec pos = sc_take_vec(self);
    if (!sc_is_player_name(name) || sc_find_player(self->server, name) ||
        self->level->entities->players.count == SC_MAX_PLAYERS)
        sc_fail(self->error, "%s cannot join", name);
    if (!sc_scenario_is_ok(self))
        return;
    sc_seed_entities_from(self, name);
    sc_entity *player = sc_player_spawn(self->level, name, pos);
    sc_set_player_control(player, is_simulated ? SC_MOVES_ON_SERVER : SC_MOVES_BY_PACKETS);
    sc_set_game_mode(player, (sc_game_mode)mode);
    player->player->inventory.lacks_permission = true;
    player->player->last_good_pos = player->pos;
    // Its client confirms where it was put, and the server wraps the yaw of any such packet.
    player->yaw = self->words.count > 0 ? (float)sc_wrap_degrees(sc_take_double(self)) : 0;
    player->pitch = self->words.count > 0 ? (float)sc_take_double(self) : 0;
    if (!is_simulated)
        sc_set_on_ground(
            self->level, player,
            !sc_is_clear(self->level, player, sc_box_move(player->box, sc_vec_of(0, -1e-3, 0))),
            (sc_vec){0});
    sc_name_entity(self, name, player);
}

// The slot is one of equipment, or for a player hotbarN or invN.
static void give(sc_scenario *self) {
    sc_entity *entity = sc_take_living(self);
    const char *name = sc_take_word(self);
    sc_stack stack = sc_take_stack(self);
    int32_t count = self->words.count > 0 ? sc_take_int(self) : 1;
    int slot = sc_find_name(name, sc_slot_names, SC_EQUIPMENT_SLOTS);
    gint64 index = -1;
    if (g_str_has_prefix(name, "hotbar") || g_str_has_prefix(name, "inv"))
        g_ascii_string_to_signed(name + strcspn(name, G_CSET_DIGITS), 10, 0, SC_INVENTORY_SLOTS - 1,
                                 &index, NULL);
    if (!sc_scenario_is_ok(self))
        return;
    if (count > UINT8_MAX)
        sc_fail_unsupported(self->error, "a stack of over %d is not supported", UINT8_MAX);
    else if (slot >= 0)
        sc_equip(entity, (sc_equipment_slot)slot, sc_stack_with_count(stack, count));
    else if (index >= 0 && entity->player)
        entity->player->inventory.slots[index] = sc_stack_with_count(stack, count);
    else
        sc_fail(self->error, "it has no slot %s", name);
}

static void make_operator(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    if (player)
        player->player->inventory.lacks_permission = false;
}

static void award(sc_scenario *self) {
    sc_vec pos = sc_take_vec(self);
    int32_t points = sc_take_int(self);
    sc_vec direction = self->words.count > 0 ? sc_take_vec(self) : (sc_vec){0};
    if (sc_scenario_is_ok(self))
        sc_award_experience(self->level, pos, direction, points);
}

static void set_food(sc_scenario *self) {
    sc_entity *entity = sc_take_player(self);
    if (entity)
        entity->player->food.level = sc_take_int(self);
}

static void set_saturation(sc_scenario *self) {
    sc_entity *entity = sc_take_player(self);
    if (entity)
        entity->player->food.saturation = (float)sc_take_double(self);
}

static void set_exhaustion(sc_scenario *self) {
    sc_entity *entity = sc_take_player(self);
    if (entity)
        entity->player->food.exhaustion = (float)sc_take_double(self);
}

static void set_level(sc_scenario *self) {
    sc_entity *entity = sc_take_player(self);
    if (!entity)
        return;
    entity->player->experience.level = sc_take_int(self);
    entity->player->experience.has_changed = true;
}

static void set_enchantment_seed(sc_scenario *self) {
    sc_entity *entity = sc_take_player(self);
    if (entity)
        entity->player->inventory.enchantment_seed = sc_take_int(self);
}

static void describe_orb(sc_scenario *self, const sc_orb_state *orb) {
    sc_show_int(self, "value", orb->value);
    sc_show_int(self, "count", orb->count);
    sc_show_int(self, "age", orb->age);
    sc_show_int(self, "health", orb->health);
}

static void describe(sc_scenario *self, sc_entity *entity) {
    const sc_player *player = entity->player;
    if (entity->kind == SC_KIND_ORB)
        describe_orb(self, sc_as_orb(entity));
    if (!player)
        return;
    const sc_experience *experience = &player->experience;
    sc_show_text(self, "gm", sc_game_mode_names[player->inventory.game_mode]);
    sc_show_int(self, "food", player->food.level);
    sc_show_float(self, "sat", player->food.saturation);
    sc_show_float(self, "exh", player->food.exhaustion);
    sc_show_text(self, "xp",
                 sc_scenario_text(self, "%d/%d/%s", experience->level, experience->total,
                                  sc_float_text(self, experience->progress)));
    sc_show_int(self, "sel", player->inventory.selected);
    sc_show_text(self, "main", sc_stack_text(self, *sc_equipment(entity, SC_MAINHAND), true));
}

static void dump_inventory(sc_scenario *self) {
    const sc_entity *entity = sc_take_player(self);
    for (int slot = 0; entity && slot < SC_INVENTORY_SLOTS; slot++)
        if (entity->player->inventory.slots[slot].count)
            sc_print_line(self, "I %s %d %s", sc_name_of(self, entity), slot,
                          sc_stack_text(self, entity->player->inventory.slots[slot], true));
}

// simctl keeps no statistics. Saying how their lines start keeps the dump's other lines measured.
static void dump_stats(sc_scenario *self) {
    if (sc_take_player(self))
        sc_print_gap(self, "STAT ", "statistics");
}

static void dump_use(sc_scenario *self) {
    const sc_entity *entity = sc_take_player(self);
    if (!entity)
        return;
    const sc_use_state *use = &entity->player->use;
    sc_print_line(self, "USE %s hand=%s item=%s remaining=%d ticks=%" G_GINT64_FORMAT " kinetic=%d",
                  sc_name_of(self, entity), use->is_offhand ? "off" : "main",
                  sc_stack_text(self, use->stack, false), use->ticks_left,
                  (int64_t)use->length - use->ticks_left, use->stabbed_count);
}

static int by_group(const void *a, const void *b, void *context) {
    return strcmp(((const sc_cooldown *)a)->group, ((const sc_cooldown *)b)->group);
}

static void dump_cooldowns(sc_scenario *self) {
    const sc_entity *entity = sc_take_player(self);
    if (!entity)
        return;
    sc_cooldown sorted[SC_MAX_COOLDOWNS];
    memcpy(sorted, entity->player->cooldowns, sizeof sorted);
    sc_sort(sorted, SC_MAX_COOLDOWNS, sizeof *sorted, by_group, NULL);
    for (int i = 0; i < SC_MAX_COOLDOWNS; i++)
        if (sorted[i].ticks > 0)
            sc_print_line(self, "CD %s group=%s remaining=%d", sc_name_of(self, entity),
                          sorted[i].group, sorted[i].ticks);
}

// The line MENU has a count of packets, and the lines MD have what only a screen shows.
static void dump_menu(sc_scenario *self) {
    sc_entity *entity = sc_take_player(self);
    if (!entity)
        return;
    sc_click user = sc_click_of(entity, false);
    sc_menu_view view = sc_view_menu(entity->level, &user);
    sc_print_gap(self, "MENU ", "a menu's state id");
    if (view.menu->kind == SC_MENU_UNMODELLED)
        sc_print_gap(self, "MS ", "the slots of that menu");
    for (int slot = 0; slot < view.count && view.menu->kind != SC_MENU_UNMODELLED; slot++)
        if (sc_menu_stack(&view, slot).count)
            sc_print_line(self, "MS %d %s", slot,
                          sc_stack_text(self, sc_menu_stack(&view, slot), true));
    if (!view.workstation) {
        sc_print_gap(self, "MD ", "a menu's data slots");
        return;
    }
    int32_t values[SC_MAX_MENU_DATA];
    int count = view.workstation->data ? view.workstation->data(&view, values) : 0;
    for (int i = 0; i < count; i++)
        sc_print_line(self, "MD %d %d", i, values[i]);
}

// Returns a number as a packet holds it: seven bits to a byte, from the lowest.
static const char *varint_text(sc_scenario *self, uint32_t value) {
    return sc_scenario_text(self, "%02x%s", value > 0x7F ? (value & 0x7F) | 0x80 : value,
                            value > 0x7F ? varint_text(self, value >> 7) : "");
}

void sc_send_experience(sc_scenario *self, const sc_entity *player) {
    const sc_experience *experience = &player->player->experience;
    sc_send_packet(self, player, "set_experience",
                   sc_scenario_text(self, "69%08x%s%s", sc_float_bits(experience->progress),
                                    varint_text(self, (uint32_t)experience->level),
                                    varint_text(self, (uint32_t)experience->total)));
}

// Of its saturation, a player hears only when that becomes zero or stops being so.
static void send_health(sc_scenario *self, sc_named_entity *named) {
    const sc_entity *player = named->entity;
    sc_food food = player->player->food;
    if (named->has_sent_health && named->sent_health == player->living->health &&
        named->sent_food == food.level && named->was_saturation_zero == (food.saturation == 0))
        return;
    named->has_sent_health = true;
    named->sent_health = player->living->health;
    named->sent_food = food.level;
    named->was_saturation_zero = food.saturation == 0;
    sc_send_packet(self, player, "set_health",
                   sc_scenario_text(self, "6a%08x%s%08x", sc_float_bits(named->sent_health),
                                    varint_text(self, (uint32_t)food.level),
                                    sc_float_bits(food.saturation)));
}

static void after_tick(sc_scenario *self) {
    for (size_t i = 0; i < self->named.count; i++) {
        sc_entity *entity = self->named.items[i].entity;
        if (!entity->player || entity->is_removed)
            continue;
        send_health(self, &self->named.items[i]);
        if (entity->player->experience.has_changed)
            sc_send_experience(self, entity);
        entity->player->experience.has_changed = false;
    }
}

static const sc_scenario_verb verbs[] = {
    {"award", award}, {"give", give}, {"op", make_operator}, {"spawn_player", spawn_player}, {0}};
static const sc_scenario_verb dumps[] = {{"cooldowns", dump_cooldowns},
                                         {"inventory", dump_inventory},
                                         {"menu", dump_menu},
                                         {"stats", dump_stats},
                                         {"use", dump_use},
                                         {0}};
static const sc_scenario_verb setters[] = {
    {"enchant_seed", set_enchantment_seed}, {"exhaustion", set_exhaustion}, {"food", set_food},
    {"saturation", set_saturation},         {"xp_level", set_level},        {0}};
static const char *const packets[] = {"set_experience", "set_health", NULL};

const sc_scenario_subject sc_player_subject = {.verbs = verbs,
                                               .dumps = dumps,
                                               .setters = setters,
                                               .describe = describe,
                                               .after_tick = after_tick,
                                               .packets = packets};
