# Publishes the course on GitHub Pages. First set Settings > Pages > Source to "GitHub Actions".
name: Site

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

concurrency: site

jobs:
  build:
    # A copy that has not turned Pages on is left alone.
    if: github.event_name == 'workflow_dispatch' || github.event.repository.has_pages
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/configure-pages@v5
        id: pages
      - run: pip install .
      - name: Build the site, with whatever is in site-files/
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
        run: |
          mkdir -p site-files
          linreg site --out build/site --add site-files --url "$ADDRESS" \
            --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site
      - uses: actions/upload-artifact@v4
        with:
          name: colab
          path: build/site/colab/**/*.ipynb
          retention-days: 1

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v4
        id: deploy

  # Colab opens a notebook from a branch, and not from a web site.
  colab:
    needs: publish
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: colab
      - name: Replace the linreg-colab branch
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git init --quiet
          git add .
          git -c user.name="Site workflow" -c user.email= commit --quiet -m "Notebooks for Colab"
          gh auth setup-git
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" HEAD:refs/heads/linreg-colab
