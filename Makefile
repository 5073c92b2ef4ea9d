PYTHON ?= python3
PLAY := .venv-play
DEV := .venv

.PHONY: play test soak lint kernels clean

play: $(PLAY)/.installed
	@$(PLAY)/bin/python hatch_build.py
	@$(PLAY)/bin/tuigrid $(ARGS)

test: kernels
	$(DEV)/bin/pytest -n auto $(ARGS)

soak: kernels
	TUIGRID_SOAK=100000 $(DEV)/bin/pytest -s tests/test_monkey.py -k soak
	TUIGRID_KILLS=1000 $(DEV)/bin/pytest -n 2 tests/test_killing.py

lint: $(DEV)/.installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports

# A stale extension would shadow its edited source, so both commands rebuild what has changed.
kernels: $(DEV)/.installed
	@$(DEV)/bin/python hatch_build.py

$(PLAY)/.installed: pyproject.toml
	@echo "Setting up tuigrid; the first time takes a minute or two."
	@$(PYTHON) -m venv $(PLAY)
	@$(PLAY)/bin/pip install --quiet --disable-pip-version-check -e . "cython>=3.1,<4" "setuptools>=70"
	@touch $@

$(DEV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(DEV)
	$(DEV)/bin/pip install --quiet --disable-pip-version-check -e ".[test,lint]"
	@touch $@

clean:
	rm -rf $(PLAY) $(DEV) build dist
	find tuigrid \( -name '*.so' -o -name '*.pyd' \) -delete
