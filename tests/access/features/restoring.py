from tests.access.rules import ADMIN, KEY, VIEWER, Rule

PAGES = {
    "restoring:review": Rule(VIEWER),
    "restoring:release": Rule(post=ADMIN),
    "restoring:cancel": Rule(post=ADMIN),
}
API = {
    "api:held-work": Rule(KEY),
    "api:held-work-release": Rule(post=KEY),
    "api:held-work-cancel": Rule(post=KEY),
}
