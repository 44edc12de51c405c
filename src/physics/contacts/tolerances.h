/* The distances, in metres, at which things touch. */
#pragma once

/* Solids start to touch at this gap. */
#define TAC_SLOP 0.005F

/* Solids stop touching beyond this gap, and get contact points within it. Much more would give hits on near
 * misses. */
#define TAC_CONTACT_REACH 0.02F

/* A sensor's pair starts at overlap and stops beyond this gap, which is only rounding. Without it, a body
 * that slid along a sensor's face would flicker. */
#define TAC_SENSOR_RELEASE 2e-5F
