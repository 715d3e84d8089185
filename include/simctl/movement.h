// A player's movement, a tick at a time, over the caller's own blocks. Nothing here keeps state, so
// any number of threads may move different players. docs/movement.md is the manual.
#pragma once

#include <simctl/error.h>

#ifdef __cplusplus
extern "C" {
#endif

// A point or a velocity, in blocks.
typedef struct {
    double x, y, z;
} sc_xyz;

// An axis-aligned bounding box.
typedef struct {
    sc_xyz min, max;
} sc_aabb;

// Whose rules of movement apply.
typedef enum { SC_JAVA, SC_BEDROCK } sc_edition;

// The world

// A Java state id, for both editions, from `name` or `name[key=value,...]`. Air is 0.
SC_API bool sc_block_state_named(const char *text, uint16_t *state, sc_error *error);

// How a block acts on whoever stands on it or in it.
typedef struct {
    float friction; // ignored unless it is finite and positive
    bool is_climbable;
} sc_block_feel;

// The caller's world, as callbacks that each get `context`. Only `block` is needed. An id that
// names no state is taken for air.
typedef struct {
    void *context;
    uint16_t (*block)(void *context, int32_t x, int32_t y, int32_t z);
    // Bedrock's second layer: water, lava or air. A waterlogged state is wet without it.
    uint16_t (*liquid)(void *context, int32_t x, int32_t y, int32_t z);
    bool (*is_loaded)(void *context, int32_t chunk_x, int32_t chunk_z);
    // Solid things in `area` that are no block's own shape: boats, shulkers, moving blocks. Writes
    // up to `capacity` and returns how many there are; it is asked again if they did not fit.
    size_t (*boxes)(void *context, sc_aabb area, sc_aabb *boxes, size_t capacity);
    // May change what the game's own block is like, which `feel` holds on entry.
    void (*describe)(void *context, uint16_t state, sc_block_feel *feel);
} sc_move_world;

// The options

// What a server does when a client's report is too far from the simulated move.
typedef enum {
    SC_AUTHORITATIVE, // corrects a position or a velocity
    SC_PERMISSIVE,    // only a position
    SC_PASSIVE,       // nothing
} sc_correction_mode;

// The rules of a step. Start from sc_move_defaults.
typedef struct {
    sc_edition edition;
    sc_correction_mode mode;
    double position_threshold, velocity_threshold; // in blocks; 0 turns one off
    bool has_fast_lava;                            // Java: as in the Nether
    // The rest are Bedrock's.
    int32_t swim_grace_ticks;  // that a swimmer stays one out of water
    bool unclamped_impulse;    // sneaking and eating do not limit a given move vector
    bool require_liquid_layer; // a world without `liquid` is unreliable
    bool report_settles_steps; // no step up is made if a near report is nearer without it
} sc_move_options;

// The options with which a player moves as in that edition's own game.
SC_API sc_move_options sc_move_defaults(sc_edition edition);

// The player

// The pose, which decides the size of the player's box and the height of its eyes.
typedef enum { SC_STANDING, SC_CROUCHING, SC_SWIMMING, SC_GLIDING } sc_posture;

// All that is known of a player between two steps. Start from sc_mover_at. It holds no pointer, so
// a copy is a snapshot.
typedef struct {
    sc_xyz position, velocity; // of the feet; in blocks a tick
    float yaw, pitch;          // degrees: yaw 0 faces +z and -90 faces +x; pitch 90 faces down
    bool is_on_ground;

    // The caller sets these. A level is 0 for none, 1 for I, and so on.
    double movement_speed;               // the attribute, before sprinting and effects
    double underwater_speed, lava_speed; // Bedrock: 0 means 0.02
    double swim_multiplier;              // Bedrock: 0 means 1, or 2 in a dolphin's boost
    int32_t speed, slowness, jump_boost, levitation, slow_falling, blindness, weaving;
    int32_t depth_strider, swift_sneak;
    int32_t dolphin_ticks, rocket_ticks; // of boost left; each step counts them down
    bool has_elytra, has_leather_boots, is_hungry, is_immobile;
    bool is_flying; // or in any other way beyond these rules: the outcome is unreliable

    // The steps keep these.
    int32_t pose;         // an sc_posture
    uint32_t keys, flags; // of the last tick
    double left, forward; // its impulse: 0.98 for a key
    bool hit_x, hit_y, hit_z, grazed_wall;
    bool is_sprinting, is_sneaking, is_swimming, is_gliding;
    bool is_in_water, is_in_lava, has_eyes_in_water, is_in_powder_snow;
    int32_t jump_delay, double_tap_ticks, frozen_ticks, swim_grace_ticks;
    double fall_distance, swim_amount;
    sc_xyz stickiness; // what a web leaves of the next move
    bool has_support, stands_on_no_block;
    int32_t support_x, support_y, support_z;
    bool was_in_a_block, is_stuck;
    bool has_knockback;
    sc_xyz knockback;
    int32_t teleport_ticks;
    sc_xyz teleport_target;
} sc_mover;

// Standing still, in the air until its first step finds the ground.
SC_API sc_mover sc_mover_at(sc_edition edition, sc_xyz position);

// The player's bounding box in its present pose.
SC_API sc_aabb sc_mover_box(const sc_mover *mover, sc_edition edition);
// How far the eyes are above the feet in the present pose.
SC_API double sc_mover_eye_height(const sc_mover *mover, sc_edition edition);

// Adds to the velocity now, as a blast does.
SC_API void sc_mover_push(sc_mover *mover, sc_xyz impulse);

// Replaces the velocity in the next step, as a server's motion packet does.
SC_API void sc_mover_knock_back(sc_mover *mover, sc_xyz velocity);

// Java's blow, from the direction (x, z). A bare hand's strength is 0.4.
SC_API void sc_mover_hit(sc_mover *mover, double strength, double x, double z);

// With 0 ticks it is there now, and still. Otherwise the next steps carry it there in equal parts,
// and their outcome is a teleport.
SC_API void sc_mover_teleport(sc_mover *mover, sc_xyz target, int32_t ticks);

// The C type of a member of sc_mover.
typedef enum {
    SC_MOVER_BOOL,
    SC_MOVER_INT32, // `keys` and `flags` too
    SC_MOVER_FLOAT,
    SC_MOVER_DOUBLE,
    SC_MOVER_XYZ,
} sc_mover_field_type;

// A member of sc_mover, described so that a program can read or set it by name.
typedef struct {
    const char *name;
    sc_mover_field_type type;
    size_t offset;
} sc_mover_field;

// Every field of sc_mover, and then one with no name.
SC_API extern const sc_mover_field sc_mover_fields[];

// A tick

// The keys that a player can hold, a bit for each.
typedef enum {
    SC_KEY_FORWARD = 1 << 0,
    SC_KEY_BACK = 1 << 1,
    SC_KEY_LEFT = 1 << 2,
    SC_KEY_RIGHT = 1 << 3,
    SC_KEY_JUMP = 1 << 4,
    SC_KEY_SNEAK = 1 << 5,
    SC_KEY_SPRINT = 1 << 6,
    SC_KEY_CONSUME = 1 << 7, // eating, drinking or drawing a bow
} sc_key;

// How many keys there are.
enum { SC_KEY_COUNT = 8 };

// By bit number: "forward", "back" and so on.
SC_API extern const char *const sc_key_names[SC_KEY_COUNT];

// What a Bedrock client sends besides its keys.
typedef enum {
    SC_START_SPRINTING = 1 << 0,
    SC_STOP_SPRINTING = 1 << 1,
    SC_START_SNEAKING = 1 << 2,
    SC_STOP_SNEAKING = 1 << 3,
    SC_START_SWIMMING = 1 << 4,
    SC_STOP_SWIMMING = 1 << 5,
    SC_START_GLIDING = 1 << 6,
    SC_STOP_GLIDING = 1 << 7,
    SC_START_JUMPING = 1 << 8,
    SC_WANT_DOWN = 1 << 9,
    SC_WANT_DOWN_SLOW = 1 << 10,
    SC_AUTO_JUMPING_IN_WATER = 1 << 11,
    SC_ASCEND_BLOCK = 1 << 12,
} sc_client_flag;

// Where the client says that the tick left it.
typedef struct {
    bool has_position, has_velocity;
    sc_xyz position, velocity;
} sc_move_report;

// What the player does in one tick. Start from {0}.
typedef struct {
    uint32_t keys; // the sc_keys held
    float yaw, pitch;
    sc_move_report report;
    // Bedrock: a packet's own flags and move vector. Without them, both follow from the keys.
    bool has_packet;
    uint32_t flags;
    double left, forward;
} sc_move_input;

// Which path a step took.
typedef enum {
    SC_MOVED,
    SC_TELEPORTED,
    SC_UNRELIABLE, // beyond these rules: the mover takes what was reported
    SC_UNLOADED,
    SC_IMMOBILE,
    SC_OUTCOME_COUNT,
} sc_move_outcome;

// The name of each outcome, as a trajectory's file spells it.
SC_API extern const char *const sc_move_outcome_names[SC_OUTCOME_COUNT];

// What a step did, and how that stands to the client's report.
typedef struct {
    sc_move_outcome outcome;
    sc_xyz position, velocity;
    sc_xyz movement; // what collisions left of this tick's move
    bool hit_x, hit_y, hit_z, is_on_ground;
    double landed_from;                    // the length of a fall that ended in this tick
    sc_xyz position_delta, velocity_delta; // simulated less reported; 0 without a report
    bool needs_correction;
} sc_move_result;

// One tick: reads the input, moves, and counts the mover's timers down.
SC_API sc_move_result sc_mover_step(sc_mover *mover, const sc_move_input *input,
                                    const sc_move_options *options, const sc_move_world *world);

// Only the physics, for a caller that sets the mover's keys, impulse, look and states and keeps
// its timers.
// `report` may be NULL.
SC_API sc_move_result sc_mover_step_state(sc_mover *mover, const sc_move_report *report,
                                          const sc_move_options *options,
                                          const sc_move_world *world);

// Moves it now as far as blocks allow, as a piston does, and returns how far that was.
SC_API sc_xyz sc_mover_shove(sc_mover *mover, sc_xyz by, const sc_move_options *options,
                             const sc_move_world *world);

#ifdef __cplusplus
}
#endif
