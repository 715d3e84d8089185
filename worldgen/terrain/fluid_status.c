// An aquifer that is above the ground, or near enough to a sea's floor, takes the global fluid. For
// any other, the floodedness noise decides whether it is full up to the sea level, dry, or partly
// filled to a level that the spread noise gives. A low one may hold lava. Each stage samples its
// noise in one batch, for just the aquifers that are still undecided.
#include "worldgen/terrain/fluid_status.h"

// DRY_LEVEL is the game's level for an aquifer with no fluid, far below any world. The ground is
// taken to be SURFACE_MARGIN above the preliminary surface level, and an aquifer to reach
// HALF_HEIGHT above and below its centre.
enum { DRY_LEVEL = -32512, SURFACE_MARGIN = 8, HALF_HEIGHT = 12 };

// What lies above a buried aquifer.
typedef struct {
    int32_t lowest_surface; // The lowest preliminary surface level around it.
    bool under_sea;         // Whether the ground right above its centre is below the sea.
} overhead;

// Returns false if the aquifer is in the open air, or near enough to a sea to be part of it, and
// then `status` is its final status. Otherwise `status` is the global fluid, and `above` is filled
// in.
static bool is_buried(const sc_aquifer_context *context, sc_pos centre, overhead *above,
                      sc_fluid_status *status) {
    // Where the game samples the surface, in chunks from the centre. The first sea that is found
    // wins.
    static const int8_t probes[][2] = {{0, 0},  {-2, -1}, {-1, -1}, {0, -1}, {1, -1},
                                       {-3, 0}, {-2, 0},  {-1, 0},  {1, 0},  {-2, 1},
                                       {-1, 1}, {0, 1},   {1, 1}};
    *status = sc_global_fluid_at(context->settings, centre.y);
    *above = (overhead){INT32_MAX, false};
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        int32_t surface = sc_preliminary_surface_level(context->preliminary_surface, context->chunk,
                                                       centre.x + probes[i][0] * 16,
                                                       centre.z + probes[i][1] * 16);
        int32_t top = surface + SURFACE_MARGIN;
        if (i == 0 && centre.y - HALF_HEIGHT > top)
            return false;
        sc_fluid_status sea = sc_global_fluid_at(context->settings, top);
        bool wet = !sc_state_has(sc_fluid_status_at(sea, top), SC_IS_AIR);
        above->under_sea |= i == 0 && wet;
        if (wet && centre.y + HALF_HEIGHT > top) {
            *status = sea;
            return false;
        }
        above->lowest_surface = MIN(above->lowest_surface, surface);
    }
    return true;
}

// Loads the batch with the centres, counted in units of `width` by `height` blocks.
static void load_centres(const sc_aquifer_context *context, const sc_pos *centres, int32_t count,
                         int32_t width, int32_t height) {
    sc_batch_start(context->batch, &context->chunk);
    for (int32_t i = 0; i < count; i++)
        sc_batch_add(context->batch,
                     (sc_pos){sc_floor_div(centres[i].x, width), sc_floor_div(centres[i].y, height),
                              sc_floor_div(centres[i].z, width)});
}

static const double *sample_router(const sc_aquifer_context *context, sc_router_function which,
                                   sc_lane_mask lanes) {
    return context->batch->evaluate(context->batch, context->settings->router[which], lanes);
}

// Decides whether each buried aquifer is full, dry or partly filled, and returns the last kind.
// Both thresholds are lower within 64 blocks under a sea's floor.
static sc_lane_mask flood(const sc_aquifer_context *context, const sc_pos *centres,
                          const overhead *overheads, sc_lane_mask buried,
                          sc_fluid_status *statuses) {
    const double *floodedness = sample_router(context, SC_ROUTER_FLOODEDNESS, buried);
    sc_lane_mask full = 0, wet = 0;
    SC_EACH_BIT (i, buried) {
        double nearness =
            overheads[i].under_sea
                ? sc_clamped_map(overheads[i].lowest_surface + SURFACE_MARGIN - centres[i].y, 0, 64,
                                 1, 0)
                : 0;
        double amount = sc_clamp(floodedness[i], -1, 1);
        full |= (sc_lane_mask)(amount - sc_map(nearness, 1, 0, -0.3, 0.8) > 0) << i;
        wet |= (sc_lane_mask)(amount - sc_map(nearness, 1, 0, -0.8, 0.4) > 0) << i;
    }
    wet |= full;
    wet &= ~context->batch->lanes_above(context->batch,
                                        sample_router(context, SC_ROUTER_EXCLUSION, wet), 0);
    SC_EACH_BIT (i, buried & ~wet) {
        statuses[i].level = DRY_LEVEL;
    }
    return wet & ~full;
}

void sc_compute_fluid_statuses(const sc_aquifer_context *context, const sc_pos *centres,
                               int32_t count, sc_fluid_status *statuses) {
    overhead overheads[SC_LANES] = {0};
    sc_lane_mask buried = 0, low = 0;
    for (int32_t i = 0; i < count; i++)
        buried |= (sc_lane_mask)is_buried(context, centres[i], &overheads[i], &statuses[i]) << i;
    load_centres(context, centres, count, 1, 1);
    sc_lane_mask partial = flood(context, centres, overheads, buried, statuses);

    // A partial level is the middle of a band 40 blocks high, moved by the spread in steps of 3.
    load_centres(context, centres, count, 16, 40);
    const double *spread = sample_router(context, SC_ROUTER_SPREAD, partial);
    SC_EACH_BIT (i, partial) {
        int32_t level = sc_wrap_add32(
            sc_floor_div(centres[i].y, 40) * 40 + 20,
            sc_wrap_mul32(
                sc_floor(sc_narrow(spread[i] * 10.0, context->batch->graph->is_single) / 3.0), 3));
        statuses[i].level = CLAMP(level, -(1 << 24), overheads[i].lowest_surface);
    }

    // Aquifers with a level of -10 or less hold lava where its noise is strong.
    SC_EACH_BIT (i, buried) {
        low |= (sc_lane_mask)(statuses[i].level <= -10 && statuses[i].level != DRY_LEVEL) << i;
    }
    load_centres(context, centres, count, 64, 40);
    const double *lava = sample_router(context, SC_ROUTER_LAVA, low);
    SC_EACH_BIT (i, low) {
        if (fabs(lava[i]) > 0.3)
            statuses[i].fluid = sc_default_state(SC_BLOCK_LAVA);
    }
}
