from tests.access.rules import KEY, MARKETER, VIEWER, Rule

PAGES = {
    "campaigns:calendar": Rule(VIEWER),
    "campaigns:message": Rule(MARKETER, MARKETER, of="draft"),
    "campaigns:test": Rule(post=MARKETER, of="draft"),
    "campaigns:fix": Rule(post=MARKETER, of="draft"),
    "campaigns:reschedule": Rule(MARKETER, MARKETER, of="campaign"),
    "campaigns:unschedule": Rule(post=MARKETER, of="campaign"),
    "campaigns:stand_in": Rule(post=MARKETER, of="campaign"),
}
API = {
    "api:campaigns-check": Rule(KEY, of="draft"),
    "api:campaigns-people": Rule(KEY, of="draft"),
    "api:campaigns-preview": Rule(KEY, of="draft"),
    "api:campaigns-split-test": Rule(KEY, of="campaign"),
    **{f"api:campaigns-{action}": Rule(post=KEY, of="draft") for action in ("fix", "test", "duplicate")},
    **{
        f"api:campaigns-{action}": Rule(post=KEY, of="campaign")
        for action in ("follow-up", "reschedule", "unschedule", "stand-in")
    },
}
