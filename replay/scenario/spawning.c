// What a scenario does to spawn mobs by the game's rules, and prints of the mob caps. subjects.h
// says how to add to it.
#include "replay/scenario/subjects.h"

#include "sim/environment/natural_spawner.h"
#include "sim/level/chunks.h"
#include "sim/level/difficulty.h"
#include "sim/level/mob_spawning.h"

static void mobspawn(sc_scenario *self) {
    bool is_finalised = !sc_take_flag(self, "nofinalize");
    const char *reason_name = sc_take_option(self, "reason");
    sc_entity *mob = sc_spawn_from_words(self);
    sc_spawn_reason reason = SC_SPAWN_REASON_COMMAND;
    if (reason_name) {
        sc_unpack_words(self, reason_name);
        reason = (sc_spawn_reason)sc_take_choice(
            self,
            "natural chunk_generation spawner structure breeding mob_summoned jockey event "
            "conversion reinforcement triggered bucket spawn_item_use command dispenser patrol "
            "trial_spawner");
    }
    if (mob && is_finalised && sc_scenario_is_ok(self))
        sc_finalize_spawn(self->level, mob, reason);
}

static void print_counts(sc_scenario *self, const sc_spawn_state *state) {
    g_autoptr(GString) counts = g_string_new(NULL), caps = g_string_new(NULL),
                       charges = g_string_new(NULL);
    for (sc_mob_category each = 0; each < SC_MOB_CATEGORIES; each++) {
        g_string_append_printf(counts, "%s:%d;", sc_mob_categories[each].name, state->counts[each]);
        g_string_append_printf(caps, "%s:%d;", sc_mob_categories[each].name,
                               sc_scaled_cap(state, sc_mob_categories[each].cap));
    }
    for (size_t i = 0; i < state->charges.count; i++) {
        sc_point_charge each = state->charges.items[i];
        g_string_append_printf(charges, "%s%d,%d,%d:%s", i ? ";" : "", each.pos.x, each.pos.y,
                               each.pos.z, sc_double_text(self, each.charge));
    }
    sc_print_line(self, "SPAWNSTATE chunks=%d counts=%smisc:0 caps=%smisc:%d charges=%s",
                  state->counted_chunks, counts->str, caps->str, sc_scaled_cap(state, -1),
                  charges->len ? charges->str : "-");
}

static void spawn_state(sc_scenario *self) {
    g_auto(sc_spawn_state) state;
    sc_start_spawn_state(&state, self->level);
    print_counts(self, &state);
}

// Returns the categories that a list such as "monster,creature" names.
static unsigned take_categories(sc_scenario *self, const char *names) {
    unsigned chosen = 0;
    sc_unpack_words(self, names);
    while (self->words.count && sc_scenario_is_ok(self))
        chosen |=
            1U << sc_take_choice(self, "monster creature ambient axolotls "
                                       "underground_water_creature water_creature water_ambient");
    return chosen;
}

static const char *categories_text(sc_scenario *self, unsigned categories) {
    const char *text = "";
    SC_EACH_BIT (category, categories) {
        text = sc_scenario_text(self, "%s%s%s", text, *text ? "," : "",
                                sc_mob_categories[category].name);
    }
    return *text ? text : "-";
}

// The option `enemies` is true, false, or "flag" for what the game rules say. Peaceful does not
// count.
static bool admits_monsters(const sc_scenario *self, const char *option) {
    const int32_t *rules = self->server->game_rules;
    if (option && strcmp(option, "flag") == 0)
        return rules[SC_RULE_SPAWN_MOBS] && rules[SC_RULE_SPAWN_MONSTERS];
    return !option || strcmp(option, "true") == 0;
}

static void spawnpass(sc_scenario *self) {
    const char *at = sc_take_option(self, "chunk"), *names = sc_take_option(self, "cats"),
               *enemies = sc_take_option(self, "enemies"),
               *animals = sc_take_option(self, "persistent");
    int64_t seed = sc_take_long(self);
    sc_unpack_words(self, at ? at : "0,0");
    sc_chunk_pos chunk = {sc_take_int(self), 0};
    chunk.z = sc_take_int(self);
    unsigned categories = names ? take_categories(self, names) : 0;
    if (!sc_scenario_is_ok(self) || !sc_spend_work(self, 4096))
        return;
    sc_level *level = self->level;
    level->random = sc_random_seeded(SC_RANDOM_LEGACY, seed);
    g_auto(sc_spawn_state) state;
    sc_start_spawn_state(&state, level);
    if (!names)
        categories =
            sc_open_categories(&state, admits_monsters(self, enemies),
                               animals ? strcmp(animals, "true") == 0 : sc_are_animals_due(level));
    const sc_live_chunk *live = sc_chunk_pos_storable(chunk) ? sc_loaded_chunk(level, chunk) : NULL;
    bool is_allowed = live && live->ticks_entities;
    sc_print_line(self, "SPAWNPASS seed=%" G_GINT64_FORMAT " chunk=%d,%d cats=%s allowed=%d", seed,
                  chunk.x, chunk.z, categories_text(self, categories), is_allowed);
    size_t first_new = level->entities->all.count;
    if (is_allowed)
        sc_spawn_for_chunk(&state, chunk, categories);
    sc_name_new_entities(self);
    for (size_t i = first_new; i < level->entities->all.count; i++)
        if (!level->entities->all.items[i]->is_removed)
            sc_print_entity(self, level->entities->all.items[i], true);
    print_counts(self, &state);
}

static void difficulty(sc_scenario *self) {
    static const char *const names[] = {"peaceful", "easy", "normal", "hard"};
    sc_pos pos = sc_take_pos(self);
    const sc_live_chunk *live =
        sc_scenario_is_ok(self) ? sc_level_chunk(self->level, sc_chunk_of(pos)) : NULL;
    if (!live)
        return;
    float local = sc_local_difficulty(self->level, pos);
    sc_print_line(
        self,
        "DIFFICULTY %d %d %d base=%s effective=%s special=%s hard=%d inhabited=%" G_GINT64_FORMAT,
        pos.x, pos.y, pos.z, names[self->server->difficulty], sc_float_text(self, local),
        sc_float_text(self, sc_special_multiplier(local)), local >= SC_HARD,
        live->chunk->inhabited_ticks);
}

static const sc_scenario_verb verbs[] = {{"mobspawn", mobspawn}, {"spawnpass", spawnpass}, {0}};
static const sc_scenario_verb dumps[] = {
    {"difficulty", difficulty}, {"spawn_state", spawn_state}, {0}};

const sc_scenario_subject sc_spawning_subject = {.verbs = verbs, .dumps = dumps};
