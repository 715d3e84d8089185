// What the commands and dumps of a scenario are written with.
//
// Each subject has a file with one sc_scenario_subject, which lists its verbs, its dumps and the
// fields that it adds to the line of an entity. Whatever no subject lists is reported as not
// measured, so nothing needs a placeholder.
//
// A verb or a dump takes its arguments in order with the sc_take_ functions. Only the first error
// is kept, and after it they return harmless values, or NULL for an entity. So it takes them all,
// and then asks sc_scenario_is_ok once.
#pragma once

#include "replay/scenario/scenario.h"
#include "sim/level/entity_states.h"

typedef struct sc_scenario sc_scenario;

// A command, or a kind of dump. The arguments of the dump `KIND:A,B` are A and B.
typedef struct {
    const char *name;
    void (*run)(sc_scenario *self);
} sc_scenario_verb;

// One subject's part of the language. Any member may be NULL.
typedef struct {
    const sc_scenario_verb *verbs, *dumps; // each ends with {0}
    // The fields of `set NAME FIELD VALUE`, ending with {0}. Each takes the name and the value.
    const sc_scenario_verb *setters;
    // These add fields to the line of any entity, with the sc_show_ functions. The second is only
    // for the longer lines of `xentities`, `xentity`, `mobs` and `mob`.
    void (*describe)(sc_scenario *self, sc_entity *entity);
    void (*describe_more)(sc_scenario *self, sc_entity *entity);
    // Returns an entity's pose in lower case, or NULL to leave that to another subject. If none
    // gives one, it is "standing".
    const char *(*pose)(const sc_entity *entity);
    // Runs after each tick, before the watches print.
    void (*after_tick)(sc_scenario *self);
    // The types of packet of which it sends every one with sc_send_packet, ending with NULL.
    const char *const *packets;
} sc_scenario_subject;

// The subjects. The world and entities in general each have two files.
extern const sc_scenario_subject sc_world_verbs, sc_world_dumps, sc_entity_verbs, sc_entity_dumps,
    sc_living_subject, sc_player_subject, sc_client_subject, sc_mob_subject, sc_loot_subject,
    sc_projectile_subject, sc_packet_subject, sc_spawning_subject;

// All of them, in the order in which they describe an entity, ending with NULL.
extern const sc_scenario_subject *const sc_scenario_subjects[];

// An entity that has a name. It stays in memory after it is removed, as it can still be printed.
typedef struct {
    const char *name;
    sc_entity *entity;
    sc_names packets; // those sent to a player since they were last printed, as "TYPE HEX"
    // What a player was last told of its health and its hunger.
    float sent_health;
    int32_t sent_food;
    bool has_sent_health, was_saturation_zero;
} sc_named_entity;

// A scenario that is being run.
struct sc_scenario {
    sc_level *level; // the one that commands act on
    sc_server *server;
    sc_error *error;
    const char *line; // the whole of the current command
    sc_names words;   // the arguments that have not been taken
    sc_arena scratch; // lasts until the command ends
    sc_arena arena;   // lasts until the run ends
    GString *text;    // the line that is being printed
    int32_t ticks;    // how many have run
    SC_LIST(sc_named_entity) named;

    // The rest is for the runner and the general subjects.
    const sc_scenario_options *options;
    sc_scenario_output *output;
    sc_session *session;
    sc_simulation *simulation; // NULL until a command needs the world
    int32_t line_number, preload_radius, difficulty;
    sc_names boot_rules, watches, events;
    bool prints_results; // `command_env` has asked for the result of each console command
    bool is_watching;    // the watches are printing
    GHashTable *seen;    // the entities that have had a name
    int32_t unnamed_counts[SC_ENTITY_COUNT];
    sc_weather weather; // as it was before the last tick
    int64_t work_left, output_bytes;
};

// Returns whether nothing has failed so far.
static inline bool sc_scenario_is_ok(const sc_scenario *self) {
    return !sc_failed(self->error);
}

// Counts work against the limit, and returns whether the run may go on.
bool sc_spend_work(sc_scenario *self, double amount);

// Runs one tick, and then the watches.
void sc_scenario_tick(sc_scenario *self);

// Prints one dump, such as "blocks:0,0,0,3,3,3".
void sc_run_dump(sc_scenario *self, const char *what);

// Runs a command as the server's console does. One that fails as it runs is no error.
void sc_run_console_command(sc_scenario *self, const char *command);

// Restarts the counter that seeds new entities from the hash of a text, such as an entity's name.
void sc_seed_entities_from(sc_scenario *self, const char *text);

// Returns the entry of that name in a table that ends with {0}, or NULL. The table may be NULL.
const sc_scenario_verb *sc_find_verb(const sc_scenario_verb *table, const char *name);

// Arguments: words.c.

// These take the next argument. It is an error if there is none, or if it is of another kind.
const char *sc_take_word(sc_scenario *self);
int32_t sc_take_int(sc_scenario *self);
int64_t sc_take_long(sc_scenario *self);
double sc_take_double(sc_scenario *self);
bool sc_take_bool(sc_scenario *self);
sc_state sc_take_state(sc_scenario *self);
sc_stack sc_take_stack(sc_scenario *self); // a stack of one
sc_entity_type sc_take_entity_type(sc_scenario *self);
sc_entity *sc_take_entity(sc_scenario *self); // it may have been removed
sc_entity *sc_take_living(sc_scenario *self);
sc_entity *sc_take_player(sc_scenario *self);

