name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  run:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The last release is built and compared.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          # The last is the default.
          java-version: |
            25
            17
          cache: maven
      # With CI=true, the tests on other people's data fail without it, and it is not in the repository.
      - run: env -u CI OTHER_JAVA_HOME="$JAVA_HOME_25_X64" .ci/run
