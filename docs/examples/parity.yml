# Copy this to .github/workflows/ in a project that has a simctl.json, and set the repository
# variables SIMCTL_REPOSITORY (owner/name) and SIMCTL_REF (a tag or a commit).
name: Parity

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  parity:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4

      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.SIMCTL_REPOSITORY }}
          ref: ${{ vars.SIMCTL_REF }}
          path: .simctl

      - name: Install simctl
        run: |
          mv .simctl "$RUNNER_TEMP/simctl"
          cd "$RUNNER_TEMP/simctl"
          # Root is needed to install the packages. The build folder must then be ours to write to.
          sudo scripts/build
          sudo chown -R "$(id -u):$(id -g)" .
          pipx install ./reports
          echo "$PWD/build" >> "$GITHUB_PATH"
          pack=$(scripts/fetch-vanilla)
          echo "SIMCTL_PACK=$pack" >> "$GITHUB_ENV"

      # Build here whatever the manifest's rows run.

      - name: Run the suite
        id: suite
        run: simctl check --format json > "$RUNNER_TEMP/suite.json"

      # Only main adds to the history, so a pull request is compared with main.
      - uses: actions/cache/restore@v4
        if: ${{ !cancelled() }}
        with:
          path: ${{ runner.temp }}/history
          key: parity-${{ github.sha }}-${{ github.run_attempt }}
          restore-keys: parity-

      - name: Build the dashboard
        id: dashboard
        if: ${{ !cancelled() && steps.suite.outcome != 'skipped' }}
        working-directory: ${{ runner.temp }}
        run: |
          simctl-reports suite.json --history history -o dashboard
          cat dashboard/summary.md >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.dashboard.outcome == 'success' && github.event_name == 'push' }}
        with:
          path: ${{ runner.temp }}/history
          key: parity-${{ github.sha }}-${{ github.run_attempt }}

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.dashboard.outcome == 'success' }}
        with:
          name: dashboard
          path: ${{ runner.temp }}/dashboard
