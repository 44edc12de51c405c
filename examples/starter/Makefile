# `make` builds the game, and `make play` serves it. It links nothing of Tactus: the command has all of that.
TACTUS ?= tactus
CFLAGS ?= -O2 -g -Wall -Wextra

# A fused multiply-add would make a record replay differently on another processor.
MODULE_FLAGS = -std=c17 -ffp-contract=off -Iinclude -shared -fPIC -fvisibility=hidden
ifeq ($(shell uname),Darwin)
MODULE_FLAGS += -undefined dynamic_lookup
endif

game.so: $(wildcard *.c *.h include/tactus/*.h)
	$(CC) $(MODULE_FLAGS) $(CFLAGS) $(filter %.c,$^) -o $@ -lm

play: game.so
	$(TACTUS) serve --game game.so

clean:
	rm -f game.so

.PHONY: play clean
