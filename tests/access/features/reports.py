from tests.access.rules import VIEWER, Rule

PAGES = {"reports:batch": Rule(get=VIEWER, of="batch")}


def samples(tenant):
    return {"batch": tenant.samples["campaign"].batch}
