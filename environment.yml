# In this folder: conda env create -f environment.yml, conda activate knn-lessons, knn-lessons
name: knn-lessons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - chardet
  - ipywidgets
  - jupyterlab
  - matplotlib-base
  - nbconvert-core
  - numpy
  - openpyxl
  - pandas
  - pillow
  - scipy
  - threadpoolctl
  - nbval
  - pytest<10
  - pip
  - pip:
      - --editable .
