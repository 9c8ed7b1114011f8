"""Uses the pages of `lrcc --explore` as a student would, by keyboard and by mouse.

Usage: page.py FOLDER
"""

import explorer_parse
import explorer_screens
import explorer_stages
from browser import LAPTOP, browser

with browser() as page:
    for module in (explorer_parse, explorer_stages, explorer_screens):
        for name, check in vars(module).items():
            if name.startswith("check_"):
                page.resize(*LAPTOP)
                check(page)
