from tests.access.rules import MARKETER, Rule

PAGES = {"cleaning:keep": Rule(post=MARKETER, of="contact")}
