# Copy to .github/workflows/agent.yml. Four machines play a quarter of the tasks each, and one
# job merges them and decides. A run on main that passes becomes the baseline.
name: Mobile agent

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  play:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt # which names pytest-mobile-agent
      - name: Play
        env:
          AGENT_URL: ${{ vars.AGENT_URL }}
          AGENT_MODEL: ${{ vars.AGENT_MODEL }}
          MOBILE_AGENT_API_KEY: ${{ secrets.MOBILE_AGENT_API_KEY }}
          SHARD: ${{ matrix.shard }}
        # Status 1 is for the gate job to judge: errors and failed ordinary tests are in the record.
        run: |
          pytest --agent=vlm --agent-url="$AGENT_URL" --agent-model="$AGENT_MODEL" -n 4 \
            --mobile-trials=3 --mobile-shard="$SHARD/4" --mobile-keep=failed \
            --mobile-run-dir="runs/shard-$SHARD" || test $? -eq 1
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: runs/shard-${{ matrix.shard }}

  gate:
    needs: play
    if: ${{ !cancelled() }} # a skipped job would count as a passed check
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: runs
      - uses: actions/cache/restore@v4
        with:
          path: baseline
          key: agent-baseline-${{ github.sha }}
          restore-keys: agent-baseline-
      - name: Decide
        # The leaderboard and the verdict appear on the run's summary page.
        run: |
          against=()
          if [ -d baseline ]; then
            against=(--baseline=baseline --max-drop=15)
          else
            echo "::warning::There is no baseline yet, so only the gates apply."
          fi
          pma report runs --out=report "${against[@]}" \
            --gate "success>=0.6" --gate "cross_app:score>=50" \
            --gate "errors<=2" --gate "skipped<=20"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report # its replays link to the pictures in the other two folders
          path: |
            report
            runs
            baseline
      - if: github.event_name == 'push'
        run: rm -rf baseline && mv runs baseline
      - uses: actions/cache/save@v4
        if: github.event_name == 'push'
        with:
          path: baseline
          key: agent-baseline-${{ github.sha }}
