#include "arguments/support/probe.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { NOT_A_NUMBER, INFINITE, MINUS_INFINITE, BELOW, ABOVE, AT_LOW, AT_HIGH, TRIALS };

static size_t size_of_one(number_type type) {
    const size_t sizes[] = {sizeof(float), sizeof(double), sizeof(uint32_t), sizeof(size_t)};
    return sizes[type];
}

static bool is_whole(const probe *self) {
    return self->type == NUMBER_U32 || self->type == NUMBER_SIZE;
}

/* The nearest value of the argument's type that is past a limit. */
static double past(const probe *self, double limit, int direction) {
    if (is_whole(self)) return limit + direction;
    if (self->type == NUMBER_DOUBLE) return nextafter(limit, direction * DBL_MAX);
    return limit == 0 ? (float)direction * FLT_MIN : nextafterf((float)limit, (float)direction * FLT_MAX);
}

static size_t trial_of(const probe *self) {
    return (self->step - 1) % TRIALS;
}

/* Returns false if the trial does not apply. */
static bool choose_value(probe *self) {
    const double values[TRIALS] = {
        NAN,       INFINITY,  -INFINITY, past(self, self->low, -1), past(self, self->high, 1),
        self->low, self->high};
    size_t trial = trial_of(self);
    self->value = values[trial];
    if (trial < BELOW) return !is_whole(self);
    bool has_limit = isfinite(trial == BELOW || trial == AT_LOW ? self->low : self->high);
    return has_limit && !(is_whole(self) && self->value < 0);
}

static void write_value(const probe *self, void *place) {
    switch (self->type) {
    case NUMBER_FLOAT: *(float *)place = (float)self->value; break;
    case NUMBER_DOUBLE: *(double *)place = self->value; break;
    case NUMBER_U32: *(uint32_t *)place = (uint32_t)self->value; break;
    case NUMBER_SIZE: *(size_t *)place = (size_t)self->value; break;
    }
}

bool probe_next(probe *self) {
    if (self->step == 0) open_yard();
    size_t size = size_of_one(self->type);
    while (self->step++ < self->size / size * TRIALS) {
        if (!choose_value(self)) continue;
        reset_arguments();
        write_value(self, (char *)self->argument + (self->step - 1) / TRIALS * size);
        return true;
    }
    return false;
}

static bool names_number(const char *message, double number) {
    for (const char *space = strchr(message, ' '); space; space = strchr(space + 1, ' ')) {
        char *end = NULL;
        double named = strtod(space, &end);
        if (end != space && strncmp(space - 3, "not", 3) != 0 && fabs(named - number) <= 1e-6 * fabs(number))
            return true;
    }
    return false;
}

void probe_judge(const probe *self, tac_status status) {
    size_t trial = trial_of(self);
    if (status != (trial >= AT_LOW ? TAC_OK : TAC_ERR_ARGUMENT)) print_error("with %.17g: ", self->value);
    if (trial >= AT_LOW) {
        test_expect_status(status, TAC_OK, NULL, self->file, self->line);
        expect_yard_to_run();
        open_yard();
        return;
    }
    test_expect_status(status, TAC_ERR_ARGUMENT, self->name, self->file, self->line);
    if (trial >= BELOW && !names_number(tac_last_error(), trial == BELOW ? self->low : self->high))
        test_fail(self->file, self->line, "the error does not name the limit: %s", tac_last_error());
    expect_yard_unchanged();
}
