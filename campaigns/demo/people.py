"""The sample shop's lists, as the files that a shop would import."""

import csv
import io
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

SHOPIFY, TILL, PHONE_BOOK = "Shopify customers", "Sign-ups at the till", "Old phone book"
REGULARS, BOUGHT = "Outlet regulars", "Pune shoppers (bought)"

_FIRST_NAMES = """Aarav Aditi Amit Ananya Anjali Arjun Deepa Divya Farah Gaurav Harpreet Imran Isha Kabir Kavya Kiran
Lakshmi Manoj Meera Neha Nikhil Pooja Pranav Priya Rahul Ritu Rohan Sana Sanjay Shreya Sneha Tanvi Varun Vikram Zoya"""
_LAST_NAMES = """Ahmed Banerjee Bhatt Chopra Das Desai D'Souza Gill Gupta Iyer Jain Joshi Kapoor Khan Kulkarni Mehta
Menon Nair Patel Pillai Rao Reddy Sen Shah Sharma Singh Thomas Verma"""
_CITIES = ["Pune", "Pune", "Pune", "Mumbai", "Mumbai", "Bengaluru", "Jaipur", "Delhi", "Kochi", "Hyderabad"]


@dataclass(frozen=True)
class SampleList:
    name: str
    file_name: str
    opt_in_source: str
    rows: list[list[str]]

    def as_file(self) -> io.BytesIO:
        text = io.StringIO()
        csv.writer(text).writerows(self.rows)
        return io.BytesIO(text.getvalue().encode())


def sample_lists() -> list[SampleList]:
    chance = random.Random(1)
    people = _people(chance)

    shopify = [["First Name", "Last Name", "Phone", "City", "Total Orders", "Tags", "Accepts WhatsApp Marketing"]]
    for number in range(720):
        first, last, phone = next(people)
        if number % 90 == 89:
            phone = f"+1202555{100 + number // 90:04}"  # A few live in the US. These numbers are reserved for fiction.
        orders = 1 + int(chance.expovariate(0.5))
        tags = ["VIP"] * (orders >= 5) + chance.sample(["Kurtas", "Home linen", "Gifts"], k=1)
        agreed = "yes" if chance.random() < 0.93 else "no"
        shopify.append([first, last, phone, chance.choice(_CITIES), str(orders), ", ".join(tags), agreed])

    till = [["Name", "Mobile"], *([f"{first} {last}", phone[3:]] for first, last, phone in islice(people, 240))]
    phone_book = [["Name", "Number"], *([first, f"0{phone[3:]}"] for first, _, phone in islice(people, 70))]
    phone_book += [["Courier office", "98220"], ["Tailor", "9.19876E+11"]]
    regulars = [["Name", "Mobile", "Tags"]]
    for number, (first, last, phone) in enumerate(islice(people, 380)):
        regulars.append([f"{first} {last}", phone, "Outlet card" * (number % 4 == 0)])
    return [
        SampleList(SHOPIFY, "sample-shopify-customers.csv", "", shopify),
        SampleList(TILL, "sample-till-sign-ups.csv", "Signed the offers sheet at the till", till),
        SampleList(PHONE_BOOK, "sample-phone-book.csv", "", phone_book),
        SampleList(REGULARS, "sample-outlet-regulars.csv", "Ticked the offers box at the outlet", regulars),
    ]


def bought_list() -> SampleList:
    """Its seller took out the dead numbers, so trial waves find nothing wrong, and said that everybody had agreed."""
    people = islice(_people(random.Random(2), prefix="+9170002"), 800)
    rows = [["Name", "Phone"], *([f"{first} {last}", phone] for first, last, phone in people)]
    return SampleList(BOUGHT, "sample-bought-list.csv", "The seller says that they opted in", rows)


def _people(chance: random.Random, prefix: str = "+9170001") -> Iterator[tuple[str, str, str]]:
    for digits in chance.sample(range(100_000), k=2000):
        yield chance.choice(_FIRST_NAMES.split()), chance.choice(_LAST_NAMES.split()), f"{prefix}{digits:05}"
