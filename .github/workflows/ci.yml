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
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      # Neo4j's jars and the language model.
      - uses: actions/cache@v4
        with:
          path: ~/.cache/reasongraph
          key: downloads-${{ hashFiles('neo4j/pom.xml', 'src/embedding/model.ts') }}
      - run: .ci/run
