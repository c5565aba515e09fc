from crm.workspaces.models import ApiKey


def test_a_restricted_number_is_cut_restarted_and_reopened(shop, api, get_restricted):
    for number in range(1, 6):
        shop.contact(number, source="Bought")
    shop.launch(audience={"sources": ["Bought"]})
    get_restricted()
    [incident] = api.ok("GET", "incidents/?open=true")["results"]
    route = f"incidents/{incident['id']}/"
    cut = api.ok("GET", f"{route}cuts/")["results"][-1]
    assert cut["people"] == len(api.ok("GET", f"{route}contacts/?cut={cut['cut']}")["results"]) == 5
    who = {"recovery": {"incident": incident["id"], "cut": cut["cut"]}}
    assert api.ok("POST", "bulk-actions/", {"action": "retire", "who": who})["changed"] == 5

    shop.contact(6, tags=["keen"])
    restart = {"campaign": str(shop.draft(audience={"tags": ["keen"]}).pk), "first_day": 60}
    assert restart["campaign"] in [one["campaign"] for one in api.ok("GET", f"{route}recovery/")["candidates"]]
    ApiKey.objects.update(scopes=["settings:write"])
    assert api.call("POST", f"{route}restart/", restart).status_code == 403
    ApiKey.objects.update(scopes=None)
    api.ok("POST", f"{route}restart/", restart)
    shop.work()
    [day] = api.ok("GET", f"{route}recovery/")["days"]
    assert (day["allowance"], day["delivered"]) == (60, 1)
    assert api.ok("POST", f"{route}end/")["ending"] == "recovered"
