"""The course as a static site, with JupyterLite and Pyodide."""
