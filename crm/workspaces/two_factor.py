"""A second factor for signing in: an authenticator app's codes (RFC 6238), and recovery codes for when it is lost."""

import base64
import hashlib
import secrets

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from crm import keys
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.models import Authenticator, Membership, User
from crm.workspaces.tenancy import in_workspace

DIGITS, STEP_SECONDS = 6, 30
RECOVERY_CODES = 10
# Without the letters and digits that are mistaken for each other. Sixteen of them are 79 bits.
_RECOVERY_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def is_on(user: User) -> bool:
    return Authenticator.objects.filter(user=user).exists()


def open_memberships(user: User) -> QuerySet[Membership]:
    """Theirs, but for workspaces that require a second factor which they lack."""
    is_open = Q(workspace__require_two_factor=False) | Q(user__authenticator__isnull=False)
    return Membership.unscoped.filter(is_open, user=user)


def new_secret() -> str:
    return base64.b32encode(secrets.token_bytes(20)).decode()


def app_link(user: User, secret: str) -> str:
    return _totp(secret).get_provisioning_uri(user.email, "Wellsent")


@transaction.atomic
def turn_on(user: User, secret: str, code: str) -> list[str]:
    """The code proves that their app has the secret. Returns the recovery codes, which are not stored."""
    step = _step_of(secret, _tidy(code))
    if step is None:
        raise Refusal("That code is wrong. Type the one that the app shows now, and check its clock.", field="code")
    details = {"encrypted_secret": keys.encrypt(secret), "last_step": step}
    authenticator, is_new = Authenticator.objects.get_or_create(user=user, defaults=details)
    if not is_new:
        raise Refusal("Two-factor sign-in is on already. To use another app, turn it off first.")
    _record(audit.Actor.of(user), user, "two_factor.turned_on", f"Turned on two-factor sign-in for {user}.")
    return renew_recovery_codes(authenticator.user)


@transaction.atomic
def turn_off(actor: audit.Actor, user: User) -> None:
    if not Authenticator.objects.filter(user=user).delete()[0]:
        raise Refusal(f"{user} has no second factor, and signs in with a password alone.")
    _record(actor, user, "two_factor.turned_off", f"Turned off two-factor sign-in for {user}.")


def renew_recovery_codes(user: User) -> list[str]:
    codes = [_new_recovery_code() for _ in range(RECOVERY_CODES)]
    Authenticator.objects.filter(user=user).update(recovery_digests=[_digest(_tidy(code)) for code in codes])
    return codes


def is_from_an_app(code: str) -> bool:
    return len(_tidy(code)) == DIGITS


@transaction.atomic
def spend_code(user: User, code: str) -> bool:
    """Whether it is a right code of either kind. None is right twice."""
    authenticator = Authenticator.objects.select_for_update().filter(user=user).first()
    if authenticator is None:
        return False
    if is_from_an_app(code):
        step = _step_of(keys.decrypt(authenticator.encrypted_secret), _tidy(code))
        if step is None or step <= authenticator.last_step:
            return False
        authenticator.last_step = step
    elif (digest := _digest(_tidy(code))) in authenticator.recovery_digests:
        authenticator.recovery_digests.remove(digest)
    else:
        return False
    authenticator.save(update_fields=["last_step", "recovery_digests"])
    return True


def _totp(secret: str) -> TOTP:
    # SHA-1 is the only hash that every authenticator app knows.
    return TOTP(base64.b32decode(secret), DIGITS, SHA1(), STEP_SECONDS)


def _step_of(secret: str, code: str) -> int | None:
    """One step either way allows for slow typing, and for a phone's clock."""
    now, totp = int(timezone.now().timestamp()) // STEP_SECONDS, _totp(secret)
    steps = (now + 1, now, now - 1)
    return next((n for n in steps if secrets.compare_digest(totp.generate(n * STEP_SECONDS), code.encode())), None)


def _new_recovery_code() -> str:
    return "-".join("".join(secrets.choice(_RECOVERY_ALPHABET) for _ in range(4)) for _ in range(4))


def _tidy(code: str) -> str:
    """Without spaces and dashes, and with the digits of any keyboard as 0 to 9."""
    return "".join(str(int(each)) if each.isdecimal() else each for each in code.lower() if each.isalnum())


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


def _record(actor: audit.Actor, user: User, action: str, summary: str) -> None:
    for membership in Membership.unscoped.filter(user=user).select_related("workspace"):
        with in_workspace(membership.workspace):
            audit.record(actor, action, summary)