// Takes the next argument, which must be one of `choices`, and returns its index. The choices are
// separated by spaces.
int sc_take_choice(sc_scenario *self, const char *choices);

// These take three coordinates, or the six of a box. The blocks of a box count as work.
sc_pos sc_take_pos(sc_scenario *self);
sc_vec sc_take_vec(sc_scenario *self);
sc_block_box sc_take_box(sc_scenario *self);

// These take an optional argument from wherever it is, so call them before those above. The first
// takes a word such as `sim`. The second takes `KEY=VALUE` and returns the value, and the third a
// compound in SNBT; each returns NULL if there is none.
bool sc_take_flag(sc_scenario *self, const char *flag);
const char *sc_take_option(sc_scenario *self, const char *key);
const sc_nbt *sc_take_snbt(sc_scenario *self);

// Makes the parts of a text such as "1,2,3" the next arguments.
void sc_unpack_words(sc_scenario *self, const char *text);

// Names: names.c.

// Gives an entity a name, which it takes from any other that had it.
void sc_name_entity(sc_scenario *self, const char *name, sc_entity *entity);

// Names each entity that has never had a name `type#n`, in the order of their ids. One whose UUID
// is in use is removed.
void sc_name_new_entities(sc_scenario *self);

// Returns the entity of that name. If there is none, it fails and returns NULL.
sc_entity *sc_entity_named(sc_scenario *self, const char *name);

// Returns what the scenario keeps for an entity, or NULL if it has no name. The pointer is good
// until another entity is named.
sc_named_entity *sc_named_entity_of(sc_scenario *self, const sc_entity *entity);

// These return the name of an entity or of a UUID's owner, or else the UUID, or "-" for NULL.
const char *sc_name_of(sc_scenario *self, const sc_entity *entity);
const char *sc_name_of_uuid(sc_scenario *self, const int32_t *uuid);

// Does the same for a tag that holds a UUID. Anything else gives "-".
const char *sc_name_in_tag(sc_scenario *self, const sc_nbt *uuid);

// Printing: printing.c. A text that is returned lasts until the command ends.

// Prints a whole line.
void sc_print_line(sc_scenario *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Records that the game would print lines here that start with `start`, and names them.
void sc_print_gap(sc_scenario *self, const char *start, const char *what);

// Returns a formatted text.
const char *sc_scenario_text(sc_scenario *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

// These return a number as Java prints it, and a vector as three doubles with commas between.
const char *sc_double_text(sc_scenario *self, double value);
const char *sc_float_text(sc_scenario *self, float value);
const char *sc_vec_text(sc_scenario *self, sc_vec value);

// Sorts the parts, and returns them with the separator between, or "-" if there are none.
const char *sc_sorted_text(sc_scenario *self, sc_names *parts, const char *separator);

// Returns a block state with all its properties.
const char *sc_state_text(sc_scenario *self, sc_state state);

// Returns SNBT with sorted keys. The game quotes a key such as "minecraft:damage", as in a BE line,
// but the other lines have bare keys.
const char *sc_snbt_text(sc_scenario *self, const sc_nbt *tag, bool quotes_keys);

// Returns "empty" or `id*count/dmg=wear`, and then the stack's own components if that is asked.
const char *sc_stack_text(sc_scenario *self, sc_stack stack, bool with_components);

// These add ` key=value` to the line of the entity that is being described. A flag is 0 or 1.
void sc_show_text(sc_scenario *self, const char *key, const char *value);
void sc_show_int(sc_scenario *self, const char *key, int64_t value);
void sc_show_flag(sc_scenario *self, const char *key, bool value);
void sc_show_float(sc_scenario *self, const char *key, float value);
void sc_show_double(sc_scenario *self, const char *key, double value);

// Entities: entity_verbs.c and entity_dumps.c.

// Takes `NAME TYPE X Y Z [YAW PITCH] [SNBT]`, and spawns and names that entity. NULL on failure.
sc_entity *sc_spawn_from_words(sc_scenario *self);

// Prints the E line of an entity, or the P line of a player. `is_long` adds the longer fields.
void sc_print_entity(sc_scenario *self, sc_entity *entity, bool is_long);

// Prints the line of each entity that is alive, is no player and passes `is_wanted`,
// which may be NULL, in the order of their ids.
void sc_print_entities(sc_scenario *self, bool (*is_wanted)(const sc_entity *), bool is_long);

// Packets and broadcasts: packets.c.

// Sends a player a packet of a type such as "set_health". `hex` is its id and its payload.
void sc_send_packet(sc_scenario *self, const sc_entity *player, const char *type, const char *hex);

// Sends a player the packet that tells it of its experience.
void sc_send_experience(sc_scenario *self, const sc_entity *player);

// Returns the bits of a float, which a packet holds as "%08x".
uint32_t sc_float_bits(float value);

// Keeps a broadcast for the dump `events`. It is the server's listener, and `context` the scenario.
void sc_record_broadcast(void *context, sc_level *level, const struct sc_broadcast *broadcast);
