# Builds the course and publishes it on GitHub Pages, whenever the default branch changes,
# and once a day so that pages and solutions come out on their dates.
# To switch it on, set Settings > Pages > Source to "GitHub Actions".
name: Publish the course

on:
  push:
  schedule:
    # Minute and hour. GitHub is busiest on the hour, and may start late. Give "timezone" the one
    # in course.toml. In a public repository, the schedule stops after 60 days with no activity.
    - cron: "17 0 * * *"
      timezone: "UTC"
  workflow_dispatch:

env:
  # Where to install sitegen from, unless the repository variable SITEGEN_SOURCE says otherwise or
  # tools/ holds a wheel. It is any address that pip takes, such as git+https://HOST/OWNER/NAME.
  DEFAULT_SOURCE: "{{ source }}"
{% raw %}
jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - name: Install sitegen
        shell: bash
        env:
          SITEGEN_SOURCE: ${{ vars.SITEGEN_SOURCE }}
        run: |
          shopt -s nullglob
          wheels=(tools/regression_sitegen-*.whl)
          if [ "${#wheels[@]}" -gt 1 ]; then
            echo "::error::The tools folder has several versions of sitegen. Keep one."
            exit 1
          fi
          from="${SITEGEN_SOURCE:-${wheels[0]:-$DEFAULT_SOURCE}}"
          if [ -z "$from" ]; then
            echo "::error::Say where sitegen comes from: put its .whl file in a folder named tools, or set the repository variable SITEGEN_SOURCE to its git address. README.md has the steps."
            exit 1
          fi
          python -m pip install "$from"
      - run: sitegen build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    # A schedule runs only on the default branch.
    if: github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5{% endraw %}
