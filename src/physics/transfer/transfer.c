/* The part of the simulation's table that shares entities between worlds. */
#include "physics/bodies/sight.h"
#include "physics/transfer/contacts.h"
#include "physics/transfer/export.h"
#include "physics/transfer/geometries.h"
#include "physics/transfer/import.h"
#include "physics/transfer/mail.h"
#include "physics/transfer/proxies.h"
#include "physics/transfer/ties.h"
#include "support/float_mode.h"

static void see_all(void *self) {
    tac_float_mode mode = tac_float_mode_enter();
    tac_sight_all(self);
    tac_float_mode_leave(mode);
}

static void end_transfer(void *self) {
    tac_physics *physics = self;
    tac_transfer *transfer = &physics->transfer;
    tac_geometry_list_release(&transfer->geometries, physics->allocator);
    TAC_RELEASE(physics->allocator, transfer->bodies);
    TAC_RELEASE(physics->allocator, transfer->touches);
    TAC_RELEASE(physics->allocator, transfer->joints);
    tac_stock_trim(physics);
}

void tac_transfer_fill_in(tac_simulation *simulation) {
    simulation->see_all = see_all;
    simulation->pack = tac_mail_pack;
    simulation->can_anticipate = tac_mail_can_anticipate;
    simulation->deliver = tac_mail_deliver;
    simulation->outline = tac_ties_outline;
    simulation->visit_ties = tac_ties_visit;
    simulation->owes_event = tac_ties_owe_event;
    simulation->follow = tac_proxies_follow;
    simulation->rehouse = tac_proxies_rehouse;
    simulation->dismiss = tac_proxies_dismiss;
    simulation->gather = tac_export_gather;
    simulation->write_record = tac_export_write_record;
    simulation->hand_over = tac_contacts_hand_over;
    simulation->read_record = tac_import_read_record;
    simulation->prepare = tac_import_prepare;
    simulation->admit = tac_import_admit;
    simulation->end_transfer = end_transfer;
}
