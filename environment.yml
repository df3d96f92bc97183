# In this folder: conda env create -f environment.yml, conda activate knn-lessons, knn-lessons
name: knn-lessons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - beautifulsoup4
  - chardet
  - contourpy
  - ipython
  - ipywidgets
  - jinja2
  - jupyter_client
  - jupyter_core
  - jupyter_server
  - jupyterlab
  - markupsafe
  - matplotlib-base
  - nbconvert-core
  - nbformat
  - numpy
  - pandas
  - platformdirs>=4
  - psutil>=5.9
  - requests>=2.33
  - scikit-learn
  - scipy
  - threadpoolctl
  - tornado
  - traitlets
  - wcwidth
  - nbval
  - pytest<10
  - pip
  - pip:
      - python-calamine # conda-forge has only an older one
      - jupyterlab-language-pack-zh-cn
      - jupyterlab-language-pack-zh-tw
      - --editable .
