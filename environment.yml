name: metrics-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - alembic>=1.7
  - anywidget>=0.9.18
  - beautifulsoup4>=4.12
  - click>=8.2
  - cloudpickle>=3
  - comm>=0.2
  - filelock>=3.13
  - ipython>=8.24
  - ipywidgets>=8.1
  - jinja2>=3.1
  - joblib>=1.4
  - jupyterlab>=4.2,<5
  - markupsafe>=2
  - matplotlib-base>=3.9
  - nbgrader>=0.9.5,<0.10
  - nbformat>=5.9
  - numpy>=1.26
  - psutil>=6
  - python-dateutil>=2.9
  - python-tzdata
  - pyyaml>=6
  - scikit-learn>=1.6
  - sqlalchemy>=2
  - tqdm>=4.66
  - traitlets>=5.7
  - wheel>=0.43
  - pip
  # The course itself, and on Linux the two sandbox libraries that conda-forge lacks.
  - pip:
      - .
