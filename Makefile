# Short names for the usual jobs. The build itself is CMake's: see CMakePresets.json.
#
#   make         build/tactus, optimised     make lint     check format, lint and the layer rule
#   make demo    run an example scene        make format   format all source
#   make test    run all tests               make clean    remove build/
#   make play    serve a game to a browser; GAME=skimmer for the other, PLAY_FLAGS for `tactus serve`
#   make bench   compare with other engines; BENCH_FLAGS=--help lists the options
#
#   make fuzz      search with each fuzzer for FUZZ_SECONDS (default 600); FUZZERS="scene wire" picks some
#   make install   into PREFIX (default /usr/local), under DESTDIR if that is set
#   make package   a .deb and a tarball, in build/packages/
#
#   make abi            compare the public interface with the baseline in abi/
#   make abi-baseline   write that baseline anew
#
#   make cluster        Redis, two nodes and a standby on loopback; SERVE=... gives them a scene or a game
#   make soak           the long run of the cluster's fault tests; SEED=N repeats its choices
#   make bench-cluster  measure a cluster on loopback
#
# On Debian, each first installs the packages that it lacks. CMAKE_FLAGS goes to CMake.

export JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

.PHONY: all demo play test fuzz install package abi abi-baseline bench cluster soak bench-cluster lint format clean
.NOTPARALLEL:

all:
	@scripts/install-packages build
	@scripts/build release $(CMAKE_FLAGS)

demo: all
	build/tactus run examples/scenes/demo.json

GAME ?= arena
play: all
	$(if $(filter arena skimmer,$(GAME)),,$(error GAME must be arena or skimmer, not "$(GAME)"))
	build/tactus serve --game build/examples/$(GAME).so $(PLAY_FLAGS)

test:
	@scripts/install-packages build test
	@scripts/build test $(CMAKE_FLAGS)
	@scripts/run-tests build

FUZZ_SECONDS ?= 600

fuzz:
	@.ci/fuzz --seconds $(FUZZ_SECONDS) $(FUZZERS)

PREFIX ?= /usr/local

# Under sudo it takes the build as it is, so that root owns no part of it. CMake's list of the files is moved
# aside, since CPack writes to that name too.
install: $(if $(and $(SUDO_USER),$(wildcard build/tactus)),,all)
	@DESTDIR="$(DESTDIR)" cmake --install build --prefix "$(PREFIX)"
	@mv -f build/install_manifest.txt build/installed.txt

package: all
	@scripts/install-packages package
	@cpack --config build/CPackConfig.cmake

abi abi-baseline: all
	@scripts/install-packages abi
	@python3 scripts/check_abi.py build/libtactus.so $(if $(filter abi-baseline,$@),--renew)

bench: all
	@scripts/install-packages bench
	@python3 bench/run.py $(BENCH_FLAGS)

SERVE ?= examples/scenes/border.json

cluster: all
	@scripts/install-packages cluster
	@exec python3 scripts/local_cluster.py $(SERVE)

soak:
	@scripts/install-packages build test
	@scripts/build test $(CMAKE_FLAGS)
	@PYTHONPATH=scripts python3 tests/cluster/faults/soak.py $(SEED)

bench-cluster: all
	@scripts/install-packages cluster
	@PYTHONPATH=scripts python3 bench/cluster.py $(BENCH_FLAGS)

lint format:
	@scripts/install-packages build test lint abi
	@scripts/lint $(if $(filter format,$@),--format)

clean:
	rm -rf build
