/* Running the kernels' passes, on as many threads as each is worth. A colour's batches share no dynamic body,
 * so each is a stage. */
#pragma once

#include "physics/solver/workspace.h"

/* TAC_PASS_BEGIN loads the bodies first, and TAC_PASS_FINISH unloads them afterwards. */
void tac_pass_bodies(tac_workspace *space, const tac_solve *solve, tac_body_pass pass);
void tac_pass_contacts(tac_workspace *space, const tac_solve *solve, tac_contact_pass pass);
void tac_pass_joints(tac_workspace *space, const tac_solve *solve, tac_joint_pass pass);
