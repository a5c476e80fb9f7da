# Copy this to .github/workflows/ in your workspace's repository. Then, under Settings:
# - Secrets and variables > Actions > Variables: set ELO_AUDIT_GIT to the git address of elo-audit, and ELO_AUDIT_REF to a
#   tag if you want one release.
# - Pages: set the source to GitHub Actions, if the workspace has audits.
name: Re-read and publish

on:
  schedule:
    - cron: "17 6 * * *"
  workflow_dispatch:

permissions:
  contents: write
  pages: write
  id-token: write

concurrency: elo-audit

jobs:
  read:
    runs-on: ubuntu-latest
    outputs:
      site: ${{ steps.publish.outputs.site }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24

      - name: Install elo-audit
        env:
          ADDRESS: ${{ vars.ELO_AUDIT_GIT }}
          REF: ${{ vars.ELO_AUDIT_REF }}
        run: |
          git clone --depth 1 ${REF:+--branch "$REF"} "${ADDRESS:?Set the variable ELO_AUDIT_GIT.}" "$RUNNER_TEMP/elo-audit"
          cd "$RUNNER_TEMP/elo-audit"
          npm ci --no-audit
          mkdir "$RUNNER_TEMP/bin"
          chmod +x dist/cli.js
          ln -s "$PWD/dist/cli.js" "$RUNNER_TEMP/bin/elo-audit"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"

      # Whatever goes wrong, the readings are worth keeping. So the job goes on, and fails in its last step.
      - name: Watch the boards and read the audits' sources
        env:
          # A secret reaches elo-audit only if it is listed here. "notify: CHAT_WEBHOOK" in watch.yaml uses the first.
          CHAT_WEBHOOK: ${{ secrets.CHAT_WEBHOOK }}
          ELO_AUDIT_KEY_ARTIFICIALANALYSIS_AI: ${{ secrets.ELO_AUDIT_KEY_ARTIFICIALANALYSIS_AI }}
        run: |
          if [ -f watch.yaml ]; then
            status=0
            elo-audit watch > "$RUNNER_TEMP/news" || status=$?
            sed 's/^/    /' "$RUNNER_TEMP/news" | tee -a "$GITHUB_STEP_SUMMARY"
            # News that was posted to a chat needs no failed job as well.
            if [ "$status" = 3 ] && grep -q '^notify:' watch.yaml; then status=0; fi
            [ "$status" = 0 ] || echo "A watched board has news, or could not be read." >> "$RUNNER_TEMP/look"
          fi
          if [ -d audits ]; then
            elo-audit run --check || echo "A verdict or a quote changed, or a source failed." >> "$RUNNER_TEMP/look"
          fi

      # In a public repository this publishes the saved pages, which may be other people's.
      - name: Commit the snapshots and reports
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add --all
          git diff --cached --quiet || git commit -m "Read the sources again"
          git pull --rebase
          git push

      # The branch keeps the site between runs, since earlier editions must stay as they were published.
      - name: Publish
        id: publish
        run: |
          [ -d audits ] || exit 0
          elo-audit publish --branch gh-pages --push
          mkdir "$RUNNER_TEMP/site"
          git archive --output "$RUNNER_TEMP/site.tar" gh-pages
          tar -xf "$RUNNER_TEMP/site.tar" -C "$RUNNER_TEMP/site"
          echo "site=ready" >> "$GITHUB_OUTPUT"

      - if: steps.publish.outputs.site
        uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
          include-hidden-files: true

      - name: Ask for a look
        run: |
          [ -f "$RUNNER_TEMP/look" ] || exit 0
          cat "$RUNNER_TEMP/look"
          exit 1

  deploy:
    needs: read
    if: ${{ !cancelled() && needs.read.outputs.site }}
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
