PYTHON ?= python3
BIN := .venv/bin
WORK ?= build
QUICK := tests/test_doctests.py tests/games/test_contract.py tests/locale/test_catalogues.py \
	tests/engine/deck tests/engine/roulette tests/engine/highcard $(wildcard tests/engine/onepiece/test_rul*.py) \
	tests/cli tests/flipping/test_virtual_deck.py tests/flipping/test_real_deck.py tests/kiosk/test_party.py

.PHONY: run test test-long quick lint bench soak kills art screens score score-videos score-onepiece score-referee score-mats score-bot bot models models-onepiece wheels appliance

run: .venv/run-ready
	$(BIN)/pi-table $(ARGS)

test: .venv/dev-ready
	$(BIN)/pytest -n 3 --dist loadfile -m "not long" $(ARGS)

test-long: .venv/dev-ready
	$(BIN)/pytest -n 2 -m long $(ARGS)

quick: .venv/dev-ready
	$(BIN)/pytest -n 2 --dist loadfile $(QUICK) $(ARGS)

lint: .venv/dev-ready node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/dev-ready
	$(BIN)/python -m bench $(ARGS)

soak: .venv/dev-ready
	$(BIN)/python -m bench soak

kills: .venv/dev-ready
	$(BIN)/python -m tests.kiosk.kills 200

art: .venv/dev-ready
	$(BIN)/python -m art

screens: .venv/dev-ready
	$(BIN)/python -m tests.gallery $(WORK)/screens
	$(BIN)/python -m tests.games.onepiece.gallery $(WORK)/screens

score: .venv/run-ready
	$(BIN)/python -m models.score_photos ../shared/photos
	$(BIN)/python -m models.score_designs ../shared/footage

score-videos: .venv/run-ready
	.ci/packages training
	$(BIN)/python -m models.recipe.sources $(WORK)/models/art
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m models.score_videos --shared ../shared $(ARGS) \
		$(addprefix $(WORK)/models/art/,neoclassical tigullio neoclassical_4_color)

score-referee: .venv/run-ready
	$(BIN)/python -m models.onepiece.simulator $(ARGS)

bot: .venv/run-ready
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m models.onepiece.bot.fit

score-bot: .venv/run-ready
	$(BIN)/python -m models.onepiece.bot.score $(ARGS)

score-onepiece: .venv/run-ready
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m models.onepiece.score $(ARGS)
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m models.onepiece.score_shapes

score-mats: .venv/run-ready
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m models.onepiece.score_games $(ARGS)

models: .venv/run-ready
	.ci/packages training
	$(BIN)/pip install --quiet --editable '.[train]'
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m models.recipe $(WORK)/models $(ARGS)

models-onepiece: .venv/run-ready
	.ci/packages training
	$(BIN)/pip install --quiet --editable '.[train]'
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m models.onepiece.recipe $(ARGS)

wheels: .venv/run-ready
	.ci/packages wheels
	tests/appliance/check-wheels $(BIN)/pip $(WORK)/wheels

appliance: .venv/dev-ready
	.ci/packages appliance
	tests/appliance/build-image $(WORK)/appliance
	$(BIN)/python -m tests.appliance.boot $(WORK)/appliance

.venv/run-ready: pyproject.toml
	.ci/packages run
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev-ready: .venv/run-ready
	.ci/packages test
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

node_modules/ready: package-lock.json
	.ci/packages lint
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
