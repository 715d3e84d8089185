// Unverified: no capture checks the moment at which the functions of #load and #tick run.
#include "replay/simulation/saves/save_rules.h"

#include "sim/data/identifier.h"
#include "sim/data/tags.h"
#include "sim/level/experiments.h"
#include "sim/level/players.h"

// The functions that the packs run unasked.
struct sc_tagged_functions {
    sc_names on_load, on_tick; // the commands that run them
    const char *rewarding;     // an advancement that runs one, or NULL
    sc_error failure;          // of reading the above
};

// All that trade_rebalance changes is in its pack, or in the AI of villagers. The experiments that
// are older have become part of the game.
static void apply_experiment(sc_level *level, const char *id) {
    static const char *const harmless[] = {"trade_rebalance", "bundle", "update_1_20",
                                           "update_1_21", "winter_drop"};
    g_autofree char *what = g_strconcat("the experiment ", sc_short_name(id), NULL);
    if (sc_names_vanilla(id, "redstone_experiments"))
        level->server->experiments |= SC_REDSTONE_EXPERIMENTS;
    else if (sc_names_vanilla(id, "minecart_improvements"))
        level->server->experiments |= SC_MINECART_IMPROVEMENTS;
    else if (sc_find_name(sc_short_name(id), harmless, G_N_ELEMENTS(harmless)) < 0)
        sc_note_unsupported_everywhere(level, level->server->spawn, what);
}

static sc_names read_function_tag(sc_simulation *simulation, const char *tag, sc_error *error) {
    sc_packs *packs = simulation->server->packs;
    sc_names commands = {0};
    if (!sc_packs_has(packs, "tags/function", tag + 1))
        return commands;
    g_autoptr(cJSON) field = cJSON_CreateString(tag);
    g_autoptr(GPtrArray) ids = sc_doc_id_set(packs, "function", &SC_DOC(tag, field, error), field);
    for (guint i = 0; i < ids->len; i++) {
        g_autofree char *command = g_strconcat("function ", ids->pdata[i], NULL);
        SC_PUSH(commands, sc_arena_text(&simulation->arena, command));
    }
    sc_arena_own(&simulation->arena, commands.items);
    return commands;
}

static const char *find_rewarding_advancement(sc_simulation *simulation) {
    sc_packs *packs = simulation->server->packs;
    if (sc_packs_find_role(packs, SC_SAVED_PACK) == sc_packs_count(packs))
        return NULL;
    g_autoptr(GPtrArray) ids = sc_packs_list(packs, "advancement");
    for (size_t pack = 0; pack < sc_packs_count(packs); pack++)
        for (guint i = 0; i < ids->len && sc_packs_role(packs, pack) == SC_SAVED_PACK; i++) {
            sc_doc doc;
            sc_error unread = {0};
            if (sc_packs_read_from(packs, pack, "advancement", ids->pdata[i], &doc, &unread) &&
                sc_json_get(sc_json_get(doc.root, "rewards"), "function"))
                return sc_arena_text(&simulation->arena, ids->pdata[i]);
        }
    return NULL;
}

// simctl cannot tell syntax that the game would reject from syntax that only it cannot read.
static void note_failure(sc_level *level, const sc_error *error) {
    g_autofree char *what =
        error->kind == SC_UNSUPPORTED
            ? sc_unsupported_of_error(error)
            : g_strdup_printf("a function that cannot be read (%s)", error->message);
    sc_note_unsupported_everywhere(level, level->server->spawn, what);
}

// The server runs them in the overworld, at the world's spawn.
static void run_commands(sc_simulation *simulation, const sc_names *commands) {
    for (size_t i = 0; i < commands->count; i++) {
        sc_level *level =
            sc_simulation_level(simulation, "minecraft:overworld", &simulation->level->error);
        if (!level)
            return;
        sc_pos spawn = sc_world_spawn(simulation->server);
        sc_error error = {0};
        sc_run_command(commands->items[i],
                       (sc_command_source){.level = level,
                                           .game = level->view.tags->game,
                                           .command_data = &simulation->command_data,
                                           .pos = {{spawn.x, spawn.y, spawn.z}},
                                           .has_position = true},
                       &error);
        if (sc_failed(&error))
            note_failure(level, &error);
    }
}

static void run_tagged_functions(void *context) {
    sc_simulation *simulation = context;
    const struct sc_tagged_functions *functions = simulation->tagged_functions;
    if (sc_failed(&functions->failure))
        note_failure(simulation->level, &functions->failure);
    if (sc_ticks_run(simulation->level) == 0)
        run_commands(simulation, &functions->on_load);
    run_commands(simulation, &functions->on_tick);
    SC_EACH_LEVEL (level, simulation->server) {
        if (!functions->rewarding || level->entities->players.count == 0)
            continue;
        g_autofree char *what =
            g_strconcat("the function of the advancement ", functions->rewarding, NULL);
        sc_note_unsupported_everywhere(level, sc_pos_at(level->entities->players.items[0]->pos),
                                       what);
    }
}

static struct sc_tagged_functions *read_tagged_functions(sc_simulation *simulation) {
    struct sc_tagged_functions *functions =
        SC_ARENA_NEW(&simulation->arena, struct sc_tagged_functions, 1);
    functions->on_load = read_function_tag(simulation, "#load", &functions->failure);
    functions->on_tick = read_function_tag(simulation, "#tick", &functions->failure);
    functions->rewarding = find_rewarding_advancement(simulation);
    return functions;
}

void sc_apply_save_findings(sc_simulation *simulation) {
    const sc_save_findings *findings = &simulation->provider->findings;
    sc_server *server = simulation->server;
    server->lacks_seed = findings->lacks_seed;
    for (size_t i = 0; i < findings->packs.experiments.count; i++)
        apply_experiment(simulation->level, findings->packs.experiments.items[i]);
    for (size_t i = 0; i < findings->packs.unreadable.count; i++)
        sc_note_unsupported_everywhere(simulation->level, server->spawn,
                                       findings->packs.unreadable.items[i]);
    if (!simulation->tagged_functions)
        simulation->tagged_functions = read_tagged_functions(simulation);
    server->run_tagged_functions = run_tagged_functions;
}
