/* A quick proof that two pieces overlap: a point that lies in both. */
#pragma once

#include "physics/geometry/gap.h"

/* True if it has found one, and the gap is then `buried`. False proves nothing. */
bool tac_witness_overlap(tac_placed a, tac_placed b, tac_gap *gap);
