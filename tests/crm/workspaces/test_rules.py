import pytest
from django.forms import CheckboxInput

PAGE = "/w/shop/settings/rules/"
CHANGED = {
    "trial_unreachable_percent": 20.5,
    "trial_opt_out_percent": 2,
    "spam_errors_to_hold": 5,
    "spam_hold": False,
    "limit_reserve_percent": 0,
    "campaign_lifetime_days": 3,
    "message_lifetime_hours": 6,
    "quiet_after_days": 120,
}


def save(browser, **changes):
    """Posts the page as it is shown, with these changes."""
    shown = {field: field.value() for field in browser.get(PAGE).context["form"]}
    values = {
        field.name: value and "on" if isinstance(field.field.widget, CheckboxInput) else str(value)[:50]
        for field, value in shown.items()
    } | {"quiet_hours_start": "21:00", "quiet_hours_end": "08:00"}
    return browser.post(PAGE, {name: value for name, value in (values | changes).items() if value is not False})


def test_the_page_sets_what_the_api_reads(signed_in, api):
    waves = {"trial_waves": "on", "trial_waves_sizes": "50,150", "trial_waves_waits": "0.5, 30"}
    assert save(signed_in(), warm_up="on", warm_up_factor="1.5", **waves, **CHANGED).status_code == 302
    read = api.ok("GET", "workspace/")
    assert read.items() >= CHANGED.items()
    assert read["warm_up"] == {"factor": 1.5, "floor": 1000}
    assert read["trial_waves"]["waves"] == [{"size": 50, "wait_seconds": 30}, {"size": 150, "wait_seconds": 1800}]


def test_saving_the_page_keeps_what_the_api_set(signed_in, api):
    waves = {"min_recipients": 0, "waves": [{"size": 5, "wait_seconds": 2}, {"size": 9, "wait_seconds": 604799}]}
    before = api.ok("PATCH", "workspace/", CHANGED | {"trial_waves": waves})
    assert before.items() >= CHANGED.items()
    assert save(signed_in()).status_code == 302
    assert api.ok("GET", "workspace/") == before


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"trial_waves_sizes": "100, 200"}, "one wait for each wave"),
        ({"trial_waves_sizes": "100, 1,000"}, "none inside them"),
        ({"trial_waves_waits": "15, 60, 20000"}, "a week at most"),
        ({"trial_waves_waits": ""}, "Fill this in"),
        ({"trial_opt_out_percent": "nan"}, "Enter a number"),
        ({"limit_reserve_percent": 100}, "less than or equal to 90"),
    ],
)
def test_a_bad_figure_is_explained_and_nothing_changes(signed_in, api, change, problem):
    before = api.ok("GET", "workspace/")
    assert problem in save(signed_in(), trial_waves="on", **change).text
    assert api.ok("GET", "workspace/") == before


@pytest.mark.parametrize("bad", [{"trial_opt_out_percent": "nan"}, {"spam_errors_to_hold": 0}, {"spam_hold": None}])
def test_the_api_refuses_a_bad_figure_by_name(api, bad):
    assert api.call("PATCH", "workspace/", bad).json()["error"]["fields"].keys() == bad.keys()
