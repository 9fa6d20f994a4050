name: ci

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - name: Cache the Kubernetes tools
        uses: actions/cache@v4
        with:
          path: ~/.cache/scalelab/tools
          key: scalelab-tools-${{ runner.os }}-${{ runner.arch }}-${{ hashFiles('runner/tools/catalog.ts') }}
      - run: sudo apt-get update && sudo apt-get install -y tmux
      - run: node scripts/ready.js
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
      - run: npm start -- test examples/rolling-update --wrong
      - run: SCALELAB_TEST_PACKAGE=1 npx vitest run test/package

  prove:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - name: Cache the Kubernetes tools
        uses: actions/cache@v4
        with:
          path: ~/.cache/scalelab/tools
          key: scalelab-tools-${{ runner.os }}-${{ runner.arch }}-${{ hashFiles('runner/tools/catalog.ts') }}
      - run: npm start -- lint
      - name: Prove the labs
        run: npm start -- test --wrong --shard "$SHARD" --junit "$SCALELAB_HOME/junit.xml"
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
