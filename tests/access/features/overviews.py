from tests.access.rules import KEY, MARKETER, VIEWER, Rule

_FOR_ANY_MEMBER = ["trends", "statement", "statement_export", "workspaces", "statements", "statements_export"]
PAGES = {f"overviews:{name}": Rule(VIEWER) for name in _FOR_ANY_MEMBER} | {"overviews:copy": Rule(MARKETER, MARKETER)}
API = {"api:overview": Rule(KEY), "api:statement": Rule(KEY), "api:copies": Rule(post=KEY)}
