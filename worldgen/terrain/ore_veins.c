// Three of the router's functions shape a vein. The sign of vein_toggle chooses copper or iron, and
// its magnitude is the vein's strength. vein_ridged is below 0 along the vein's strands. vein_gap
// keeps ore out of some stretches.
//
// Each block has a random source of its own, seeded by its position, and draws up to three floats:
// whether it is in the vein at all (70%), whether it is ore and not filler (10% to 30%, by
// strength), and whether that ore is a raw ore block (2%).
#include "worldgen/terrain/ore_veins.h"

// The least strength at which there is a vein.
#define THRESHOLD ((double)0.4F)

typedef struct {
    sc_block ore, raw_ore, filler;
    int32_t min_y, max_y;
} vein;

static const vein copper = {SC_BLOCK_COPPER_ORE, SC_BLOCK_RAW_COPPER_BLOCK, SC_BLOCK_GRANITE, 0,
                            50};
static const vein iron = {SC_BLOCK_DEEPSLATE_IRON_ORE, SC_BLOCK_RAW_IRON_BLOCK, SC_BLOCK_TUFF, -60,
                          -8};

// Veins thin out over the 20 blocks at each end of their range.
static bool is_strong_at(const vein *kind, double strength, int32_t y) {
    int32_t from_edge = MIN(kind->max_y - y, y - kind->min_y);
    return from_edge >= 0 && !(strength + sc_clamped_map(from_edge, 0, 20, -0.2, 0) < THRESHOLD);
}

// Tries the y of the range that is nearest to the middle of the vein's, where it is least thinned.
static bool may_be_strong(const vein *kind, double strength, int32_t low_y, int32_t high_y) {
    return is_strong_at(kind, strength, CLAMP((kind->min_y + kind->max_y) / 2, low_y, high_y));
}

static bool toggle_allows_veins(const sc_noise_settings *settings, sc_noise_cells *cells,
                                sc_pos origin) {
    int32_t top = origin.y + settings->shape.cell_height - 1;
    bool copper_height = origin.y <= copper.max_y && top >= copper.min_y,
         iron_height = origin.y <= iron.max_y && top >= iron.min_y;
    if (!settings->has_ore_veins || !(copper_height || iron_height))
        return false;
    sc_bounds toggle = sc_noise_cells_bounds(cells, settings->router[SC_ROUTER_VEIN_TOGGLE]);
    return (copper_height && may_be_strong(&copper, toggle.high, origin.y, top)) ||
           (iron_height && may_be_strong(&iron, -toggle.low, origin.y, top));
}

bool sc_cell_may_hold_veins(const sc_noise_settings *settings, sc_noise_cells *cells,
                            sc_pos origin) {
    return toggle_allows_veins(settings, cells, origin) &&
           sc_noise_cells_bounds(cells, settings->router[SC_ROUTER_VEIN_RIDGED]).low < 0;
}

static const vein *vein_of(double toggle) {
    return toggle > 0 ? &copper : &iron;
}

sc_lane_mask sc_place_veins(const sc_noise_settings *settings, sc_batch *batch, sc_lane_mask solid,
                            sc_state *states) {
    const sc_points *points = &batch->points;
    const double *ridged = batch->evaluate(batch, settings->router[SC_ROUTER_VEIN_RIDGED], solid);
    sc_lane_mask near = solid & ~batch->lanes_above(batch, ridged, 0), placed = 0, rich = 0;
    const double *toggle = batch->evaluate(batch, settings->router[SC_ROUTER_VEIN_TOGGLE], near);
    sc_random randoms[SC_LANES];
    SC_EACH_BIT (i, near) {
        if (ridged[i] >= 0 ||
            !is_strong_at(vein_of(toggle[i]), fabs(toggle[i]), (int32_t)points->y[i]))
            continue;
        randoms[i] = sc_random_at(&settings->ore_random, (int32_t)points->x[i],
                                  (int32_t)points->y[i], (int32_t)points->z[i]);
        if (sc_random_float(&randoms[i]) > 0.7F)
            continue;
        states[i] = sc_default_state(vein_of(toggle[i])->filler);
        placed |= 1ULL << i;
        double richness = sc_clamped_map(fabs(toggle[i]), THRESHOLD, 0.6F, 0.1F, 0.3F);
        rich |= (sc_lane_mask)(sc_random_float(&randoms[i]) < richness) << i;
    }
    const double *gap = batch->evaluate(batch, settings->router[SC_ROUTER_VEIN_GAP], rich);
    SC_EACH_BIT (i, rich) {
        if (gap[i] > (double)-0.3F) {
            const vein *kind = vein_of(toggle[i]);
            bool is_raw = sc_random_float(&randoms[i]) < 0.02F;
            states[i] = sc_default_state(is_raw ? kind->raw_ore : kind->ore);
        }
    }
    return placed;
}
