from tests.access.rules import KEY, Rule

API = {
    "api:contacts-reach": Rule(KEY, of="contact"),
    "api:contacts-timeline": Rule(KEY, of="contact"),
    "api:channels-health": Rule(KEY, of="channel"),
    "api:channels-pause-campaigns": Rule(post=KEY, of="channel"),
    "api:templates-pause-campaigns": Rule(post=KEY, of="template"),
    "api:error-codes-list": Rule(KEY),
}
