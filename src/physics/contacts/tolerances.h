/* The distances, in metres, at which things touch, and the speeds at which they can be said to move. */
#pragma once

/* Solids start to touch at this gap. */
#define TAC_SLOP 0.005F

/* Solids stop touching beyond this gap, and get contact points within it. Much more would give hits on near
 * misses. */
#define TAC_CONTACT_REACH 0.02F

/* A sensor's pair starts at overlap and stops beyond this gap, which is only rounding. Without it, a body
 * that slid along a sensor's face would flicker. */
#define TAC_SENSOR_RELEASE 2e-5F

/* In m/s: what is slower only trembles, as a body does before it sleeps. */
#define TAC_TREMBLE 0.05F

/* In m/s: the contract's bound on a path (E8). A faster velocity may be written, and is cut down to this. */
#define TAC_MAX_PATH_SPEED 400.0F
