# Copy this to .github/workflows/ and change the step that runs oclsim. Findings fail the job, and
# show on the lines of a pull request.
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

      - name: Install oclsim and its OpenCL driver
        run: |
          sudo apt-get update
          sudo apt-get install -y clang ocl-icd-opencl-dev
          git clone --depth 1 https://github.com/oclsim/oclsim "$RUNNER_TEMP/oclsim"
          cd "$RUNNER_TEMP/oclsim"
          go run ./tools/release
          sudo apt-get install -y ./dist/oclsim_*.deb

      # For a whole OpenCL program: oclsim exec --report oclsim.sarif -- ./app
      - name: Run the kernels
        run: oclsim run kernels/reverse.sim --report oclsim.sarif

      - name: Upload the findings
        if: ${{ !cancelled() && hashFiles('oclsim.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: oclsim.sarif
          category: oclsim
