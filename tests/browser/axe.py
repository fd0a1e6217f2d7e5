"""The serious and critical violations that axe finds on a page."""

from axe_playwright_python.sync_playwright import Axe

PHONE_MENU = '[data-testid="stSidebarNavItems"]'  # Streamlit's; see docs/accessibility.md


def violations(page, exclude=None):
    found = Axe().run(page, exclude and {"exclude": [exclude]}).response["violations"]
    return [
        (rule["id"], node["html"][:200], node["failureSummary"][-150:])
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]
