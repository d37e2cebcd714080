PYTHON ?= python3
# `make run TORCH_BACKEND=cpu` takes torch from PyTorch's CPU index, without 4 GB of CUDA libraries.
TORCH_BACKEND ?=
PRESET = best
SYNTH_SCALE = 1x
SCRIPT = native
export PATH := $(CURDIR)/.venv/bin:$(PATH)
# Container images often set this. uv installs no bytecode, so every stage would compile torch.
unexport PYTHONDONTWRITEBYTECODE

UV := .venv/bin/uv --quiet
INSTALL := $(UV) pip install $(if $(TORCH_BACKEND),--torch-backend $(TORCH_BACKEND))
COMPILE := $(UV) pip compile --upgrade --universal --no-header --no-annotate
CHECK_VERSION := -c 'import sys; sys.exit(sys.version_info < (3, 15))'
# The CUDA libraries are left to torch, which pins its own and needs none in a CPU build.
DROP_CUDA := grep -vE '^(nvidia-|cuda-|triton)'

.PHONY: run best test lint pytest bench install install-comet lock

run: install
	dvc repro
	@python -m stages.show

# The best recipe. `make best PRESET=gpu` is its full size.
best: install
	dvc exp run -S preset=$(PRESET) -S 'models=[crossqe]' -S 'regimes=[two_stage]' \
		-S synth_scale=$(SYNTH_SCALE) -S script=$(SCRIPT)
	@python -m stages.show

# mypy runs beside pytest, whose start and end leave a core idle.
test: install
	$(MAKE) --no-print-directory --jobs=2 lint pytest

lint: install
	ruff check .
	ruff format --check .
	mypy

pytest: install install-comet
	OMP_NUM_THREADS=1 pytest --numprocesses=2 --dist=loadfile --no-loadscope-reorder

bench: install install-comet
	python -m benchmarks.speed

install: .venv/installed

install-comet: .venv-comet/installed

.venv/installed: requirements.lock pyproject.toml
	@.venv/bin/python $(CHECK_VERSION) 2>/dev/null || { \
		$(PYTHON) $(CHECK_VERSION) || { \
			echo "error: $(PYTHON) is older than 3.15; run make with PYTHON=/path/to/python3.15" >&2; \
			exit 1; }; \
		$(PYTHON) -m venv --clear .venv; }
	test -x .venv/bin/uv || .venv/bin/python -m pip install --quiet --constraint requirements.lock uv
	$(INSTALL) --python .venv --requirement requirements.lock --editable .
	touch $@

# unbabel-comet needs Python 3.11 or 3.12. uv downloads one if the machine has neither.
.venv-comet/installed: environments/comet/requirements.lock | .venv/installed
	$(UV) venv --clear --no-project --python '>=3.11,<3.13' .venv-comet
	$(INSTALL) --python .venv-comet --requirement $<
	touch $@

# Locks the latest release of each library.
lock: install
	$(COMPILE) --extra dev pyproject.toml > .venv/compiled
	$(DROP_CUDA) .venv/compiled > requirements.lock
	$(COMPILE) --python-version 3.11 environments/comet/requirements.in > .venv/compiled
	$(DROP_CUDA) .venv/compiled > environments/comet/requirements.lock
