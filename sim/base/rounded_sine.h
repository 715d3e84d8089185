// Math.sin and Math.cos where the last bit decides, as when a block lies exactly on a circle.
#pragma once

// The sine and the cosine of one angle.
typedef struct {
    double sine, cosine;
} sc_heading;

// Returns the doubles nearest to the true sine and cosine, for an angle within two turns of 0. It
// is far slower than sc_fine_sin.
sc_heading sc_heading_of(double radians);
