# Checks the tests of a CUDA project, such as the one beside this file, on a runner with no GPU and
# no CUDA toolkit. Copy it to .github/workflows/. Findings fail the job, and show on the lines of a
# pull request.
name: Check kernels

on:
  push:
    branches: [main]
  pull_request:

permissions:
  actions: read # needed in private repositories
  contents: read
  security-events: write

jobs:
  oclsim:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false

      - name: Install oclsim and its driver
        run: |
          sudo apt-get update
          sudo apt-get install -y clang cmake ocl-icd-opencl-dev
          git clone --depth 1 https://github.com/oclsim/oclsim "$RUNNER_TEMP/oclsim"
          cd "$RUNNER_TEMP/oclsim"
          go run ./tools/release
          sudo apt-get install -y ./dist/oclsim_*.deb

      # Under exec, the nvcc that CMake or Make finds is oclsim's.
      - name: Build
        run: oclsim exec -- sh -c 'cmake -B build && cmake --build build --parallel 4'

      # For an OpenCL program: oclsim exec --report oclsim.sarif -- ./app
      # For one kernel:        oclsim run kernel.sim --report oclsim.sarif
      - name: Run the tests
        run: oclsim exec --report oclsim.sarif -- ctest --test-dir build --output-on-failure

      - name: Upload the findings
        if: ${{ !cancelled() && hashFiles('oclsim.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: oclsim.sarif
          category: oclsim
