# Proves the labs in your repository's labs/ folder. Copy this file to .github/workflows/, and fill in SCALELAB.
name: labs

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # PLACEHOLDER: replace OWNER with the account that hosts scalelab, and COMMIT with the full hash of a commit.
  SCALELAB: git+https://github.com/OWNER/scalelab.git#COMMIT

jobs:
  prove:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Cache the Kubernetes tools
        uses: actions/cache@v4
        with:
          path: ~/.cache/scalelab/tools
          key: scalelab-tools-${{ runner.os }}-${{ runner.arch }}-${{ env.SCALELAB }}
      - name: Install scalelab
        run: |
          npm install --prefix "$RUNNER_TEMP/install" "$SCALELAB"
          echo "$RUNNER_TEMP/install/node_modules/.bin" >> "$GITHUB_PATH"
      - run: scalelab lint labs
      - name: Prove the labs
        run: scalelab test labs --wrong --shard "$SHARD" --junit "$SCALELAB_HOME/junit.xml"
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          SCALELAB_HOME: ${{ runner.temp }}/scalelab
      - name: Keep the results, and each failure's report, recording and logs
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: labs-${{ matrix.shard }}
          path: |
            ${{ runner.temp }}/scalelab/junit.xml
            ${{ runner.temp }}/scalelab/failures
