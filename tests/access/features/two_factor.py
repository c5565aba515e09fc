from tests.access.rules import ADMIN, PUBLIC, SIGNED_IN, Rule

ENTRANCE = {"two_factor": Rule(SIGNED_IN, SIGNED_IN), "two_factor_code": Rule(PUBLIC, PUBLIC)}
PAGES = {"workspaces:require_two_factor": Rule(post=ADMIN)}
