GO        ?= go
VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
DIST      ?= dist

# This module and the nested ones. Those under testdata are input for tests.
MODULES := $(patsubst %/go.mod,%,$(shell find . -name testdata -prune -o -name go.mod -print))
TAGS    := interop,e2e
TOOLS   := $(CURDIR)/bin/tools

.PHONY: build install test vet lint interop libraries e2e bench docs tidy dist golangci-lint clean

# Writes bin/urllint and bin/urlcodec.
build:
	@$(GO) build -o bin/ ./cmd/...

install:
	$(GO) install ./cmd/...

# Needs only Go.
test:
	$(GO) test ./...

vet:
	@for module in $(MODULES); do echo "go vet: $$module"; $(GO) -C $$module vet -tags '$(TAGS)' ./... || exit; done

lint: golangci-lint
	@for module in $(MODULES); do \
		echo "golangci-lint: $$module"; \
		(cd $$module && '$(TOOLS)/golangci-lint' run --config '$(CURDIR)/.golangci.yml' --build-tags '$(TAGS)') || exit; \
	done

# Compares the codec with node and python3, which must be on the PATH.
interop:
	$(GO) test -tags interop -run Interop ./codec

# Compares the models of third-party libraries with the libraries themselves.
libraries:
	$(GO) -C internal/model/probe test -count=1 ./...

# Drives the real programs. Needs git, bash and pre-commit on the PATH, and builds the others.
e2e: golangci-lint bin/tools/actionlint bin/tools/reviewdog
	PATH='$(TOOLS)':"$$PATH" $(GO) test -tags e2e -run EndToEnd -count=1 -timeout 30m ./cmd/urllint

# make bench DIR=path/to/module times urllint beside other linters.
bench: build golangci-lint
	$(if $(DIR),,$(error name the module to time: make bench DIR=path/to/module))
	PATH='$(TOOLS)':"$$PATH" $(GO) test ./internal/driver/bench -run '^TestCompare$$' -count=1 -timeout 0 -v \
		-args -dir "$$(cd '$(DIR)' && pwd)" -urllint '$(CURDIR)/bin/urllint' $(BENCHFLAGS)

# Writes docs/checks from the text beside each check.
docs:
	$(GO) test ./internal/manual -run '^TestPagesAreCurrent$$' -update

tidy:
	@for module in $(sort $(MODULES)); do $(GO) -C $$module mod tidy || exit; done

# Writes an archive for each of PLATFORMS, and their checksums, to DIST.
dist:
	@GO='$(GO)' sh scripts/dist.sh '$(DIST)' '$(VERSION)' $(PLATFORMS)

# Writes bin/tools/golangci-lint, with the urllint plugin built in.
golangci-lint:
	$(GO) -C tools/golangci-lint build -o '$(TOOLS)/' .

bin/tools/actionlint:
	GOBIN='$(TOOLS)' $(GO) install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12

bin/tools/reviewdog:
	GOBIN='$(TOOLS)' $(GO) install github.com/reviewdog/reviewdog/cmd/reviewdog@v0.20.3

clean:
	rm -rf bin dist
