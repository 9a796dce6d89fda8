name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - run: bash .ci/run
        env:
          # The default build of torch for Linux brings gigabytes of CUDA.
          TORCH_INDEX: https://download.pytorch.org/whl/cpu
