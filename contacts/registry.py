"""What the apps above must do with their own rows when a contact is erased, merged, readdressed or opts out."""

from collections.abc import Callable
from uuid import UUID

from django.db.models import QuerySet

from contacts.models import Contact

# Each applies news that is still waiting, so that an opt-out in it is not erased unread.
steps_before_erasing: list[Callable[[], None]] = []
# Each runs under lock_workspace(), before the contacts are deleted.
erase_steps: list[Callable[[QuerySet[Contact]], None]] = []
# Each is given the contact that stays and the one that goes. They are the same when only the address changed.
merge_steps: list[Callable[[Contact, Contact], None]] = []
# Each is given a contact whose mistyped number has been corrected. The wrong one is a stranger's.
correction_steps: list[Callable[[Contact], None]] = []
# Each gives what its app holds about a person who has asked for their data.
disclosure_steps: list[Callable[[Contact], dict[str, object]]] = []
# Each is given the digests of people who have just opted out or been blocked.
opt_out_steps: list[Callable[[list[UUID]], None]] = []
