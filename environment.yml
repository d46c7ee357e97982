# For conda and for Binder. The packages repeat pyproject.toml's, and a test keeps them in step.
name: linreg
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Binder reads only an exact version here; with a range it falls back to an older Python.
  - python=3.12
  - anywidget>=0.9.13
  - charset-normalizer>=3.4
  - ipykernel>=6.17
  - ipywidgets>=7.7
  - jupyterlab>=4.4
  - matplotlib-base>=3.9
  - numpy>=2.0
  - python-calamine>=0.6
  - scikit-learn>=1.4
  - pip
  - pip:
      - -e .
