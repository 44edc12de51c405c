/** The limits of Tactus, ends included. A call that passes one is refused with a message that names it. */
#ifndef TACTUS_LIMITS_H
#define TACTUS_LIMITS_H

#define TAC_MAX_ENTITIES 4000000      /**< Alive in one world. */
#define TAC_MAX_COORDINATE 2.0e7      /**< Metres from the origin, on each axis. */
#define TAC_MAX_SPEED 1.0e4F          /**< Of a written velocity: m/s or rad/s, on each axis. */
#define TAC_MAX_NAME_SIZE 1024        /**< Bytes in an entity's name. */
#define TAC_MAX_DATA_SIZE 65536       /**< Bytes in an entity's data, or in one input. */
#define TAC_MAX_TOKEN_SIZE 2048       /**< Bytes in the token of a join, or a reason given to a player. */
#define TAC_MAX_RATE 10000            /**< Ticks or steps a second. The least is 1. */
#define TAC_MAX_DELAY 1000000000      /**< Ticks in a spawn window, settle, grace or `source_ticks`. */
#define TAC_MAX_HISTORY 1000          /**< Ticks that queries can look back. */
#define TAC_MIN_SIZE 0.001F           /**< Metres: a shape's full extent on each axis. */
#define TAC_MAX_SIZE 1.0e5F           /**< Metres: the same, and a shell's too. */
#define TAC_MAX_GRAVITY 1.0e4F        /**< m/s², on each axis. */
#define TAC_MAX_GRAVITY_SCALE 1000.0F /**< Of either sign. */
#define TAC_MIN_DENSITY 0.001F        /**< kg/m³. */
#define TAC_MAX_DENSITY 1.0e6F        /**< kg/m³. */
#define TAC_MAX_FRICTION 100.0F       /**< The least is 0. Restitution is from 0 to 1. */
#define TAC_MAX_DAMPING 1.0e4F        /**< Per second. The least is 0. */
#define TAC_MAX_SHELL_SCALE 1000.0F   /**< The least is 1. */
#define TAC_MAX_LOCAL_OFFSET 1.0e5    /**< Metres from an attachment to its parent, on each axis. */
#define TAC_MAX_LOD_RADIUS 1.0e7F     /**< Metres. */
#define TAC_MAX_HULL_POINTS 10000     /**< Given for one hull. */
#define TAC_MAX_HULL_CORNERS 64       /**< Kept of those. */
#define TAC_MAX_CHILDREN 65536        /**< In one compound. */
#define TAC_MAX_TRIANGLES \
    4194304 /**< In one mesh or heightfield. A mesh has at most three vertices for each. */
#define TAC_MAX_IMPULSE 1.0e12F      /**< Of an impulse, force or torque, in SI units, on each axis. */
#define TAC_MAX_CAST_DISTANCE 1.0e8F /**< Metres: more than across the world. A longer cast ends here. */
#define TAC_MAX_JOINTS 4000000       /**< In one world. */
#define TAC_MAX_THREADS 256          /**< In one set of workers. */
#define TAC_MAX_ROLLBACK_DEPTH 10000 /**< Saves that a rollback keeps. */

/* Of a character's definition. Where no least is given, it is 0. */
#define TAC_MAX_CHARACTER_SLOPE 1.5F          /**< Radians, which is about 86°. */
#define TAC_MAX_CHARACTER_STEP 100.0F         /**< Metres: a step height or a snap distance. */
#define TAC_MAX_CHARACTER_ACCELERATION 1.0e9F /**< m/s². */
#define TAC_MAX_JUMP_GRACE 10.0F              /**< Seconds. */
#define TAC_MIN_CHARACTER_MASS 0.001F         /**< Kilograms. */
#define TAC_MAX_CHARACTER_MASS 1.0e9F         /**< Kilograms. */

#endif
