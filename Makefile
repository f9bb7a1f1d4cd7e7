# The targets and their variables are described in docs/development.md.

TOOLS     ?= .tools
DSH       ?= 0.2
PLATFORMS ?= linux-amd64,linux-arm64,darwin-amd64,darwin-arm64,windows-amd64,windows-arm64

DSH_0.1.5_WHEEL  := 0.1.5rc1
DSH_0.2_WHEEL    := 0.2.1rc2
GOLANGCI_VERSION := v2.15.0
PHOENIX_VERSION  := 20.26.1
TAP_VERSION      := 0.1.146
LLAMA_VERSION    := 9222
REAL_MODEL       := HuggingFaceTB/SmolLM2-135M-Instruct

VERSION := $(shell sed -n 's/^  "version": "\(.*\)",$$/\1/p' package.json)
NATIVE  := $(shell go env GOHOSTOS)-$(shell go env GOHOSTARCH)
INSTALL := TOOLS="$(abspath $(TOOLS))" e2e/tools/install.sh

# .rig holds what belongs to this checkout: links into $(TOOLS), the model and the test tarball.
export PATH := $(CURDIR)/.rig/node/bin:$(CURDIR)/node_modules/.bin:$(PATH)
# The release is built with -trimpath. With the same flag, lint and tests reuse its compiled packages.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath
GOLANGCI := .rig/golangci-lint/golangci-lint
BIN      := node_modules/.bin

.PHONY: build package run test test-go test-js drills e2e phoenix real cross bench lint lint-go lint-js fmt
.PHONY: rig tarball node npm golangci-lint
# Several targets write static/dist, and the browser tests want the cores to themselves.
.NOTPARALLEL:

build:
	go run ./host/build

package: node
	go run ./host/build -platforms $(PLATFORMS)
	e2e/tools/pack.sh $(PLATFORMS) out/dsh-retake-$(VERSION).tgz

# Kept apart from out/, so that a test run never replaces a release with a one-platform package.
tarball: node build
	e2e/tools/pack.sh $(NATIVE) .rig/dsh-retake.tgz

run: npm .rig/model tarball
	@$(INSTALL) dsh-$(DSH) $(DSH_$(DSH)_WHEEL)
	@e2e/tools/system.sh sandbox
	@exec node e2e/demo/run.js $(DSH)

test: test-go test-js drills e2e

test-go:
	go test -race ./...

test-js: node
	@files=$$(find static -name '*.test.js'); [ -z "$$files" ] || node --test $$files

drills: node build
	node --test --test-concurrency=1 e2e/drills/*.test.js

e2e: rig tarball
	$(BIN)/playwright test --config e2e/playwright.config.js $(ARGS)

# Not part of `test`: Phoenix is some 700 MB of Python packages.
phoenix: node build
	@$(INSTALL) phoenix $(PHOENIX_VERSION)
	node --test e2e/phoenix/*.test.js

# Not part of `test`: it downloads llama.cpp and a model, and keeps the cores busy for minutes.
real: npm .rig/model tarball
	@$(INSTALL) dsh-0.2 $(DSH_0.2_WHEEL)
	@$(INSTALL) llama.cpp $(LLAMA_VERSION)
	@$(INSTALL) real-model $(REAL_MODEL)
	@e2e/tools/system.sh sandbox
	node --test --test-concurrency=1 $(ARGS) e2e/real/*.test.js

# Not part of `test`: it needs Wine, QEMU and MinGW.
cross: npm .rig/model tarball
	@$(INSTALL) dsh-0.2 $(DSH_0.2_WHEEL)
	@e2e/tools/system.sh sandbox emulators
	go run ./host/build -platforms windows-amd64,linux-arm64
	node --test $(ARGS) e2e/cross/*.test.js

bench: rig tarball
	@$(INSTALL) claude-tap $(TAP_VERSION)
	@e2e/tools/system.sh ripgrep
	@exec node e2e/bench/run.mjs $(ARGS)

lint: lint-go lint-js

lint-go: golangci-lint
	$(GOLANGCI) run ./...
	GOOS=js GOARCH=wasm $(GOLANGCI) run ./wasm/... ./shared/...
	GOOS=windows go vet ./host/...
	GOOS=darwin go vet ./host/...

lint-js: npm
	$(BIN)/eslint --max-warnings 0 .
	$(BIN)/prettier --check '**/*.{js,cjs,mjs}'
	$(BIN)/tsc

fmt: golangci-lint npm
	$(GOLANGCI) fmt ./...
	$(BIN)/prettier --log-level warn --write '**/*.{js,cjs,mjs}'

rig: npm .rig/model
	@$(INSTALL) dsh-0.1
	@$(INSTALL) dsh-0.1.5 $(DSH_0.1.5_WHEEL)
	@$(INSTALL) dsh-0.2 $(DSH_0.2_WHEEL)
	@e2e/tools/system.sh sandbox browser

.rig/model: $(wildcard e2e/model/*.go)
	go build -o $@ ./e2e/model

node:
	@$(INSTALL) node

npm: node
	@$(INSTALL) npm

golangci-lint:
	@$(INSTALL) golangci-lint $(GOLANGCI_VERSION)
