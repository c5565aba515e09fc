"""A local model of the WhatsApp Cloud API. It speaks HTTP and imports no product code; see docs/sandbox.md."""

from .accounts import Account, App, Portfolio
from .cloud import Sandbox
from .crowd import QUIET, REALISTIC, Crowd
from .handset import Handset
from .model import BUYER, STRANGER, Kind, Model
from .number import Number
from .outbox import Webhook
from .recipients import Recipient
from .record import Call, Message
from .server import PortUnavailable, SandboxServer
from .templates import Template

__all__ = [
    "BUYER",
    "QUIET",
    "REALISTIC",
    "STRANGER",
    "Account",
    "App",
    "Call",
    "Crowd",
    "Handset",
    "Kind",
    "Message",
    "Model",
    "Number",
    "PortUnavailable",
    "Portfolio",
    "Recipient",
    "Sandbox",
    "SandboxServer",
    "Template",
    "Webhook",
]
