"""The course as a static web site, on JupyterLite and Pyodide. See docs/site.md."""
