name: GPU

on:
  workflow_dispatch:
    inputs:
      runner:
        description: The label of a runner that has an NVIDIA GPU
        default: gpu
      cupy:
        description: The CuPy for its CUDA
        default: cupy-cuda12x

permissions:
  contents: read

jobs:
  check:
    runs-on: ${{ inputs.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install ".[transformers]" "$CUPY"
        env:
          CUPY: ${{ inputs.cupy }}
      - run: python -m benchmarks.gpu --gpu-id 0
