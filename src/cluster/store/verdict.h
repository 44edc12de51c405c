/* What an audit concludes: breaches, and doubts that become breaches if they last. */
#pragma once

#include "cluster/store/audit.h"
#include "cluster/store/view.h"

/* For the arguments of a breach. */
#define ID(life) (tac_id_format((life).id).text)

__attribute__((format(printf, 2, 3))) void tac_audit_breach(tac_audit *audit, const char *format, ...);

/* Keeps those of this look's doubts that the earlier looks had too. Returns false if out of memory. */
bool tac_audit_carry_doubts(tac_audit *audit, const tac_allocator *allocator, tac_doubts *present);

void tac_audit_settle_doubts(tac_audit *audit, const tac_world_view *view);
