from tests.access.rules import MARKETER, Rule

PAGES = {"campaigns:fix": Rule(post=MARKETER, of="draft")}
