"""Every address that a call is given here leads to the test's own receiver."""

import asyncio
import ssl
import threading
from datetime import UTC, datetime
from ipaddress import ip_network

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from campaigns.outgoing import addresses, resolving
from campaigns.outgoing.log import send_test
from campaigns.outgoing.models import Endpoint
from tests.campaigns.outgoing.receiver import Receiver


def problem_calling(receiver, url):
    Endpoint.objects.update(url=url)
    call = send_test(Endpoint.objects.get())
    receiver.hear()
    call.refresh_from_db()
    return call.attempts[0]["problem"]


def certificate_for(host, folder):
    """A file with a key and its self-signed certificate."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={host}")
    dates = [datetime(year, 1, 1, tzinfo=UTC) for year in (2020, 2100)]
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
    pem, file = serialization.Encoding.PEM, folder / "own.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(private + builder.sign(key, hashes.SHA256()).public_bytes(pem))
    return file


def test_only_public_addresses_and_the_operators_networks_are_allowed(settings):
    closed = """0.0.0.0 10.1.2.3 100.64.0.1 127.8.8.8 169.254.1.1 172.31.0.1 192.0.0.100 192.168.1.1 198.18.0.1
        224.0.1.1 255.255.255.255 :: ::1 ::10.1.2.3 ::ffff:10.1.2.3 64:ff9b::10.1.2.3 64:ff9b:1::1 2001::1
        2002:a01:203::1 fd12::1 fe80::1%eth0 fec0::1 ff0e::1"""
    assert [each for each in closed.split() if addresses.is_allowed(each)] == []
    assert all(map(addresses.is_allowed, ["172.32.0.1", "::ffff:172.32.0.1", "64:ff9b::172.32.0.1", "2a00::1"]))
    settings.WEBHOOK_ALLOWED_NETWORKS = [ip_network("10.1.0.0/16")]
    assert [each for each in closed.split() if addresses.is_allowed(each)] == [
        "10.1.2.3",
        "::ffff:10.1.2.3",
        "64:ff9b::10.1.2.3",
    ]


def test_a_local_address_is_refused_as_we_connect_however_it_is_written(receiver, api, settings, names):
    names |= {"shop.test": ["127.0.0.1"], "mapped.test": ["::ffff:127.0.0.1"]}
    names["both.test"] = ["::ffff:127.0.0.1", "127.0.0.1"]
    receiver.subscribe(api, settings)
    allowed, settings.WEBHOOK_ALLOWED_NETWORKS = settings.WEBHOOK_ALLOWED_NETWORKS, []
    for host in [*names, "127.0.0.1", "[::ffff:127.0.0.1]"]:
        assert problem_calling(receiver, f"http://{host}:{receiver.server_port}/") == addresses.PRIVATE, host
    assert problem_calling(receiver, f"http://2130706433:{receiver.server_port}/")
    assert "could not be found" in problem_calling(receiver, "https://unknown.test/")
    assert receiver.connections == 0

    settings.WEBHOOK_ALLOWED_NETWORKS = allowed
    assert problem_calling(receiver, f"http://shop.test:{receiver.server_port}/") == ""
    assert receiver.types == ["webhook.test"]


def test_neither_a_redirect_nor_the_environments_proxy_is_followed(receiver, api, settings, monkeypatch):
    receiver.subscribe(api, settings)
    with Receiver() as elsewhere:
        for name in ("http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(name, elsewhere.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        receiver.answer = lambda event: (307, {"Location": elsewhere.url}, b"")
        assert "redirect" in problem_calling(receiver, receiver.url)
    assert (len(receiver.events), elsewhere.connections) == (1, 0)


def test_https_needs_a_trusted_certificate_in_the_endpoints_name(clock, api, settings, names, tmp_path, monkeypatch):
    names |= {"shop.test": ["127.0.0.1"], "other.test": ["127.0.0.1"]}
    context, receiver = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Receiver()
    context.load_cert_chain(file := certificate_for("shop.test", tmp_path))
    receiver.socket = context.wrap_socket(receiver.socket, server_side=True)
    with receiver:
        receiver.subscribe(api, settings)
        assert "certificate" in problem_calling(receiver, f"https://shop.test:{receiver.server_port}/")
        # aiohttp reads the trusted authorities once, as it is imported.
        monkeypatch.setattr("aiohttp.connector._SSL_CONTEXT_VERIFIED", ssl.create_default_context(cafile=file))
        assert "certificate" in problem_calling(receiver, f"https://other.test:{receiver.server_port}/")
        assert receiver.events == []
        assert problem_calling(receiver, f"https://shop.test:{receiver.server_port}/") == ""
    assert receiver.types == ["webhook.test"]


def test_names_that_never_answer_keep_no_other_from_being_looked_up(names, monkeypatch):
    names["shop.test"], look_up, over = ["127.0.0.1"], resolving.getaddrinfo, threading.Event()

    def slow_unless_known(host, *more, **flags):
        if host not in names:
            over.wait(30)
        return look_up(host, *more, **flags)

    async def look_up_behind_a_hundred():
        resolver = resolving.Resolver()
        stuck = [asyncio.create_task(resolver.resolve(f"dead{number}.test")) for number in range(100)]
        [found] = await asyncio.create_task(resolver.resolve("shop.test"))
        ended = sum(each.done() for each in stuck)
        over.set()
        await asyncio.gather(*stuck, return_exceptions=True)
        return found["host"], ended

    monkeypatch.setattr(resolving, "getaddrinfo", slow_unless_known)
    assert asyncio.run(look_up_behind_a_hundred()) == ("127.0.0.1", 0)


def test_an_address_that_cannot_work_is_refused_when_it_is_given(api, receiver):
    port = receiver.server_port
    malformed = ["shop.test/hooks", "ftp://shop.test/", "https://", "http://[", "https://shop.test:99999/"]
    malformed += ["https://shop.test/a\r\nb", "https://sh op.test/", f"https://{'a' * 70}.test/", "https://a..test/"]
    refusals = dict.fromkeys(malformed, "whole address") | {"https://me:word@shop.test/": "password"}
    refusals |= dict.fromkeys([receiver.url, f"http://[::ffff:7f00:1]:{port}/"], "WEBHOOK_ALLOWED_NETWORKS")
    for url, words in refusals.items():
        assert words in api.call("POST", "webhook-endpoints/", {"url": url}).json()["error"]["fields"]["url"], url
    assert not Endpoint.objects.exists()
