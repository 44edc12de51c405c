/* Sine and cosine from the four operations, so that every target gets the same bits. They are macros so that
 * they serve floats and lanes alike. */
#pragma once

#define TAC_PI 3.14159265358979F

/* The nearest whole number, for values below 2^22: adding 1.5 × 2^23 leaves no bits for a fraction. */
#define TAC_ROUND(x) (((x) + 12582912.0F) - 12582912.0F)

/* Brings half of a turn's angle within ±π/2. That may negate the quaternion, which is the same rotation. */
#define TAC_FOLD_HALF_ANGLE(x) ((x)-TAC_ROUND((x) * (1 / TAC_PI)) * TAC_PI)

/* Taylor series in the square of an angle within ±π/2, good to 1e-7. */
#define TAC_SINE_OVER_ANGLE(square)                                                      \
    (1.0F + (square) * (-1.0F / 6 +                                                      \
                        (square) * (1.0F / 120 + (square) * (-1.0F / 5040 +              \
                                                             (square) * (1.0F / 362880 + \
                                                                         (square) * (-1.0F / 39916800))))))

#define TAC_COSINE(square)                                                                 \
    (1.0F +                                                                                \
     (square) *                                                                            \
         (-1.0F / 2 +                                                                      \
          (square) * (1.0F / 24 +                                                          \
                      (square) * (-1.0F / 720 +                                            \
                                  (square) * (1.0F / 40320 + (square) * (-1.0F / 3628800 + \
                                                                         (square) * (1.0F / 479001600)))))))
