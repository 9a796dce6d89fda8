# The hooks use the tools of the `dev` extra, so that they agree with .ci/run.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format --force-exclude
        language: system
        types: [python]
      - id: import-linter
        name: imports run one way
        entry: lint-imports
        language: system
        types: [python]
        pass_filenames: false
