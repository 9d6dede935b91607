"""What stands in for a widget in a saved notebook, once the kernel that ran it has gone."""

NOTE = "What was here comes back when you run the cells from the top."

# JupyterLab gives a widget's output this class only when it writes an error in the widget's place.
_LOST = (
    ".jp-OutputArea-child:has(+ .jp-OutputArea-child .mx-reopened)"
    " > .jp-OutputArea-output.jupyter-widgets"
)

# An output of its own, straight after the widget's. It is saved with the notebook, and unseen.
STYLE = f"""<style class="mx-reopened">
.jp-OutputArea-child:has(.mx-reopened) {{ display: none }}
{_LOST} {{ visibility: hidden; font-size: 0 }}
{_LOST}::before {{
  content: "{NOTE}"; visibility: visible; display: block; padding: 0.5em 0;
  font: var(--jp-content-font-size1) var(--jp-content-font-family);
  color: var(--jp-content-font-color2);
}}
</style>"""
