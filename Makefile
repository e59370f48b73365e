# Every target does its own set-up. It needs Go, a C compiler, and micromamba, mamba or conda.

CONDA ?= $(firstword $(foreach name,micromamba mamba conda,$(shell command -v $(name))) micromamba)
TOOLS := $(CURDIR)/.tools
# Tests and benchmarks find the pinned Lean and CPython on PATH.
WITH_TOOLCHAIN := PATH="$(TOOLS)/bin:$$PATH"
# With one set of flags, every target and every copy of the sources shares the compiled packages.
export GOFLAGS += -trimpath
ARCHIVE := leandiff-$(shell go env GOOS)-$(shell go env GOARCH)
# How long `make fuzz` gives each target.
FUZZTIME ?= 10m

.PHONY: build toolchain chromium test-tools test-quick test test-long fuzz sweep tasks demo bench lint lint-api install dist clean

build:
	go build -o bin/leandiff ./cmd/leandiff

# Only these three are linked: the toolchain's cc must not take the place of the one that Go uses.
toolchain: build
	@mkdir -p "$(TOOLS)/bin"
	@bin=$$(bin/leandiff setup --json | sed -n 's/^ *"bin": "\(.*\)",$$/\1/p') && test -n "$$bin" && \
		ln -sf "$$bin/lean" "$$bin/lake" "$$bin/python3" "$(TOOLS)/bin/"

# The dashboard's tests need it, and conda-forge has none.
chromium:
	@command -v chromium >/dev/null || { as_root=$$([ $$(id -u) = 0 ] || echo sudo); \
		$$as_root apt-get update -qq && $$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core; } || \
		{ echo 'install Chromium, and put it on PATH as chromium' >&2; exit 1; }

# The oldest interpreter that the worker serves, and one whose faults differ from the pinned one's.
test-tools: toolchain chromium .tools/python3.11/.installed .tools/python3.13/.installed .tools/sweep/.installed
	@ln -sf "$(TOOLS)/python3.11/bin/python3.11" "$(TOOLS)/python3.13/bin/python3.13" "$(TOOLS)/sweep/bin/temporal" "$(TOOLS)/sweep/bin/actionlint" "$(TOOLS)/bin/"

# It needs no Lean, CPython, Chromium or Temporal: a test file that does has the constraint `!quick`.
# The race detector would wait for a second at the end of each package.
test-quick:
	GORACE=atexit_sleep_ms=0 go test -race -tags quick ./...

# `make lint` runs vet.
test: test-tools
	$(WITH_TOOLCHAIN) go test -vet=off -timeout 40m -skip '^TestLong' ./...

test-long: test-tools
	$(WITH_TOOLCHAIN) go test -vet=off -timeout 40m -run '^TestLong' ./...

# Go fuzzes one target at a time. The first failure ends it, and leaves its input in the package's testdata/fuzz.
fuzz:
	@grep -rHoE --include='*_test.go' --exclude-dir=.tools '^func Fuzz[[:alnum:]_]*' . | sort | \
	while IFS=': ' read -r file _ name; do \
		echo "$$name in $$file"; \
		go test -tags quick -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) "$$(dirname "$$file")" </dev/null || exit; \
	done

sweep: toolchain
	$(WITH_TOOLCHAIN) bin/leandiff -C models sweep
	$(WITH_TOOLCHAIN) bin/leandiff -C models status

tasks: toolchain
	rm -rf dist/tasks
	cd models && $(WITH_TOOLCHAIN) sh tasks.sh "$(CURDIR)/bin/leandiff" "$(CURDIR)/dist/tasks"

demo: toolchain
	@$(WITH_TOOLCHAIN) sh demo/run.sh "$(CURDIR)/bin/leandiff"

bench: toolchain .tools/hypothesis/.installed
	$(WITH_TOOLCHAIN) go run ./bench -leandiff bin/leandiff -python .tools/hypothesis/bin/python3 $(BENCH)

lint: lint-api .tools/lint/.installed
	"$(TOOLS)/lint/bin/golangci-lint" run ./...
	"$(TOOLS)/lint/bin/ruff" check .
	"$(TOOLS)/lint/bin/mypy" --strict --python-version 3.11 python-oracle/worker
	"$(TOOLS)/lint/bin/mypy" --strict --python-version 3.11 internal/script/worker
	"$(TOOLS)/lint/bin/mypy" --strict --python-version 3.11 internal/bugreport/drafter

# apidiff exits 0 whatever it finds, so what it prints decides. It also names each internal package that it ignores.
lint-api:
	@for release in api/*.zip; do \
		report=$$(go tool apidiff -m -incompatible "$$release" "$$(go list -m)" 2>&1) || { echo "$$report" >&2; exit 1; }; \
		if printf '%s' "$$report" | grep -v -e '^Ignoring internal package ' -e '^go: downloading '; then \
			echo "these changes break programs that were written against $$release" >&2; exit 1; \
		fi; \
	done

install:
	go install ./cmd/leandiff

dist:
	rm -rf dist/$(ARCHIVE)
	go build -ldflags '-s -w' -o dist/$(ARCHIVE)/leandiff ./cmd/leandiff
	cp -R README.md AGENTS.md LICENSE docs dist/$(ARCHIVE)/
	tar -C dist -czf dist/$(ARCHIVE).tar.gz $(ARCHIVE)
	rm -rf dist/$(ARCHIVE)

clean:
	rm -rf bin dist .tools

PACKAGES_lint := golangci-lint=2.12.2 ruff=0.16.9 mypy=2.3.0
PACKAGES_python3.11 := python=3.11
# Later releases of 3.13 have mended a fault that a test needs.
PACKAGES_python3.13 := python=3.13.9
PACKAGES_sweep := temporalio-cli=1.7.0 actionlint=1.7.12
PACKAGES_hypothesis := python=3.15.1 hypothesis=6.152.9

.tools/%/.installed:
	rm -rf "$(TOOLS)/$*"
	$(CONDA) create --yes --quiet --prefix "$(TOOLS)/$*" --override-channels --channel conda-forge $(PACKAGES_$*)
	touch $@
